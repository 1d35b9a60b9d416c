"""The rows of a CSV, TSV or xlsx file, as text."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from . import limits
from .cells import Strings
from .errors import Mistake

KEY = ("data", "file")
TOP_ROWS = 200  # Enough to tell a file's layout.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252", "cp1250", "cp1251", "cp932", "gb18030"]


@dataclass
class Sheet:
    """The rows that hold anything."""

    name: str
    columns: list[Strings]
    rows: NDArray[np.int64]
    separator: str
    decimal_comma: bool


def read_sheet(path: Path) -> Sheet:
    try:
        if zipfile.is_zipfile(path):
            return Sheet(path.name, *_columns(path.name, _workbook_rows(path)), "", decimal_comma=False)
        _check_size(path.stat().st_size)
        text = _decoded(path)
        top = [line for line in re.split(r"[\r\n]+", text[:100_000]) if line.strip()][:TOP_ROWS]
        separator = _separator(top)
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True)
        return Sheet(
            path.name, *_columns(path.name, rows), separator, separator != "," and _has_decimal_commas(top, separator)
        )
    except OSError as error:
        raise Mistake(f"cannot read {path}: {error.strerror}; the path is relative to the scenario", *KEY) from None
    except csv.Error as error:
        raise Mistake(f"row {rows.line_num} of {path.name}: {error}; check the quotation marks", *KEY) from None


def _check_size(size: int) -> None:
    if size > limits.DATA_BYTES:
        raise Mistake(f"the file is past the limit of {limits.DATA_BYTES // 10**6} MB unpacked; give `totals`", *KEY)


def _decoded(path: Path) -> str:
    from charset_normalizer import from_path

    text = from_path(path, cp_isolation=ENCODINGS, threshold=1).best()
    if text is None or "\0" in str(text):
        raise Mistake(f"{path.name} is neither text nor xlsx; save it as CSV or xlsx", *KEY)
    return str(text)


def _separator(lines: list[str]) -> str:
    def splits(separator: str) -> bool:
        unquoted = (re.sub(r'"[^"]*"', "x", line).strip(" ") for line in lines)
        return 2 * sum(separator in line for line in unquoted) > len(lines)

    if lines and (declared := re.fullmatch(r'"?sep=(.)"?', lines[0])):
        return declared[1]
    if separator := next(filter(splits, "\t;|"), None):
        return separator
    # One column of decimal commas has no separator at all. Its one-cell header tells it from two columns.
    first = next((index for index, line in enumerate(lines) if re.match(r"\s*[-+]?\d", line)), 0)
    if (
        first
        and "," not in lines[first - 1]
        and all(re.fullmatch(r"\s*([-+]?\d+(,\d+)?|NA)\s*", x) for x in lines[first:])
    ):
        return ";"
    return " " if not splits(",") and splits(" ") and re.search(r'(\d|")\s+["\d.-]', lines[-1]) else ","


def _has_decimal_commas(lines: list[str], separator: str) -> bool:
    """Semicolons come from the countries that write them. Elsewhere 1,234 alone could be thousands."""
    text = "\n".join(lines)
    return (separator == ";" and ";" in text) or bool(re.search(r"\d,(\d{1,2}|\d{4,})\b|\b0,\d", text))


def _workbook_rows(path: Path) -> Iterator[list[str]]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(path) as archive:
            _check_size(sum(member.file_size for member in archive.infolist()))
        with path.open("rb") as file:
            sheets = load_workbook(file, read_only=True, data_only=True).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # Some programs record them wrongly, which would cut rows off.
            filled = [sheet for sheet in sheets if any(any(c is not None for c in row) for row in sheet.values)]
            if len(filled) > 1:
                names = ", ".join(sheet.title for sheet in filled)
                raise Mistake(f"{path.name} has several sheets ({names}); save the one you need by itself", *KEY)
            for sheet in filled:
                typed = load_workbook(file, read_only=True)[sheet.title]
                typed.reset_dimensions()
                for results, formulas in zip(sheet.values, typed.values, strict=True):
                    yield [_cell(*pair) for pair in zip(results, formulas, strict=True)]
    except (Mistake, OSError):
        raise
    except Exception as error:  # A damaged workbook fails in whichever parser meets the damage.
        raise Mistake(f"{path.name} is not a readable xlsx file ({error}); save it again, or as CSV", *KEY) from None


def _cell(result: object, typed: object) -> str:
    """A formula with no stored result is an empty answer, which is counted aloud, and not an empty row."""
    if result is None:
        return "" if typed is None else "NA"
    return str(result)


def _columns(name: str, rows: Iterator[list[str]]) -> tuple[list[Strings], NDArray[np.int64]]:
    chunks: list[list[Strings]] = []
    numbers: list[NDArray[np.int64]] = []
    read = kept = 0
    while chunk := list(islice(rows, 20_000)):
        if max(map(len, chunk)) > 1000:
            raise Mistake(f"{name} has over 1,000 columns; put one observation in each row", *KEY)
        columns = [np.strings.strip(np.array(cells, StringDType())) for cells in zip_longest(*chunk, fillvalue="")]
        filled = np.any([column != "" for column in columns], axis=0)
        if filled.any():
            chunks.append([column[filled] for column in columns])
            numbers.append(read + 1 + np.flatnonzero(filled))
            kept += len(numbers[-1])
        read += len(chunk)
        if kept > limits.SINGLE_N + TOP_ROWS:
            raise Mistake(f"{name} is past the limit of {limits.SINGLE_N:,} observations; give `totals`", *KEY)
    if not chunks:
        raise Mistake(f"{name} is empty", *KEY)
    columns = [
        np.concatenate([part[i] if i < len(part) else np.full(len(part[0]), "", StringDType()) for part in chunks])
        for i in range(max(map(len, chunks)))
    ]
    return columns, np.concatenate(numbers)
