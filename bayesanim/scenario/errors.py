"""Mistakes in the input, and where they stand."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

Key = tuple[str | int, ...]
COMMAND_LINE = 0  # The "line" of a value that came from --set.


class Mistake(ValueError):
    """Something wrong with the setting at `key`. Whoever holds the settings' tree finds its line."""

    def __init__(self, message: str, *key: str | int) -> None:
        super().__init__(message)
        self.key: Key = key


@contextmanager
def within(*key: str | int) -> Iterator[None]:
    """Mistakes raised inside are about what stands under `key`."""
    try:
        yield
    except Mistake as mistake:
        raise Mistake(str(mistake), *key, *mistake.key) from None


def caught(check: Callable[..., object], *arguments: object, at: Key = ()) -> list[Mistake]:
    """The mistake that a check raises, if it does, as one about what stands under `at`."""
    try:
        with within(*at):
            check(*arguments)
    except Mistake as mistake:
        return [mistake]
    return []


@dataclass(frozen=True)
class Problem:
    path: Path
    line: int | None
    key: str
    message: str

    def __str__(self) -> str:
        place = f", line {self.line}" if self.line else ", --set" if self.line == COMMAND_LINE else ""
        return ": ".join(filter(None, [f"{self.path}{place}", self.key, self.message]))


class ScenarioError(ValueError):
    """All that is wrong with a scenario, one located problem to a line."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0)
        super().__init__(self.problems)

    @classmethod
    def about(cls, path: Path, message: str, line: int | None = None) -> "ScenarioError":
        return cls([Problem(path, line, "", message)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def quoted(text: object) -> str:
    """User's text for a message: on one line, and short."""
    shown = "".join(c if c.isprintable() else " " for c in str(text)[:61])
    return f"`{shown[:60]}…`" if len(shown) > 60 else f"`{shown}`"


def unknown(kind: str, word: str, known: Iterable[str]) -> str:
    names = list(known)
    close = get_close_matches(word[:60].casefold(), names, n=1)
    advice = f"did you mean `{close[0]}`?" if close else f"write one of {', '.join(names)}"
    return f"unknown {kind} {quoted(word)}; {advice}"
