"""Which numbers of observations a figure stops at, and with which overrides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..models.record import Record
from ..scenario import limits, values
from ..scenario.errors import Mistake, within
from ..scenario.overrides import override
from ..scenario.tree import Tree
from .resolver import Resolver, Setup

ONE_BY_ONE = 200
THINNED = 100
WHOLE_FIGURE = ("size", "formats", "loop", "max_mb", "steps", "every", "panels")


@dataclass(frozen=True, eq=False)
class Stop:
    n: int
    setup: Setup
    overrides: Tree


def every_stop(record: Record, every: int | None, until: int | None = None) -> Sequence[int]:
    """The meaning of `all`."""
    last = record.index(record.total if until is None else until)
    if every is None and last > ONE_BY_ONE:
        indices = [0]
        while indices[-1] < last:
            ratio = (last / max(indices[-1], 1)) ** (1 / max(THINNED + 1 - len(indices), 1))
            indices.append(min(max(indices[-1] + 1, int(float(f"{indices[-1] * ratio:.3g}"))), last))
        return [record.stops[index] for index in indices]
    if last // (every or 1) >= limits.FRAMES:
        raise Mistake(f"gives more steps than the limit of {limits.FRAMES:,} frames; raise it", "every")
    return [*record.stops[: last : every or 1], record.stops[last]]


def resolve_n(at: int | str, record: Record) -> int:
    return record.stops[record.index(at)] if isinstance(at, int) else record.total


def refuse_whole_figure(resolver: Resolver, inner: Tree, *others: str) -> Tree:
    """A step's or panel's overrides, less those that one file cannot vary."""
    resolver.source.refuse_fixed(inner)
    for key in (*WHOLE_FIGURE, *others):
        if key in inner:
            resolver.source.report(Mistake("holds for a whole figure; move it up to the figure", key), inner)
    return {key: value for key, value in inner.items() if key not in (*WHOLE_FIGURE, *others)}


def stops(resolver: Resolver, figure: Setup) -> list[Stop]:
    settings, record = figure.settings, figure.experiment.record
    with resolver.reporting(figure.tree):
        if settings.at is not None:
            if settings.steps is not None or settings.panels:
                raise Mistake("makes a single still, so it cannot go with `steps` or `panels`; keep one", "at")
            with within("at"):
                return [Stop(resolve_n(settings.at, record), figure, {})]
        with within("steps"):
            entries = ["all"] if settings.steps is None else values.words(settings.steps)
        result: list[Stop] = []
        for index, entry in enumerate(entries):
            if isinstance(entry, dict):
                result.append(_overriding(resolver, figure, entry, result[-1].n if result else None))
            elif isinstance(entry, str) and values.word(entry) == "all":
                result += [Stop(n, figure, {}) for n in every_stop(record, settings.every)]
                if settings.every is None and len(record.stops) > ONE_BY_ONE + 1 and not settings.panels:
                    note = f"{record.total:,} observations make about {THINNED} steps that start singly"
                    resolver.notes[f"{note} and speed up; set `every` to choose"] = None
            else:
                with within("steps", index):
                    at = "last" if values.word(entry) == "last" else values.whole(entry)
                    result.append(Stop(resolve_n(at, record), figure, {}))
            if len(result) > limits.FRAMES:
                raise Mistake(f"more steps than the limit of {limits.FRAMES:,} frames", "steps")
        if not result:
            raise Mistake("is empty; write `all`, or some numbers of observations", "steps")
        return _fit_page(result, figure, entries == ["all"]) if settings.panels else result


def _overriding(resolver: Resolver, figure: Setup, entry: Tree, preceding: int | None) -> Stop:
    overrides = refuse_whole_figure(resolver, entry)
    setup = resolver.setup(override(figure.tree, overrides))
    record = setup.experiment.record
    at = setup.settings.at
    if at is None:
        # New data have their own end, unless they are the same observations in another light.
        same_length = record.total == figure.experiment.record.total
        at = preceding if preceding is not None and same_length and preceding in record.stops else "last"
    with resolver.reporting(setup.tree), within("at"):
        return Stop(resolve_n(at, record), setup, overrides)


def _fit_page(steps: list[Stop], figure: Setup, automatic: bool) -> list[Stop]:
    rows, columns = figure.settings.panels or (1, 1)
    if len(steps) <= rows * columns:
        return steps
    if not automatic:
        raise Mistake(f"has room for {rows * columns} of the {len(steps)} steps; add panels or drop steps", "panels")
    return [steps[index] for index in np.linspace(0, len(steps) - 1, rows * columns + 1).round().astype(int)[1:]]
