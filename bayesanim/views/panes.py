"""Curves over the parameter, in one pane or several, with intervals and queries under the last."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..drawing.marks import Box, Mark, Picture, Text, faded
from ..drawing.pen import DASHED, Pen
from ..models.distribution import Distribution, Floats
from ..models.intervals import credible
from ..timeline.frames import Moment
from .axes import TICK_GAP, Plot, Ruler, x_axis, y_axis
from .bars import Bar, Bars, interval_bar, interval_name
from .curves import Curve, curve_marks, hatch, role_stroke, series_stroke, shade
from .limits import Tops, Windows, cut_note
from .naming import Entry, Key, Named, direct_labels
from .parameter import TICK_ROOM, ParameterView, column_of, parameter_of
from .view import MOST_DOTS, shown_remark


@dataclass
class Pane:
    box: Box
    room: Box  # With its tick labels.
    key: Key
    tops: Tops


class Panes(ParameterView):
    side_by_side: ClassVar[bool] = False  # Where the box is wide enough; else one above the other.
    whole_numbers = False

    @abstractmethod
    def curves(self, moment: Moment, layers: Sequence[str]) -> list[list[Curve]]:
        """Those of each pane, from the back."""

    def make_tops(self, pane: int) -> Tops:
        return Tops(self.run, lambda moment: self.tallest(moment, pane))

    def tallest(self, moment: Moment, pane: int) -> float:
        window = self.windows(moment)
        return max((curve.height(window) for curve in self.curves(moment, self.layers(moment))[pane]), default=0)

    def make_windows(self) -> Windows:
        def context(moment: Moment) -> list[Distribution]:
            return [curve.distribution for pane in self.curves(moment, self.layers(moment)) for curve in pane[::-1]]

        return Windows(
            self.run, self.posteriors, lambda moment: self.landmarks(moment) + self._extremes(moment), context
        )

    @classmethod
    def remarks(cls, moment: Moment, pen: Pen) -> list[str]:
        return shown_remark(moment, pen) if len(cls.rug(moment)) else []

    @classmethod
    def rug(cls, moment: Moment) -> Floats:
        observations = moment.experiment.record.observations
        if "throws" not in cls.layers(moment) or observations is None or moment.experiment.model.binary:
            return np.zeros(0)
        return observations[max(moment.n - MOST_DOTS, 0) : moment.n, column_of(moment)]

    def _extremes(self, moment: Moment) -> list[float]:
        return [float(rug.min()), float(rug.max())] if len(rug := self.rug(moment)) else []

    def set_up(self) -> None:
        self.windows = self.make_windows()
        self.all_layers = tuple({layer: None for moment in self.run for layer in self.layers(moment)})
        self.tops = [self.make_tops(pane) for pane in range(len(self.curves(self.run[0], self.all_layers)))]
        self.labels: dict[Hashable, dict[Hashable, Text] | None] = {}
        holds_still = len({moment.n for moment in self.run}) == 1 and len(self.run) < 30
        holds_still &= all(m.settings.frames_per_step == 1 or m.target == self.run[0].target for m in self.run)
        if holds_still and len(self.tops) == 1 and not self.bare:
            self._lay_out(keyed=False)
            self.labels = {moment.setup: self._direct_labels(moment) for moment in self.run}
        if not self.labels or None in self.labels.values():
            self.labels = {}
            self._lay_out(keyed=not self.bare or len(self.tops) > 1)
        self.notes = cut_note(
            (moment, curve.distribution.peak * curve.scale, self.tops[-1](moment)[1])
            for moment in self.run
            for curve in self.curves(moment, self.layers(moment))[-1]
            if curve.role == "posterior" and self._peaks_in_view(moment, curve.distribution)
        )

    def _peaks_in_view(self, moment: Moment, distribution: Distribution) -> bool:
        low, high = self.windows(moment)
        return not distribution.discrete and low <= (distribution.mode or 0) <= high

    def _lay_out(self, keyed: bool) -> None:
        pen, em, count = self.pen, self.pen.em, len(self.tops)
        self.in_a_row = self.side_by_side and self.inner.width > 1.7 * self.inner.height
        rough = Ruler(pen, self.inner.height / (1 if self.in_a_row else count), level=False)
        gutters = [max(rough.widest(map(tops, self.run)), 0.6 * em) + TICK_GAP * em for tops in self.tops]
        overhang = min(Ruler(pen, self.inner.width, level=True).widest(map(self.windows, self.run)) / 2, 2 * em)
        gutter = max(*gutters, overhang)
        rooms = self.inner.columns(count, 0.6 * em) if self.in_a_row else [self.inner] * count
        areas = [room.inset(left=gutter, right=overhang, bottom=TICK_ROOM * em) for room in rooms]
        bars = [(self.bars(moment), self.windows(moment)) for moment in self.run]
        self.rows = Bars(pen, bars, areas[-1], any(len(self.rug(moment)) for moment in self.run))
        areas = [area.inset(bottom=self.rows.height) for area in areas]
        if not self.in_a_row:
            areas = areas[0].rows(count, 0.6 * em)
        entries = [[entry for moment in self.run for entry in self._entries(moment, pane)] for pane in range(count)]
        keys = [Key(pen, each * keyed, area, 2 if count > 1 else 3) for each, area in zip(entries, areas, strict=True)]
        above = max(key.height for key in keys) + (0.5 if count == 1 else 0.25) * em
        self.panes = list(map(Pane, (area.inset(top=above) for area in areas), rooms, keys, self.tops))

    def _entries(self, moment: Moment, pane: int) -> list[Named]:
        entries: list[Named] = [*self.curves(moment, self.layers(moment))[pane]]
        if self.truth(moment) and pane == len(self.tops) - 1:
            entries.append(Entry("truth", self.pen.say("truth"), self.pen.stroke("text", 0.06, DASHED)))
        return entries

    def _direct_labels(self, moment: Moment) -> dict[Hashable, Text] | None:
        """Placed among all the curves of a build, so that they stay where they are as the others arrive."""
        plot, curves = self.plot(moment, self.panes[0]), self.curves(moment, self.all_layers)[0]
        if self.ever_shows("truth"):
            return None
        rules = [x for each in self.run for x in self.thresholds(each) if plot.x.holds(x)]
        return direct_labels(self.pen, plot, [curve for curve in curves if curve.label], rules)

    def plot(self, moment: Moment, pane: Pane) -> Plot:
        x = Ruler(self.pen, pane.box.width, level=True, most=8, whole=self.whole_numbers).axis(self.windows, moment)
        return Plot(pane.box, x, Ruler(self.pen, pane.box.height, level=False, most=5).axis(pane.tops, moment))

    def curve(self, moment: Moment, role: str, index: int, distribution: Distribution, leading: bool = True) -> Curve:
        """A prior or posterior, in its role's stroke or, among several priors, in its prior's."""
        pen, label = self.pen, moment.experiment.labels[index]
        if len(self.beliefs(moment)) == 1:
            text = label if role == "prior" and label else pen.say(role)
            return Curve(role, index, text, role_stroke(pen, role), distribution)
        name = self.prior_name(moment, index)
        text = name if leading else pen.say("named_prior", prior=name) if role == "prior" else ""
        return Curve(role, index, text, series_stroke(pen, index, leading), distribution)

    def bars(self, moment: Moment) -> list[Bar]:
        pen, layers, beliefs = self.pen, self.layers(moment), self.beliefs(moment)
        bars = []
        for index, belief in enumerate(beliefs):
            several = len(beliefs) > 1
            colour = pen.theme.series(index) if several else pen.colour("posterior")
            whose = f"{self.prior_name(moment, index)}, " if several else ""
            for interval in moment.settings.interval if "interval" in layers else ():
                pieces = credible(belief.posterior, interval.level, interval.kind)
                name = whose + interval_name(pen, moment, interval.level, interval.kind)
                bars.append(interval_bar(pen, index, pieces, colour, name))
            for name, query in moment.settings.queries.items() if "queries" in layers else ():
                if bounds := query.bounds(parameter_of(moment)):
                    event, chance = pen.say.event(parameter_of(moment), *bounds), belief.posterior.probability(*bounds)
                    # A joint query's name belongs to the joint probability, not to this part of it.
                    name = parameter_of(moment) if query.x and query.y else name
                    text = whose + pen.say("query", name=name, event=event, probability=pen.say.chance(chance))
                    bars.append(Bar(index, (bounds,), colour if several else pen.colour("query"), text, is_query=True))
        return bars

    def curve_marks(self, moment: Moment, plot: Plot, curves: list[Curve], bars: list[Bar]) -> list[Mark]:
        marks: list[Mark] = []
        for curve in (curve for curve in curves if curve.role == "posterior"):
            for bar in (bar for bar in bars if bar.series == curve.series):
                paint, opacity = (hatch, 0.6) if bar.is_query else (shade, 0.17 if len(bars) < 3 else 0.11)
                for span in bar.pieces:
                    marks += paint(self.pen, plot, curve, span, faded(bar.colour, opacity))
        return marks + [mark for curve in curves for mark in curve_marks(self.pen, plot, curve)]

    def draw(self, moment: Moment, picture: Picture) -> None:
        pen, bars = self.pen, self.bars(moment)
        picture.scenery += self.title_marks(
            moment, self.panes[0].box._replace(right=self.panes[-1].box.right, bottom=self.panes[-1].box.bottom)
        )
        for index, (pane, curves) in enumerate(zip(self.panes, self.curves(moment, self.layers(moment)), strict=True)):
            plot, last = self.plot(moment, pane), pane is self.panes[-1]
            picture.plots.append(plot.extent)
            floor = plot.box.bottom - self.rows.height * (last or self.in_a_row)
            picture.scenery += x_axis(pen, plot, floor, (pane.room.left, pane.room.right), last or self.in_a_row)
            picture.scenery += y_axis(pen, plot, floor, pane.room.left)
            picture.action += self.curve_marks(moment, plot, curves, bars if last else [])
            picture.action += pane.key.marks(self._entries(moment, index))
            if last:
                picture.action += self._uprights(moment, plot) + self.rows.marks(plot, bars, self.rug(moment))
            if labels := self.labels.get(moment.setup):
                picture.action += [labels[curve.name] for curve in curves if curve.name in labels]

    def _uprights(self, moment: Moment, plot: Plot) -> list[Mark]:
        pen = self.pen
        thresholds, truth = (
            [x for x in each if plot.x.holds(x)] for each in (self.thresholds(moment), self.truth(moment))
        )
        return [
            pen.rules([plot.points(x, [0, plot.y.high]) for x in thresholds], pen.stroke("query", 0.06)),
            pen.rules([plot.points(x, [0, plot.y.high]) for x in truth], pen.stroke("text", 0.06, DASHED), crisp=False),
            pen.dots(plot.points(truth, 0), 0.75, "truth", "text"),
        ]

    def shared_entries(self) -> Sequence[Named]:
        return [entry for moment in self.run for entry in self._entries(moment, 0)] * (len(self.panes) == 1)
