"""PNG, compressed on other threads while the next step is drawn."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from ..drawing.raster import Pixels
from ..timeline.frames import Frame
from .shots import Shot, packed
from .writer import Job, Writer

THREADS = 2


def encode(pixels: Pixels, dpi: float, effort: int = 3) -> bytes:
    import imageio.v3 as imageio

    is_opaque = packed(pixels).min() >= 0xFF000000
    image = pixels[..., :3] if is_opaque else pixels
    return imageio.imwrite("<bytes>", image, plugin="pillow", extension=".png", compress_level=effort, dpi=(dpi, dpi))


class StepImages(Writer):
    """The base of the formats that keep a PNG of each step."""

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self._threads = self.job.resources.enter_context(ThreadPoolExecutor(THREADS))
        self._pending: deque[tuple[Frame, Future[bytes]]] = deque()

    def add(self, shot: Shot) -> None:
        self._pending.append((shot.frame, self._threads.submit(encode, shot.pixels.copy(), self.scene.size.dpi)))
        self._drain(THREADS)

    def keep(self, frame: Frame, png: bytes) -> None:
        raise NotImplementedError

    def finish(self) -> Iterator[None]:
        self._drain(0)
        yield from ()

    def _drain(self, leaving: int) -> None:
        while len(self._pending) > leaving:
            frame, future = self._pending.popleft()
            self.keep(frame, future.result())


class Png(StepImages):
    numbered = True

    def keep(self, frame: Frame, png: bytes) -> None:
        self.job.page_path(frame, "png").write_bytes(png)
