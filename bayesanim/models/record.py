"""The data as running sums, whichever form they came in."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..scenario import limits
from ..scenario.errors import Mistake
from . import streams
from .distribution import Floats, as_floats
from .model import Names, Observations


@dataclass(eq=False)
class Record:
    stops: Sequence[int]  # Each n at which the sums are known, from 0 up.
    sums: Observations  # One row per stop.
    observations: Observations | None = None  # None for totals, which have no order.
    truth: tuple[float, ...] | None = None
    positions: Floats | None = None
    names: Names = ()
    dealt: bool = False
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, observations: Observations, names: Names = (), positions: Floats | None = None) -> "Record":
        _check_one_by_one(len(observations), "data")
        sums = np.zeros((len(observations) + 1, observations.shape[1]), np.result_type(observations, np.int32))
        np.cumsum(observations, axis=0, dtype=sums.dtype, out=sums[1:])
        return cls(range(len(sums)), sums, observations, names=names, positions=positions)

    @classmethod
    def of_batches(cls, sizes: Floats, sums: Floats) -> "Record":
        if sizes.sum() > limits.TOTAL_N:
            raise Mistake(f"n adds up to more than the limit of {limits.TOTAL_N:,}", "data")
        stops = [0, *np.cumsum(sizes[sizes > 0]).astype(int).tolist()]
        return cls(stops, np.vstack([np.zeros(sums.shape[1]), np.cumsum(sums[sizes > 0], axis=0)]))

    @property
    def total(self) -> int:
        return self.stops[-1]

    def index(self, n: int) -> int:
        index = bisect_left(self.stops, n)
        if index == len(self.stops):
            raise Mistake(f"the data end at n = {self.total}; write at most that, or `last`")
        if self.stops[index] != n:
            between = f"between the totals at n = {self.stops[index - 1]} and n = {self.stops[index]}"
            raise Mistake(f"{n} lies {between}, which have no order; write one of those, or `shuffle` the data")
        return index

    def shuffled(self, seed: int) -> "Record":
        """Observations in a new order. Those of batches stay in their batch, so every given total is still a step."""
        if self.observations is None:
            observations, positions = self._dealt(seed, "data", "shuffle"), None
        else:
            order = streams.order(seed, self.total, 1)
            observations, positions = (
                self.observations[order],
                None if self.positions is None else self.positions[order],
            )
        return replace(Record.of(observations, self.names, positions), truth=self.truth, dealt=True, notes=self.notes)

    @cached_property
    def balls(self) -> Floats:
        """Where the balls stopped or, where only that is known, somewhere inside each one's quadrant."""
        if self.positions is not None:
            return self.positions
        below = self._dealt(0, "show") if self.observations is None else self.observations
        coin, shares = np.array(self.truth), streams.uniforms(0, 2 * self.total, 9).reshape(-1, 2)
        shares = 0.03 + 0.94 * shares  # Clear of the lines, so that the quadrant is plain to see.
        return as_floats(np.where(below, shares * coin, coin + shares * (1 - coin)))

    def _dealt(self, seed: int, *key: str) -> Observations:
        _check_one_by_one(self.total, *key)
        sizes = np.diff(self.stops)
        batch = np.repeat(np.arange(len(sizes)), sizes)
        rank = np.arange(self.total) - np.asarray(self.stops)[batch]
        columns = [
            (rank < counts[batch])[np.argsort(batch + streams.uniforms(seed, self.total, 1 + column), kind="stable")]
            for column, counts in enumerate(np.diff(self.sums, axis=0).T)
        ]
        return np.column_stack(columns).astype(np.int8)


def _check_one_by_one(n: int, *key: str) -> None:
    if n > limits.SINGLE_N:
        raise Mistake(
            f"{n:,} observations are past the limit of {limits.SINGLE_N:,} one by one; use plain totals", *key
        )
