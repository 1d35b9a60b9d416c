"""Marks as matplotlib artists: a Figure for vector files, and pixels over cached layers for the rest."""

from collections.abc import Iterable
from io import BytesIO
from itertools import chain
from typing import Any

import numpy as np
from matplotlib import text as mpl_text
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PolyCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.transforms import Affine2D, Bbox, Transform, TransformedBbox
from numpy.typing import NDArray

from ..scenario.values import Size
from .marks import Colour, Dots, Fill, Line, Mark, Mesh, Picture, Stroke, Text
from .type import for_matplotlib, outline, properties

Pixels = NDArray[np.uint8]  # Rows of RGBA, from the top.


class Page(Figure):
    def _repr_png_(self) -> bytes:
        """Jupyter and Quarto show it, although pyplot never heard of it."""
        self.savefig(png := BytesIO(), format="png")
        return png.getvalue()


def figure(picture: Picture, size: Size, background: Colour) -> Figure:
    page = Page((size.points[0] / 72, size.points[1] / 72), size.dpi, facecolor=background)
    page.set_layout_engine("none")
    transform = Affine2D().scale(1 / 72) + page.dpi_scale_trans
    for order, mark in enumerate(chain.from_iterable(map(_simplified, picture.marks))):
        artist = _live_text(mark, transform) if isinstance(mark, Text) else _artist(mark, transform)
        artist.set_zorder(order / 1e6)  # Below anything that a user adds.
        page.add_artist(artist)
    return page


class Raster:
    def __init__(self, pixels: tuple[int, int], dpi: float) -> None:
        self._page = Figure(dpi=dpi)  # Artists ask their figure for its resolution.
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
            artist = _artist(mark, self._transform)
            artist.set_figure(self._page)
            artist.draw(self._renderer)


def _artist(mark: Mark, transform: Transform) -> Artist:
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
            if mark.clip:
                artist.set_clip_box(TransformedBbox(Bbox.from_extents(*mark.clip), transform))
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
    artist.set_transform(transform)
    artist.set_snap(isinstance(mark, Line) and mark.crisp)
    return artist


def _live_text(mark: Text, transform: Transform) -> Artist:
    box, (source, is_maths) = mark.box, for_matplotlib(mark.text)
    along = box.bottom + mark.align * box.height if mark.upwards else box.left + mark.align * box.width
    artist = mpl_text.Text(
        *((mark.baseline, along) if mark.upwards else (along, mark.baseline)),
        source,
        color=mark.colour,
        fontproperties=properties(mark.face),
        horizontalalignment=("left", "center", "right")[round(2 * mark.align)],
        rotation=90 * mark.upwards,
        rotation_mode="anchor",
        parse_math=is_maths,
        usetex=False,
        transform=transform,
    )
    artist.set_fontsize(mark.size)
    return artist


def _simplified(mark: Mark) -> list[Mark]:
    """A vector file needs only the ends of a flat mesh's wires, and hundredths of a point."""
    if not isinstance(mark, Mesh):
        return [] if isinstance(mark, Text) and not mark.text else [mark]
    points = mark.points.round(2)
    if not mark.flat:
        return [Mesh(points, mark.faces.round(3), mark.edges.round(3), mark.width)]
    ends = np.concatenate([points[:, [0, -1, 0]], points[[0, -1, 0]].swapaxes(0, 1)])
    ends[:, 2] = np.nan
    floor = Fill([points[[0, 0, -1, -1], [0, -1, -1, 0]]], [tuple(mark.faces[0, 0].round(3))])
    return [floor, Line(ends.reshape(-1, 2), Stroke(tuple(mark.edges[0, 0].round(3)), mark.width))]
