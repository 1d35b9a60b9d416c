"""Credible intervals of one distribution, and highest-density regions of two independent ones."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from .distribution import Distribution, Floats, as_floats, first

Pieces = tuple[tuple[float, float], ...]


@lru_cache(maxsize=4096)
def credible(distribution: Distribution, level: float, kind: str) -> Pieces:
    """One piece, or two for the highest density of a U shape. A flat density gets the equal-tailed interval."""
    low, high = distribution.support
    quantile, mode = distribution.quantile, distribution.mode
    if kind != "hdi" or (mode is None and distribution.trough is None):
        return (distribution.central((1 - level) / 2),)
    if mode == low:
        return ((low, quantile(1 - level, upper=True)),)
    if mode == high:
        return ((quantile(1 - level), high),)

    # The tails are left out of a hump and kept of a U. Share their mass so that the two cuts are equally dense.
    tails = level if mode is None else 1 - level

    def cuts(share: float) -> tuple[float, float]:
        return quantile(share), quantile(tails - share, upper=True)

    def far_enough(share: float) -> bool:
        left, right = distribution.logpdf(cuts(share))
        return bool(left <= right if mode is None else left >= right)

    left, right = cuts(first(far_enough, 0, tails))
    return ((low, left), (right, high)) if mode is None else ((left, right),)


@lru_cache(maxsize=64)
def bulk(distribution: Distribution) -> Floats:
    """Points that cover a distribution closely, and crowd towards the ends, where a density can be steep."""
    low, high = distribution.central(1e-7)
    return as_floats(low + (high - low) * (1 - np.cos(np.linspace(0, np.pi, 400))) / 2)


def joint_thresholds(x: Distribution, y: Distribution, levels: Sequence[float]) -> Floats:
    """For each level, the log density above which the product of x and y holds that probability."""
    (x_logs, x_masses), (y_logs, y_masses) = _slices(x), _slices(y)
    order = np.argsort(y_logs)
    y_logs, y_masses = y_logs[order], y_masses[order]
    y_above = 1 - np.cumsum(y_masses) + y_masses / 2
    top, floor = x_logs.max() + y_logs[-1], x_logs.min() + y_logs[0]
    logs = top - min(top - floor, 40) * np.linspace(0, 1, 120) ** 2
    held = np.interp(logs[:, None] - x_logs, y_logs, y_above, left=1, right=0) @ x_masses
    return as_floats(np.interp(levels, held, logs))


def _slices(distribution: Distribution) -> tuple[Floats, Floats]:
    edges = bulk(distribution)
    logs = np.nan_to_num(distribution.logpdf((edges[1:] + edges[:-1]) / 2), posinf=700, neginf=-700)
    return logs, np.diff(np.concatenate([[0], distribution.cdf(edges[1:-1]), [1]]))
