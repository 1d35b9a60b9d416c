"""Curves over the parameter, in one pane or several, with intervals and queries under the last."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from ..drawing.marks import Box, Mark, Picture, Stroke, Text, faded
from ..drawing.pen import Pen
from ..models.distribution import Distribution, Floats
from ..models.intervals import credible
from ..timeline.frames import Moment
from .axes import TICK_GAP, Plot, Ruler, x_axis, y_axis
from .bars import Bar, Bars, interval_bar, interval_name
from .curves import Curve, curve_marks, hatch, role_stroke, series_stroke, shade
from .naming import Legend, Named, direct_labels
from .parameter import TICK_ROOM, ParameterView, column_of, parameter_of
from .view import MOST_DOTS, shown_remark
from .windows import Tops, Windows, cut_note


@dataclass
class Pane:
    box: Box
    room: Box  # With its tick labels.
    legend: Legend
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
        rug = self.rug(moment)
        return [float(rug.min()), float(rug.max())] if len(rug) and not self.windows.is_following(moment) else []

    def set_up(self) -> None:
        self.windows = self.make_windows()
        self.all_layers = tuple({layer: None for moment in self.run for layer in self.layers(moment)})
        self.tops = [self.make_tops(pane) for pane in range(len(self.curves(self.run[0], self.all_layers)))]
        self.labels: dict[Hashable, dict[Hashable, Text] | None] = {}
        holds_still = len({moment.n for moment in self.run}) == 1 and len(self.run) < 30
        holds_still &= all(m.settings.frames_per_step == 1 or m.target == self.run[0].target for m in self.run)
        if holds_still and len(self.tops) == 1 and not self.bare:
            self._lay_out(with_legend=False)
            self.labels = {moment.setup: self._direct_labels(moment) for moment in self.run}
        if not self.labels or None in self.labels.values():
            self.labels = {}
            self._lay_out(with_legend=not self.bare or len(self.tops) > 1)
        self.notes = cut_note(
            (moment, curve.distribution.peak * curve.scale, self.tops[-1](moment)[1])
            for moment in self.run
            for curve in self.curves(moment, self.layers(moment))[-1]
            if curve.role == "posterior" and self._peaks_in_view(moment, curve.distribution)
        )

        if not self.rows.labelled:
            self.notes.append("there is no room for the labels of intervals and queries, so only their bars are drawn")

    def _peaks_in_view(self, moment: Moment, distribution: Distribution) -> bool:
        low, high = self.windows(moment)
        return not distribution.discrete and low <= (distribution.mode or 0) <= high

    def _lay_out(self, with_legend: bool) -> None:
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
        legends = [
            Legend(pen, each if with_legend else [], area, 2 if count > 1 else 3)
            for each, area in zip(entries, areas, strict=True)
        ]
        above = max(0.4 * em, *(legend.height for legend in legends)) + (0.5 if count == 1 else 0.25) * em
        self.panes = list(map(Pane, (area.inset(top=above) for area in areas), rooms, legends, self.tops))

    def _entries(self, moment: Moment, pane: int) -> list[Named]:
        curves = self.curves(moment, self.layers(moment))[pane]
        return [*curves, *(self.truth_sample(moment) if pane == len(self.tops) - 1 else ())]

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
        pen, name = self.pen, self.prior_name(moment, index)
        if len(self.beliefs(moment)) == 1:
            is_named = role == "prior" and (moment.experiment.labels[0] or self._prior_varies)
            text = pen.say.named(role, name) if is_named else pen.say(role)
            return Curve(role, index, text, role_stroke(pen, role), distribution)
        if not moment.experiment.record.total:
            text = name
        elif role == "previous":
            text = ""
        else:
            text = pen.say.named(role, name if role == "prior" else self.whose(moment, index))
        return Curve(role, index, text, series_stroke(pen, index, leading), distribution)

    def likelihood_stroke(self, moment: Moment) -> Stroke:
        """It fades in with the first observation, and is grey where the priors have taken the colours."""
        first, *others = self.beliefs(moment)
        colour = faded(self.pen.colour("muted" if others else "likelihood"), min(first.n, 1))
        return role_stroke(self.pen, "likelihood")._replace(colour=colour)

    @cached_property
    def _prior_varies(self) -> bool:
        return len({moment.experiment.priors for moment in self.run}) > 1

    def bars(self, moment: Moment) -> list[Bar]:
        """They glide with the curve, but their numbers are the real step's, like the counts."""
        pen, parameter, bars = self.pen, parameter_of(moment), []
        intervals = moment.settings.interval if "interval" in self.layers(moment) else ()
        several = len(self.beliefs(moment)) > 1
        for index, (now, real) in enumerate(zip(self.beliefs(moment), self.posteriors(moment), strict=True)):
            colour = pen.theme.series(index) if several else pen.colour("posterior")
            whose = f"{self.whose(moment, index)}, " if several else ""
            for interval in intervals:
                name = whose + interval_name(pen, moment, interval.level, interval.kind)
                bar = interval_bar(pen, index, credible(real, interval.level, interval.kind), colour, name)
                bars.append(replace(bar, pieces=credible(now.posterior, interval.level, interval.kind)))
            for name, query in self.queries(moment).items():
                bounds, text = query.conditions([parameter], parameter)[parameter], self.query_text(moment, name, real)
                bars.append(
                    Bar(index, (bounds,), colour if several else pen.colour("query"), whose + text, is_query=True)
                )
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
            floor = plot.box.bottom - (self.rows.height if last or self.in_a_row else 0)
            picture.scenery += x_axis(pen, plot, floor, (pane.room.left, pane.room.right), last or self.in_a_row)
            picture.scenery += y_axis(pen, plot, floor, pane.room.left)
            picture.action += self.curve_marks(moment, plot, curves, bars if last else [])
            picture.action += pane.legend.marks(self._entries(moment, index))
            if last:
                picture.action += self.landmark_marks(moment, plot) + self.rows.marks(plot, bars, self.rug(moment))
                truth = [x for x in self.truth(moment) if plot.x.holds(x)]
                picture.action.append(pen.dots(plot.points(truth, 0), 0.75, "truth", "text"))
            if labels := self.labels.get(moment.setup):
                picture.action += [labels[curve.name] for curve in curves if curve.name in labels]

    def shared_entries(self) -> Sequence[Named]:
        return [entry for moment in self.run for entry in self._entries(moment, 0) if len(self.panes) == 1]
