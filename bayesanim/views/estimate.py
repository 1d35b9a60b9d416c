"""The posterior mean and interval against n."""

from collections.abc import Sequence

import numpy as np

from ..drawing.marks import Line, Mark, Picture, faded
from ..drawing.pen import DASHED
from ..models.distribution import Floats
from ..models.intervals import credible
from ..timeline.frames import Moment
from ..timeline.resolver import Setup
from .axes import TICK_GAP, Plot, Ruler, x_axis, y_axis
from .bars import interval_name
from .curves import role_stroke, series_stroke
from .naming import Entry, Key, Named
from .parameter import TICK_ROOM, ParameterView, parameter_of


class Estimate(ParameterView):
    ordered = True
    defaults = ("posterior", "interval", "queries")
    overlays = True

    def set_up(self) -> None:
        pen, em = self.pen, self.pen.em
        self.windows = self.history_window()
        self.span = (0.0, float(max(1, *(moment.n for moment in self.run))))
        self.tracks: dict[Setup, tuple[Floats, Floats]] = {}
        gutter = Ruler(pen, self.inner.height, level=False).widest(map(self.windows, self.run)) + TICK_GAP * em
        overhang = Ruler(pen, self.inner.width, level=True, whole=True).widest([self.span]) / 2
        area = self.inner.inset(left=gutter, right=max(overhang, 0.4 * em), bottom=TICK_ROOM * em)
        self.key = Key(pen, [entry for moment in self.run for entry in self._entries(moment) if not self.bare], area)
        self.area = area.inset(top=self.key.height + 0.5 * em)

    def titles(self, moment: Moment) -> Sequence[str]:
        return self.pen.say("n"), self.pen.say(parameter_of(moment))

    def _means(self, moment: Moment) -> list[Entry]:
        pen, count = self.pen, len(moment.target)
        if count == 1:
            return [Entry(0, pen.say("estimate"), role_stroke(pen, "posterior"))]
        return [Entry(index, self.prior_name(moment, index), series_stroke(pen, index)) for index in range(count)]

    def _entries(self, moment: Moment) -> list[Entry]:
        pen, entries = self.pen, self._means(moment)
        band = pen.stroke(faded(pen.colour("posterior" if len(entries) == 1 else "muted"), 0.2), 0.7)
        if "interval" in self.layers(moment) and moment.settings.interval:
            names = [interval_name(pen, moment, each.level, each.kind) for each in moment.settings.interval]
            entries.append(Entry("interval", ", ".join(names), band))
        return entries + [Entry("truth", pen.say("truth"), pen.stroke("text", 0.06, DASHED))] * len(self.truth(moment))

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
        now, ordered = self.beliefs(moment)[0].n, moment.experiment.record.observations is not None
        # Nothing is known between two totals, so they get separate bars and no line.
        ns = np.append(stops[stops < now], now) if ordered else stops[stops <= now]
        lines: list[Mark] = []
        for entry, track in zip(self._means(moment), tracks, strict=True):
            mean, *ends = (plot.points(ns, np.interp(ns, stops, values)) for values in track)
            tint = faded(entry.stroke.colour, 0.17 if len(tracks) == 1 else 0.11)
            ends = [
                end.clip([-np.inf, area.bottom], [np.inf, area.top])
                for end in ends
                if "interval" in self.layers(moment)
            ]
            for low, high in zip(ends[::2], ends[1::2], strict=True):
                if ordered and len(ns) > 1:
                    picture.action.append(pen.fill(np.concatenate([low, high[::-1]]), tint))
                else:
                    picture.action.append(pen.rules(np.stack([low, high], 1), pen.stroke(faded(tint, 2), 0.4), False))
            dots = mean[-1:] if ordered else mean
            lines += [Line(mean, entry.stroke, area)] * ordered
            lines.append(pen.dots(dots[abs(dots[:, 1] - area.centre[1]) <= area.height / 2], 0.6, entry.stroke.colour))
        for values, stroke in (
            (self.thresholds(moment), pen.stroke("query", 0.06)),
            (self.truth(moment), pen.stroke("text", 0.06, DASHED)),
        ):
            picture.action.append(pen.rules([plot.points(self.span, y) for y in values if plot.y.holds(y)], stroke))
        picture.action += lines + self.key.marks(self._entries(moment))

    def shared_entries(self) -> Sequence[Named]:
        return self._entries(self.run[-1])
