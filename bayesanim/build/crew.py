"""Shares the tasks among this process and its workers. A worker with no task left helps to draw this process's."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from ..drawing.raster import Pixels
from ..export.shots import paint
from ..scene.scene import Scene
from ..timeline.frames import Frame
from .shelf import Entry
from .tasks import Task, make, make_from_source, patches_from_source
from .workers import Worker

Maker = Callable[[Task, Path], Generator[Entry | None, None, None]]
# Frames in a turn. This process also feeds the encoders, which is all that it could do with more helpers.
OWN_RUN, HELPERS_RUN, MOST_HELPERS = 4, 7, 3
WORTH_A_WORKER = 200  # Frames that outlast a worker's start.


class Crew:
    def __init__(self, workers: list[Worker], size: int) -> None:
        """It adds to `workers`, up to `size` processes in all, if one long figure would leave cores idle."""
        self.workers, self.size = workers, size
        self.idle: list[Worker] = []

    def work(self, tasks: Sequence[Task], carry_out: Callable[[Task, Maker], None]) -> None:
        queue = deque(sorted(tasks, key=lambda task: -task.frames))  # The longest first, to finish together.
        first = queue.popleft()
        helpers = MOST_HELPERS if first.frames > WORTH_A_WORKER else 0
        while len(self.workers) < min(self.size - 1, helpers):
            self.workers.append(Worker())

        def drain(maker: Maker) -> None:
            with suppress(IndexError):  # Another thread may take the last task at any time.
                while True:
                    carry_out(queue.popleft(), maker)

        def employ(worker: Worker, busy: threading.Lock) -> None:
            if worker.ready():
                with busy:
                    drain(lambda task, folder: worker.stream(make_from_source, task.scenario.source, task.name, folder))
                self.idle.append(worker)

        locks = [threading.Lock() for _ in self.workers]
        for pair in zip(self.workers, locks, strict=True):
            threading.Thread(target=employ, args=pair, daemon=True).start()
        try:
            carry_out(first, self._make_here)
            drain(self._make_here)
            for busy in locks:  # A worker that is still starting is not waited for.
                with busy:
                    pass
        finally:
            queue.clear()
            for worker, busy in zip(self.workers, locks, strict=True):
                worker.stop()
                with busy:
                    pass

    def _make_here(self, task: Task, folder: Path) -> Generator[Entry | None, None, None]:
        return make(task.scenario, task.name, folder, partial(self._paint, task))

    def _paint(self, task: Task, scene: Scene, frames: Sequence[Frame], opaque: bool, scale: float) -> Iterator[Pixels]:
        waiting = iter(frames)

        def deal() -> tuple[list[Frame], list[tuple[Worker, Iterator[Any]]]]:
            own = list(islice(waiting, OWN_RUN))
            orders: list[tuple[Worker, Iterator[Any]]] = []
            while self.idle and len(orders) < MOST_HELPERS and (run := list(islice(waiting, HELPERS_RUN))):
                helper = self.idle.pop()
                orders.append(
                    (helper, helper.stream(patches_from_source, task.scenario.source, task.name, run, opaque, scale))
                )
            return own, orders

        own, orders = deal()
        pixels = np.empty((*scene.pixel_size(scale)[::-1], 4), np.uint8)
        while own:
            yield from paint(scene, own, opaque, scale)
            delivered = [patches for _, order in orders for patches in order]
            self.idle += [helper for helper, _ in orders]
            own, orders = deal()  # Before the delivered frames are encoded, so that the helpers never wait.
            for patches in delivered:
                for rectangle, patch in patches:
                    pixels[rectangle] = patch
                yield pixels
