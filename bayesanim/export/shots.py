"""Frames as pixels, with the rectangles in which each differs from the one before."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..drawing.canvas import Pixels, Raster
from ..scene.scene import Scene
from ..timeline.frames import Frame

Rectangle = tuple[slice, slice]
BAND = 64  # Rows per rectangle. Even, as video needs.


@dataclass(frozen=True)
class Shot:
    frame: Frame
    pixels: Pixels  # Good until the next shot.
    changes: list[Rectangle]


def packed(pixels: Pixels) -> NDArray[np.uint32]:
    return pixels.view("<u4")[..., 0]


def scaled_size(scene: Scene, scale: float) -> tuple[int, int]:
    width, height = scene.size.pixels
    return round(width * scale), round(height * scale)


def paint(scene: Scene, frames: Sequence[Frame], opaque: bool, scale: float = 1) -> Iterator[Pixels]:
    if frames:
        raster = Raster(scaled_size(scene, scale), scene.size.dpi * scale)
        for frame in frames:
            yield raster.paint(scene.picture(frame), scene.background(frame, opaque))


def compared(frames: Sequence[Frame], pictures: Iterable[Pixels]) -> Iterator[Shot]:
    before = None
    for frame, pixels in zip(frames, pictures, strict=True):
        now, changes = packed(pixels), []
        before = ~now if before is None else before
        for top in range(0, len(now), BAND):
            rows = slice(top, top + BAND)
            if len(columns := np.flatnonzero((now[rows] != before[rows]).any(axis=0))):
                changes.append(rectangle := (rows, slice(columns[0] & ~1, (columns[-1] + 2) & ~1)))
                before[rectangle] = now[rectangle]
        yield Shot(frame, pixels, changes)
