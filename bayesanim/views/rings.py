"""Level curves of the table's posterior, found exactly, with no grid to be too coarse for a narrow peak.

The log density is a sum, log f(x) + log g(y). Measure each axis by the square root of its fall from its own peak, and
every level curve is a circle.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ..models.distribution import Distribution, Floats
from ..models.intervals import bulk

ANGLES = np.linspace(0, 2 * np.pi, 161)


@dataclass(frozen=True)
class Hump:
    """A stretch of one axis on which the density has a single top."""

    points: Floats
    falls: Floats  # Rising: negative before the top, positive after it.
    log_top: float


@lru_cache(maxsize=16)
def humps(distribution: Distribution) -> list[Hump]:
    low, high = distribution.support
    near_ends = np.geomspace(1e-9, 0.01, 40)
    points = np.concatenate([bulk(distribution), np.linspace(low, high, 101), low + near_ends, high - near_ends])
    points = np.unique(np.append(points, distribution.mode or low).clip(low + 1e-12, high - 1e-12))
    trough = distribution.trough
    stretches = (
        [points]
        if trough is None
        else [np.append(points[points < trough], trough), np.append(trough, points[points > trough])]
    )
    result = []
    for stretch in stretches:
        logs = distribution.logpdf(stretch)
        top = int(logs.argmax()) if np.ptp(logs) else len(logs) // 2
        falls = np.sqrt(logs[top] - logs + 1e-12 * np.abs(stretch - stretch[top])) * np.sign(stretch - stretch[top])
        result.append(Hump(stretch, np.maximum.accumulate(falls), float(logs[top])))
    return result


def rings(marginals: Sequence[Distribution], log_levels: Floats) -> tuple[Floats, Floats, NDArray[np.intp]]:
    """The regions above the levels as polygons, their outlines less the table's edges, and their levels' indices."""
    regions, outlines, indices = [], [], []
    for across, up in product(*map(humps, marginals)):
        reached = np.flatnonzero(log_levels < across.log_top + up.log_top)
        radii = np.sqrt(across.log_top + up.log_top - log_levels[reached])[:, None]
        (u, u_inside), (v, v_inside) = _placed(across, radii * np.cos(ANGLES)), _placed(up, radii * np.sin(ANGLES))
        inside = u_inside & v_inside
        drawn = inside | np.roll(inside, 1, axis=1) | np.roll(inside, -1, axis=1)
        regions.append(np.stack([u, v], axis=-1))
        outlines.append(np.where(drawn[..., None], regions[-1], np.nan))
        indices.append(reached)
    order = np.argsort(np.concatenate(indices), kind="stable")
    return np.concatenate(regions)[order], np.concatenate(outlines)[order], np.concatenate(indices)[order]


def _placed(hump: Hump, falls: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    return np.interp(falls, hump.falls, hump.points), (falls >= hump.falls[0]) & (falls <= hump.falls[-1])
