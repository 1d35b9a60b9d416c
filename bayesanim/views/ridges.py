"""The posteriors so far, one under the other, coloured by the outcome that made each."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from ..drawing.marks import Line, Mark, Picture, mixed
from ..drawing.pen import DASHED, uncrowded
from ..timeline.frames import Moment
from .axes import TICK_GAP, TICK_SIZE, Axis, Plot, Ruler, x_axis
from .curves import Curve, shade
from .naming import Legend, Named, Sample
from .parameter import TICK_ROOM, ParameterView, outcome_names, parameter_of
from .windows import height

MOST_RIDGES = 50


class Ridges(ParameterView):
    ordered = True
    defaults = ("posterior", "queries")

    def set_up(self) -> None:
        pen, em = self.pen, self.pen.em
        self.windows = self.history_window()
        self.rows = {moment.setup: self._rows(moment) for moment in {m.setup: m for m in self.run}.values()}
        gutter = pen.width(pen.say.short(max(moment.n for moment in self.run)), TICK_SIZE) + (TICK_GAP + 0.2) * em
        overhang = Ruler(pen, self.inner.width, level=True).widest(map(self.windows, self.run)) / 2
        area = self.inner.inset(left=max(gutter, overhang), right=overhang, bottom=TICK_ROOM * em)
        self.entries = list({entry.name: entry for rows in self.rows.values() for _, entry in rows}.values())
        self.legend = Legend(
            pen, [] if self.bare else [sample for moment in self.run for sample in self._samples(moment)], area
        )
        self.area = area.inset(top=self.legend.height + 0.2 * em)
        self._resting_ridge = cache(self._ridge)

    def _samples(self, moment: Moment) -> list[Sample]:
        return self.entries + self.truth_sample(moment) + self.query_samples(moment)

    def titles(self, moment: Moment) -> tuple[str, str]:
        return self.pen.say(parameter_of(moment)), self.pen.say("n")

    def _rows(self, moment: Moment) -> list[tuple[Moment, Sample]]:
        pen, say, history = self.pen, self.pen.say, self.history(moment)
        history = [
            history[i] for i in np.linspace(0, len(history) - 1, min(len(history), MOST_RIDGES)).round().astype(int)
        ]
        names = outcome_names(moment, say) | {"parameter": parameter_of(moment)}
        rows = [(history[0], Sample("prior", say("prior"), pen.stroke("prior", 0.08)))]
        for before, after in pairwise(history):
            rose = self.posteriors(after)[0].moments()[0] > self.posteriors(before)[0].moments()[0]
            entry = Sample("up", say("up", **names), pen.stroke("posterior", 0.09))
            if after.n - before.n > 1:
                entry = Sample("several", say("posterior"), pen.stroke("previous", 0.08))
            elif not rose:
                entry = Sample("down", say("down", **names), pen.stroke("likelihood", 0.09, DASHED))
            rows.append((after, entry))
        return rows

    def draw(self, moment: Moment, picture: Picture) -> None:
        pen, area, rows = self.pen, self.area, self.rows[moment.setup]
        x = Ruler(pen, area.width, level=True, most=8).axis(self.windows, moment)
        heights = [height(self.posteriors(row)[0], self.windows(moment)) for row, _ in rows]
        tallest = max(*heights, 1e-290)
        # All share one scale, and the first row sits just low enough that no ridge leaves the top.
        reach = area.height * min(max(2.6 / (len(rows) + 1.6), 0.2), 0.9)
        down = np.linspace(0, 1, len(rows)) if len(rows) > 1 else np.ones(1)
        first = min((area.height - reach * h / tallest) / max(1 - d, 1e-9) for h, d in zip(heights, down, strict=True))
        bases = area.bottom + min(first, area.height - 0.6 * pen.em) * (1 - down)
        whole = Plot(area, x, Axis(0, 1, ()))
        picture.plots.append(whole.extent)
        picture.scenery += x_axis(pen, whole, area.bottom, (self.inner.left, self.inner.right))
        picture.scenery += self.title_marks(moment, area)
        left = area.left - TICK_GAP * pen.em
        numbers = [
            pen.text(pen.say.short(row.n), left, y, "muted", TICK_SIZE, anchor=(1, 0.2))
            for (row, _), y in zip(rows, bases, strict=True)
        ]
        picture.scenery += uncrowded([numbers[-1], *numbers[:-1]], 0.6 * pen.em)
        came_from = moment.origin.n if moment.origin else None
        for index, (row, entry) in enumerate(rows):
            arriving = row.n == moment.n and index > 0 and rows[index - 1][0].n == came_from
            if row.n > self.beliefs(moment)[0].n and not arriving:
                break
            base = np.interp(moment.phase, [0, 1], bases[index - 1 : index + 1]) if arriving else bases[index]
            plot = Plot(area._replace(bottom=base), x, Axis(0, tallest * (area.top - base) / reach, ()))
            curve = Curve("posterior", 0, "", entry.stroke, self.beliefs(moment if arriving else row)[0].posterior)
            if arriving:
                picture.action += self._ridge(plot, curve)
            else:
                picture.scenery += self._resting_ridge(plot, curve)
        picture.action += self.landmark_marks(moment, whole) + self.legend.marks(self._samples(moment))

    def _ridge(self, plot: Plot, curve: Curve) -> list[Mark]:
        pen = self.pen
        tint = mixed(pen.colour("background"), curve.stroke.colour, 0.2)
        line = Line(curve.points(plot), curve.stroke, plot.box.inset(bottom=-pen.em))
        return [*shade(pen, plot, curve, (plot.x.low, plot.x.high), tint), line]

    def shared_entries(self) -> Sequence[Named]:
        return self._samples(self.run[-1])
