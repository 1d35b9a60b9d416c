"""Level curves of the table's posterior, found exactly, with no grid to be too coarse for a narrow peak.

The log density is a sum, log f(x) + log g(y). Measure each axis by the square root of its fall from its own peak, and
every level curve is a circle.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from ..models.distribution import Distribution, Floats
from ..models.intervals import bulk

ALONG_ARC = (1 - np.cos(np.linspace(0, np.pi, 48))) / 2  # Closer at the ends, where an edge can stretch the curve.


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
        quarters = [_quarter(across, up, radii, *signs) for signs in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
        arcs = [arc[:, :: -1 if turn % 2 else 1] for turn, arc in enumerate(quarters)]
        regions.append(np.concatenate(arcs, axis=1))
        # Where one arc does not end at the start of the next, the region runs along an edge, and the pen lifts.
        joints = [
            np.where(np.abs(a[:, -1:] - b[:, :1]).max(2, keepdims=True) < 1e-11, b[:, :1], np.nan)
            for a, b in pairwise([*arcs, arcs[0]])
        ]
        lines = [np.where(np.ptp(arc, axis=1).max(1)[:, None, None] > 1e-11, arc, np.nan) for arc in arcs]
        outlines.append(np.concatenate([part for pair in zip(lines, joints, strict=True) for part in pair], axis=1))
        indices.append(reached)
    order = np.argsort(np.concatenate(indices), kind="stable")
    return np.concatenate(regions)[order], np.concatenate(outlines)[order], np.concatenate(indices)[order]


def _quarter(across: Hump, up: Hump, radii: Floats, x_sign: int, y_sign: int) -> Floats:
    """The part of each circle's quarter that lies on the table. Where none does, it shrinks to the corner."""
    x_reach, y_reach = (abs(hump.falls[-1 if sign > 0 else 0]) for hump, sign in ((across, x_sign), (up, y_sign)))
    start, end = np.arccos(np.minimum(x_reach / radii, 1)), np.arcsin(np.minimum(y_reach / radii, 1))
    angles = start + (end - start) * ALONG_ARC
    x = np.interp(x_sign * radii * np.cos(angles), across.falls, across.points)
    return np.stack([x, np.interp(y_sign * radii * np.sin(angles), up.falls, up.points)], axis=-1)
