"""Steps, the frames between them, and their timing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..models.experiment import Experiment, State
from ..scenario import limits, values
from ..scenario.errors import Mistake, within
from ..scenario.overrides import override
from ..scenario.schema import Settings
from ..scenario.tree import Tree, line_of, text_at
from .resolver import Resolver, Setup
from .steps import Stop, refuse_whole_figure, resolve_n, stops

SHORTEST_FRAME = 0.02  # Browsers play a shorter GIF delay as 0.1 s.
TIMING = ("seconds_per_step", "frames_per_step", "hold")


@dataclass(frozen=True, eq=False)
class Moment:
    """One panel at one step, or on its way there from the step before."""

    setup: Setup
    view: str
    n: int
    previous_n: int  # Where the newest data began.
    on_one_page: bool = False  # It is one of some small multiples, which must share their axes.
    origin: "Moment | None" = None
    phase: float = 1.0

    @property
    def settings(self) -> Settings:
        return self.setup.settings

    @property
    def experiment(self) -> Experiment:
        return self.setup.experiment

    @cached_property
    def target(self) -> State:
        return self.experiment.state(self.n)

    @cached_property
    def state(self) -> State:
        if self.origin is None:
            return self.target
        return tuple(
            tuple(start.towards(end, self.phase) for start, end in zip(*pair, strict=True))
            for pair in zip(self.origin.target, self.target, strict=True)
        )


@dataclass(frozen=True, eq=False)
class Step:
    setup: Setup
    n: int
    panels: tuple[tuple[Moment, ...], ...]  # In rows.

    @property
    def moments(self) -> list[Moment]:
        return [moment for row in self.panels for moment in row]

    @property
    def shape(self) -> list[list[str]]:
        return [[moment.view for moment in row] for row in self.panels]


@dataclass(frozen=True)
class Frame:
    step: int
    phase: float
    seconds: float


@dataclass(frozen=True, eq=False)
class Timeline:
    name: str
    setup: Setup
    steps: list[Step]

    @property
    def is_still(self) -> bool:
        return self.setup.settings.at is not None or self.setup.settings.panels is not None

    @property
    def pages(self) -> list[Frame]:
        """A frame for each page of a PDF, slide or numbered picture."""
        indices = range(len(self.steps))
        return [Frame(index, 1.0, self.seconds(index)) for index in (indices[-1:] if self.is_still else indices)]

    def cells(self, frame: Frame) -> list[Step]:
        """The steps that a frame shows: all of them, if they are small multiples."""
        return self.steps if self.setup.settings.panels else [self.at(frame)]

    def lead(self, step: int) -> Setup:
        """The settings of the page around them."""
        return self.setup if self.setup.settings.panels else self.steps[step].setup

    def seconds(self, index: int) -> float:
        settings = self.steps[index].setup.settings
        return settings.seconds_per_step + (settings.hold if index == len(self.steps) - 1 else 0)

    def frames(self, most_per_step: int = limits.FRAMES) -> Iterator[Frame]:
        for index, step in enumerate(self.steps):
            count = min(self.frames_in(index), most_per_step)
            each = step.setup.settings.seconds_per_step / count
            for frame in range(1, count):
                share = frame / count
                yield Frame(index, share * share * (3 - 2 * share), each)  # Eased, to rest on each real step.
            yield Frame(index, 1.0, self.seconds(index) - each * (count - 1))

    def frames_in(self, index: int) -> int:
        settings = self.steps[index].setup.settings
        count = min(settings.frames_per_step, int(settings.seconds_per_step / SHORTEST_FRAME + 1e-9))
        return count if count > 1 and any(moment.origin for moment in self.at(Frame(index, 0.5, 0)).moments) else 1

    def at(self, frame: Frame) -> Step:
        step, before = self.steps[frame.step], self.steps[frame.step - 1]
        if frame.phase >= 1 or not frame.step or before.shape != step.shape:
            return step
        rows = tuple(
            tuple(_gliding(start, end, frame.phase) for start, end in zip(*pair, strict=True))
            for pair in zip(before.panels, step.panels, strict=True)
        )
        return replace(step, panels=rows)


def _gliding(start: Moment, end: Moment, phase: float) -> Moment:
    same = start.target == end.target and all(
        getattr(start.settings, key) == getattr(end.settings, key) for key in ("range", "zlim")
    )
    return end if same or len(start.target) != len(end.target) else replace(end, origin=start, phase=phase)


def plan(resolver: Resolver, name: str, tree: Tree) -> Timeline:
    figure = resolver.setup(tree)
    steps: list[Step] = []
    layouts: dict[Setup, list[list[Setup]]] = {}
    for stop in stops(resolver, figure):
        if stop.setup not in layouts:
            layouts[stop.setup] = _panels(resolver, figure, stop, name)
        earlier = iter(steps[-1].moments if steps else [])
        rows = [
            [_moment(resolver, panel, stop, next(earlier, None), bool(figure.settings.panels)) for panel in row]
            for row in layouts[stop.setup]
        ]
        steps.append(Step(stop.setup, stop.n, tuple(map(tuple, rows))))
    timeline = Timeline(name, figure, steps)
    with resolver.reporting(tree):
        if not timeline.is_still and (count := sum(map(timeline.frames_in, range(len(steps))))) > limits.FRAMES:
            raise Mistake(f"makes {count:,} frames, past the limit of {limits.FRAMES:,}; lower it", "frames_per_step")
    return timeline


def _panels(resolver: Resolver, figure: Setup, stop: Stop, name: str) -> list[list[Setup]]:
    def panel(entry: Any) -> Setup:
        if isinstance(entry, dict) and "view" not in entry:
            raise Mistake("a panel needs a view, as in {view: density, parameter: y}", "view")
        line = getattr(entry, "line", None) or line_of(stop.setup.tree, ("view",))[0]
        own: Tree = (
            refuse_whole_figure(resolver, entry, *TIMING) if isinstance(entry, dict) else {text_at("view", line): entry}
        )
        inner = {key: value for key, value in stop.overrides.items() if key != "view"}
        setup = resolver.setup(override(override(figure.tree, own), inner))
        if not isinstance(setup.settings.view, str):
            raise Mistake("write a view, a list of views, or a list of rows of views", "view")
        return setup

    written = stop.setup.settings.view
    with resolver.reporting(stop.setup.tree | ({} if written else {"figures": resolver.source.tree.get("figures")})):
        if not written:
            raise Mistake("needs a `view`, such as `view: density`", "figures", name)
        entries = values.words(written)
        rows = [values.listed(row) for row in entries] if any(isinstance(row, list) for row in entries) else [entries]
        if not all(rows) or sum(map(len, rows)) > 16:
            raise Mistake("write from 1 to 16 views, and no empty row", "view")
        return [list(map(panel, row)) for row in rows]


def _moment(resolver: Resolver, panel: Setup, stop: Stop, earlier: Moment | None, on_one_page: bool) -> Moment:
    record, at = panel.experiment.record, panel.settings.at
    if at is None:
        # A panel with data of its own keeps pace with the figure, and ends when the figure does.
        ended = stop.n >= min(record.total, stop.setup.experiment.record.total)
        at = "last" if ended else stop.n
    with resolver.reporting(panel.tree), within("at" if panel.settings.at is not None else "data"):
        n = resolve_n(at, record)
    previous = record.stops[max(record.index(n) - 1, 0)]
    if earlier and earlier.experiment.record is record and earlier.n <= n:
        previous = earlier.n if earlier.n < n else earlier.previous_n
    return Moment(panel, values.word(panel.settings.view), n, previous, on_one_page)
