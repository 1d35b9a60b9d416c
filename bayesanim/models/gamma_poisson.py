"""A rate, learnt from Poisson counts."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ..scenario.cells import Cells
from ..scenario.errors import Mistake
from ..scenario.statistics import Data, Prior, Totals
from .beta import Beta
from .distribution import HALF_LOG_TAU, Distribution, Floats, as_floats, power_log, stirling_error
from .model import Model, Names, Observations, require_form

HIGHEST_SIMULATED_RATE = 1e9


@dataclass(frozen=True)
class Gamma(Distribution):
    """x^(shape-1) exp(-rate x) rate^shape / Γ(shape), from 0 up."""

    shape: float
    rate: float
    support = (0.0, math.inf)

    def logpdf(self, x: ArrayLike) -> Floats:
        x, (mean, sd) = as_floats(x), self.moments()
        at_mean = -math.log(sd) - HALF_LOG_TAU - stirling_error(self.shape)
        with np.errstate(invalid="ignore"):
            logs = at_mean + power_log(self.shape - 1, x, mean, x - mean) - self.rate * (x - mean)
        return np.where(x < math.inf, logs, -math.inf)

    def cdf(self, x: Any) -> Any:
        return special.gammainc(self.shape, self.rate * x)

    def sf(self, x: float) -> float:
        return float(special.gammaincc(self.shape, self.rate * x))

    def guess_quantile(self, tail: float, upper: bool) -> float:
        return float((special.gammainccinv if upper else special.gammaincinv)(self.shape, tail)) / self.rate

    def moments(self) -> tuple[float, float]:
        return self.shape / self.rate, math.sqrt(self.shape) / self.rate

    @property
    def mode(self) -> float:
        return max(self.shape - 1, 0) / self.rate


@dataclass(frozen=True)
class NegativeBinomial(Distribution):
    """A Poisson count whose mean is Gamma(shape, rate)."""

    shape: float
    rate: float
    support = (0.0, 1e18)
    discrete = True

    def logpdf(self, x: ArrayLike) -> Floats:
        # Each mass is a Beta density in disguise, and borrows its accuracy.
        chance, counts = 1 / (1 + self.rate), as_floats(x)
        logs = [Beta(k + 1, self.shape).logpdf(chance) - math.log(k + self.shape) for k in counts.ravel()]
        return np.reshape(logs, counts.shape) - math.log1p(1 / self.rate)

    def cdf(self, x: Any) -> Any:
        return special.betaincc(np.floor(x) + 1, self.shape, 1 / (1 + self.rate))

    def moments(self) -> tuple[float, float]:
        return self.shape / self.rate, math.sqrt(self.shape * (1 + self.rate)) / self.rate


@dataclass(frozen=True)
class Rate(Model):
    parameters: ClassVar[tuple[str, ...]] = ("rate",)
    phrases: ClassVar[dict[str, str]] = {
        "rate": "rate, the mean count",
        "counts": "n = {n},  sum = {sum}",
        "distribution": "Gamma({shape}, {rate})",
        "formula": "Gamma({shape} + {sum}, {rate} + {n})",
        "next": "The next count",
        "future": "Total count in the next {future}",
    }

    def prior(self, written: Prior | None) -> tuple[Distribution, ...]:
        return (Gamma(*require_form(written, "Gamma", "shape", "rate")),)

    def update(self, prior: Gamma, n: float, total: float) -> Gamma:
        return Gamma(prior.shape + total, prior.rate + n)

    def likelihood(self, n: float, total: float) -> tuple[Gamma, float]:
        return Gamma(total + 1, n), 1 / n

    def log_likelihood(self, theta: float, n: float, total: float) -> float:
        return float(special.xlogy(total, theta)) - n * theta

    def log_constants(self, observations: Observations) -> Floats:
        return as_floats(-np.cumsum(special.gammaln(observations[:, 0] + 1)))

    def predictive(self, posterior: Gamma, future: int) -> Distribution:
        return NegativeBinomial(posterior.shape, posterior.rate / future)

    def simulate(self, truth: Floats, uniforms: Floats) -> Observations:
        rate = truth[0]
        if rate > HIGHEST_SIMULATED_RATE:
            raise Mistake(f"a rate of {rate:.3g} is too high to simulate; give a `truth` below 1e9", "truth")
        reach = 10 * math.sqrt(rate) + 30
        counts = np.arange(max(int(rate - reach), 0), int(rate + reach), dtype=float)
        return counts[np.searchsorted(special.pdtr(counts, rate)[:-1], uniforms)]

    def sums(self, totals: Totals) -> tuple[float, ...]:
        (total,) = super().sums(totals)
        if total < 0 or abs(total - round(total)) > 1e-6:
            fault = "negative" if total < 0 else "fractional"
            message = f"a sum of {total:.12g} is {fault}; counts add up to a whole number, 0 or more"
            raise Mistake(message, "sum" if totals.mean is None else "mean")
        return (round(total),)

    def decode(self, cells: Cells, data: Data) -> tuple[Observations, Names]:
        return cells.counts()[:, None], ()


MODEL = Rate
