"""Which of two typed outcomes is the success. What is not recognised is never counted as a failure."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from ..scenario import values
from ..scenario.cells import Cells
from ..scenario.columns import EMPTY_ANSWERS, folded
from ..scenario.errors import Mistake, quoted
from ..scenario.statistics import Data
from .model import Names, Observations

SWITCH_PAIRS = [("1", "0"), ("1.0", "0.0"), ("yes", "no"), ("y", "n"), ("true", "false")]
SWITCHES = {word: value for pair in SWITCH_PAIRS for word, value in zip(pair, (1, 0), strict=True)}
PAIRS = [("heads", "tails"), ("head", "tail"), ("h", "t"), ("w", "l"), ("success", "failure"), ("s", "f")]
OPPOSITES = dict(PAIRS) | {second: first for first, second in PAIRS}
NON_ANSWERS = {"na", "n/a", "nan", "none", "null", "unknown", "missing", "unsure"}


def split(text: str, data: Data) -> list[str]:
    """`W L W`, `H, t`, or letters run together: `0110`."""
    names = [folded(name) for name in (data.success, data.failure) if name]
    if any(" " in name for name in names):
        return [part for part in re.split(r"\s*[,;\n]\s*", text) if part]
    words = values.words(text.replace(",", ", "))
    letters = "".join(words)
    is_word = any(len(word) > 1 and (word.casefold() in SWITCHES or word.casefold() in names) for word in set(words))
    return list(letters) if not is_word and (len(set(letters.casefold())) <= 2 or letters.isdecimal()) else words


def recogniser(data: Data, cells: Sequence[str]) -> Callable[[str], bool]:
    """A slip for a known outcome counts too, so that it is reported, and not taken for a header."""
    words = [folded(cell) for cell in cells if cell not in EMPTY_ANSWERS]
    if data.success is None or folded(data.success) in SWITCHES:
        known = _switches_among(words)
    else:
        known = _named_outcomes(folded(data.success), data.failure, words)
    known |= {folded(data.failure)} if data.failure else set()
    return lambda cell: folded(cell) in known or (cell.isalpha() and any(_is_slip(folded(cell), w) for w in known))


def decode(cells: Cells, data: Data) -> tuple[Observations, Names]:
    distinct, codes = cells.categories()
    words = list(map(folded, distinct))
    spelled = dict(zip(reversed(words), reversed(distinct), strict=True))
    tally: Counter[str] = Counter()
    for word, count in zip(words, np.bincount(codes, minlength=len(words)), strict=True):
        tally[word] += count
    meaning = _meaning(data, {word: spelled[word] for word, _ in tally.most_common(10)})
    names: Names = ()
    if data.success:
        failures = (spelled[word] for word in words if meaning.get(word) == 0)
        names = data.failure or next(failures, f"not {data.success}"), data.success
    known = " and ".join(map(quoted, reversed(names or ("0", "1"))))
    cells.require(
        np.array([word in meaning for word in words], dtype=bool)[codes],
        lambda text: f"{quoted(text)} is a third outcome, beside {known}; mend it, or name the `failure`",
    )
    return np.array([meaning[word] for word in words], dtype=np.int8)[codes, None], names


def is_usual_pair(failure: str, success: str) -> bool:
    return folded(failure) in (OPPOSITES.get(folded(success)), f"not {folded(success)}") or folded(success) in SWITCHES


def _switches_among(words: list[str]) -> set[str]:
    switches = [word for word in words if word in SWITCHES]
    if not switches or (len(switches) == 1 and len(words) > 2):
        # Some other two outcomes, for which the user will be asked to name the `success`.
        repeated = {word for word, count in Counter(words).items() if count > 1}
        return repeated if len(repeated) <= 2 else set()
    first, *rest = switches
    # `y` over a column of 1 and 0 is the variable's name.
    is_header = first.isalpha() and rest and any(set(rest) <= set(pair) for pair in SWITCH_PAIRS)
    is_header = is_header and not any({first, *rest} <= set(pair) for pair in SWITCH_PAIRS)
    return set(SWITCHES) - {first} if is_header else set(SWITCHES)


def _named_outcomes(success: str, failure: str | None, words: list[str]) -> set[str]:
    if failure or success in OPPOSITES or success not in words:
        return {success, OPPOSITES.get(success, success)}
    above, below = words[: words.index(success)], set(words[words.index(success) :]) - {success}
    if above and not below and len(set(above)) == len(above):
        # In `pale, dark, dark`, nothing tells whether `pale` is the column's name.
        raise Mistake(
            f"{quoted(above[-1])} may be a header or a failure; name the `column` or the `failure`", "data", "file"
        )
    return {success, *(below or above[-1:])}


def _meaning(data: Data, seen: dict[str, str]) -> dict[str, int]:
    """`seen` holds the commonest outcomes first, each with the user's spelling."""
    two = " and ".join(map(quoted, list(seen.values())[:2]))
    are_switches = not seen or any(word in SWITCHES for word in list(seen)[:2])
    if data.success is None:
        if data.failure or not are_switches:
            raise Mistake(f"say which outcome counts: the data hold {two}; add `success`", "data")
        return SWITCHES
    success = folded(data.success)
    if data.failure:
        if folded(data.failure) == success:
            raise Mistake("is the same as `success`", "data", "failure")
        return {success: 1, folded(data.failure): 0}
    # `y` and `n` may be letters like any other, as in Y and G for yellow and green.
    if success in SWITCHES and are_switches and (success not in ("y", "n") or set(seen) <= set(SWITCHES)):
        return {word: int(value == SWITCHES[success]) for word, value in SWITCHES.items()}
    if OPPOSITES.get(success) in seen or (success in seen and success in OPPOSITES and len(success) > 1):
        return {success: 1, OPPOSITES[success]: 0}
    if seen and success not in seen:
        fault = f"is neither of the outcomes {two}" if len(seen) > 1 else f"never occurs, only {two}"
        raise Mistake(f"{quoted(data.success)} {fault}; mend it, or name the `failure` too", "data", "success")
    return {success: 1} | dict.fromkeys([word for word in seen if _could_be_failure(word, success)][:1], 0)


def _could_be_failure(word: str, success: str) -> bool:
    """It is an answer, and of the success's kind: not `?` beside `H`, nor `HH`, nor `watr` beside `water`."""
    same_kind = word[:1].isalnum() == success[:1].isalnum() and (len(word) == 1) == (len(success) == 1)
    return word != success and same_kind and word not in NON_ANSWERS and not _is_slip(word, success)


def _is_slip(word: str, known: str) -> bool:
    """A letter missing, added or swapped."""
    extra, missing = Counter(word) - Counter(known), Counter(known) - Counter(word)
    return len(known) > 3 and extra.total() + missing.total() <= 1
