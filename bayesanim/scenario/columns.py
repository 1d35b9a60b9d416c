"""Finds the header and the wanted columns of a sheet, and says which rows it left out."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from .cells import Cells
from .errors import Mistake, quoted
from .sheets import KEY, TOP_ROWS, Sheet

EMPTY_ANSWERS = ("", "NA", "#N/A")  # As R and Excel write them.
FOOTER = re.compile(r"(grand )?(totals?|sum|mean|average):?")
HEADING_ROWS = 20
Recogniser = Callable[[str], bool]


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


class Reading:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.name = sheet, sheet.name
        self.top: list[list[str]] = [column[:TOP_ROWS].tolist() for column in sheet.columns]
        self.headings: list[tuple[str, ...]] = list(zip(*self.top, strict=True))[:HEADING_ROWS]
        self.notes: list[str] = []
        self._find_row_names()

    def named(self, names: Sequence[str]) -> list[Cells] | None:
        """The columns under these headers, if one row has them all."""
        for row, cells in enumerate(self.headings):
            header = list(map(folded, cells))
            if all(folded(name) in header for name in names):
                if twice := [name for name in names if header.count(folded(name)) > 1]:
                    raise Mistake(f"two columns are called {quoted(twice[0])}; rename one", *KEY)
                return self._below(row + 1, [header.index(folded(name)) for name in names])
        return None

    def column(self, wanted: str | None, recogniser: Callable[[Sequence[str]], Recogniser]) -> Cells:
        """The column with this name or number, else the only one that looks like observations."""
        if wanted is None:
            if len(candidates := self._holding(recogniser)) != 1:
                found = "several columns that could hold" if candidates else "no column that plainly holds"
                raise Mistake(f"{self.name} has {found} the observations; set `column` to {self._listing()}", *KEY)
            index = candidates[0]
        elif wanted.isdecimal() and 1 <= int(wanted) <= len(self.top):
            index = int(wanted) - 1
        elif named := self.named([wanted]):
            return named[0]
        else:
            raise Mistake(f"{self.name} has no column {quoted(wanted)}; write {self._listing()}", "data", "column")
        return self._below(self._start(index, recogniser(self.top[index])), [index])[0]

    def pair(self, recognises: Recogniser) -> list[Cells] | None:
        """The two columns of a file with no header. Under other headers than ours, their order would be a guess."""
        both = self._holding(lambda _: recognises)
        return self._below(0, both) if len(both) == 2 and all(recognises(self.top[i][0]) for i in both) else None

    def _find_row_names(self) -> None:
        """R numbers the rows in a first column, whose header `write.csv` leaves empty and `write.table` leaves out."""
        first, header = self.top[0], self.headings[0]
        counts = len(self.top) > 1 and len(first) > 2 and first[1:] == [str(n) for n in range(1, len(first))]
        self.row_names = counts and (not header[0] or (not header[-1] and all(self.top[-1][1:])))
        if self.row_names and header[0]:
            self.headings[0] = ("", *header[:-1])

    def _holding(self, recogniser: Callable[[Sequence[str]], Recogniser]) -> list[int]:
        filled = [index for index, cells in enumerate(self.top) if any(cells) and index >= self.row_names]
        if len(filled) == 1:
            return filled
        return [index for index in filled if any(map(recogniser(self.top[index]), self.top[index]))]

    def _start(self, index: int, recognises: Recogniser) -> int:
        """The first row of data. Above the first observation stand titles, a header, and perhaps faulty answers."""
        first = next((row for row, cell in enumerate(self.top[index]) if recognises(cell)), 1)
        if first >= len(self.headings):
            return 1
        return next((row + 1 for row in range(first) if row == first - 1 or not self._is_title(row)), 0)

    def _is_title(self, row: int) -> bool:
        own, under = ([cell for cell in self.headings[each] if cell] for each in (row, row + 1))
        is_set_apart = len(own) < len(under) or self.sheet.rows[row + 1] > self.sheet.rows[row] + 1
        widest = max(sum(map(bool, cells)) for cells in self.headings[row + 1 :])
        is_sentence = widest == 1 and len(" ".join(own).split()) > 3 and not own[-1].endswith("?")
        return is_sentence or (is_set_apart if widest == 1 else len(own) == 1 or (is_set_apart and len(own) < widest))

    def _below(self, start: int, indices: Sequence[int]) -> list[Cells]:
        rows, columns = self.sheet.rows[start:], [self.sheet.columns[index][start:] for index in indices]
        if start:
            header = ", ".join(quoted(self.headings[start - 1][index]) for index in indices)
            above = f", under {_rows(self.sheet.rows[: start - 1].tolist())} of title" if start > 1 else ""
            self.notes.append(f"{self.name}: row {self.sheet.rows[start - 1]} is the header ({header}){above}")
        self._refuse_strays(start)
        empty = np.all([np.any([column == answer for answer in EMPTY_ANSWERS], axis=0) for column in columns], axis=0)
        if empty.all():
            raise Mistake(f"{self.name} holds no observations under its header", *KEY)
        if count := int(empty.sum()):
            where = _rows(rows[empty][:11].tolist())
            self.notes.append(f"{self.name}: skipped {count} empty answer{'s' * (count > 1)}, in {where}")
        return [Cells(column[~empty], KEY, rows[~empty], self.name, self.sheet.decimal_comma) for column in columns]

    def _refuse_strays(self, start: int) -> None:
        """Two faults that would otherwise pass for observations."""
        sheet = self.sheet
        if footer := [
            column[-1] for column in sheet.columns if len(column) > start and FOOTER.fullmatch(folded(column[-1]))
        ]:
            raise Mistake(
                f"row {sheet.rows[-1]} of {self.name}: {quoted(footer[0])} is no observation; delete the row", *KEY
            )
        if start and sheet.separator == ",":
            width = max(index for index, cell in enumerate(self.headings[start - 1]) if cell) + 1
            for before, extra in zip(sheet.columns[width - 1 : width], sheet.columns[width:], strict=False):
                if len(
                    split := np.flatnonzero(
                        np.strings.isdecimal(extra) & (before != "") & (sheet.rows > sheet.rows[start - 1])
                    )
                ):
                    message = "has more cells than the header, so a comma may have split a number; write decimal points"
                    raise Mistake(f"row {sheet.rows[split[0]]} of {self.name} {message}", *KEY)

    def _listing(self) -> str:
        header = max(self.headings, key=lambda row: sum(map(bool, row)))
        return " or ".join(f"{number} ({quoted(cell)})" for number, cell in enumerate(header[:20], 1))


def _rows(numbers: Sequence[int]) -> str:
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}{', …' * (len(numbers) > 10)}"
