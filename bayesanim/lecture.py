"""A scenario, checked through and ready to draw."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from .export import FORMATS
from .models import MODELS
from .models.model import Model
from .scenario import limits
from .scenario.errors import Mistake, Problem, ScenarioError, quoted, unknown
from .scenario.schema import Settings
from .scenario.source import Source, read, same_file_name
from .scene.checks import check_moment, setting_mistakes
from .scene.scene import Scene
from .timeline.frames import Timeline, plan
from .timeline.resolver import Abandoned, Resolver, Setup
from .timeline.steps import Stop, stops

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NUMBER_FILES = ("steps.csv", "numbers.tex")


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
            raise ScenarioError([Problem(self.source.path, None, "", unknown("figure", name, self.figures))])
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

    def formats(self, name: str) -> list[str]:
        """A still leaves out the inherited formats that cannot hold one."""
        timeline = self.timeline(name)
        asked = timeline.setup.settings.formats or ()
        possible = [kind for kind in asked if kind in FORMATS and (FORMATS[kind].stills or not timeline.is_still)]
        return possible or (["png", "pdf"] if timeline.is_still else ["gif", "mp4"])

    def entries(self, name: str) -> set[str]:
        """What a figure puts straight into the scenario's folder."""
        folders = () if self.timeline(name).is_still else ("png", "svg")
        return {name if kind in folders else f"{name}.{kind}" for kind in self.formats(name)}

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

    def refuse_to_overwrite(self, inputs: Iterable[Path], folder: Path) -> None:
        outputs = {(folder / entry).resolve() for entry in set(NUMBER_FILES).union(*map(self.entries, self.figures))}
        for path in filter(Path.is_file, inputs):
            if path.resolve() in outputs or (path.suffix in (".png", ".svg") and path.resolve().parent in outputs):
                message = f"its output would overwrite the input {path}; move that, or choose another folder with -o"
                raise ScenarioError([Problem(self.source.path, None, "", message)])

    def _inspect(self, settings: Settings, model: type[Model]) -> Iterator[Mistake]:
        yield from setting_mistakes(settings, model, self.source.path)
        for index, kind in enumerate(settings.formats or ()):
            if kind not in FORMATS:
                yield Mistake(unknown("format", kind, FORMATS), "formats", index)

    def _check_figure(self, name: str, taken: dict[str, str]) -> None:
        timeline, reporting = self.timeline(name), self._resolver.reporting
        settings, formats = timeline.setup.settings, self.formats(name)
        for setup, moment in {moment.setup: moment for step in timeline.steps for moment in step.moments}.items():
            with suppress(Abandoned), reporting(setup.tree):
                check_moment(moment, self.source.path)
        with reporting(timeline.setup.tree):
            unfit = [kind for kind in settings.formats or () if kind in FORMATS and kind not in formats]
            if unfit and "formats" in self.source.figures[name]:
                raise Mistake(f"a still has no {unfit[0]}; remove `at` and `panels`, or that format", "formats")
            pixels, (wide, high) = settings.size.pixels, limits.MP4_PIXELS
            if "mp4" in formats and (max(pixels) > wide or min(pixels) > high):
                raise Mistake(f"is past an MP4's limit of {wide}x{high}; lower it, or drop that format", "size")
        with reporting(self.source.tree):
            for entry in self.entries(name):
                if (owner := taken.setdefault(same_file_name(entry), quoted(name))) != quoted(name):
                    raise Mistake(f"its {quoted(entry)} collides with a file of {owner}; rename it", "figures", name)
