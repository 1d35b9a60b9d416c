"""What a conjugate model must say about itself. Every one here has the sufficient statistics (n, sum)."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from numpy.typing import NDArray

from ..scenario import values
from ..scenario.cells import Cells
from ..scenario.errors import Mistake
from ..scenario.schema import Settings
from ..scenario.statistics import Data, Prior, Totals
from .distribution import Distribution, Floats

Observations = NDArray[Any]  # One row each, with one column per parameter.
Names = tuple[str, ...]  # What the user calls a failure and a success, where known.


@dataclass(frozen=True)
class Model(ABC):
    """The defaults suit a model whose observations are numbers on the parameter's own axis."""

    parameters: ClassVar[tuple[str, ...]]
    counts: ClassVar[tuple[str, ...]] = ("sum",)  # Each parameter's sum, as `totals` and steps.csv call it.
    phrases: ClassVar[dict[str, str]]  # Its part of what figures say; `labels` replaces these.
    future: ClassVar[int] = 1
    binary: ClassVar[bool] = False  # Observations of 0 or 1 follow from their totals, but for the order.
    spatial: ClassVar[bool] = False  # Each observation is a ball that stops somewhere on a table.

    @classmethod
    def configured(cls, settings: Settings) -> Self:
        if settings.sigma is not None:
            raise Mistake("this model has no `sigma`; remove it", "sigma")
        return cls()

    @abstractmethod
    def prior(self, written: Prior | None) -> tuple[Distribution, ...]:
        """One distribution per parameter."""

    @abstractmethod
    def update(self, prior: Any, n: float, total: float) -> Distribution: ...

    @abstractmethod
    def likelihood(self, n: float, total: float) -> tuple[Distribution, float]:
        """For n above 0: the likelihood of the sum scaled to area 1, and its area before that."""

    @abstractmethod
    def log_likelihood(self, theta: float, n: float, total: float) -> float:
        """Of the observations in their order, but for the terms in `log_constants`."""

    def log_constants(self, observations: Observations) -> Floats:
        """After each observation: the rest of the log likelihood, which the sum alone does not give."""
        raise NotImplementedError

    @abstractmethod
    def predictive(self, posterior: Any, future: int) -> Distribution: ...

    @abstractmethod
    def simulate(self, truth: Floats, uniforms: Floats) -> Observations:
        """By the inverse of the distribution function, so that a seed's run never depends on a library's sampler."""

    def terms(self, n: float, total: float) -> dict[str, float]:
        """The numbers that its phrases may name, beside n and the sum."""
        return {"average": total / n if n else 0}

    def sums(self, totals: Totals) -> tuple[float, ...]:
        if totals.given() == {"n", "mean"}:
            return (totals.n * (totals.mean or 0),)
        if totals.given() != {"n", *self.counts}:
            raise Mistake(f"this model's totals are written {{n: ..., {': ..., '.join(self.counts)}: ...}}")
        return tuple(getattr(totals, count) for count in self.counts)

    def split(self, text: str, data: Data) -> list[str]:
        """The outcomes typed on one line."""
        groups = re.split(r",\s+|[\s;]+", text.strip())
        if len(groups) > 1 and max(group.count(",") for group in groups) == 1 and re.search(r"\d,\d", text):
            raise Mistake("a comma between digits is ambiguous here; write decimal points, and no thousands separators")
        return values.words(text)

    def recogniser(self, data: Data, cells: Sequence[str]) -> Callable[[str], bool]:
        """Tells an observation from a heading, in a file that holds these cells."""
        return looks_numeric

    def decode(self, cells: Cells, data: Data) -> tuple[Observations, Names]:
        return cells.numbers()[:, None], ()

    def token(self, observation: Observations, names: Names) -> str | float:
        """An observation on the tape: a number, a name, or the key of a phrase."""
        return float(observation[0])


def looks_numeric(cell: str) -> bool:
    """With a unit too, so that a faulty first value is reported, and not taken for a header."""
    return bool(re.fullmatch(r"[-+−]?[.,]?\d[\d.,/% \xa0]*([eE][-+]?\d+)?\D{0,3}", cell))


def require_form(written: Prior | None, family: str, *keys: str) -> list[float]:
    """The values of a prior that has a single way to be written."""
    if written is None or written.form() != set(keys):
        example = ", ".join(f"{key}: ..." for key in keys)
        raise Mistake(f"this model needs a {family} prior; write `prior: {{{example}}}`")
    return [getattr(written, key) for key in keys]
