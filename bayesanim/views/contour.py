"""The table's posterior from above."""

from functools import lru_cache

import numpy as np

from ..drawing.marks import Box, Fill, Line, Mark, Picture, Text, faded
from ..drawing.pen import DASHED, Pen
from ..models.distribution import Floats
from ..timeline.frames import Moment
from .axes import TICK_GAP, Axis, Plot, Ruler, tick_label, x_axis, y_axis
from .joint import JointView, marginals, relief
from .rings import rings

BANDS = np.linspace(0, 1, 41)[:-1] ** 1.8  # Shares of the colour scale, evenly spaced in colour.
THIN_LINES = (0.25, 0.5, 0.75)  # The probability inside each.


class Contour(JointView):
    defaults = ("posterior", "interval")
    room = (17, 15)
    share = 0.9

    def set_up(self) -> None:
        super().set_up()
        pen, em, box = self.pen, self.pen.em, self.box
        gutter = (
            Ruler(pen, box.height, level=False, most=4).widest(map(self.windows[1], self.run)) + (TICK_GAP + 1.45) * em
        )
        overhang = Ruler(pen, box.height, level=True, most=4).widest(map(self.windows[0], self.run)) / 2
        scale = Ruler(pen, box.height, level=False).widest(map(self.tops, self.run)) + 4 * em
        # Beside the surface, whose height axis is the same scale, the colour bar would only take room.
        self.has_scale = not self.bare and "perspective" not in self.beside
        right = max(scale * self.has_scale, overhang)
        side = min(box.width - gutter - right, box.height - 3.6 * em)
        left, bottom = box.centre[0] + (gutter - right - side) / 2, box.centre[1] + (2.6 * em - side) / 2
        self.table = Box(left, bottom, left + side, bottom + side)
        self.room_used = self.table.inset(left=-gutter, right=-right)
        self.floor = pen.fill(self.table.corners(), pen.theme.colours["surface"][0])
        self.colours = [tuple(colour) for colour in pen.theme.ramp(BANDS)]

    def draw(self, moment: Moment, picture: Picture) -> None:
        pen, table = self.pen, self.table
        x, y = (
            Ruler(pen, table.width, level, most=4).axis(w, moment)
            for w, level in zip(self.windows, (True, False), strict=True)
        )
        plot, scale = Plot(table, x, y), Ruler(pen, table.height, level=False).axis(self.tops, moment)
        picture.plots.append(plot.extent)
        picture.ground.append(self.floor)
        picture.scenery += table_axes(pen, plot, self.room_used, self.bare)
        picture.scenery += _colour_bar(pen, table, scale, self.room_used.right) if self.has_scale else []

        def placed(points: Floats) -> Floats:
            return plot.points(points[..., 0], points[..., 1])

        def on_table(points: Floats) -> Floats:
            return np.where((x.holds(points[:, 0]) & y.holds(points[:, 1]))[:, None], placed(points), np.nan)

        regions, _, bands = rings(marginals(moment), np.log(np.append(BANDS[1:], 1 + 1e-9) * scale.high))
        colours = [*self.colours[1:], pen.colour("cut")]
        picture.action.append(
            Fill(list(placed(regions).clip(table[:2], table[2:])), [colours[band] for band in bands], soft=False)
        )
        labels = self._lines(moment, plot, scale.high, picture.action) if relief(moment) else []
        picture.action += [_frame(pen, table), *self._query_boxes(moment, plot)]
        picture.action += self.ball_marks(moment, on_table(self.balls(moment)))
        for left, up in on_table(self.coin(moment)):
            lines = np.array([[(left, table.bottom), (left, table.top)], [(table.left, up), (table.right, up)]])
            picture.action += self.coin_marks(list(lines), np.array([left, up]))
        for label in labels:
            backing = faded(pen.colour("surface"), 0.85 * label.colour[3])
            picture.action += [pen.fill(label.box.padded(0.12 * pen.em, 0.02 * pen.em).corners(), backing), label]

    def _lines(self, moment: Moment, plot: Plot, top: float, marks: list[Mark]) -> list[Text]:
        """Adds the contour lines, and returns the labels of the intervals among them."""
        pen = self.pen
        bold = sorted({each.level for each in moment.settings.interval}, reverse=True) * (
            "interval" in self.layers(moment)
        )
        levels = [*bold, *(THIN_LINES if len(bold) < 2 else ())]
        outlines, indices, densities = self.regions(moment, levels)
        outlines = plot.points(outlines[..., 0], outlines[..., 1])
        for outline, index in zip(outlines, indices, strict=True):
            width, opacity = (0.1, 1) if index < len(bold) else (0.05, 1 if pen.theme.wire else 0.6)
            marks.append(
                Line(outline, pen.stroke(self.region_colour(moment, densities[index] / top, opacity), width), plot.box)
            )
        labels: list[Text] = []
        for index, level in enumerate(bold):
            labels += self._label(
                moment, pen.say("region", level=pen.say.percent(level)), outlines[indices == index], index, labels
            )
        return labels

    def _label(self, moment: Moment, text: str, outlines: Floats, order: int, others: list[Text]) -> list[Text]:
        """On the side that faces the middle of the table when the run ends, so that it travels with its line."""
        pen, table = self.pen, self.table
        room = table.inset(*[0.3 * pen.em] * 4)
        points = outlines.reshape(-1, 2)
        if not len(points := points[(np.abs(points - table.centre) <= table.width / 2).all(axis=1)]):
            return []
        final = self.run[-1]
        means = [
            np.interp(m.moments()[0], w(final), [1, -1]) for m, w in zip(marginals(final), self.windows, strict=True)
        ]
        angle = np.arctan2(np.sign(means[1] + 0.2), np.sign(means[0] + 0.2)) + 0.7 * order
        direction = np.array([np.cos(angle), np.sin(angle)])
        # A soft maximum, which slides along a straight stretch of the line where the farthest point would jump.
        along = points @ direction
        weights = np.exp((along - along.max()) / (0.1 * np.ptp(along) + 1e-9))
        x, y = points[np.hypot(*(points - weights @ points / weights.sum()).T).argmin()] + 0.15 * pen.em * direction
        anchor = tuple(0.5 - np.clip(direction, -0.5, 0.5))
        y = np.clip(y, room.bottom + anchor[1] * pen.em, room.top - (1 - anchor[1]) * pen.em)
        colour = faded(pen.colour("posterior"), relief(moment))
        label = pen.text(text, x, y, colour, 0.9, anchor=anchor, between=(room.left, room.right))
        return (
            [] if any(label.box.padded(0.2 * pen.em, 0.1 * pen.em).overlaps(other.box) for other in others) else [label]
        )

    def _query_boxes(self, moment: Moment, plot: Plot) -> list[Mark]:
        marks: list[Mark] = []
        for query in moment.settings.queries.values() if "queries" in self.layers(moment) else ():
            if query.x or query.y:
                xs, ys = (
                    np.clip(query.bounds(name) or axis[:2], *axis[:2]) for name, axis in (("x", plot.x), ("y", plot.y))
                )
                marks.append(
                    Line(plot.points(xs[[0, 1, 1, 0, 0]], ys[[0, 0, 1, 1, 0]]), self.pen.stroke("query", 0.1, DASHED))
                )
        return marks


