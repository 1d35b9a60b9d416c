"""The table's posterior as a grid of heights in the unit cube, and as facets from far to near."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..drawing.marks import Mesh, mixed
from ..drawing.pen import Pen
from ..models.distribution import Distribution, Floats
from .axes import Axis
from .camera import Projection

FLAT = 1e-3  # Below this share of the box's height a facet is within a fraction of a pixel of the floor.
FEWEST_ACROSS_PEAK = 20
LIGHT = np.array([-0.6, 0.55, 0.58])  # Seen from the camera: from the upper left.


@dataclass(frozen=True)
class Surface:
    """The height at (u[i], v[j]) is f[i] g[j], cut at 1."""

    u: Floats
    v: Floats
    f: Floats
    g: Floats

    def heights(self, u: Floats, v: Floats) -> Floats:
        return np.minimum(np.interp(u, self.u, self.f, 0, 0) * np.interp(v, self.v, self.g, 0, 0), 1)

    def drape(self, points: Floats, eye: Floats) -> Floats:
        """Lays points on the surface. Those that it hides from the eye, or that are off it, become NaN."""
        draped = np.concatenate([points, self.heights(points[..., 0], points[..., 1])[..., None]], axis=-1)
        rays = draped[..., None, :] + np.geomspace(0.003, 0.6, 40)[:, None] * (eye - draped)[..., None, :]
        seen = (rays[..., 2] + 0.01 >= self.heights(rays[..., 0], rays[..., 1])).all(axis=-1)
        return np.where(np.expand_dims(seen & (np.abs(points - 0.5) <= 0.5 + 1e-9).all(axis=-1), -1), draped, np.nan)

    def raised(self) -> "Surface | None":
        """The part that stands off the floor. The rest never changes, and hides nothing."""
        spans = [np.flatnonzero(a * b.max() > FLAT) for a, b in ((self.f, self.g), (self.g, self.f))]
        if not len(spans[0]):
            return None
        i, j = (slice(max(span[0] - 1, 0), span[-1] + 2) for span in spans)
        return Surface(self.u[i], self.v[j], self.f[i], self.g[j])

    def meshes(
        self, pen: Pen, projection: Projection, place: Callable[[Floats], Floats], width: float
    ) -> Iterator[Mesh]:
        """Blocks on either side of the eye cannot hide each other, and each is painted towards the eye."""
        for i in _towards(self.u, projection.eye[0]):
            for j in _towards(self.v, projection.eye[1]):
                heights = np.minimum(np.outer(self.f[i], self.g[j]), 1)
                heights *= np.clip(heights / FLAT - 1, 0, 1)  # So that the raised part meets the floor exactly.
                points = np.stack(np.broadcast_arrays(self.u[i, None], self.v[None, j], heights), axis=-1)
                yield Mesh(place(points), *_colours(pen, projection, points), width, flat=not heights.any())


def nodes(distribution: Distribution, axis: Axis, count: int) -> tuple[Floats, Floats]:
    """Even shares of the axis and the density there, with more across a narrow peak, and one close to its top."""
    even = np.linspace(0, 1, count)
    low, high = np.clip(axis.share(np.array(distribution.central(1e-4))), 0, 1)
    if 0 < (high - low) * count < min(FEWEST_ACROSS_PEAK, count / 2):
        reach = 0.3 * (high - low)
        even = np.unique(
            np.concatenate([even, np.linspace(low - reach, high + reach, 2 * FEWEST_ACROSS_PEAK).clip(0, 1)])
        )

    def density(shares: Floats) -> Floats:
        x = axis.low + shares * (axis.high - axis.low)
        inside = x.clip(*distribution.support)
        return np.where(np.abs(x - inside) < 1e-12, np.minimum(distribution.pdf(inside), 1e100), 0)

    if distribution.mode is not None and 0 < (top := axis.share(distribution.mode)) < 1:
        # The node moves no further than it must, so that the wires stay even.
        nearest = 1 + int(np.abs(even[1:-1] - top).argmin())
        way = np.linspace(even[nearest], top, 24)
        even[nearest] = way[(density(way) >= 0.997 * distribution.peak).argmax()]
    return even, density(even)


def _towards(shares: Floats, eye: float) -> list[np.ndarray]:
    split = min(int(np.searchsorted(shares, eye)), len(shares) - 1)
    return [run for run in (np.arange(split + 1), np.arange(len(shares) - 1, split - 1, -1)) if len(run) > 1]


def _colours(pen: Pen, projection: Projection, points: Floats) -> tuple[Floats, Floats]:
    theme, heights = pen.theme, points[..., 2]
    middle = (heights[1:, 1:] + heights[:-1, 1:] + heights[1:, :-1] + heights[:-1, :-1]) / 4
    if theme.wire:
        faces, edges = (np.tile(theme[role], (*middle.shape, 1)) for role in ("background", "text"))
    else:
        scaled = points * projection.sides
        normals = np.cross(scaled[1:, 1:] - scaled[:-1, :-1], scaled[:-1, 1:] - scaled[1:, :-1])
        light = projection.basis @ LIGHT
        lit = (normals @ light) * np.sign(normals[..., 2]) / np.linalg.norm(normals, axis=-1) - light[2]
        faces = theme.ramp(middle)
        faces[..., :3] = np.clip(faces[..., :3] * (1 + 0.2 * lit * np.minimum(6 * middle, 1))[..., None], 0, 1)
        edges = faces + 0.26 * (np.array(mixed(theme["text"], theme["posterior"], 0.5)) - faces)
    cut = middle >= 1
    faces[cut] = edges[cut] = theme["cut"]
    return faces, edges
