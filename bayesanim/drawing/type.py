"""Fonts, maths, and the outlines by which text is measured and painted."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path as FilePath

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from ..scenario.errors import Mistake, quoted, unknown
from ..scenario.source import FONT_SUFFIXES
from .marks import Face

BUNDLED_FONT = "DejaVu Sans"
ASCENT, DESCENT = 0.78, 0.24  # The least that a line takes, so that a word's letters do not shift it.
# Pandoc's rule, which leaves "$5 or $10" alone.
MATHS = re.compile(r"((?<!\\)\$(?!\s)[^$]+?(?<![\s\\])\$(?!\d))")


@dataclass(frozen=True)
class Outline:
    """Of text at size 1."""

    path: Path
    width: float
    ascent: float
    descent: float


@lru_cache
def family(font: str | None) -> str:
    if font is None:
        return BUNDLED_FONT
    if font.lower().endswith(FONT_SUFFIXES):
        try:
            known = len(fontManager.ttflist)
            fontManager.addfont(font)
        except (OSError, RuntimeError, ValueError):
            raise Mistake(f"cannot read the font file {FilePath(font)}", "theme", "font") from None
        # Ahead of any installed font of the same name.
        fontManager.ttflist = fontManager.ttflist[known:] + fontManager.ttflist[:known]
        return fontManager.ttflist[0].name
    installed = {entry.name.casefold(): entry.name for entry in fontManager.ttflist}
    if font.casefold() not in installed:
        advice = unknown("font", font, sorted(installed)).split("; write")[0]
        raise Mistake(f"{advice} (name an installed font, or give the path of a .ttf file)", "theme", "font")
    return installed[font.casefold()]


@lru_cache
def properties(face: Face) -> FontProperties:
    names = list(dict.fromkeys([family(face.font), BUNDLED_FONT]))
    has_bold = any(entry.name == names[0] and int(entry.weight) >= 600 for entry in fontManager.ttflist)
    weight = "bold" if face.bold and has_bold else "normal"
    return FontProperties(family=names, style="normal", weight=weight, size=1, math_fontfamily="dejavusans")


def for_matplotlib(text: str) -> tuple[str, bool]:
    """The text with only its real maths between dollars, and whether it has any."""
    parts = MATHS.split(text)
    parts[::2] = [part.replace(r"\$", "$") for part in parts[::2]]
    if len(parts) == 1:
        return parts[0], False
    parts[::2] = [part.replace("$", r"\$") for part in parts[::2]]
    parts[1::2] = [re.sub(r"(?<!\\)([%#])", r"\\\1", part) for part in parts[1::2]]
    return "".join(parts), True


@lru_cache(maxsize=1024)
def outline(text: str, face: Face) -> Outline:
    source, is_maths = for_matplotlib(text)
    vertices, codes = text_to_path.get_text_path(properties(face), source, ismath=is_maths)
    if not len(vertices):
        return Outline(Path(np.zeros((0, 2))), 0, ASCENT, DESCENT)
    path = Path(np.asarray(vertices) / text_to_path.FONT_SCALE, codes)
    ink = np.asarray(path.vertices)[np.asarray(codes) != Path.CLOSEPOLY]
    (_, low), (right, high) = ink.min(axis=0), ink.max(axis=0)
    return Outline(path, float(right) + 0.04, max(float(high), ASCENT), max(-float(low), DESCENT))


@lru_cache
def check_drawable(text: str, face: Face) -> None:
    """Refuses bad maths, and characters that would come out as boxes."""
    source, is_maths = for_matplotlib(text)
    # Beside maths, matplotlib uses the first font alone.
    names = [family(face.font)] if is_maths else properties(face).get_family()
    fonts = [get_font(findfont(FontProperties(family=[name], weight=properties(face).get_weight()))) for name in names]
    characters = dict.fromkeys(MATHS.sub(lambda maths: re.sub(r"[\x00-\x7f]", "", maths[0]), text).replace("\n", ""))
    if missing := [c for c in characters if not any(font.get_char_index(ord(c)) for font in fonts)]:
        listed = ", ".join(f"{quoted(c)} (U+{ord(c):04X})" for c in missing[:5])
        raise Mistake(f"the font {names[0]} has no glyph for {listed}; set `theme: {{font: ...}}` to one that does")
    try:
        if is_maths:
            outline(source.replace("\n", " "), face)
    except (ValueError, RecursionError) as error:
        reason = re.sub(r"^\w+: |\s*\(at char.*", "", str(error).strip().splitlines()[-1])
        raise Mistake(f"the maths cannot be typeset ({reason}); mend it, or write \\$ for a dollar sign") from None