def table_axes(pen: Pen, plot: Plot, room: Box, brief: bool) -> list[Mark]:
    table, titles = plot.box, [pen.say("symbol", parameter=name) if brief else pen.say(name) for name in "xy"]
    size = min(1, table.width / max(*map(pen.width, titles), 1e-9))
    return [
        *x_axis(pen, plot, table.bottom, (room.left, room.right)),
        *y_axis(pen, plot, table.bottom, room.left + 1.2 * pen.em),
        pen.text(titles[0], table.centre[0], table.bottom - 1.9 * pen.em, size=size, anchor=(0.5, 1)),
        pen.text(titles[1], room.left, table.centre[1], size=size, anchor=(0, 0.5), upwards=True),
    ]


def _frame(pen: Pen, box: Box) -> Line:
    return pen.rules([[*box.corners(), box.corners()[0]]], pen.stroke("muted"))


@lru_cache(maxsize=16)
def _colour_bar(pen: Pen, table: Box, scale: Axis, right: float) -> list[Mark]:
    bar = table._replace(left=table.right + 1.2 * pen.em, right=table.right + 1.9 * pen.em)
    bands = [np.array(bar.inset(bottom=share * bar.height).corners()) for share in BANDS]
    marks: list[Mark] = [Fill(bands, [tuple(colour) for colour in pen.theme.ramp(BANDS)]), _frame(pen, bar)]
    for tick in scale.ticks:
        x, y = bar.right + 0.35 * pen.em, bar.bottom + scale.share(tick.value) * bar.height
        marks.append(tick_label(pen, tick, x, y, (0, 0.5), fit=right - 1.3 * pen.em - x))
    return [*marks, pen.text(pen.say("density"), right, bar.centre[1], anchor=(1, 0.5), upwards=True, fit=bar.height)]
