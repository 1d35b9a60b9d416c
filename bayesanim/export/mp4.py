"""MP4 that plays everywhere: H.264, yuv420p, BT.709, even sides, a constant rate and its index first."""

import math
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from PIL import Image

from .encoder import Encoder, timestamps
from .shots import Shot
from .writer import Job, Writer

SLOWEST_RATE = 10  # Some players show black below about 5 frames a second.
LUMA = np.array([0.2126, 0.7152, 0.0722])
# BT.709 in limited range, as rows of (red, green, blue, offset).
TO_Y = (*(LUMA * 219 / 255), 16)
TO_U, TO_V = ((*((np.eye(3)[c] - LUMA) / (1 - LUMA[c]) * 112 / 255), 128) for c in (2, 0))
TAGS = "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709"
# A fixed quantiser needs no look-ahead, which halves the work, and makes a repeated frame nearly free. Finer key
# frames keep the background's exact colour. One thread gives the same bytes on every run.
X264 = ["-c:v", "libx264", "-qp", "23", "-threads", "1", "-x264-params"]
X264 += ["bframes=0:scenecut=0:weightp=0:keyint=400:ipratio=2:chroma-qp-offset=-2:cabac=1:8x8dct=1"]
# Searching for motion pays only where the picture glides.
GLIDING, JUMPING = ["-preset", "veryfast"], ["-preset", "ultrafast"]


class Mp4(Writer):
    stills, moving = False, True

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        width, height = (side + side % 2 for side in self.scene.size.pixels)
        if (width, height) != self.scene.size.pixels:
            job.notes.append(f"the MP4 is padded to {width}x{height}, because players need even sides")
        timeline = self.scene.timeline
        seconds = [frame.seconds for frame in timeline.frames()]
        beat = Fraction(min(*seconds, timeline.steps[-1].setup.settings.seconds_per_step)).limit_denominator(10_000)
        rate = math.ceil(SLOWEST_RATE * beat) / beat
        # The last frame is sent again at the end, to hold it until then.
        filters = f"settb={1 / rate},{timestamps([*seconds, 1], float(rate))},fps={rate},{TAGS}"
        options = ["-vf", filters, "-frames:v", str(round(sum(seconds) * rate)), "-movflags", "+faststart", "-f", "mp4"]
        options += X264 + (JUMPING if beat > 0.1 else GLIDING)
        self.encoder = self.job.resources.enter_context(Encoder(job.path("mp4"), (width, height), "yuv420p", options))
        self.planes = np.zeros(width * height * 3 // 2, np.uint8)
        self.luma = self.planes[: width * height].reshape(height, width)
        self.chroma = self.planes[width * height :].reshape(2, height // 2, width // 2)

    def add(self, shot: Shot) -> None:
        """Converting only what changed is quicker than ffmpeg's converting, or even reading, whole RGB frames."""
        for rows, columns in shot.changes:
            patch = shot.pixels[rows, columns]
            if patch.shape[0] % 2 or patch.shape[1] % 2:
                patch = np.pad(patch, [(0, patch.shape[0] % 2), (0, patch.shape[1] % 2), (0, 0)], "edge")
            image = Image.frombytes("RGB", patch.shape[1::-1], patch.tobytes(), "raw", "RGBX")
            self.luma[rows, columns], half = np.asarray(image.convert("L", TO_Y)), image.reduce(2)
            halved = tuple(slice(span.start // 2, span.stop // 2) for span in (rows, columns))
            for plane, matrix in zip(self.chroma, (TO_U, TO_V), strict=True):
                plane[halved] = np.asarray(half.convert("L", matrix))
        self.encoder.send(self.planes.data)

    def finish(self) -> Iterator[None]:
        self.encoder.send(self.planes.data)
        self.encoder.finish()
        yield from ()
