"""What a picture is made of. Lengths are in points, from the page's lower left corner."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..models.distribution import Floats

Colour = tuple[float, float, float, float]


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def inset(self, left: float = 0, bottom: float = 0, right: float = 0, top: float = 0) -> "Box":
        return Box(self.left + left, self.bottom + bottom, self.right - right, self.top - top)

    def padded(self, x: float, y: float) -> "Box":
        return self.inset(-x, -y, -x, -y)

    def cut_top(self, height: float) -> tuple["Box", "Box"]:
        """The strip, and the rest."""
        return self._replace(bottom=self.top - height), self.inset(top=height)

    def cut_bottom(self, height: float) -> tuple["Box", "Box"]:
        return self._replace(top=self.bottom + height), self.inset(bottom=height)

    def rows(self, count: int, gap: float) -> list["Box"]:
        pitch = (self.height + gap) / count
        return [self._replace(top=self.top - i * pitch, bottom=self.top - (i + 1) * pitch + gap) for i in range(count)]

    def columns(self, count: int, gap: float) -> list["Box"]:
        pitch = (self.width + gap) / count
        return [
            self._replace(left=self.left + i * pitch, right=self.left + (i + 1) * pitch - gap) for i in range(count)
        ]

    def overlaps(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.bottom < other.top and other.bottom < self.top
        )

    def corners(self) -> list[tuple[float, float]]:
        return [(self.left, self.bottom), (self.right, self.bottom), (self.right, self.top), (self.left, self.top)]


class Stroke(NamedTuple):
    colour: Colour
    width: float
    dashes: tuple[float, ...] = ()  # In multiples of the width.


class Face(NamedTuple):
    font: str | None  # A family's name or a file's path.
    bold: bool


@dataclass(frozen=True)
class Text:
    text: str
    box: Box
    baseline: float  # A y, or an x where the text runs upwards.
    align: float  # 0, 0.5 or 1: the point of the box that holds still if a viewer swaps the font.
    size: float
    colour: Colour
    face: Face
    upwards: bool = False


@dataclass(frozen=True, eq=False)
class Line:
    points: Floats  # A row of NaN lifts the pen.
    stroke: Stroke
    clip: Box | None = None
    crisp: bool = False  # Horizontal and vertical rules sit on whole pixels.


@dataclass(frozen=True, eq=False)
class Fill:
    polygons: Sequence[Floats]
    colours: Sequence[Colour]
    soft: bool = True  # Bands of nearly equal colour need no soft edges, which would double a GIF.
    clip: Box | None = None


@dataclass(frozen=True, eq=False)
class Dots:
    points: Floats
    diameter: float
    colour: Colour
    edge: Stroke | None = None
    shape: str = "o"


@dataclass(frozen=True, eq=False)
class Mesh:
    """Facets between a grid of points, painted row by row."""

    points: Floats
    faces: Floats
    edges: Floats
    width: float
    flat: bool = False  # Straight wires on one colour, which a vector file can hold far more briefly.


Mark = Text | Line | Fill | Dots | Mesh


@dataclass
class Picture:
    """Three layers, from the back. The first two are painted again only when their marks change."""

    ground: list[Mark] = field(default_factory=list)
    scenery: list[Mark] = field(default_factory=list)
    action: list[Mark] = field(default_factory=list)
    plots: list[tuple[Box, tuple[float, float], tuple[float, float]]] = field(default_factory=list)  # And their limits.

    @property
    def marks(self) -> list[Mark]:
        return [*self.ground, *self.scenery, *self.action]


def faded(colour: Colour, opacity: float) -> Colour:
    return *colour[:3], colour[3] * opacity


def mixed(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (a + share * (b - a) for a, b in zip(start[:3], end[:3], strict=True))
    return red, green, blue, 1.0
