"""Makes one figure's files, or the numbers, in a staging folder. Any process can: it needs only the source."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from ..export import FORMATS, export, first_pass
from ..export.files import NUMBER_FILES, entries_of, formats_of
from ..export.numbers import numbers_tex, steps_csv
from ..export.shots import Painter, compared, paint
from ..export.writer import Job
from ..lecture import Scenario
from ..scenario.errors import Mistake, ScenarioError
from ..scenario.source import Source
from ..timeline.frames import Frame
from .shelf import NUMBERS, Entry, Shelf


@dataclass
class Task:
    scenario: Scenario
    shelf: Shelf
    name: str
    fingerprint: str

    @cached_property
    def frames(self) -> int:
        """How many it is expected to draw."""
        if self.name == NUMBERS:
            return 0
        timeline = self.scenario.timeline(self.name)
        kinds = [FORMATS[kind] for kind in formats_of(timeline)]
        return len(first_pass(timeline, kinds)) + len(timeline.pages) * sum(not kind.raster for kind in kinds)


def refuse_to_overwrite(scenario: Scenario, inputs: Iterable[Path], folder: Path) -> None:
    entries = set(NUMBER_FILES).union(*(entries_of(scenario.timeline(name)) for name in scenario.figures))
    outputs = {(folder / entry).resolve() for entry in entries}
    for path in filter(Path.is_file, inputs):
        if path.resolve() in outputs or (path.stem.isdecimal() and path.resolve().parent in outputs):
            message = f"its output would overwrite the input {path}; move that, or choose another folder with -o"
            raise ScenarioError.about(scenario.source.path, message)


def make(scenario: Scenario, name: str, folder: Path, painter: Painter = paint) -> Generator[Entry | None, None, None]:
    """Yields None after each frame, and then the entry for the manifest."""
    folder.mkdir()
    if name == NUMBERS:
        texts = steps_csv(scenario.stops), numbers_tex(scenario.source.path.stem, scenario.stops[-1])
        for file, text in zip(NUMBER_FILES, texts, strict=True):
            # Excel needs the mark to read accents, and other programs should not meet it without cause.
            (folder / file).write_bytes(text.encode("utf-8" if text.isascii() or ".tex" in file else "utf-8-sig"))
        yield Entry()
        return
    scene = scenario.scene(name)
    job, pages = Job(scene, formats_of(scene.timeline), folder, painter), scene.timeline.pages
    try:
        yield from export(job)
    except Mistake as mistake:
        raise ScenarioError([scenario.source.locate(mistake, scene.timeline.setup.tree)]) from None
    yield Entry(alt=scene.alt_text(pages[-1]), pages=len(pages), notes=scene.notes() + job.notes)


def make_from_source(source: Source, name: str, folder: Path) -> Iterator[Entry | None]:
    return make(_scenario(source), name, folder)


def patches_from_source(
    source: Source, name: str, frames: Sequence[Frame], opaque: bool, scale: float
) -> Iterator[Any]:
    """All are drawn before the first is sent, because sending waits for the receiver."""
    shots = compared(frames, paint(_scene(_scenario(source), name), frames, opaque, scale))
    yield from [[(rectangle, shot.pixels[rectangle].copy()) for rectangle in shot.changes] for shot in shots]


# A worker lives for one run, so it can keep what it has read and laid out.
_latest: dict[Path, Scenario] = {}
_scene = lru_cache(maxsize=1)(Scenario.scene)


def _scenario(source: Source) -> Scenario:
    if source.path not in _latest:
        _latest.clear()
        _latest[source.path] = Scenario(source)
    return _latest[source.path]
