"""The keys that describe priors, data, intervals and queries."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import model_validator

from . import limits, values
from .errors import Mistake
from .fields import (
    LIST,
    Number,
    Phrase,
    Positive,
    Probability,
    Section,
    Span,
    Whole,
    between,
    one_of,
    one_or_more,
    read_by,
    unread,
)
from .overrides import NAMED_PRIORS, spelled_out

INTERVAL_KINDS = ("equal-tailed", "hdi")
DATA_FORMS = ("simulate", "outcomes", "cumulative", "totals", "positions", "file")


def _quantiles(value: Any) -> tuple[tuple[float, float], ...]:
    if not isinstance(value, dict) or len(value) != 2:
        raise Mistake("write two probabilities with their quantiles, as in {0.5: 0.3, 0.9: 0.5}")
    pairs = sorted((values.probability(level), values.probability(point)) for level, point in value.items())
    if any(p >= q or x >= y for (p, x), (q, y) in pairwise(pairs)):
        raise Mistake("the quantiles fall or stand still; the higher probability needs the higher value")
    return tuple(pairs)


class Prior(Section):
    label: Phrase | None = None
    """Its name in figures and tables."""
    a: Positive | None = None
    """Beta: the first shape, with `b`."""
    b: Positive | None = None
    """Beta: the second shape."""
    mean: Number | None = None
    """The mean: with `strength` for a Beta, with `sd` for a Normal."""
    strength: Positive | None = None
    """Beta: a + b."""
    quantiles: Annotated[tuple[tuple[float, float], ...], read_by(_quantiles, {"type": "object"})] | None = None
    """Beta: two of them, as `{0.5: 0.3, 0.9: 0.5}` for a median of 0.3 and 90% below 0.5."""
    shape: Positive | None = None
    """Gamma: the shape, with `rate`."""
    rate: Positive | None = None
    """Gamma: the rate (1 / scale)."""
    sd: Positive | None = None
    """Normal: the standard deviation."""
    x: "Prior | None" = None
    """Table: the prior of x alone; uniform if only `y` is given."""
    y: "Prior | None" = None
    """Table: the prior of y alone."""

    @classmethod
    def from_word(cls, word: str) -> Any:
        if not word.strip().isalpha():
            raise Mistake(
                "write a prior by its named numbers, as in {a: 2, b: 3}, {shape: 2, rate: 1} or {mean: 0, sd: 1}"
            )
        return NAMED_PRIORS[values.choice(word, "prior", NAMED_PRIORS)]

    def form(self) -> set[str]:
        return self.given() - {"label"}


class Simulation(Section):
    n: Annotated[int, between(0, limits.SINGLE_N, values.whole)]
    """How many observations. Raising it keeps the earlier ones."""
    seed: Whole = 1
    """The same seed always gives the same run."""
    generator: Annotated[str, one_of("generator", "default", "r")] = "default"
    """`r` gives the run that R's `set.seed` gives in dos Reis's script, where raising `n` changes the y values."""


class Totals(Section):
    n: Annotated[int, between(0, limits.TOTAL_N, values.whole)]
    """How many observations."""
    successes: Whole | None = None
    """Beta-binomial: how many were successes."""
    left: Whole | None = None
    """Table: how many fell left of the coin."""
    front: Whole | None = None
    """Table: how many fell in front of it."""
    sum: Number | None = None
    """Counts and measurements: their sum."""
    mean: Number | None = None
    """Counts and measurements: their mean, in place of `sum`."""

    @model_validator(mode="after")
    def _fit_in_n(self) -> Self:
        for key in ("successes", "left", "front"):
            if (count := getattr(self, key) or 0) > self.n:
                raise Mistake(f"more {key} ({count}) than trials (n = {self.n}); n counts all of them", key)
        if self.sum and not self.n:
            raise Mistake("no observations cannot have a sum; raise n", "sum")
        return self


class Data(Section):
    simulate: Simulation | None = None
    """Draws the observations at random."""
    outcomes: Annotated[Any, unread(LIST)] = None
    """The observations in order: `LF LF RB`, `W L W`, `0110`, numbers, or a list."""
    cumulative: Annotated[Any, unread({"type": "object"})] = None
    """Running totals after each observation: `{left: [...], front: [...]}` or `{successes: [...]}`."""
    totals: Annotated[tuple[Totals, ...], one_or_more(Totals)] | None = None
    """Totals with no order, or a list of batches, one step each."""
    positions: Annotated[Any, unread({"type": "array"})] = None
    """Table: where each ball stopped, `[[x, y], ...]`. Needs `truth`."""
    file: Phrase | None = None
    """A CSV, TSV or xlsx file, relative to the scenario."""
    column: Phrase | None = None
    """The file's column, by name or by number from 1."""
    success: Phrase | None = None
    """The outcome that counts. 1/0, yes/no and true/false need none."""
    failure: Phrase | None = None
    """The other outcome, where the data leave it in doubt."""
    shuffle: Whole | None = None
    """A seed: deals the observations in a random order, which figures call illustrative."""

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        forms = [form for form in DATA_FORMS if form in self.given()]
        if len(forms) > 1:
            raise Mistake(f"`{forms[0]}` and `{forms[1]}` both give the data; keep one", forms[1])
        if not forms:
            raise Mistake(f"holds no observations; write one of {', '.join(DATA_FORMS)}")
        return self


class Interval(Section):
    level: Probability = 0.95
    """The probability that it holds."""
    kind: Annotated[str, one_of("kind of interval", *INTERVAL_KINDS)] = "equal-tailed"
    """`equal-tailed`, or `hdi` for the highest density. On `contour` it is always the joint highest-density region."""

    @classmethod
    def from_word(cls, word: str) -> Any:
        return spelled_out("interval", word)


class Query(Section):
    above: Number | None = None
    """The parameter is above this."""
    below: Number | None = None
    """The parameter is below this."""
    between: Span | None = None
    """The parameter lies in `[low, high]`."""
    x: "Query | None" = None
    """Table: a condition on x. With `y`, both must hold."""
    y: "Query | None" = None
    """Table: a condition on y."""

    @model_validator(mode="after")
    def _one_event(self) -> Self:
        forms = ({"above"}, {"below"}, {"above", "below"}, {"between"}, {"x"}, {"y"}, {"x", "y"})
        if self.given() not in forms or any(axis and (axis.x or axis.y) for axis in (self.x, self.y)):
            raise Mistake("write `above`, `below` or `between`; on the table they may stand under `x` and `y`")
        if self.above is not None and self.below is not None and self.above >= self.below:
            raise Mistake(f"nothing is above {self.above:g} and below {self.below:g}; write two queries")
        return self

    @property
    def names_axes(self) -> bool:
        return bool(self.x or self.y)

    def conditions(self, parameters: Sequence[str], parameter: str) -> dict[str, tuple[float, float]]:
        """A query that names the axes is about all of those at once; a plain one is about each parameter by itself."""
        asked = parameters if self.names_axes else [parameter]
        return {name: bounds for name in asked if (bounds := self.bounds(name))}

    def bounds(self, parameter: str) -> tuple[float, float] | None:
        """What the query asks of one parameter, if anything."""
        if self.names_axes:
            axis = self.x if parameter == "x" else self.y
            return axis.bounds(parameter) if axis else None
        low = -math.inf if self.above is None else self.above
        return self.between or (low, math.inf if self.below is None else self.below)
