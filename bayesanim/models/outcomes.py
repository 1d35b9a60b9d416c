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

SWITCHES = dict.fromkeys(("1", "1.0", "yes", "y", "true"), 1) | dict.fromkeys(("0", "0.0", "no", "n", "false"), 0)
PAIRS = [("heads", "tails"), ("head", "tail"), ("h", "t"), ("w", "l"), ("success", "failure"), ("s", "f")]
OPPOSITES = dict(PAIRS) | {second: first for first, second in PAIRS}


def split(text: str, data: Data) -> list[str]:
    """`W L W`, `H, t`, or letters run together: `0110`."""
    names = [folded(name) for name in (data.success, data.failure) if name]
    if any(" " in name for name in names):
        return [part for part in re.split(r"\s*[,;\n]\s*", text) if part]
    words = values.words(text)
    letters = "".join(words)
    is_word = any(len(word) > 1 and (word.casefold() in SWITCHES or word.casefold() in names) for word in set(words))
    return list(letters) if not is_word and (len(set(letters.casefold())) <= 2 or letters.isdecimal()) else words


def recogniser(data: Data, cells: Sequence[str]) -> Callable[[str], bool]:
    words = [folded(cell) for cell in cells if cell not in EMPTY_ANSWERS]
    if data.success is None:
        switches = sum(word in SWITCHES for word in words)
        if switches >= min(2, len(words)) or (switches and len(words) <= 2):
            return lambda cell: folded(cell) in SWITCHES
        repeated = {word for word, count in Counter(words).items() if count > 1}
        return lambda cell: len(repeated) <= 2 and folded(cell) in repeated
    success = folded(data.success)
    known = {success, folded(data.failure or OPPOSITES.get(success, success))}
    if success in SWITCHES:
        known |= set(SWITCHES)
    if success in words and len(known) == 1:
        others = [word for word in words[words.index(success) :] if word != success]
        if not others and words[0] != success and len(set(words)) == len(words) - words.count(success) + 1:
            above = quoted(words[words.index(success) - 1])
            raise Mistake(f"{above} may be a header or a failure; name the `column` or the `failure`", "data", "file")
        known |= set(others or words[words.index(success) - 1 :][:1])
    return lambda cell: (
        folded(cell) in known or any(_is_slip(folded(cell), word) for word in known if cell[-1:].isalpha())
    )


def decode(cells: Cells, data: Data) -> tuple[Observations, Names]:
    distinct, codes = cells.categories()
    words = list(map(folded, distinct))
    spelled = dict(zip(reversed(words), reversed(distinct), strict=True))
    tally: Counter[str] = Counter()
    for word, count in zip(words, np.bincount(codes, minlength=len(words)), strict=True):
        tally[word] += count
    meaning, names = _meaning(tally, spelled, data)
    known = " and ".join(map(quoted, reversed(names or ("0", "1"))))
    cells.require(
        np.array([word in meaning for word in words], dtype=bool)[codes],
        lambda text: f"{quoted(text)} is a third outcome, beside {known}; mend it, or name the `failure`",
    )
    return np.array([meaning[word] for word in words], dtype=np.int8)[codes, None], names


def _meaning(tally: Counter[str], spelled: dict[str, str], data: Data) -> tuple[dict[str, int], Names]:
    common = [word for word, _ in tally.most_common(2)]
    seen = " and ".join(quoted(spelled[word]) for word in common)
    if data.success is None:
        if data.failure or (common and not any(word in SWITCHES for word in common)):
            raise Mistake(f"say which outcome counts: the data hold {seen}; add `success`", "data")
        return SWITCHES, ()
    success = folded(data.success)
    others = [word for word, _ in tally.most_common(3) if word != success]
    if data.failure:
        failure = folded(data.failure)
        if failure == success:
            raise Mistake("is the same as `success`", "data", "failure")
    elif success in SWITCHES and (len(success) > 1 or success.isdecimal() or set(tally) <= set(SWITCHES)):
        if common and not any(word in SWITCHES for word in common):
            raise Mistake(f"{quoted(data.success)} is not among the outcomes {seen}", "data", "success")
        meaning = {word: int(value == SWITCHES[success]) for word, value in SWITCHES.items()}
        opposite = next((word for word in others if meaning.get(word) == 0), None)
        return meaning, (spelled[opposite] if opposite else f"not {data.success}", data.success)
    elif OPPOSITES.get(success) in tally or (success in OPPOSITES and len(success) > 1 and success in tally):
        failure = OPPOSITES[success]
    elif success in tally or not tally:
        failure = next((word for word in others if not _is_slip(word, success)), "\0")
    else:
        fault = f"is neither of the outcomes {seen}" if len(common) > 1 else f"never occurs, only {seen}"
        raise Mistake(f"{quoted(data.success)} {fault}; mend it, or name the `failure` too", "data", "success")
    return {success: 1, failure: 0}, (data.failure or spelled.get(failure, f"not {data.success}"), data.success)


def _is_slip(word: str, success: str) -> bool:
    """A word with a letter of the success missing, added or swapped is a slip, not the other outcome."""
    extra, missing = Counter(word) - Counter(success), Counter(success) - Counter(word)
    return len(success) > 3 and extra.total() + missing.total() <= 1
