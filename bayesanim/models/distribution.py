"""What every distribution offers, and the root finding behind its quantiles."""

import math
import struct
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
HALF_LOG_TAU = math.log(math.tau) / 2


@dataclass(frozen=True)
class Distribution(ABC):
    """Its fields are its parameters."""

    support: ClassVar[tuple[float, float]]
    discrete: ClassVar[bool] = False

    @abstractmethod
    def logpdf(self, x: ArrayLike) -> Floats:
        """For x within the support."""

    @abstractmethod
    def cdf(self, x: Any) -> Any: ...

    def sf(self, x: float) -> float:
        """The upper tail. Continuous distributions compute it directly, to keep a tiny one accurate."""
        return 1 - float(self.cdf(x))

    @abstractmethod
    def moments(self) -> tuple[float, float]:
        """The mean and the standard deviation."""

    @property
    def mode(self) -> float | None:
        """None where no single point is highest."""
        return None

    @property
    def trough(self) -> float | None:
        """The lowest point of a U shape."""
        return None

    def guess_quantile(self, tail: float, upper: bool) -> float:
        return math.nan

    def pdf(self, x: ArrayLike) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.logpdf(x))

    @property
    def peak(self) -> float:
        return float(self.pdf(self.support[0] if self.mode is None else self.mode))

    def quantile(self, tail: float, upper: bool = False) -> float:
        """The point with probability `tail` below it, or above it."""
        if tail <= 0:
            return self.support[upper]
        mass = self.sf if upper else self.cdf
        # SciPy's inverses are quick but sometimes wrong (Beta with a shape of exactly 1000), so each is checked.
        guess = float(self.guess_quantile(tail, upper))
        if math.isfinite(guess) and abs(mass(guess) - tail) <= 1e-11 * tail:
            return guess
        found = first(lambda x: mass(x) <= tail if upper else mass(x) >= tail, *self.support)
        return found if abs(found) > 1e-300 else 0.0  # What is left of an underflow means nothing.

    def central(self, tail: float) -> tuple[float, float]:
        return self.quantile(tail), self.quantile(tail, upper=True)

    def probability(self, low: float, high: float) -> float:
        """Takes the difference in whichever tail is smaller, where it does not cancel."""
        low, high = (min(max(end, self.support[0]), self.support[1]) for end in (low, high))
        below = float(self.cdf(low))
        return max(float(self.cdf(high)) - below if below < 0.5 else float(self.sf(low) - self.sf(high)), 0.0)

    def towards(self, other: Self, share: float) -> Self:
        return replace(self, **{name: x + share * (getattr(other, name) - x) for name, x in vars(self).items()})


def as_floats(x: Any) -> Floats:
    return np.asarray(x, dtype=float)


def geometric_share(ratio: float, phase: float) -> float:
    """How far along its way a quantity is at `phase`, if it changes by equal factors to `ratio` times its size."""
    return phase if abs(ratio - 1) < 1e-9 else float((ratio**phase - 1) / (ratio - 1))


def first(holds: Callable[[float], bool], low: float, high: float) -> float:
    """The smallest float from low to high at which a rising condition holds: 64 halvings of the floats between."""

    def rank(x: float) -> int:
        bits: int = struct.unpack("q", struct.pack("d", abs(x)))[0]
        return -bits if x < 0 else bits

    def ranked(bits: int) -> float:
        return math.copysign(struct.unpack("d", struct.pack("q", abs(bits)))[0], bits)

    start, end = rank(low), rank(high)
    while start < end:
        middle = (start + end) // 2
        start, end = (start, middle) if holds(ranked(middle)) else (middle + 1, end)
    return ranked(end)


def stirling_error(z: float) -> float:
    """log Γ(z) less Stirling's formula. Densities built on it do not cancel when z is in the millions."""
    if z < 30:
        return math.lgamma(z) - (z - 0.5) * math.log(z) + z - HALF_LOG_TAU
    return (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * z**2)) / z**2) / z**2) / z


def power_log(power: float, x: Floats, centre: float, offset: Floats) -> Floats:
    """power * log(x / centre), accurate near the centre, where `offset` is x - centre."""
    if power == 0:
        return np.zeros_like(x)
    with np.errstate(divide="ignore", invalid="ignore"):
        return power * np.where(np.abs(offset) < centre / 2, np.log1p(offset / centre), np.log(x) - math.log(centre))
