"""Marks as matplotlib artists, and pictures as pixels over cached layers."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PolyCollection, QuadMesh
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedBbox
from numpy.typing import NDArray

from .marks import Colour, Dots, Fill, Line, Mark, Mesh, Picture, Stroke, Text
from .type import outline

Pixels = NDArray[np.uint8]  # Rows of RGBA, from the top.


@dataclass
class _Resolution:
    """All that an artist asks of its figure. The real class takes a tenth of a second to import."""

    dpi: float

    def get_figure(self, root: bool = False) -> Self:
        return self


class Raster:
    def __init__(self, pixels: tuple[int, int], dpi: float) -> None:
        self._page: Any = _Resolution(dpi)
        self._renderer: Any = RendererAgg(*pixels, dpi)
        self._transform = Affine2D().scale(dpi / 72)
        self._pixels: Pixels = np.asarray(self._renderer.buffer_rgba())
        self._layers: list[tuple[object, Pixels]] = [(None, np.empty_like(self._pixels)) for _ in range(2)]

    def paint(self, picture: Picture, background: Colour) -> Pixels:
        """The result is live memory, good until the next call."""
        keys = [(background, picture.ground), (background, picture.ground, picture.scenery)]
        cached = sum(key == held for key, (held, _) in zip(keys, self._layers, strict=True))
        if cached:
            self._pixels[:] = self._layers[cached - 1][1]
        else:
            self._pixels.view(np.uint32)[:] = np.round(np.multiply(background, 255)).astype(np.uint8).view(np.uint32)
        for depth, marks in list(enumerate([picture.ground, picture.scenery]))[cached:]:
            self._draw(marks)
            self._layers[depth][1][:] = self._pixels
            self._layers[depth] = keys[depth], self._layers[depth][1]
        self._draw(picture.action)
        return self._pixels

    def _draw(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            artist = artist_of(mark, self._transform)
            artist.set_figure(self._page)
            artist.draw(self._renderer)


def artist_of(mark: Mark, transform: Transform) -> Artist:
    artist: Artist
    match mark:
        case Text():
            # A cached outline fills ten times faster than glyphs render, and glides without snapping to pixels.
            place = Affine2D().scale(mark.size).rotate_deg(90 * mark.upwards)
            place.translate(*((mark.baseline, mark.box.bottom) if mark.upwards else (mark.box.left, mark.baseline)))
            artist = PathPatch(outline(mark.text, mark.face).path, facecolor=mark.colour, edgecolor="none", linewidth=0)
            transform = place + transform
        case Line(points, (colour, width, dashes)):
            style: Any = (0, dashes) if dashes else "-"
            artist = Line2D(*points.T, linewidth=width, linestyle=style, color=colour, dash_capstyle="round")
            artist.set_solid_capstyle("projecting" if mark.crisp else "round")
        case Dots(points, diameter, colour, edge, shape):
            rim, width, _ = edge or Stroke(colour, 0)
            artist = Line2D(*points.T, linestyle="none", marker=shape, markersize=diameter, markerfacecolor=colour)
            artist.set_markeredgecolor(rim)
            artist.set_markeredgewidth(width)
        case Fill(polygons, colours, soft):
            artist = PolyCollection(polygons, facecolors=colours, edgecolors="none", linewidths=0, antialiaseds=soft)
        case Mesh(points, faces, edges, width):
            faces, edges = faces.reshape(-1, 4), edges.reshape(-1, 4)
            artist = QuadMesh(points, antialiased=True, facecolors=faces, edgecolors=edges, linewidths=width)
    if isinstance(mark, Line | Fill) and mark.clip:
        artist.set_clip_box(TransformedBbox(Bbox.from_extents(*mark.clip), transform))
    artist.set_transform(transform)
    artist.set_snap(isinstance(mark, Line) and mark.crisp)
    return artist
