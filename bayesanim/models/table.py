"""Bayes's ball and table in two dimensions: the coin's x and y are two independent proportions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ..scenario.cells import Cells
from ..scenario.errors import quoted
from ..scenario.statistics import Data, Prior
from .beta import beta_prior
from .beta_binomial import Proportion
from .distribution import Distribution
from .model import Names, Observations

QUADRANTS = {"lf": (1, 1), "lb": (1, 0), "rf": (0, 1), "rb": (0, 0)}
COUNTS = "Throw n = {n} of {total}:  a = {left} left,  b = {front} in front"


@dataclass(frozen=True)
class Table(Proportion):
    parameters: ClassVar[tuple[str, ...]] = ("x", "y")
    counts: ClassVar[tuple[str, ...]] = ("left", "front")
    spatial = True
    phrases: ClassVar[dict[str, str]] = {
        **{key: Proportion.phrases[key] for key in ("distribution", "formula")},
        **{quadrant: quadrant.upper() for quadrant in QUADRANTS},
        "x": "x, from the left edge",
        "y": "y, from the front edge",
        "counts": COUNTS,
        "start": COUNTS,
        "truth": "Coin",
        "ball": "Ball",
        "lf_name": "left, front",
        "lb_name": "left, back",
        "rf_name": "right, front",
        "rb_name": "right, back",
        "up_x": "Left",
        "down_x": "Right",
        "up_y": "Front",
        "down_y": "Back",
        "future_x": "Throws to the left in the next {future}",
        "future_y": "Throws in front in the next {future}",
    }

    def prior(self, written: Prior | None) -> tuple[Distribution, ...]:
        if written and written.form() and written.form() <= {"x", "y"}:
            return beta_prior(written.x), beta_prior(written.y)
        return (beta_prior(written),) * 2

    def split(self, text: str, data: Data) -> list[str]:
        pairs = r"(?i)(?:[lr]\W?[fb]|[fb]\W?[lr])(?![ac-eg-km-qs-z])"
        return re.findall(rf"{pairs}|[^\s,;(){{}}]+", text)

    def recogniser(self, data: Data, cells: Sequence[str]) -> Callable[[str], bool]:
        return lambda cell: _quadrant(cell) in QUADRANTS

    def decode(self, cells: Cells, data: Data) -> tuple[Observations, Names]:
        distinct, codes = cells.categories()
        quadrants = list(map(_quadrant, distinct))
        cells.require(
            np.array([quadrant in QUADRANTS for quadrant in quadrants], dtype=bool)[codes],
            lambda text: (
                f"{quoted(text)} is not an outcome; write LF, LB, RF or RB, for left or right and front or back"
            ),
        )
        return np.array([QUADRANTS[quadrant] for quadrant in quadrants], dtype=np.int8).reshape(-1, 2)[codes], ()

    def token(self, observation: Observations, names: Names) -> str:
        return "rl"[observation[0]] + "bf"[observation[1]]


def _quadrant(text: str) -> str:
    initials = re.sub(r"left|right|front|back", lambda word: word[0][0], text.casefold())
    letters = re.sub(r"\W", "", initials)
    return letters if letters in QUADRANTS else letters[::-1]


MODEL = Table
