"""The formats, and the single pass of drawing that feeds them all."""

from collections.abc import Iterator, Sequence

from ..timeline.frames import Frame, Timeline
from .gif import Gif
from .html import Html
from .mp4 import Mp4
from .png import Png
from .pptx import Pptx
from .vector import Pdf, Svg
from .writer import Job, Writer

# They finish in this order, so a deck finds its movie.
FORMATS: dict[str, type[Writer]] = {
    "pdf": Pdf,
    "svg": Svg,
    "png": Png,
    "gif": Gif,
    "mp4": Mp4,
    "pptx": Pptx,
    "html": Html,
}


def first_pass(timeline: Timeline, kinds: Sequence[type[Writer]]) -> list[Frame]:
    """The frames that these formats need as pixels."""
    if any(kind.moving for kind in kinds):
        return list(timeline.frames())
    return timeline.pages if any(kind.raster for kind in kinds) else []


def export(job: Job) -> Iterator[None]:
    """Writes the job's files into its folder, yielding after each frame drawn."""
    kinds = [kind for name, kind in FORMATS.items() if name in job.formats]
    with job.resources:
        writers = [kind(job) for kind in kinds]
        for shot in job.shots(first_pass(job.scene.timeline, kinds), opaque=any(kind.moving for kind in kinds)):
            for writer in writers:
                if writer.moving or (writer.raster and shot.frame.phase == 1):
                    writer.add(shot)
            yield
        for writer in writers:
            yield from writer.finish()
