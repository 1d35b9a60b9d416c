"""Makes marks in one theme, language and size of type."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..models.model import Model
from ..scenario.schema import Settings
from ..scenario.source import FONT_SUFFIXES, beside
from ..scenario.values import SLIDE_AREA
from .marks import Box, Colour, Dots, Face, Fill, Line, Stroke, Text
from .phrases import Phrases
from .themes import Theme, theme
from .type import MATHS, outline

SLIDE_EM = 18
LEADING = 1.3
DASHED, DOTTED, DASH_DOT = (4.0, 2.4), (0.01, 2.2), (5.0, 2.2, 0.01, 2.2)
# A word, with any maths or short brackets in it kept whole. Chinese and Japanese may break anywhere.
WORD = re.compile(rf"\s*(?:[\u3000-\u9fff]|(?:{MATHS.pattern}|\([^()$]{{1,30}}\)|[^\s\u3000-\u9fff]|\xa0|\u202f)+)")


@dataclass(frozen=True, eq=False)
class Pen:
    """Sizes and widths are given in em, the size of axis text."""

    theme: Theme
    say: Phrases
    font: str | None
    em: float

    @classmethod
    def of(cls, settings: Settings, model: Model, scenario: Path) -> "Pen":
        choice, size = settings.theme, settings.size
        width, height = size.points
        em = choice.font_size or max(SLIDE_EM * (width * height / SLIDE_AREA) ** 0.5, 7)
        return cls(
            theme(choice.base, tuple(choice.colors.items())),
            Phrases(model, settings.labels),
            font_of(settings, scenario),
            min(em, width / 16, height / 12),
        )

    def within(self, box: Box, across: float, down: float) -> "Pen":
        """With type small enough that the box is at least so many em across and down."""
        return replace(self, em=min(self.em, box.width / across, box.height / down))

    def colour(self, role: str | Colour) -> Colour:
        return self.theme[role] if isinstance(role, str) else role

    def stroke(self, role: str | Colour, width: float = 0.05, dashes: tuple[float, ...] = ()) -> Stroke:
        return Stroke(self.colour(role), width * self.em, dashes)

    def rules(self, segments: Iterable[ArrayLike], stroke: Stroke, crisp: bool = True) -> Line:
        """Several separate lines as one mark."""
        parts = [part for segment in segments for part in (np.asarray(segment, float), np.full((1, 2), np.nan))]
        return Line(np.concatenate(parts) if parts else np.zeros((0, 2)), stroke, crisp=crisp)

    def fill(self, points: ArrayLike, role: str | Colour) -> Fill:
        return Fill([np.asarray(points, float)], [self.colour(role)])

    def dots(self, points: ArrayLike, size: float, role: str | Colour, edge: str = "", shape: str = "o") -> Dots:
        rim = self.stroke(edge, min(0.14 * size, 0.08)) if edge else None
        return Dots(np.asarray(points, float).reshape(-1, 2), size * self.em, self.colour(role), rim, shape)

    def width(self, text: str, size: float = 1, bold: bool = False) -> float:
        return outline(text.replace("\n", " "), Face(self.font, bold)).width * size * self.em

    def text(
        self,
        text: str,
        x: float,
        y: float,
        role: str | Colour = "text",
        size: float = 1,
        *,
        anchor: tuple[float, float] = (0.5, 0.5),
        bold: bool = False,
        upwards: bool = False,
        fit: float = np.inf,
        between: tuple[float, float] = (-np.inf, np.inf),
    ) -> Text:
        """One line, with the `anchor` of its box at (x, y). It shrinks to `fit`, and slides to stay `between`."""
        face, text = Face(self.font, bold), text.replace("\n", " ")
        shape = outline(text, face)
        points = max(min(size * self.em, min(fit, between[1] - between[0]) / max(shape.width, 1e-9)), 0.01)
        length, depth = shape.width * points, (shape.ascent + shape.descent) * points
        width, height = (depth, length) if upwards else (length, depth)
        left = min(max(x - anchor[0] * width, between[0]), between[1] - width)
        box = Box(left, y - anchor[1] * height, left + width, y + (1 - anchor[1]) * height)
        baseline = box.right - shape.descent * points if upwards else box.bottom + shape.descent * points
        return Text(text, box, baseline, round(2 * anchor[upwards]) / 2, points, self.colour(role), face, upwards)

    def wrap(self, text: str, width: float, height: float, size: float, bold: bool) -> tuple[list[str], float, float]:
        """Lines that fit the room, their size, which shrinks if it must, and the height that they take."""
        while True:
            lines = [line for part in text.split("\n") for line in self._lines(part, width, size, bold)]
            shapes = [outline(line, Face(self.font, bold)) for line in lines]
            depth = max(max(shape.ascent + shape.descent for shape in shapes) + 0.1, LEADING)
            if (needed := len(lines) * depth * size * self.em) <= height + 1e-6 or size < 0.05:
                return lines, size, needed
            size *= 0.92

    def paragraph(
        self, text: str, box: Box, role: str, size: float, bold: bool = False, align: float = 0
    ) -> list[Text]:
        lines, size, height = self.wrap(text, box.width, box.height, size, bold)
        x, pitch = box.left + align * box.width, height / len(lines)
        options: dict[str, Any] = {"anchor": (align, 0.5), "bold": bold, "fit": box.width}
        return [self.text(line, x, box.top - (i + 0.5) * pitch, role, size, **options) for i, line in enumerate(lines)]

    def _lines(self, text: str, width: float, size: float, bold: bool) -> Iterator[str]:
        if self.width(text, size, bold) <= width:
            yield text
            return
        # Two spaces part clauses, which stay whole if they can.
        pieces = [] if "$" in text else re.split(r"(?<! )(?=  )", text)
        if not pieces or any(self.width(piece.strip(), size, bold) > width for piece in pieces):
            pieces = [word[0] for word in WORD.finditer(text)]
        line = ""
        for piece in pieces:
            if line and self.width(line + piece, size, bold) > width:
                yield line
                line = ""
            line = (line + piece).lstrip()
        yield line


def font_of(settings: Settings, scenario: Path) -> str | None:
    font = settings.theme.font
    return str(beside(scenario, font)) if font and font.lower().endswith(FONT_SUFFIXES) else font or None


def uncrowded(texts: Sequence[Text], gap: float) -> list[Text]:
    """Those that keep clear of the ones before them."""
    kept: list[Text] = []
    for text in texts:
        if not any(text.box.padded(gap, gap / 2).overlaps(other.box) for other in kept):
            kept.append(text)
    return kept
