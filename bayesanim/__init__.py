"""Figures and animations that teach Bayesian updating, from a YAML scenario."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from .scenario.errors import ScenarioError

if TYPE_CHECKING:
    from .lecture import Scenario

__all__ = ["ScenarioError", "load", "render"]


def load(path: str | Path, set: Sequence[str] = ()) -> "Scenario":
    """Reads and checks a scenario. `set` holds overrides such as "prior.a=2"."""
    from .lecture import Scenario

    return Scenario.load(Path(path), _several(set))


def render(
    path: str | Path,
    out: str | Path = "output",
    *,
    only: Sequence[str] = (),
    set: Sequence[str] = (),
    force: bool = False,
    jobs: int | None = None,
) -> list[Path]:
    """Brings the files of a scenario, or of a folder of them, up to date, and returns their paths."""
    from .build.run import Build

    build = Build(Path(out), _several(only), _several(set), force, jobs)
    build.run([Path(path)])
    if build.failures:
        raise build.failures[0]
    if build.problems:
        raise ScenarioError(build.problems)
    return build.paths


def _several(texts: Sequence[str]) -> Sequence[str]:
    return [texts] if isinstance(texts, str) else texts
