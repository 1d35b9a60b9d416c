"""Finds the header and the wanted columns of a sheet, and says which rows it left out."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from .cells import Cells
from .errors import Mistake, quoted
from .sheets import KEY, TOP_ROWS, Sheet
from .strays import refuse_strays, tally_column

EMPTY_ANSWERS = ("", "NA", "#N/A", "N/A", "n/a")  # As R, Excel and people write them.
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
                hint = " (if its commas are decimal marks, write points)" if self._may_be_split(candidates) else ""
                raise Mistake(
                    f"{self.name} has {found} the observations{hint}; set `column` to {self._listing()}", *KEY
                )
            index = candidates[0]
        elif wanted.isdecimal() and 1 <= int(wanted) <= len(self.top):
            index = int(wanted) - 1
        elif named := self.named([wanted]):
            return named[0]
        else:
            raise Mistake(f"{self.name} has no column {quoted(wanted)}; write {self._listing()}", "data", "column")
        start = self._start(index, recogniser(self.top[index]))
        if wanted is None and (tally := tally_column(self.sheet, start, index)):
            advice = "write `totals`, or name the `column` if each row is one observation"
            raise Mistake(f"the column {quoted(tally)} of {self.name} looks like a tally; {advice}", *KEY)
        return self._below(start, [index])[0]

    def pair(self, recognises: Recogniser) -> list[Cells] | None:
        """The two columns of a file with no header. Under other headers than ours, their order would be a guess."""
        both = self._holding(lambda _: recognises)
        return self._below(0, both) if len(both) == 2 and all(recognises(self.top[i][0]) for i in both) else None

    def _find_row_names(self) -> None:
        """R and pandas number the rows in a first column, whose header they leave empty or leave out."""
        first, header = self.top[0], self.headings[0]
        numberings = ([str(n) for n in range(start, start + len(first) - 1)] for start in (0, 1))
        counts = len(self.top) > 1 and len(first) > 2 and first[1:] in numberings
        self.row_names = counts and (not header[0] or (not header[-1] and all(self.top[-1][1:])))
        if self.row_names and header[0]:
            self.headings[0] = ("", *header[:-1])

    def _holding(self, recogniser: Callable[[Sequence[str]], Recogniser]) -> list[int]:
        filled = [index for index, cells in enumerate(self.top) if any(cells)][1 if self.row_names else 0 :]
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
        has_gap_below = self.sheet.rows[row + 1] > self.sheet.rows[row] + 1
        widest = max(sum(map(bool, cells)) for cells in self.headings[row + 1 :])
        if widest > 1:
            return len(own) == 1 or (len(own) < widest and (has_gap_below or len(own) < len(under)))
        # Over a single column only its wording tells "Our flips, in order" from the header "What did you flip?"
        is_question = re.search(r"(?i)^(wh\w+|how|did|do|is|was|your) |\?$", text := " ".join(own))
        return bool(has_gap_below) or (len(text.split()) > 3 and not is_question)

    def _below(self, start: int, indices: Sequence[int]) -> list[Cells]:
        rows, columns = self.sheet.rows[start:], [self.sheet.columns[index][start:] for index in indices]
        if start:
            header = ", ".join(quoted(self.headings[start - 1][index]) for index in indices)
            above = f", under {_rows(self.sheet.rows[: start - 1].tolist())} of title" if start > 1 else ""
            self.notes.append(f"{self.name}: row {self.sheet.rows[start - 1]} is the header ({header}){above}")
        else:
            self.notes.append(f"{self.name}: there is no header, so row {rows[0]} is an observation")
        refuse_strays(self.sheet, start, indices)
        empty = np.all([np.any([column == answer for answer in EMPTY_ANSWERS], axis=0) for column in columns], axis=0)
        if empty.all():
            raise Mistake(f"{self.name} holds no observations under its header", *KEY)
        if count := int(empty.sum()):
            where = _rows(rows[empty][:11].tolist())
            self.notes.append(f"{self.name}: skipped {count} empty answer{'s' * (count > 1)}, in {where}")
        return [Cells(column[~empty], KEY, rows[~empty], self.name, self.sheet.decimal_comma) for column in columns]

    def _may_be_split(self, candidates: Sequence[int]) -> bool:
        return self.sheet.separator == "," and len(candidates) == len(self.top) == 2 and self.top[1][-1].isdecimal()

    def _listing(self) -> str:
        header = max(self.headings, key=lambda row: sum(map(bool, row)))
        return " or ".join(f"{number} ({quoted(cell)})" for number, cell in enumerate(header[:20], 1))


def _rows(numbers: Sequence[int]) -> str:
    return f"row{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}{', …' * (len(numbers) > 10)}"
