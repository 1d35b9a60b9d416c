"""One palette for a whole GIF, so that nothing flickers and flat colours stay exact."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from ..drawing.marks import Colour
from ..drawing.raster import Pixels
from .shots import packed

RGB = np.uint32(0xFFFFFF)
SPACING = 10  # No colour that was seen is further than this from its entry.
# In RGB levels, but a change of hue, which shows as a stain, counts for more than one of lightness.
METRIC = 1.6 * np.eye(3) - 0.8 / 3


class Palette:
    """Entry 0 is transparent, which lets the encoder store only what changed. No pixel is ever given it."""

    def __init__(self, samples: Iterable[Pixels], exact: Iterable[Colour], size: int) -> None:
        seen = _channels(_by_area(samples))
        fixed = np.round(np.array(list(dict.fromkeys(exact))[: size // 2])[:, :3] * 255).astype(np.uint8)
        spacing = float(SPACING)
        while len(colours := _spread(seen, list(fixed), spacing)) >= size:
            spacing *= 1.2
        self.colours = np.array(colours)
        self._nearest = np.zeros(2**24, np.uint8)  # Filled in as colours turn up.

    def table(self) -> bytes:
        """As ffmpeg wants it after each frame: 256 entries of BGRA."""
        entries = np.zeros((256, 4), np.uint8)
        entries[1 : len(self.colours) + 1] = np.column_stack([self.colours[:, ::-1], np.full(len(self.colours), 255)])
        return entries.tobytes()

    def index(self, pixels: Pixels) -> NDArray[np.uint8]:
        colours = packed(pixels) & RGB
        indices = self._nearest.take(colours)
        if not indices.all():
            unknown = indices == 0
            new, choices = np.unique(colours[unknown]), self.colours @ METRIC
            distances = (choices**2).sum(axis=1) - 2 * (_channels(new) @ METRIC) @ choices.T
            self._nearest[new] = 1 + distances.argmin(axis=1)
            indices[unknown] = self._nearest[colours[unknown]]
        return indices


def _by_area(samples: Iterable[Pixels]) -> NDArray[np.uint32]:
    """The colours seen, the commonest first. Counting runs spares sorting millions of background pixels."""
    rows = np.concatenate([packed(pixels)[::3].ravel() & RGB for pixels in samples])
    starts = np.flatnonzero(np.append(True, rows[1:] != rows[:-1]))
    seen, which = np.unique(rows[starts], return_inverse=True)
    return seen[np.argsort(-np.bincount(which, np.diff(starts, append=len(rows))), kind="stable")]


def _spread(seen: Pixels, chosen: list[Pixels], spacing: float) -> list[Pixels]:
    """Adds the commonest colour that is not yet near a chosen one, until none is left.

    Shades too close to tell apart would only make the soft edges of lines costly to compress.
    """
    index, places = 0, seen @ METRIC
    while len(seen):
        if index == len(chosen):
            chosen.append(seen[0])
        offsets = places - chosen[index] @ METRIC
        far = np.einsum("ij,ij->i", offsets, offsets) > spacing**2
        seen, places, index = seen[far], places[far], index + 1
    return chosen


def _channels(colours: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
