"""A proportion, learnt from successes and failures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import special

from ..scenario.cells import Cells
from ..scenario.errors import Mistake
from ..scenario.statistics import Data, Prior, Totals
from . import outcomes
from .beta import Beta, BetaBinomial, beta_prior
from .distribution import Distribution, Floats
from .model import Model, Names, Observations


@dataclass(frozen=True)
class Proportion(Model):
    parameters: ClassVar[tuple[str, ...]] = ("p",)
    counts: ClassVar[tuple[str, ...]] = ("successes",)
    future = 10
    binary = True
    phrases: ClassVar[dict[str, str]] = {
        "p": "p, the chance of success",
        "counts": "{success}: {successes} of {n}",
        "success": "Successes",
        "failure": "Failures",
        "up": "{success}",
        "down": "{failure}",
        "distribution": "Beta({a}, {b})",
        "formula": "Beta({a} + {sum}, {b} + {failures})",
        "future": "{success} in the next {future}",
        "batch": "{sum}/{n}",
    }

    def prior(self, written: Prior | None) -> tuple[Distribution, ...]:
        return (beta_prior(written),)

    def update(self, prior: Beta, n: float, total: float) -> Beta:
        return Beta(prior.a + total, prior.b + max(n - total, 0))

    def likelihood(self, n: float, total: float) -> tuple[Beta, float]:
        return self.update(Beta(1, 1), n, total), 1 / (n + 1)

    def log_likelihood(self, theta: float, n: float, total: float) -> float:
        return float(special.xlogy(total, theta) + special.xlog1py(n - total, -theta))

    def predictive(self, posterior: Beta, future: int) -> Distribution:
        return BetaBinomial(future, posterior.a, posterior.b)

    def simulate(self, truth: Floats, uniforms: Floats) -> Observations:
        return (uniforms < truth).astype(np.int8)

    def terms(self, n: float, total: float) -> dict[str, float]:
        return {"failures": n - total}

    def sums(self, totals: Totals) -> tuple[float, ...]:
        if totals.mean is not None:
            raise Mistake(f"give the count of `{self.counts[0]}`, not a mean", "mean")
        return super().sums(totals)

    def split(self, text: str, data: Data) -> list[str]:
        return outcomes.split(text, data)

    def recogniser(self, data: Data, cells: Sequence[str]) -> Callable[[str], bool]:
        return outcomes.recogniser(data, cells)

    def decode(self, cells: Cells, data: Data) -> tuple[Observations, Names]:
        return outcomes.decode(cells, data)

    def token(self, observation: Observations, names: Names) -> str | float:
        if len(initials := {name[:1].casefold() for name in names}) == 2 and all(initials):
            return names[int(observation[0])][0].upper()
        return float(observation[0])


MODEL = Proportion
