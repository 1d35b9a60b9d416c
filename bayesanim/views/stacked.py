"""Prior, raw likelihood and posterior, one above the other, each on its own scale."""

from collections.abc import Sequence

from ..timeline.frames import Moment
from .curves import Curve
from .panes import Panes
from .parameter import parameter_of
from .windows import Tops


class Stacked(Panes):
    defaults = ("prior", "likelihood", "posterior", "interval", "queries")
    overlays = True
    room = (20, 21)

    def curves(self, moment: Moment, layers: Sequence[str]) -> list[list[Curve]]:
        beliefs, pen = self.beliefs(moment), self.pen
        priors = [self.curve(moment, "prior", index, belief.prior) for index, belief in enumerate(beliefs)]
        posteriors = [self.curve(moment, "posterior", index, belief.posterior) for index, belief in enumerate(beliefs)]
        likelihoods = []
        if (first := beliefs[0]).n:
            stroke = self.likelihood_stroke(moment)
            likelihoods = [
                Curve("likelihood", 0, pen.say("likelihood"), stroke, *first.model.likelihood(first.n, first.total))
            ]
        panes = {"prior": priors, "likelihood": likelihoods, "posterior": posteriors}
        return [curves if role in layers else [] for role, curves in panes.items()]

    def make_tops(self, pane: int) -> Tops:
        """A raw likelihood is no density, and shrinks as the data grow, so its scale follows it and not `zlim`."""
        tallest = max(self.tallest(moment, pane) for moment in self.run) or 1
        return Tops(
            self.run, lambda moment: self.tallest(moment, pane) or tallest, obeys_zlim=pane != 1, follows=pane == 1
        )

    def titles(self, moment: Moment) -> Sequence[str]:
        return self.pen.say(parameter_of(moment)), ""
