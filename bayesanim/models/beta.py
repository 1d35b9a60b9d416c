"""The Beta distribution, the ways to write one as a prior, and its predictive distribution."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ..scenario.errors import Mistake
from ..scenario.statistics import Prior
from .distribution import HALF_LOG_TAU, Distribution, Floats, as_floats, first, power_log, stirling_error


@dataclass(frozen=True)
class Beta(Distribution):
    """x^(a-1) (1-x)^(b-1) Γ(a+b) / (Γ(a) Γ(b)), from 0 to 1."""

    a: float
    b: float
    support = (0.0, 1.0)

    def logpdf(self, x: ArrayLike) -> Floats:
        x, a, b = as_floats(x), self.a, self.b
        if a == b == 1:
            return np.zeros_like(x)
        mean, rest = a / (a + b), b / (a + b)
        at_mean = math.log((a + b) / (mean * rest)) / 2 - HALF_LOG_TAU
        at_mean += stirling_error(a + b) - stirling_error(a) - stirling_error(b)
        offset = x - mean if a < b else rest - (1 - x)
        return at_mean + power_log(a - 1, x, mean, offset) + power_log(b - 1, 1 - x, rest, -offset)

    def cdf(self, x: Any) -> Any:
        return special.betainc(self.a, self.b, x)

    def sf(self, x: float) -> float:
        return float(special.betainc(self.b, self.a, 1 - x) if x > 0.01 else special.betaincc(self.a, self.b, x))

    def guess_quantile(self, tail: float, upper: bool) -> float:
        return float((special.betainccinv if upper else special.betaincinv)(self.a, self.b, tail))

    def moments(self) -> tuple[float, float]:
        strength = self.a + self.b
        return self.a / strength, math.sqrt(self.a * self.b / (strength + 1)) / strength

    @property
    def mode(self) -> float | None:
        if self.a > 1 and self.b > 1:
            return (self.a - 1) / (self.a + self.b - 2)
        if self.trough is not None or self.a == self.b:
            return None
        return float(self.a > self.b)

    @property
    def trough(self) -> float | None:
        return (1 - self.a) / (2 - self.a - self.b) if self.a < 1 and self.b < 1 else None


@dataclass(frozen=True)
class BetaBinomial(Distribution):
    """The successes in n trials whose chance is Beta(a, b)."""

    n: int
    a: float
    b: float
    discrete = True

    @property
    def support(self) -> tuple[float, float]:  # type: ignore[override]
        return 0, self.n

    def logpdf(self, x: ArrayLike) -> Floats:
        return as_floats(_masses(self)[0][np.asarray(x, dtype=int)])

    def cdf(self, x: Any) -> Any:
        return _masses(self)[1][np.asarray(x, dtype=int)]

    def moments(self) -> tuple[float, float]:
        mean, sd = Beta(self.a, self.b).moments()
        return self.n * mean, sd * math.sqrt(self.n * (self.a + self.b + self.n))


@lru_cache(maxsize=16)
def _masses(d: BetaBinomial) -> tuple[Floats, Floats]:
    """By the ratio of each mass to the one before, which stays exact when a and b are huge."""
    k = np.arange(d.n)
    logs = np.concatenate([[0], np.cumsum(np.log((d.n - k) * (d.a + k) / ((k + 1) * (d.b + (d.n - k - 1)))))])
    logs -= np.logaddexp.reduce(logs)
    return logs, np.cumsum(np.exp(logs))


def beta_prior(written: Prior | None) -> Beta:
    if written is None or not written.form():
        return Beta(1, 1)
    if written.form() == {"a", "b"} and written.a and written.b:
        return Beta(written.a, written.b)
    if written.form() == {"mean", "strength"} and written.mean is not None and written.strength:
        if not 1e-12 < written.mean < 1 - 1e-12:
            raise Mistake("the mean of a proportion lies between 0 and 1", "mean")
        return Beta(written.mean * written.strength, (1 - written.mean) * written.strength)
    if written.form() == {"quantiles"} and written.quantiles:
        return _with_quantiles(*written.quantiles[0], *written.quantiles[1])
    raise Mistake("write a Beta prior as `uniform`, `jeffreys`, {a, b}, {mean, strength} or {quantiles}")


@lru_cache
def _with_quantiles(p: float, x: float, q: float, y: float) -> Beta:
    """Bracketing needs no starting point: b is tied to a by the first quantile, and the second rises with a."""

    def matching(a: float) -> Beta:
        return Beta(a, first(lambda b: special.betainc(a, b, x) >= p, 1e-12, 1e15))

    beta = matching(first(lambda a: matching(a).cdf(y) >= q, 1e-6, 1e9))
    if abs(beta.cdf(x) - p) + abs(beta.cdf(y) - q) > 1e-8:
        raise Mistake("these quantiles are too close or too extreme for a Beta; give `a` and `b`", "quantiles")
    return beta
