"""Prior, likelihood and posterior on one axis."""

from collections.abc import Sequence
from dataclasses import replace

from ..timeline.frames import Moment
from .curves import Curve
from .panes import Panes

BEADS = 0.33, (0.01, 3.0)  # Under a flat prior the likelihood lies on the posterior, and dots would be lost there.


class Density(Panes):
    defaults = ("prior", "likelihood", "posterior", "interval", "queries")
    overlays = True

    def curves(self, moment: Moment, layers: Sequence[str]) -> list[list[Curve]]:
        pen, beliefs = self.pen, self.beliefs(moment)
        if not moment.experiment.record.total:
            return [self._before_any_data(moment) if {"prior", "posterior"} & set(layers) else []]
        curves: list[Curve] = []
        if "prior" in layers:
            leading = "posterior" not in self.all_layers
            curves += [self.curve(moment, "prior", i, belief.prior, leading) for i, belief in enumerate(beliefs)]
        if "previous" in layers and moment.n:
            curves += [
                self.curve(moment, "previous", i, b.posterior, False) for i, b in enumerate(self.earlier(moment))
            ]
        if "posterior" in layers:
            curves += [self.curve(moment, "posterior", i, belief.posterior) for i, belief in enumerate(beliefs)]
        if "likelihood" in layers and (likelihood := beliefs[0].likelihood):
            stroke = self.likelihood_stroke(moment)
            if "posterior" in self.all_layers and likelihood in [belief.posterior for belief in beliefs]:
                stroke = pen.stroke(stroke.colour, *BEADS)
            curves.append(Curve("likelihood", 0, pen.say("scaled_likelihood"), stroke, likelihood))
        return [curves]

    def _before_any_data(self, moment: Moment) -> list[Curve]:
        """The prior is all there is, so it takes the posterior's place, with the interval under it."""
        beliefs = self.beliefs(moment)
        curves = [self.curve(moment, "posterior", index, belief.prior) for index, belief in enumerate(beliefs)]
        if len(curves) > 1:
            return curves
        name = self.pen.say.name(self.beliefs(moment, moment.target)[0].prior)
        return [replace(curves[0], label=moment.experiment.labels[0] or self.pen.say.named("prior", name))]
