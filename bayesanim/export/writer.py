"""What a format is given, and what it must do."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from ..scene.scene import Scene
from ..timeline.frames import Frame
from .shots import Painter, Shot, compared, paint


@dataclass
class Job:
    scene: Scene
    formats: Sequence[str]
    folder: Path
    painter: Painter = paint
    resources: ExitStack = field(default_factory=ExitStack)  # They end when the export does, however it ends.
    notes: list[str] = field(default_factory=list)

    def shots(self, frames: Sequence[Frame], opaque: bool, scale: float = 1) -> Iterator[Shot]:
        return compared(frames, self.painter(self.scene, frames, opaque, scale))

    def path(self, suffix: str) -> Path:
        return self.folder / f"{self.scene.timeline.name}.{suffix}"

    def page_path(self, frame: Frame, suffix: str) -> Path:
        """For a format that holds one picture to a file."""
        timeline = self.scene.timeline
        if timeline.is_still:
            return self.path(suffix)
        (self.folder / timeline.name).mkdir(exist_ok=True)
        digits = max(len(str(len(timeline.steps) - 1)), 3)
        return self.folder / timeline.name / f"{frame.step:0{digits}}.{suffix}"


class Writer:
    stills: ClassVar[bool] = True  # It can hold a still.
    numbered: ClassVar[bool] = False  # A sequence becomes a folder, with a file for each step.
    raster: ClassVar[bool] = True  # It is shown each step's pixels.
    moving: ClassVar[bool] = False  # It is shown the frames between the steps too.

    def __init__(self, job: Job) -> None:
        self.job, self.scene = job, job.scene

    def add(self, shot: Shot) -> None:
        raise NotImplementedError

    def finish(self) -> Iterator[None]:
        """Yields after any frame that it draws itself."""
        raise NotImplementedError
