"""The words above and below a page or a panel. Each kind has a strip as tall as its longest text in the whole run."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..drawing.marks import Box, Mark
from ..drawing.pen import Pen
from ..timeline.frames import Moment
from .tape import tape


class Words(NamedTuple):
    title: str = ""
    subtitle: str = ""
    details: str = ""
    remarks: str = ""
    caption: str = ""
    tape: Moment | None = None


class Style(NamedTuple):
    role: str
    size: float
    most: float  # Its greatest share of the height.
    bold: bool = False
    align: float = 0


PAGE = {
    "title": Style("text", 1.6, 0.17, bold=True),
    "subtitle": Style("muted", 1.1, 0.11),
    "details": Style("muted", 0.95, 0.18),
    "remarks": Style("muted", 0.75, 0.06, align=1),
    "caption": Style("text", 1.1, 0.13),
}
PANEL = PAGE | {"title": Style("text", 1.1, 0.15, bold=True), "subtitle": Style("text", 0.95, 0.15)}
SIDEBAR = {"subtitle": 1.3, "details": 0.9}  # Sizes.


class Margins:
    def __init__(
        self, run: Sequence[Words], box: Box, pen: Pen, styles: dict[str, Style], sidebar: bool = False
    ) -> None:
        """A square view leaves a wide page room for a `sidebar`, with the subtitle in large type."""
        self.styles, self.em = styles, pen.em
        self.strips: dict[str, Box] = {}
        self.sizes: dict[str, float] = {}
        longest = {
            kind: sorted(
                {getattr(words, kind) for words in run} - {""}, key=lambda text: (text.count("\n"), len(text), text)
            )[-3:]
            for kind in styles
        }
        rest = box
        self.sidebar = sidebar and bool(longest["subtitle"])
        for kind, style in ((kind, style) for kind, style in styles.items() if longest[kind]):
            if self.sidebar and kind in SIDEBAR:
                continue
            fits = [
                pen.wrap(text, box.width, style.most * box.height, style.size, style.bold) for text in longest[kind]
            ]
            self.sizes[kind], height = min(size for _, size, _ in fits), max(height for *_, height in fits)
            if kind == "remarks" and (corner := self._free_corner(longest, pen, height)):
                self.strips[kind] = corner
            elif kind in ("remarks", "caption"):
                self.strips[kind], rest = rest.cut_bottom(height)
            else:
                self.strips[kind], rest = rest.cut_top(height)
        if any(words.tape for words in run):
            self.strips["tape"], rest = rest.cut_bottom(1.4 * pen.em)
        gap = (0.6 if styles is PAGE else 0.1) * pen.em
        self.inner = rest.inset(top=gap * (rest.top < box.top), bottom=gap * (rest.bottom > box.bottom))
        if self.sidebar:
            self._place_sidebar(longest, pen)

    def _place_sidebar(self, longest: dict[str, list[str]], pen: Pen) -> None:
        column = self.inner._replace(right=self.inner.left + 0.3 * self.inner.width).inset(top=0.25 * self.inner.height)
        self.inner = self.inner._replace(left=column.right + 0.5 * pen.em)
        for kind, size in ((kind, size) for kind, size in SIDEBAR.items() if longest[kind]):
            fits = [pen.wrap(_stacked(text), column.width, 0.6 * column.height, size, False) for text in longest[kind]]
            self.sizes[kind] = min(size for _, size, _ in fits)
            self.strips[kind], column = column.cut_top(max(height for *_, height in fits))
            column = column.inset(top=min(pen.em, column.height / 4))

    def _free_corner(self, longest: dict[str, list[str]], pen: Pen, height: float) -> Box | None:
        """Room for the remarks at the end of a heading's line, which spares them a strip of their own."""
        widths = {
            kind: max(pen.width(text, self.sizes[kind], self.styles[kind].bold) for text in longest[kind])
            for kind in self.sizes
        }
        for kind in ("title", "subtitle"):
            if (strip := self.strips.get(kind)) and widths[kind] + widths["remarks"] + 3 * pen.em < strip.width:
                middle = strip.centre[1]
                return Box(
                    strip.right - widths["remarks"] - pen.em, middle - height / 2, strip.right, middle + height / 2
                )
        return None

    def marks(self, words: Words, pen: Pen) -> list[Mark]:
        pen = replace(pen, em=self.em)
        marks: list[Mark] = tape(words.tape, self.strips["tape"], pen) if words.tape else []
        for kind, style in self.styles.items():
            if text := getattr(words, kind):
                text = _stacked(text) if self.sidebar and kind in SIDEBAR else text
                marks += pen.paragraph(text, self.strips[kind], style.role, self.sizes[kind], style.bold, style.align)
        return marks


def _stacked(text: str) -> str:
    """Two spaces part the clauses of a phrase, which the sidebar sets one to a line."""
    return re.sub(r"[,:]?  +", "\n", text)
