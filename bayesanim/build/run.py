"""A run of `render`: finds what is stale, checks it, and has it made and put in place."""

import tempfile
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ..models import MODELS
from ..scenario.errors import Problem, ScenarioError, unknown
from ..scenario.source import Source, find_scenarios, read
from . import gallery
from .fingerprint import Fingerprints
from .folder import WORK, holding
from .shelf import NUMBERS, Entry, Shelf
from .workers import Worker, cores, started

if TYPE_CHECKING:
    from ..lecture import Scenario
    from .crew import Maker
    from .tasks import Task

Wanted = dict[str, str]  # The fingerprint that each figure should have.


class Listener:
    """Hears how a run goes. This one keeps quiet."""

    def say(self, line: str) -> None: ...

    def expect(self, frames: int) -> None: ...

    def advance(self) -> None: ...


@dataclass
class Build:
    out: Path
    only: Sequence[str] = ()
    sets: Sequence[str] = ()
    force: bool = False
    jobs: int | None = None
    listener: Listener = field(default_factory=Listener)
    problems: list[Problem] = field(default_factory=list)
    failures: list[Exception] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    made: int = 0
    _publishing: threading.Lock = field(default_factory=threading.Lock)

    def run(self, paths: Sequence[Path]) -> None:
        sources = self._read(find_scenarios(paths))
        fingerprints = Fingerprints()
        wanted = [(source, self._fingerprints(source, fingerprints)) for source in sources]
        # While another run writes, or after one died, what looks fresh now may not be once the lock is ours.
        unsettled = gallery.is_stale(self.out)
        if pending := [each for each in wanted if unsettled or self._needs_work(*each)]:
            figures = sum(len(set(self._stale(*each)) - {NUMBERS}) for each in wanted)
            # They import their libraries while this process, which works too, does and checks the scenarios.
            with started(min(self.jobs or cores(), figures) - 1) as workers:
                if checked := list(self._check(pending, sources)):
                    with holding(self.out, self.listener.say):
                        gallery.mark_stale(self.out)
                        self._make_all(checked, workers)
                        gallery.write(self.out, self.listener.say)
        for source, names in wanted:
            shelf = Shelf(self.out, source.path.stem)
            self.paths += [path for name in names for path in shelf.paths(name)]

    def _read(self, files: Sequence[Path]) -> list[Source]:
        sources = []
        for file in files:
            try:
                sources.append(read(file, self.sets, MODELS))
            except ScenarioError as error:
                self.problems += error.problems
        known = [name for source in sources for name in source.figures]
        if known and (missing := [name for name in self.only if name not in known]):
            raise ScenarioError(
                [*self.problems, Problem(files[0], None, "--only", unknown("figure", missing[0], known))]
            )
        return [
            source for source in sources if source.problems or not self.only or set(self.only) & set(source.figures)
        ]

    def _fingerprints(self, source: Source, fingerprints: Fingerprints) -> Wanted:
        trees = {name: source.resolved(name) for name in source.figures if not self.only or name in self.only}
        return {name: fingerprints.of(source, tree) for name, tree in (trees | {NUMBERS: source.top}).items()}

    def _stale(self, source: Source, wanted: Wanted) -> list[str]:
        shelf = Shelf(self.out, source.path.stem)
        return [name for name, fingerprint in wanted.items() if self.force or not shelf.is_fresh(name, fingerprint)]

    def _obsolete(self, shelf: Shelf, wanted: Wanted) -> set[str]:
        return set() if self.only else set(shelf.entries) - set(wanted)

    def _needs_work(self, source: Source, wanted: Wanted) -> bool:
        return bool(
            source.problems or self._stale(source, wanted) or self._obsolete(Shelf(self.out, source.path.stem), wanted)
        )

    def _check(
        self, pending: list[tuple[Source, Wanted]], sources: list[Source]
    ) -> Iterator[tuple["Scenario", Wanted]]:
        from ..lecture import Scenario
        from .tasks import refuse_to_overwrite

        inputs = {path: None for source in sources for path in (source.path, *source.inputs(source.tree))}
        for source, fingerprints in pending:
            try:
                scenario = Scenario(source).checked()
                refuse_to_overwrite(scenario, inputs, self.out / source.path.stem)
            except ScenarioError as error:
                self.problems += error.problems
                continue
            for note in scenario.notes:
                self.listener.say(f"{source.path}: {note}")
            yield scenario, fingerprints

    def _make_all(self, checked: list[tuple["Scenario", Wanted]], workers: list[Worker]) -> None:
        from .crew import Crew
        from .tasks import Task

        tasks = []
        for scenario, wanted in checked:
            shelf = Shelf(self.out, scenario.source.path.stem)  # Read again: another run may have just held the lock.
            shelf.drop(self._obsolete(shelf, wanted))
            tasks += [Task(scenario, shelf, name, wanted[name]) for name in self._stale(scenario.source, wanted)]
        if tasks:
            self.listener.expect(sum(task.frames for task in tasks))
            Crew(workers, self.jobs or cores()).work(tasks, self._make)

    def _make(self, task: "Task", make: "Maker") -> None:
        title = f"{task.shelf.stem}/{task.name or 'steps.csv'}"
        try:
            with tempfile.TemporaryDirectory(dir=self.out / WORK, ignore_cleanup_errors=True) as parent:
                entry = self._followed(make(task, folder := Path(parent).absolute() / "new"))
                entry.fingerprint, entry.sets = task.fingerprint, list(self.sets)
                with self._publishing:
                    notes = task.shelf.publish(task.name, folder, entry)
                    self.made += 1
        except ScenarioError as error:
            self.problems += error.problems
        except Exception as error:
            error.add_note(title)
            self.failures.append(error)
        else:
            kinds = ", ".join(dict.fromkeys(Path(file).suffix[1:] for file in entry.files))
            for line in notes if task.name == NUMBERS else [kinds, *entry.notes, *notes]:
                self.listener.say(f"{title}: {line}")

    def _followed(self, progress: Generator[Entry | None, None, None]) -> Entry:
        with closing(progress):
            while (entry := next(progress)) is None:
                self.listener.advance()
            next(progress, None)  # A worker's stream must be read to its end.
        return entry
