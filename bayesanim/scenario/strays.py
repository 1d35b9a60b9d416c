"""What a sheet may hold that would pass for observations, and is not."""

import re
from collections.abc import Sequence

import numpy as np

from .errors import Mistake, quoted
from .sheets import KEY, TOP_ROWS, Sheet

SUMMARY = re.compile(r"(?i)((grand |sub)?totals?|sum|mean|average|median|sd|std|stdev|overall|all):?")
TALLY = re.compile(r"(?i)n|counts?|freq|frequency|trials")


def refuse_strays(sheet: Sheet, start: int, chosen: Sequence[int]) -> None:
    """`start` is the first row of data, and `chosen` the columns being read."""
    rows = range(start, len(sheet.rows))
    others = [column for index, column in enumerate(sheet.columns) if index not in chosen]
    for row in (*rows[:TOP_ROWS], *rows[-TOP_ROWS:]):
        if label := next((column[row] for column in others if SUMMARY.fullmatch(column[row])), None):
            raise _at(sheet, row, f"{quoted(label)} sums up other rows; delete the row")
    header = [column[start - 1] for column in sheet.columns] if start else []
    width = max((index + 1 for index, cell in enumerate(header) if cell), default=len(sheet.columns))
    if sheet.separator == "," and width < len(sheet.columns):
        last, extra = (column[start:] for column in sheet.columns[width - 1 : width + 1])
        if len(split := np.flatnonzero(np.strings.isdecimal(extra) & (last != ""))):
            raise _at(
                sheet, start + split[0], "more cells than the header, so a comma may have split a number; write points"
            )
    if not start and len(rows) > 1:
        first, *rest = (re.fullmatch(r"(19|20)\d\d", cell) for cell in sheet.columns[chosen[0]][:TOP_ROWS])
        if first and not any(rest) and all(len(cell) < 3 for cell in sheet.columns[chosen[0]][1:TOP_ROWS]):
            raise _at(sheet, 0, f"`{first[0]}` may be a year in a header; write a word above the column")


def tally_column(sheet: Sheet, start: int, chosen: int) -> str | None:
    """The header of a column that seems to say how often each row's outcome occurred."""
    for index, column in enumerate(sheet.columns if start else ()):
        cells = column[start : start + TOP_ROWS].tolist()
        numbers_rows = cells == [str(number + 1) for number in range(len(cells))]
        if (
            index != chosen
            and TALLY.fullmatch(column[start - 1])
            and cells
            and cells[0].isdecimal()
            and not numbers_rows
        ):
            return str(column[start - 1])
    return None


def _at(sheet: Sheet, row: int, message: str) -> Mistake:
    return Mistake(f"row {sheet.rows[row]} of {sheet.name}: {message}", *KEY)
