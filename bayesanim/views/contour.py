"""The table's posterior from above."""

from functools import lru_cache

import numpy as np

from ..drawing.marks import Box, Fill, Line, Mark, Picture, Text, faded
from ..drawing.pen import DASHED, Pen, uncrowded
from ..models.distribution import Floats
from ..timeline.frames import Moment
from .axes import TICK_GAP, Axis, Plot, Ruler, tick_label
from .joint import JointView, marginals, relief
from .rings import rings
from .table_top import TableTop, frame

BANDS = np.linspace(0, 1, 41)[:-1] ** 1.8  # Shares of the colour scale, evenly spaced in colour.
THIN_LINES = (0.25, 0.5, 0.75)  # The probability inside each.


class Contour(JointView):
    defaults = ("posterior", "interval", "queries")
    room = (17, 15)
    share = 0.9

    def set_up(self) -> None:
        super().set_up()
        pen, em = self.pen, self.pen.em
        across, up, scale = self._rulers(self.box.height)
        left = up.widest(map(self.windows[1], self.run)) + (TICK_GAP + 1.45) * em
        right = across.widest(map(self.windows[0], self.run)) / 2
        # Beside the surface, whose height axis is the same scale, the colour bar would only take room.
        self.has_scale = not self.bare and "perspective" not in self.beside
        if self.has_scale:
            right = max(right, scale.widest(map(self.tops, self.run)) + 4 * em)
        self.table = TableTop.within(self.box, pen, left, right)
        self.floor = pen.fill(self.table.square.corners(), "surface")
        self.colours = [*map(tuple, pen.theme.ramp(BANDS[1:])), pen.colour("cut")]

    def _rulers(self, side: float) -> tuple[Ruler, Ruler, Ruler]:
        return Ruler(self.pen, side, True, most=4), Ruler(self.pen, side, False, most=4), Ruler(self.pen, side, False)

    def draw(self, moment: Moment, picture: Picture) -> None:
        pen, square = self.pen, self.table.square
        across, up, height = self._rulers(square.width)
        plot = Plot(square, across.axis(self.windows[0], moment), up.axis(self.windows[1], moment))
        scale = height.axis(self.tops, moment)
        picture.plots.append(plot.extent)
        picture.ground.append(self.floor)
        picture.scenery += self.table.axes(plot, self.bare)
        if self.has_scale:
            picture.scenery += _colour_bar(pen, square, scale, self.table.room.right)
        regions, _, bands = rings(marginals(moment), np.log(np.append(BANDS[1:], 1 + 1e-9) * scale.high))
        polygons = list(_placed(plot, regions).clip(square[:2], square[2:]))
        picture.action.append(Fill(polygons, [self.colours[band] for band in bands], soft=False))
        lines, labels = self._contours(moment, plot, scale.high) if relief(moment) else ([], [])
        picture.action += [*lines, frame(pen, square), *self._query_boxes(moment, plot)]
        picture.action += self.ball_marks(moment, _in_view(plot, self.balls(moment)))
        for coin in _in_view(plot, self.coin(moment)):
            picture.action += self.coin_marks(self.table.cross_hairs(coin), coin)
        if self.peak(moment) > scale.high * (1 + 1e-9) and "perspective" not in self.beside:
            x, y, text = square.right - 0.3 * pen.em, square.bottom + 0.3 * pen.em, pen.say("cut", limit=scale.high)
            note = pen.text(text, x, y, "cut", 0.9, anchor=(1, 0), fit=0.8 * square.width)
            labels = uncrowded([note, *labels], 0.2 * pen.em)
        for label in labels:
            backing = faded(pen.colour("surface"), 0.85 * label.colour[3])
            picture.action += [pen.fill(label.box.padded(0.12 * pen.em, 0.02 * pen.em).corners(), backing), label]

    def _contours(self, moment: Moment, plot: Plot, top: float) -> tuple[list[Line], list[Text]]:
        """Bold, labelled lines for the intervals, and thin ones unless the intervals already show the shape."""
        pen, intervals = self.pen, moment.settings.interval if "interval" in self.layers(moment) else ()
        bold = sorted({interval.level for interval in intervals}, reverse=True)
        outlines, indices, densities = self.regions(moment, [*bold, *(THIN_LINES if len(bold) < 2 else ())])
        outlines, lines = _placed(plot, outlines), []
        for outline, index in zip(outlines, indices, strict=True):
            width, opacity = (0.1, 1) if index < len(bold) else (0.05, 1 if pen.theme.wire else 0.6)
            colour = self.region_colour(moment, densities[index] / top, opacity)
            lines.append(Line(outline, pen.stroke(colour, width), plot.box))
        labels = [self._label(moment, level, outlines[indices == index], index) for index, level in enumerate(bold)]
        return lines, uncrowded([label for label in labels if label], 0.2 * pen.em)

    def _label(self, moment: Moment, level: float, outlines: Floats, order: int) -> Text | None:
        """On the side that faces the middle of the table when the run ends, so that it travels with its line."""
        pen, square, final = self.pen, self.table.square, self.run[-1]
        points = outlines.reshape(-1, 2)
        if not len(points := points[(np.abs(points - square.centre) <= square.width / 2).all(axis=1)]):
            return None
        right, up = (
            1 if np.interp(marginal.moments()[0], windows(final), [0, 1]) < 0.6 else -1
            for marginal, windows in zip(marginals(final), self.windows, strict=True)
        )
        angle = np.arctan2(up, right) + 0.7 * order
        direction = np.array([np.cos(angle), np.sin(angle)])
        # A soft maximum, which slides along a straight stretch of the line where the farthest point would jump.
        along = points @ direction
        weights = np.exp((along - along.max()) / (0.1 * np.ptp(along) + 1e-9))
        x, y = points[np.hypot(*(points - weights @ points / weights.sum()).T).argmin()] + 0.15 * pen.em * direction
        anchor, room = tuple(0.5 - np.clip(direction, -0.5, 0.5)), square.padded(-0.3 * pen.em, -0.3 * pen.em)
        y = np.clip(y, room.bottom + anchor[1] * pen.em, room.top - (1 - anchor[1]) * pen.em)
        text, colour = pen.say("region", level=pen.say.percent(level)), faded(pen.colour("posterior"), relief(moment))
        return pen.text(text, x, y, colour, 0.9, anchor=anchor, between=(room.left, room.right))

    def _query_boxes(self, moment: Moment, plot: Plot) -> list[Mark]:
        marks: list[Mark] = []
        for query in moment.settings.queries.values() if "queries" in self.layers(moment) else ():
            if query.names_axes:
                xs, ys = (np.clip(query.bounds(axis) or (0, 1), 0, 1) for axis in "xy")
                corners = plot.points(xs[[0, 1, 1, 0, 0]], ys[[0, 0, 1, 1, 0]])
                # A far corner is drawn in, so that the line has no millions of dashes outside the picture.
                near = plot.box.padded(self.pen.em, self.pen.em)
                stroke, room = self.pen.stroke("query", 0.1, DASHED), plot.box.padded(1, 1)
                marks.append(Line(corners.clip(near[:2], near[2:]), stroke, room))
        return marks


def _placed(plot: Plot, points: Floats) -> Floats:
    return plot.points(points[..., 0], points[..., 1])


def _in_view(plot: Plot, points: Floats) -> Floats:
    seen = plot.x.holds(points[:, 0]) & plot.y.holds(points[:, 1])
    return np.where(seen[:, None], _placed(plot, points), np.nan)


@lru_cache(maxsize=16)
def _colour_bar(pen: Pen, table: Box, scale: Axis, right: float) -> list[Mark]:
    bar = table._replace(left=table.right + 1.2 * pen.em, right=table.right + 1.9 * pen.em)
    bands = [np.array(bar.inset(bottom=share * bar.height).corners()) for share in BANDS]
    marks: list[Mark] = [Fill(bands, [tuple(colour) for colour in pen.theme.ramp(BANDS)]), frame(pen, bar)]
    for tick in scale.ticks:
        x, y = bar.right + 0.35 * pen.em, bar.bottom + scale.share(tick.value) * bar.height
        marks.append(tick_label(pen, tick, x, y, (0, 0.5), fit=right - 1.3 * pen.em - x))
    return [*marks, pen.text(pen.say("density"), right, bar.centre[1], anchor=(1, 0.5), upwards=True, fit=bar.height)]
