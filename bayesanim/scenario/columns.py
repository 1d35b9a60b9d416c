"""Finds the header and the wanted columns of a sheet, and says which rows it left out."""

from collections.abc import Callable, Sequence

import numpy as np

from .cells import Cells
from .errors import Mistake, quoted
from .sheets import KEY, TOP_ROWS, Sheet

EMPTY_ANSWERS = ("", "NA", "#N/A")  # As R and Excel write them.
HEADING_ROWS = 20
Recogniser = Callable[[str], bool]


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


class Reading:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.top: list[list[str]] = [column[:TOP_ROWS].tolist() for column in sheet.columns]
        self.notes: list[str] = []

    def named(self, names: Sequence[str]) -> list[Cells] | None:
        """The columns under these headers, if one row has them all."""
        for row, cells in enumerate(list(zip(*self.top, strict=True))[:HEADING_ROWS]):
            header = list(map(folded, cells))
            if all(folded(name) in header for name in names):
                if twice := next((name for name in names if header.count(folded(name)) > 1), None):
                    raise Mistake(
                        f"two columns are called {quoted(twice)}; rename one, or give `column` a number", *KEY
                    )
                # R's write.table leaves out the header of its row names.
                shift = int(not header[-1] and all(self.top[-1][row + 1 :]) and self._counts_rows(0, row + 1))
                return self.below(row + 1, [header.index(folded(name)) + shift for name in names])
        return None

    def column(self, wanted: str | None, recogniser: Callable[[Sequence[str]], Recogniser]) -> Cells:
        """The column with this name or number, else the only one that looks like observations."""
        if wanted is None:
            candidates = self._holding(recogniser)
            if len(candidates) != 1:
                found = "several columns that could hold" if candidates else "no column that plainly holds"
                raise Mistake(
                    f"{self.sheet.name} has {found} the observations; set `column` to {self._listing()}", *KEY
                )
            index = candidates[0]
        elif wanted.isdecimal() and 1 <= int(wanted) <= len(self.top):
            index = int(wanted) - 1
        elif named := self.named([wanted]):
            return named[0]
        else:
            raise Mistake(
                f"{self.sheet.name} has no column {quoted(wanted)}; write {self._listing()}", "data", "column"
            )
        return self.below(self.start(index, recogniser(self.top[index])), [index])[0]

    def pair(self, recognises: Recogniser) -> list[Cells] | None:
        """The two columns of a file with no header. Under other headers than ours, their order would be a guess."""
        both = self._holding(lambda _: recognises)
        return self.below(0, both) if len(both) == 2 and all(recognises(self.top[index][0]) for index in both) else None

    def _holding(self, recogniser: Callable[[Sequence[str]], Recogniser]) -> list[int]:
        filled = [index for index, cells in enumerate(self.top) if any(cells) and not self._is_row_names(index)]
        if len(filled) == 1:
            return filled
        return [index for index in filled if any(map(recogniser(self.top[index]), self.top[index]))]

    def start(self, index: int, recognises: Recogniser) -> int:
        """The first row of data: what stands above the first observation is a title and a header."""
        cells = self.top[index]
        first = next((row for row, cell in enumerate(cells) if recognises(cell)), 1)
        while first and (cells[first - 1] in EMPTY_ANSWERS) and any(cells[: first - 1]):
            first -= 1
        # Two headings of the same width, one under the other, are more likely a header and a mistyped answer.
        widths = [sum(bool(column[row]) for column in self.top) for row in range(min(first, len(cells)))]
        for row in range(1, len(widths)):
            follows = self.sheet.rows[row] == self.sheet.rows[row - 1] + 1
            if follows and widths[row] <= widths[row - 1] and (widths[row - 1] > 1 or row == len(widths) - 1):
                return row if len(cells[row - 1]) < 2 * max(len(cells[row]), 8) or widths[row] > 1 else first
        return first

    def below(self, start: int, indices: Sequence[int]) -> list[Cells]:
        name, rows = self.sheet.name, self.sheet.rows[start:]
        columns = [self.sheet.columns[index][start:] for index in indices]
        if start:
            header = ", ".join(quoted(self.top[index][start - 1]) for index in indices)
            above = f", under {_rows(self.sheet.rows[: start - 1].tolist())} of title" if start > 1 else ""
            self.notes.append(f"{name}: row {self.sheet.rows[start - 1]} is the header ({header}){above}")
        empty = np.all([np.any([column == answer for answer in EMPTY_ANSWERS], axis=0) for column in columns], axis=0)
        if empty.any():
            count = int(empty.sum())
            self.notes.append(
                f"{name}: skipped {count} empty answer{'s' * (count > 1)}, in {_rows(rows[empty][:11].tolist())}"
            )
        if empty.all():
            raise Mistake(f"{name} holds no observations under its header", *KEY)
        return [Cells(column[~empty], KEY, rows[~empty], name, self.sheet.decimal_comma) for column in columns]

    def _counts_rows(self, index: int, start: int) -> bool:
        cells = self.top[index][start:]
        return len(cells) > 1 and cells == [str(number + 1) for number in range(len(cells))]

    def _is_row_names(self, index: int) -> bool:
        """R's write.csv numbers the rows in a first column with no header."""
        cells = self.top[index]
        return (
            index == 0
            and "1" in cells
            and (one := cells.index("1")) > 0
            and not cells[one - 1]
            and self._counts_rows(0, one)
        )

    def _listing(self) -> str:
        header = max(list(zip(*self.top, strict=True))[:HEADING_ROWS], key=lambda row: sum(map(bool, row)))
        return " or ".join(f"{number} ({quoted(cell)})" for number, cell in enumerate(header[:20], 1))


def _rows(numbers: Sequence[int]) -> str:
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}{', …' * (len(numbers) > 10)}"
