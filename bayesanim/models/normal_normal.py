"""A mean, learnt from normal measurements whose standard deviation is known."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ..scenario.errors import Mistake
from ..scenario.schema import Settings
from ..scenario.statistics import Prior
from .distribution import HALF_LOG_TAU, Distribution, Floats, as_floats
from .model import Model, Observations, require_form


@dataclass(frozen=True)
class Normal(Distribution):
    """exp(-(x - mean)² / (2 sd²)) / (sd √(2π))."""

    mean: float
    sd: float
    support = (-math.inf, math.inf)

    def logpdf(self, x: ArrayLike) -> Floats:
        return -(((as_floats(x) - self.mean) / self.sd) ** 2) / 2 - math.log(self.sd) - HALF_LOG_TAU

    def cdf(self, x: Any) -> Any:
        return special.ndtr((x - self.mean) / self.sd)

    def sf(self, x: float) -> float:
        return float(special.ndtr((self.mean - x) / self.sd))

    def guess_quantile(self, tail: float, upper: bool) -> float:
        return self.mean + self.sd * float(special.ndtri(tail)) * (-1 if upper else 1)

    def moments(self) -> tuple[float, float]:
        return self.mean, self.sd

    @property
    def mode(self) -> float:
        return self.mean


@dataclass(frozen=True)
class Measurement(Model):
    sigma: float
    parameters: ClassVar[tuple[str, ...]] = ("mean",)
    phrases: ClassVar[dict[str, str]] = {
        "mean": "mean of the measurements",
        "counts": "n = {n},  sample mean = {average}",
        "distribution": "Normal({mean}, sd {sd})",
        "formula": "Normal({mean}, sd {sd}) × Normal({average}, sd {sigma}/√{n})",
        "formula_result": "{formula} ∝ {posterior}",
        "next": "The next measurement",
        "future": "Mean of the next {future}",
    }

    @classmethod
    def configured(cls, settings: Settings) -> Self:
        if settings.sigma is None:
            raise Mistake("is missing; add `sigma: ...`, the known standard deviation of one measurement", "sigma")
        return cls(settings.sigma)

    def prior(self, written: Prior | None) -> tuple[Distribution, ...]:
        return (Normal(*require_form(written, "Normal", "mean", "sd")),)

    def update(self, prior: Normal, n: float, total: float) -> Normal:
        if not n:
            return prior
        precision = 1 / prior.sd**2 + n / self.sigma**2
        return Normal((prior.mean / prior.sd**2 + total / self.sigma**2) / precision, precision**-0.5)

    def likelihood(self, n: float, total: float) -> tuple[Normal, float]:
        return Normal(total / n, self.sigma / math.sqrt(n)), 1

    def log_likelihood(self, theta: float, n: float, total: float) -> float:
        return -n * (((total / n - theta) / self.sigma) ** 2 / 2 + math.log(self.sigma) + HALF_LOG_TAU)

    def log_constants(self, observations: Observations) -> Floats:
        shifted = (observations[:, 0] - observations[0, 0]) / self.sigma  # Squares of small numbers do not cancel.
        return as_floats((np.cumsum(shifted) ** 2 / np.arange(1, len(shifted) + 1) - np.cumsum(shifted**2)) / 2)

    def predictive(self, posterior: Normal, future: int) -> Distribution:
        return Normal(posterior.mean, math.sqrt(posterior.sd**2 + self.sigma**2 / future))

    def simulate(self, truth: Floats, uniforms: Floats) -> Observations:
        return as_floats(truth + self.sigma * special.ndtri(uniforms))

    def terms(self, n: float, total: float) -> dict[str, float]:
        return super().terms(n, total) | {"sigma": self.sigma}


MODEL = Measurement
