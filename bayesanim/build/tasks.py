"""Makes one figure's files, or the numbers, in a staging folder. Any process can: it needs only the source."""

from collections.abc import Iterator
from pathlib import Path

from ..export import FORMATS, export, first_pass
from ..export.numbers import numbers_tex, steps_csv
from ..export.writer import Job
from ..lecture import NUMBER_FILES, Scenario
from ..scenario.errors import Mistake, ScenarioError
from ..scenario.source import Source
from .shelf import NUMBERS, Entry


def make(scenario: Scenario, name: str, folder: Path) -> Iterator[Entry | None]:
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
    job, pages = Job(scene, scenario.formats(name), folder), scene.timeline.pages
    try:
        yield from export(job)
    except Mistake as mistake:
        raise ScenarioError([scenario.source.locate(mistake, scene.timeline.setup.tree)]) from None
    yield Entry(alt=scene.alt_text(pages[-1]), pages=len(pages), notes=scene.notes() + job.notes)


def frames_in(scenario: Scenario, name: str) -> int:
    """How many frames `make` is expected to draw."""
    if name == NUMBERS:
        return 0
    timeline, kinds = scenario.timeline(name), [FORMATS[kind] for kind in scenario.formats(name)]
    return len(first_pass(timeline, kinds)) + len(timeline.pages) * sum(not kind.raster for kind in kinds)


_latest: dict[Path, Scenario] = {}


def make_from_source(source: Source, name: str, folder: Path) -> Iterator[Entry | None]:
    """In a worker, which lives for one run, and reads a scenario's data once for all the figures that it is given."""
    if source.path not in _latest:
        _latest.clear()
        _latest[source.path] = Scenario(source)
    return make(_latest[source.path], name, folder)
