"""Priors and data together: what is believed after any number of observations."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module

from ..scenario import limits
from ..scenario.errors import Mistake, unknown, within
from ..scenario.statistics import Prior
from . import MODELS
from .distribution import Distribution, Floats, geometric_share
from .model import Model
from .record import Record


@dataclass(frozen=True)
class Belief:
    """One parameter, under one prior, after n observations. Between two steps n is fractional."""

    model: Model
    prior: Distribution
    n: float
    total: float

    @cached_property
    def posterior(self) -> Distribution:
        return self.model.update(self.prior, self.n, self.total)

    @property
    def likelihood(self) -> Distribution | None:
        return self.model.likelihood(self.n, self.total)[0] if self.n > 0 else None

    def towards(self, other: "Belief", phase: float) -> "Belief":
        """A true posterior on the way. A long jump in n is made by equal ratios, so that the curve narrows evenly."""
        if phase >= 1:
            return other
        share = geometric_share((other.n + 1) / (self.n + 1), phase)
        n, total = self.n + share * (other.n - self.n), self.total + share * (other.total - self.total)
        return Belief(other.model, self.prior.towards(other.prior, phase), n, total)

    def since(self, earlier: "Belief") -> "Belief":
        """The same belief, as the earlier posterior and the data that came after it."""
        return replace(self, prior=earlier.posterior, n=self.n - earlier.n, total=self.total - earlier.total)

    @property
    def log_weight(self) -> float:
        """The log evidence, but for a constant that all priors share. Bayes's rule gives it at any one point."""
        if not self.n:
            return 0.0
        theta = min(self.posterior.moments()[0], math.nextafter(self.posterior.support[1], 0))
        ratio = float(self.prior.logpdf(theta) - self.posterior.logpdf(theta))
        return self.model.log_likelihood(theta, self.n, self.total) + ratio


State = tuple[tuple[Belief, ...], ...]  # By prior, then by parameter.


@dataclass(frozen=True, eq=False)
class Experiment:
    model: Model
    priors: tuple[tuple[Distribution, ...], ...]
    labels: tuple[str | None, ...]
    record: Record

    def state(self, n: int) -> State:
        sums = self.record.sums[self.record.index(n)].tolist()
        return tuple(
            tuple(Belief(self.model, each, n, total) for each, total in zip(prior, sums, strict=True))
            for prior in self.priors
        )

    def log_evidence(self, beliefs: tuple[Belief, ...]) -> float | None:
        """Of all the observations in their order. The sum of counts or measurements does not settle it."""
        n, weight = int(beliefs[0].n), sum(belief.log_weight for belief in beliefs)
        if self.model.binary or not n:
            return weight
        return None if self._log_constants is None else weight + float(self._log_constants[n - 1])

    @cached_property
    def _log_constants(self) -> Floats | None:
        return None if self.record.observations is None else self.model.log_constants(self.record.observations)


def model_named(name: str) -> type[Model]:
    if name not in MODELS:
        raise Mistake(unknown("model", name, MODELS), "model")
    model: type[Model] = import_module(f"{__package__}.{name.replace('-', '_')}").MODEL
    return model


def read_priors(
    model: Model, written: Sequence[Prior], truth: Sequence[float] | None = None
) -> tuple[tuple[Distribution, ...], ...]:
    """Also refuses a truth that the parameters cannot take."""
    if len(written) > limits.PRIORS:
        raise Mistake(f"more than the limit of {limits.PRIORS} priors", "prior")
    priors = []
    for index, prior in enumerate(written or [None]):
        with within("prior", index):
            priors.append(model.prior(prior))
    low, high = priors[0][0].support
    if truth is not None and len(truth) != len(model.parameters):
        raise Mistake("write [x, y]" if model.spatial else "write one number, with a decimal point", "truth")
    if not all(low <= value <= high for value in truth or ()):
        raise Mistake(f"must lie from {low:g} to {high:g}", "truth")
    return tuple(priors)
