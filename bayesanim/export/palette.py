"""One palette for a whole GIF, so that nothing flickers and flat colours stay exact."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ..drawing.canvas import Pixels
from ..drawing.marks import Colour
from .shots import packed

RGB = np.uint32(0xFFFFFF)


class Palette:
    """Entry 0 is transparent, which lets the encoder store only what changed. No pixel is ever given it."""

    def __init__(self, samples: Iterable[Pixels], exact: Iterable[Colour], size: int) -> None:
        # Each run of one colour counts once or twice, which spares sorting millions of background pixels.
        rows = [packed(pixels)[::3].ravel() for pixels in map(np.array, samples)]
        seen, counts = np.unique(np.concatenate([row[np.append(True, row[1:] != row[:-1])] for row in rows]) & RGB, return_counts=True)
        fixed = np.round(np.array(list(dict.fromkeys(exact))[: size // 2])[:, :3] * 255).astype(np.uint8)
        weighted = np.repeat(_channels(seen), np.ceil(counts**0.5).astype(int), axis=0)
        cut = Image.fromarray(weighted[None]).quantize(size - 1 - len(fixed), Image.Quantize.MEDIANCUT, kmeans=0)
        self.colours = np.concatenate([fixed, np.array(cut.getpalette(), np.uint8).reshape(-1, 3)])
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
            new, choices = np.unique(colours[unknown]), self.colours.astype(np.float32)
            distances = (choices**2).sum(axis=1) - 2 * _channels(new).astype(np.float32) @ choices.T
            self._nearest[new] = 1 + distances.argmin(axis=1)
            indices[unknown] = self._nearest[colours[unknown]]
        return indices


def _channels(colours: NDArray[np.uint32]) -> NDArray[np.uint8]:
    return colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
