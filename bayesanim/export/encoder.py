"""Streams raw frames of any durations into imageio's ffmpeg, and turns its failure into an error."""

import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any, ClassVar, Self


class Encoder:
    """imageio's own writer neither checks ffmpeg's exit status nor keeps its message, so this one runs it."""

    running: ClassVar[set[Any]] = set()

    def __init__(self, path: Path, size: tuple[int, int], pixel_format: str, options: Sequence[str]) -> None:
        import imageio_ffmpeg

        self.name = path.name
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        source = ["-f", "rawvideo", "-pixel_format", pixel_format, "-video_size", f"{size[0]}x{size[1]}"]
        command = [
            imageio_ffmpeg.get_ffmpeg_exe(),
            "-v",
            "error",
            "-xerror",
            "-filter_threads",
            "1",
            *source,
            "-i",
            "-",
        ]
        command += [*options, "-bitexact", "-y", f"file:{path}"]
        self.process: Any = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=self.log, pipesize=2**20)
        self.running.add(self.process)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.running.discard(self.process)
        with suppress(OSError):
            self.process.stdin.close()
        self.log.close()

    def send(self, data: Any) -> None:
        try:
            self.process.stdin.write(data)
        except OSError:
            raise self._failure() from None

    def finish(self) -> None:
        with suppress(OSError):  # The exit status says more.
            self.process.stdin.close()
        if self.process.wait():
            raise self._failure()

    def _failure(self) -> OSError:
        status = self.process.wait()
        self.log.seek(0)
        said = self.log.read().decode(errors="replace").strip().splitlines()
        return OSError(f"the encoder failed on {self.name}: {said[-1] if said else f'it ended with status {status}'}")


def timestamps(seconds: Sequence[float], ticks_per_second: float) -> str:
    """A filter that starts each frame on the tick nearest to the running total, so that rounding never adds up."""
    runs = [(duration * ticks_per_second, len(list(run))) for duration, run in groupby(seconds)]
    firsts = list(accumulate((count for _, count in runs), initial=0))
    starts = list(accumulate((duration * count for duration, count in runs), initial=0.0))

    def among(low: int, high: int) -> str:
        if high - low == 1:
            return f"{starts[low] + 0.500001:.6f}+(N-{firsts[low]})*{runs[low][0]:.10g}"
        middle = (low + high) // 2
        return f"if(lt(N,{firsts[middle]}),{among(low, middle)},{among(middle, high)})"

    return f"setpts='floor({among(0, len(runs))})'"
