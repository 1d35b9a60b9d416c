"""A picture as a matplotlib Figure, with live text: for vector files, and for users' own code."""

from io import BytesIO
from itertools import chain

import numpy as np
from matplotlib import text as mpl_text
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Transform

from ..scenario.values import Size
from .marks import Colour, Fill, Line, Mark, Mesh, Picture, Stroke, Text
from .raster import artist_of
from .type import for_matplotlib, properties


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
        artist = _live_text(mark, transform) if isinstance(mark, Text) else artist_of(mark, transform)
        artist.set_zorder(order / 1e6)  # Below anything that a user adds.
        page.add_artist(artist)
    return page


def add_axes(page: Figure, picture: Picture, size: Size) -> None:
    """Invisible axes over each plot, so that a user can annotate it in the data's own coordinates."""
    width, height = size.points
    for box, across, up in picture.plots:
        place = (box.left / width, box.bottom / height, box.width / width, box.height / height)
        page.add_axes(place, xlim=across, ylim=up, zorder=1).set_axis_off()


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
