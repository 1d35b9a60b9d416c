"""One step of Bayes's rule: the previous posterior, times the new data's likelihood, rescaled to area 1."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ..drawing.marks import Mark, faded
from ..models.experiment import Belief
from ..timeline.frames import Moment
from .axes import Plot
from .bars import Bar
from .curves import Curve, role_stroke, shade
from .panes import Panes
from .windows import Tops


class Update(Panes):
    ordered = True
    defaults = ("previous", "likelihood", "posterior")
    side_by_side = True
    room = (24, 21)

    def curves(self, moment: Moment, layers: Sequence[str]) -> list[list[Curve]]:
        pen = self.pen
        news = self.beliefs(moment, moment.target)[0].since(self.earlier(moment)[0])
        name = pen.say("previous" if moment.previous_n else "prior")
        before = Curve("previous", 0, name, role_stroke(pen, "previous"), news.prior)
        after = Curve("posterior", 0, pen.say("rescaled"), role_stroke(pen, "posterior"), news.posterior)
        evidence, result = [], [after]
        if likelihood := news.likelihood:
            stroke = role_stroke(pen, "likelihood")
            evidence = [Curve("likelihood", 0, pen.say("new_data"), stroke, likelihood, 1 / likelihood.peak)]
            # The first half of a glide multiplies, and the second rescales.
            phase = moment.phase if moment.origin and moment.origin.n < moment.n else 1
            product = self._product(news, min(2 * phase, 1))
            scale = product.scale ** (1 - max(2 * phase - 1, 0))
            result = [product, replace(after, distribution=product.distribution, scale=scale)]
        panes = {"previous": [before], "likelihood": evidence, "posterior": result}
        return [
            curves if role in layers or (role == "previous" and "prior" in layers) else []
            for role, curves in panes.items()
        ]

    def _product(self, news: Belief, power: float) -> Curve:
        """The previous posterior times a power of the likelihood, whose peak is taken as 1."""
        partial = replace(news, n=news.n * power, total=news.total * power).posterior
        likelihood, at = news.model.likelihood(news.n, news.total)[0], partial.moments()[0]
        log_ratio = (
            news.prior.logpdf(at) - partial.logpdf(at) + power * (likelihood.logpdf(at) - math.log(likelihood.peak))
        )
        stroke = self.pen.stroke("likelihood", 0.09)
        return Curve("product", 0, self.pen.say("product"), stroke, partial, math.exp(max(float(log_ratio), -600)))

    def make_tops(self, pane: int) -> Tops:
        if pane == 1:
            return Tops(self.run, lambda _: 1, obeys_zlim=False)
        return Tops(self.run, lambda moment: max(self.tallest(moment, 0), self.tallest(moment, 2)) or 1)

    def curve_marks(self, moment: Moment, plot: Plot, curves: list[Curve], bars: list[Bar]) -> list[Mark]:
        everywhere = (plot.x.low, plot.x.high)
        tints = [mark for c in curves for mark in shade(self.pen, plot, c, everywhere, faded(c.stroke.colour, 0.13))]
        return tints + super().curve_marks(moment, plot, curves, bars if moment.phase >= 1 else [])
