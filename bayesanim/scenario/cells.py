"""A column of typed values, from a scenario or a data file, that can say where each one stands."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.dtypes import StringDType
from numpy.typing import NDArray

from . import limits, values
from .errors import Key, Mistake

Strings = np.ndarray[Any, Any]


@dataclass
class Cells:
    texts: Strings
    key: Key
    rows: NDArray[np.int64] | None = None  # In a file: each cell's row.
    file: str = ""
    decimal_comma: bool = False

    @classmethod
    def written(cls, entries: Sequence[Any], *key: str | int) -> "Cells":
        for index, entry in enumerate(entries):
            if not isinstance(entry, str):
                raise Mistake(f"entry {index + 1} is not a single value", *key, index)
        return cls(np.strings.strip(np.array(list(map(str, entries)), dtype=StringDType())), key)

    def mistake(self, index: int, message: str) -> Mistake:
        if self.rows is None:
            return Mistake(f"entry {index + 1}: {message}", *self.key, index)
        hint = " (if this row is the header, name it in `column`)" if index == 0 else ""
        return Mistake(f"row {self.rows[index]} of {self.file}: {message}{hint}", *self.key)

    def require(self, good: NDArray[np.bool_], message: Callable[[str], str]) -> None:
        if not good.all():
            index = int(good.argmin())
            raise self.mistake(index, message(self.texts[index]))

    def categories(self) -> tuple[list[str], NDArray[np.intp]]:
        """The distinct texts in order of appearance, and each cell's index among them."""
        seen: dict[str, int] = {}
        codes = np.fromiter((seen.setdefault(text, len(seen)) for text in self.texts), np.intp, len(self.texts))
        return list(seen), codes

    def numbers(self) -> NDArray[np.float64]:
        if self.decimal_comma:
            self._refuse_grouping(only_if_all=True)
        texts = np.strings.replace(self.texts, ",", ".") if self.decimal_comma else self.texts
        try:
            result: NDArray[np.float64] = texts.astype(float)
            if (np.abs(result) <= limits.MAGNITUDE).all():
                return result
        except ValueError:
            pass  # Fractions, percentages and mistakes take the slow road.
        distinct, codes = self.categories()
        read = np.empty(len(distinct))
        for code, text in enumerate(distinct):
            try:
                read[code] = values.number(text.replace(",", ".") if self.decimal_comma else text)
            except Mistake as mistake:
                raise self.mistake(int((codes == code).argmax()), str(mistake)) from None
        return read[codes]

    def counts(self) -> NDArray[np.float64]:
        self._refuse_grouping(only_if_all=False)
        numbers = self.numbers()
        self.require(numbers >= 0, lambda text: f"`{text}` is negative; a count is a whole number, 0 or more")
        self.require(numbers % 1 == 0, lambda text: f"`{text}` is fractional; a count is a whole number")
        return numbers

    def _refuse_grouping(self, only_if_all: bool) -> None:
        """`1.250` is over a thousand in much of the world, unless other cells show the point to be a decimal one."""
        dotted = np.flatnonzero(np.strings.find(self.texts, ".") >= 0)[:1000].tolist()
        doubtful = [index for index in dotted if re.match(r"[+-]?[1-9]\d{0,2}\.\d{3}(?!\d)", self.texts[index])]
        if doubtful and (doubtful == dotted or not only_if_all):
            text = self.texts[doubtful[0]]
            raise self.mistake(doubtful[0], f"the point in `{text}` may mark thousands or decimals; write it plainly")
