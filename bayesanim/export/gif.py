"""GIF, within a size budget if there is one."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..scenario.errors import Mistake
from .encoder import Encoder, timestamps
from .palette import Palette
from .shots import Shot, paint
from .writer import Job, Writer

COLOURS, FEWER_COLOURS = 256, 64
SLIDES_BYTES, SLIDES_FRAMES = 50 * 10**6, 1000  # What Google Slides is reported to take.


class Quality(NamedTuple):
    colours: int
    frames_per_step: int
    scale: float

    def reduced(self, excess: float) -> "Quality":
        """Gives up colours, then frames, then pixels, by as much as a file `excess` times too large should need."""
        colours, frames, scale = self
        if colours > FEWER_COLOURS:
            colours, excess = FEWER_COLOURS, excess / 1.6
        if excess > 1 and frames > 1:
            fewer = max(int(frames / excess), 1)
            frames, excess = fewer, excess * fewer / frames
        return Quality(colours, frames, scale * 0.97 / excess**0.6 if excess > 1 else scale)


class Gif(Writer):
    stills, moving = False, True

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        timeline = self.scene.timeline
        self.best = Quality(COLOURS, max(map(timeline.frames_in, range(len(timeline.steps)))), 1)
        self._start(self.best)

    def _start(self, quality: Quality) -> None:
        self.quality, self.frames = quality, list(self.scene.timeline.frames(quality.frames_per_step))
        seconds = [frame.seconds for frame in self.frames]
        last = math.floor(100 * sum(seconds) + 0.500001) - math.floor(100 * sum(seconds[:-1]) + 0.500001)
        options = [
            "-vf",
            f"settb=1/100,{timestamps(seconds, 100)}",
            "-fps_mode",
            "passthrough",
            "-enc_time_base",
            "1/100",
        ]
        options += ["-final_delay", str(last), "-loop", "0" if self.scene.settings.loop else "-1", "-f", "gif"]
        size = self.scene.pixel_size(quality.scale)
        self.encoder = self.job.resources.enter_context(Encoder(self.job.path("gif"), size, "pal8", options))
        self.indices = np.zeros(size[::-1], np.uint8)
        self.palette = self._palette(quality.colours)

    def _palette(self, size: int) -> Palette:
        scene, pages = self.scene, self.scene.timeline.pages
        last_of_each = list({scene.timeline.steps[page.step].setup: page for page in pages}.values())
        samples = dict.fromkeys([pages[len(pages) // 8], *last_of_each[:: len(last_of_each) // 12 + 1], pages[-1]])
        themes = dict.fromkeys(scene.pen(step.setup).theme for step in scene.timeline.steps)
        exact = [colour for theme in themes for colours in theme.colours.values() for colour in colours]
        return Palette(
            paint(scene, list(samples), opaque=True), [theme["background"] for theme in themes] + exact, size
        )

    def add(self, shot: Shot) -> None:
        for rectangle in shot.changes:
            self.indices[rectangle] = self.palette.index(shot.pixels[rectangle])
        self.encoder.send(self.indices.data)
        self.encoder.send(self.palette.table())

    def finish(self) -> Iterator[None]:
        self.encoder.finish()
        path, budget = self.job.path("gif"), 1e6 * (self.scene.settings.max_mb or math.inf)
        while (size := path.stat().st_size) > budget:
            quality = self.quality.reduced(size / budget)
            if min(self.scene.pixel_size(quality.scale)) < 64:
                raise Mistake("is too small for a GIF of all the steps; raise it, or show fewer steps", "max_mb")
            self._start(quality)
            for shot in self.job.shots(self.frames, opaque=True, scale=quality.scale):
                self.add(shot)
                yield
            self.encoder.finish()
        if self.quality != self.best:
            self.job.notes.append(f"to fit max_mb, the GIF gave up {self._given_up()}")
        if size > SLIDES_BYTES or len(self.frames) > SLIDES_FRAMES:
            limits = f"Google Slides' limits of {SLIDES_BYTES // 10**6} MB and {SLIDES_FRAMES:,} frames"
            self.job.notes.append(
                f"the GIF ({size / 1e6:.1f} MB, {len(self.frames):,} frames) is past {limits}; use the MP4"
            )

    def _given_up(self) -> str:
        now, best, (width, height) = self.quality, self.best, self.scene.pixel_size(self.quality.scale)
        losses = [
            f"colours ({now.colours} left)",
            f"in-between frames ({now.frames_per_step} of {best.frames_per_step} a step left)",
            f"pixels ({width}x{height} left)",
        ]
        return ", ".join(loss for loss, kept, had in zip(losses, now, best, strict=True) if kept != had)
