"""Single values as people type them: numbers, switches and sizes."""

import math
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from . import limits
from .errors import Mistake, quoted, unknown

GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,.])\d{3}")
PRINT_DPI = 300
SLIDE_AREA = 960 * 540  # In points: PowerPoint's widescreen page.


def text(value: Any) -> str:
    if not isinstance(value, str):
        found = "nothing" if value is None else "a list" if isinstance(value, list) else "a mapping"
        raise Mistake(f"expected one value, found {found}; put text that starts with {{ or [ in single quotes")
    return value


def number(value: Any) -> float:
    """Reads 0.95, 0,95, 1e6, 11/12, 95% and 1 000."""
    written = text(value).strip().replace("−", "-")
    if "," in written and GROUPED.fullmatch(written):
        raise Mistake(f"{quoted(value)} may be thousands or a decimal; write it with no comma")
    if re.fullmatch(r"[+-]?\d{1,3}([ ,'\xa0\u202f]\d{3})+(\.\d*)?", written) and not written.lstrip("+-").startswith(
        "0"
    ):
        written = re.sub(r"[ ,'\xa0\u202f]", "", written)
    top, slash, bottom = written.removesuffix("%").replace(",", ".").partition("/")
    try:
        result = float(top) / (float(bottom) if slash else 1) / (100 if written.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        result = math.nan
    if math.isnan(result):
        raise Mistake(f"{quoted(value)} is not a number; write one like 0.95, 1e6, 11/12 or 95%")
    if abs(result) > limits.MAGNITUDE:
        raise Mistake(f"{quoted(value)} is beyond the limit of {limits.MAGNITUDE:.0e}; use larger units")
    return result


def positive(value: Any) -> float:
    result = number(value)
    if result < 1 / limits.MAGNITUDE:
        least = "above 0" if result <= 0 else f"at least {1 / limits.MAGNITUDE:.0e}"
        raise Mistake(f"must be {least}, not {quoted(value)}")
    return result


def probability(value: Any) -> float:
    result = number(value)
    if not 1e-9 <= result <= 1 - 1e-12:
        advice = f"; write {result:g}% for a percentage" if 1 < result < 100 else ""
        raise Mistake(f"must lie between 0 and 1, not {quoted(value)}{advice}")
    return result


def whole(value: Any) -> int:
    grouped = GROUPED.fullmatch(text(value).strip())
    if grouped and grouped[1] == ".":
        raise Mistake(f"{quoted(value)} may be thousands or a decimal; write the whole number with no separator")
    result = number(value.replace(",", "") if grouped else value)
    if result < 0:
        raise Mistake(f"{quoted(value)} is negative; write a whole number, 0 or more")
    if not result.is_integer() or "%" in value:
        raise Mistake(f"{quoted(value)} is fractional; write a whole number")
    return int(result)


def word(value: Any) -> str:
    return re.sub(r"[ _]", "-", text(value).strip().casefold())


def choice(value: Any, kind: str, known: Iterable[str]) -> str:
    if word(value) not in known:
        raise Mistake(unknown(kind, value, known))
    return word(value)


def switch(value: Any) -> bool:
    return choice(value, "value", ("true", "false", "yes", "no", "on", "off")) in ("true", "yes", "on")


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def words(value: Any) -> list[Any]:
    """A list, or its entries typed without the brackets."""
    if isinstance(value, str):
        if split := re.search(r"\d,(0\d\d)\b", value):
            raise Mistake(f"a thousands separator splits the number before `{split[1]}`; write it with no comma")
        return [part for part in re.split(r"[\s,;()]+", value) if part]
    return listed(value)


def span(value: Any) -> tuple[float, float]:
    if len(ends := words(value)) != 2:
        raise Mistake("write two numbers, as in [0.2, 0.8]")
    low, high = map(number, ends)
    if not high - low > 1e-12 * max(abs(low), abs(high), 1e-3):
        raise Mistake("the lower end comes first, and must be below the upper")
    return low, high


def grid(value: Any) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d{0,3}) *[x×] *([1-9]\d{0,3})", text(value).strip().lower())
    if not match or int(match[1]) * int(match[2]) > limits.PANELS:
        raise Mistake(f"write rows x columns, as in 3x3, for at most {limits.PANELS} panels")
    return int(match[1]), int(match[2])


class Size(NamedTuple):
    pixels: tuple[int, int]
    points: tuple[float, float]
    dpi: float


def size(value: Any) -> Size:
    side = r"(\d{1,9}(?:\.\d+)?) *"
    match = re.fullmatch(rf"{side}(px|mm|cm|in)? *[x×] *{side}(px|mm|cm|in)?", text(value).strip().lower())
    if not match or match[2] not in (None, match[4]):
        raise Mistake(f"{quoted(value)} is not a size; write one like 1920x1080, 85x60mm or 6x6in")
    inch = {"mm": 25.4, "cm": 2.54, "in": 1.0}.get(match[4])
    exact = [float(length) * (PRINT_DPI / inch if inch else 1) for length in (match[1], match[3])]
    width, height = round(exact[0]), round(exact[1])
    if max(width, height) > limits.PIXELS:
        raise Mistake(f"{width}x{height} pixels is past the limit of {limits.PIXELS:,} a side")
    if min(width, height) < 64 or max(width, height) > 8 * min(width, height):
        raise Mistake(f"{width}x{height} pixels is too small or narrow to draw on; write a size like 1920x1080")
    if inch:
        return Size((width, height), (exact[0] * 72 / PRINT_DPI, exact[1] * 72 / PRINT_DPI), PRINT_DPI)
    scale = math.sqrt(width * height / SLIDE_AREA)  # More pixels give the same picture, sharper.
    return Size((width, height), (width / scale, height / scale), 72 * scale)
