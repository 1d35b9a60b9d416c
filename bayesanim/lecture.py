"""A scenario, checked through and ready to draw."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from .export.files import NUMBER_FILES, check_formats, entries_of, unknown_formats
from .models import MODELS
from .models.model import Model
from .scenario.errors import Mistake, ScenarioError, quoted, unknown
from .scenario.schema import Settings
from .scenario.source import Source, read, same_file_name
from .scene.checks import check_moment, setting_mistakes
from .scene.scene import Scene
from .timeline.frames import Timeline, plan
from .timeline.resolver import Abandoned, Resolver, Setup
from .timeline.steps import Stop, stops

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Scenario:
    def __init__(self, source: Source, earlier: "Scenario | None" = None) -> None:
        """A variation on an `earlier` scenario does not read the same data again."""
        self.source = source
        self._resolver: Resolver = Resolver(source, self._inspect, earlier._resolver if earlier else None)
        self._timelines: dict[str, Timeline] = {}

    @classmethod
    def load(cls, path: Path, sets: Sequence[str] = ()) -> "Scenario":
        return cls(read(path, sets, MODELS)).checked()

    @property
    def figures(self) -> list[str]:
        return list(self.source.figures)

    @property
    def notes(self) -> list[str]:
        """What reading the scenario chose or left out."""
        return list(self._resolver.notes)

    @cached_property
    def top(self) -> Setup:
        """The top-level settings, less those that would make a single page of the steps."""
        return self._resolver.setup(
            {key: value for key, value in self.source.top.items() if key not in ("at", "panels")}
        )

    @cached_property
    def stops(self) -> list[Stop]:
        return stops(self._resolver, self.top)

    def figure(self, name: str, at: int | str | None = None) -> "Figure":
        """The figure after `at` observations, else at its last step, as a matplotlib Figure."""
        if name not in self.source.figures:
            raise ScenarioError.about(self.source.path, unknown("figure", name, self.figures))
        timeline = self.timeline(name)
        # One of the figure's own steps keeps the axes that it has in the animation.
        own = [page for page in timeline.pages if timeline.steps[page.step].n == at and not timeline.is_still]
        if at is not None and not own:
            still = self.source.figures[name] | {"at": str(at), "steps": None, "panels": None, "formats": None}
            timeline = Scenario(replace(self.source, figures={name: still}, problems=[]), self).checked().timeline(name)
        return Scene(timeline, self.source.path).figure(own[0] if own else timeline.pages[-1], with_axes=True)

    def timeline(self, name: str) -> Timeline:
        if name not in self._timelines:
            self._timelines[name] = plan(self._resolver, name, self.source.resolved(name))
        return self._timelines[name]

    def scene(self, name: str) -> Scene:
        return Scene(self.timeline(name), self.source.path)

    def checked(self) -> "Scenario":
        """Raises a ScenarioError that lists every mistake found."""
        with suppress(Abandoned):
            self.stops  # noqa: B018
        taken = dict.fromkeys(NUMBER_FILES, "the scenario's numbers")
        for name in self.figures:
            with suppress(Abandoned):
                self._check_figure(name, taken)
        if self.source.problems:
            raise ScenarioError(self.source.problems)
        return self

    def _inspect(self, settings: Settings, model: type[Model]) -> list[Mistake]:
        return [*setting_mistakes(settings, model, self.source.path), *unknown_formats(settings)]

    def _check_figure(self, name: str, taken: dict[str, str]) -> None:
        timeline, reporting = self.timeline(name), self._resolver.reporting
        for setup, moment in {moment.setup: moment for step in timeline.steps for moment in step.moments}.items():
            with suppress(Abandoned), reporting(setup.tree):
                check_moment(moment, self.source.path)
        with reporting(timeline.setup.tree):
            check_formats(timeline, inherited="formats" not in self.source.figures[name])
        with reporting(self.source.tree):
            for entry in entries_of(timeline):
                if (owner := taken.setdefault(same_file_name(entry), quoted(name))) != quoted(name):
                    raise Mistake(f"its {quoted(entry)} collides with a file of {owner}; rename it", "figures", name)
