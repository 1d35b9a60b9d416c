"""Frames as pixels, with the rectangles in which each differs from the one before."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..drawing.raster import Pixels
from ..scene.scene import Scene
from ..timeline.frames import Frame

Rectangle = tuple[slice, slice]
Painter = Callable[[Scene, Sequence[Frame], bool, float], Iterator[Pixels]]
BAND = 64  # Rows per rectangle. Even, as video needs.


@dataclass(frozen=True)
class Shot:
    frame: Frame
    pixels: Pixels  # Good until the next shot.
    changes: list[Rectangle]


def packed(pixels: Pixels) -> NDArray[np.uint32]:
    return pixels.view("<u4")[..., 0]


def paint(scene: Scene, frames: Sequence[Frame], opaque: bool, scale: float = 1) -> Iterator[Pixels]:
    return (scene.pixels(frame, opaque, scale) for frame in frames)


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
