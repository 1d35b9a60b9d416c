"""The distribution of the observations still to come."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..drawing.marks import Fill, Mark, mixed
from ..models.distribution import Distribution, Floats
from ..models.experiment import State
from ..models.intervals import credible
from ..timeline.frames import Moment
from .axes import Limits, Plot
from .bars import Bar, interval_bar
from .curves import Curve, role_stroke
from .panes import Panes
from .parameter import outcome_names, parameter_of
from .windows import Tops, Windows

MOST_COLUMNS = 160


class Predictive(Panes):
    defaults = ("posterior", "interval")

    def set_up(self) -> None:
        self.whole_numbers = self._forecast(self.run[0]).discrete
        super().set_up()

    def _future(self, moment: Moment) -> int:
        return moment.settings.future or moment.experiment.model.future

    def _forecast(self, moment: Moment, state: State | None = None) -> Distribution:
        belief = self.beliefs(moment, state)[0]
        return belief.model.predictive(belief.posterior, self._future(moment))

    def curves(self, moment: Moment, layers: Sequence[str]) -> list[list[Curve]]:
        return [[Curve("posterior", 0, "", role_stroke(self.pen, "posterior"), self._forecast(moment))]]

    def landmarks(self, moment: Moment) -> list[float]:
        return []

    thresholds = truth = landmarks  # They are values of the parameter, which is not this axis.

    def make_windows(self) -> Windows:
        margin = 0.6 if self.whole_numbers else 0
        return Windows(
            self.run, lambda moment: [self._forecast(moment, moment.target)], obeys_range=False, spare=margin
        )

    def make_tops(self, pane: int) -> Tops:
        def tallest(moment: Moment) -> float:
            forecast = self._forecast(moment)
            if forecast.discrete:
                return float(forecast.pdf(_columns(forecast, self.windows(moment))).max(initial=0))
            return self.tallest(moment, pane)

        return Tops(self.run, tallest, obeys_zlim=False)

    def titles(self, moment: Moment) -> Sequence[str]:
        say = self.pen.say
        names = outcome_names(moment, say)
        key = (
            "next" if self._future(moment) == 1 and "next" in say.templates and "future" not in say.given else "future"
        )
        across = say(key, parameter=parameter_of(moment), future=self._future(moment), **names)
        return across, say("probability" if self.whole_numbers else "density")

    def bars(self, moment: Moment) -> list[Bar]:
        pen, forecast, bars = self.pen, self._forecast(moment, moment.target), []
        for interval in moment.settings.interval if "interval" in self.layers(moment) else ():
            low, high = credible(forecast, interval.level, "equal-tailed")[0]
            if not forecast.discrete:
                name = pen.say("predictive", level=pen.say.percent(interval.level))
                bar = interval_bar(pen, 0, ((low, high),), pen.colour("posterior"), name)
                bars.append(replace(bar, pieces=credible(self._forecast(moment), interval.level, "equal-tailed")))
                continue
            # Whole numbers seldom hold exactly the level asked for, so the label gives what they do hold.
            low, high = round(low), round(high)
            held = float(forecast.cdf(high) - (forecast.cdf(low - 1) if low else 0))
            name = pen.say("predictive", level=pen.say.percent(math.floor(1000 * held + 1e-9) / 1000))
            text = f"{name}:  {pen.say('span', lower=low, upper=high)}"
            bars.append(Bar(0, ((low, high),), pen.colour("posterior"), text))
        return bars

    def curve_marks(self, moment: Moment, plot: Plot, curves: list[Curve], bars: list[Bar]) -> list[Mark]:
        forecast, pen = curves[0].distribution, self.pen
        if not forecast.discrete:
            return super().curve_marks(moment, plot, curves, bars)
        counts = _columns(forecast, (plot.x.low, plot.x.high))
        half = 0.4 if len(counts) < 2 or counts[1] - counts[0] == 1 else (counts[1] - counts[0]) / 2
        x = (counts[:, None] + [-half, half, half, -half]).clip(plot.x.low, plot.x.high)
        columns = plot.points(x, np.minimum(forecast.pdf(counts), plot.y.high)[:, None] * [0, 0, 1, 1])
        low, high = bars[0].pieces[0] if bars else forecast.support
        pale = mixed(pen.colour("background"), pen.colour("posterior"), 0.35)
        return [Fill(list(columns), [pen.colour("posterior") if low <= k <= high else pale for k in counts])]


def _columns(forecast: Distribution, window: Limits) -> Floats:
    """The whole numbers in the window; an even choice of them where they are too many to tell apart."""
    low, high = max(math.ceil(window[0]), 0), min(math.floor(window[1]), int(forecast.support[1]))
    return np.arange(low, high + 1, (high - low) // MOST_COLUMNS + 1 if high > low else 1, dtype=float)
