"""The posterior mean and interval against n."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..drawing.marks import Fill, Line, Mark, Picture, faded
from ..models.distribution import Floats
from ..models.intervals import credible
from ..timeline.frames import Moment
from ..timeline.resolver import Setup
from .axes import TICK_GAP, Limits, Plot, Ruler, x_axis, y_axis
from .bars import interval_name
from .curves import role_stroke, series_stroke
from .naming import Legend, Named, Sample
from .parameter import TICK_ROOM, ParameterView, parameter_of


class Estimate(ParameterView):
    ordered = True
    defaults = ("posterior", "interval", "queries")
    overlays = True

    def set_up(self) -> None:
        pen, em = self.pen, self.pen.em
        self._fitted = self.history_window()
        last = float(max(1, *(moment.n for moment in self.run)))
        self.in_order = self.run[-1].experiment.record.observations is not None
        spare = 0 if self.in_order else last * (len(self.run[-1].target) + 1) * 0.4 * em / self.inner.width
        self.span = (-spare, last + spare)
        self.tracks: dict[Setup, tuple[Floats, Floats]] = {}
        gutter = Ruler(pen, self.inner.height, level=False).widest(map(self.windows, self.run)) + TICK_GAP * em
        overhang = Ruler(pen, self.inner.width, level=True, whole=True).widest([self.span]) / 2
        area = self.inner.inset(left=gutter, right=max(overhang, 0.4 * em), bottom=TICK_ROOM * em)
        self.legend = Legend(
            pen, [entry for moment in self.run for entry in self._entries(moment) if not self.bare], area
        )
        self.area = area.inset(top=self.legend.height + 0.5 * em)

    def windows(self, moment: Moment) -> Limits:
        """A very skewed posterior has its mean outside its interval, and the mean is the point of this view."""
        low, high = self._fitted(moment)
        mean = max(posterior.moments()[0] for posterior in self.posteriors(self.run[-1]))
        return (low, 2 * mean) if mean > high and not isinstance(moment.settings.range, tuple) else (low, high)

    def titles(self, moment: Moment) -> Sequence[str]:
        return self.pen.say("n"), self.pen.say(parameter_of(moment))

    def _means(self, moment: Moment) -> list[Sample]:
        pen, count = self.pen, len(moment.target)
        if count == 1:
            return [Sample(0, pen.say("estimate"), role_stroke(pen, "posterior"))]
        return [
            Sample(index, pen.say.named("estimate", self.whose(moment, index)), series_stroke(pen, index))
            for index in range(count)
        ]

    def _entries(self, moment: Moment) -> list[Sample]:
        pen, entries = self.pen, self._means(moment)
        colour = pen.colour("posterior" if len(entries) == 1 else "muted")
        band = pen.stroke(faded(colour, 0.2), 0.7) if self.in_order else pen.stroke(colour, 0.17)
        if "interval" in self.layers(moment) and moment.settings.interval:
            names = [interval_name(pen, moment, each.level, each.kind) for each in moment.settings.interval]
            entries.append(Sample("interval", ", ".join(names), band))
        return entries + self.truth_sample(moment) + self.query_samples(moment)

    def _track(self, moment: Moment) -> tuple[Floats, Floats]:
        """Each n, and there, for each prior, the mean and then every interval's outer ends."""
        if moment.setup not in self.tracks:
            history, rows = self.history(moment), []
            for posterior in (posterior for each in history for posterior in self.posteriors(each)):
                intervals = [credible(posterior, each.level, each.kind) for each in moment.settings.interval]
                rows.append([posterior.moments()[0], *(end for p in intervals for end in (p[0][0], p[-1][1]))])
            table = np.reshape(rows, (len(history), len(moment.target), -1))
            self.tracks[moment.setup] = np.array([each.n for each in history], float), table.transpose(1, 2, 0)
        return self.tracks[moment.setup]

    def draw(self, moment: Moment, picture: Picture) -> None:
        pen, area = self.pen, self.area
        x = Ruler(pen, area.width, level=True, most=8, whole=True).axis(lambda _: self.span, moment)
        plot = Plot(area, x, Ruler(pen, area.height, level=False).axis(self.windows, moment))
        picture.plots.append(plot.extent)
        picture.scenery += x_axis(pen, plot, area.bottom, (self.inner.left, self.inner.right))
        picture.scenery += y_axis(pen, plot, area.bottom, self.inner.left) + self.title_marks(moment, area)
        stops, tracks = self._track(moment)
        now, means = self.beliefs(moment)[0].n, self._means(moment)
        shown = tracks if "interval" in self.layers(moment) else tracks[:, :1]
        if moment.experiment.record.observations is not None:
            marks = self._bands(plot, np.append(stops[stops < now], now), stops, shown, means)
        else:
            marks = self._bars(plot, stops[stops <= now], shown, means)
        picture.action += marks + self.landmark_marks(moment, plot, upright=False)
        picture.action += self.legend.marks(self._entries(moment))

    def _bands(self, plot: Plot, ns: Floats, stops: Floats, tracks: Floats, means: list[Sample]) -> list[Mark]:
        bands: list[Mark] = []
        lines: list[Mark] = []
        for sample, track in zip(means, tracks, strict=True):
            mean, *ends = (plot.points(ns, np.interp(ns, stops, values)) for values in track)
            tint = faded(sample.stroke.colour, 0.17 if len(tracks) == 1 else 0.11)
            for low, high in zip(ends[::2], ends[1::2], strict=True):
                bands.append(Fill([np.concatenate([low, high[::-1]])], [tint], clip=plot.box))
            lines += [Line(mean, sample.stroke, plot.box), self._dots(mean[-1:], sample)]
        return bands + lines

    def _bars(self, plot: Plot, ns: Floats, tracks: Floats, means: list[Sample]) -> list[Mark]:
        """Nothing is known between two totals, so each has its own bar, with several priors side by side."""
        pen = self.pen
        marks: list[Mark] = []
        for index, (sample, track) in enumerate(zip(means, tracks[..., : len(ns)], strict=True)):
            aside = np.array([(index - (len(means) - 1) / 2) * 0.7 * pen.em, 0])
            mean, *ends = (plot.points(ns, values) + aside for values in track)
            for order, (low, high) in enumerate(zip(ends[::2], ends[1::2], strict=True)):
                stroke = sample.stroke if not order else pen.stroke(faded(sample.stroke.colour, 0.3), 0.5)
                marks.append(replace(pen.rules(np.stack([low, high], 1), stroke, crisp=False), clip=plot.box))
            marks.append(self._dots(mean, sample))
        return marks

    def _dots(self, points: Floats, sample: Sample) -> Mark:
        inside = (points[:, 1] >= self.area.bottom) & (points[:, 1] <= self.area.top)
        return self.pen.dots(points[inside], 0.6, sample.stroke.colour)

    def shared_entries(self) -> Sequence[Named]:
        return self._entries(self.run[-1])
