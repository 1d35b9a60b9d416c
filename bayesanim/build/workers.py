"""Spawned processes that run generators for this one, and that never outlive it."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from importlib import import_module
from types import ModuleType
from typing import Any


def start_quickly() -> None:
    """For a process of our own. Its first second goes on imports, which make many objects and no garbage."""

    def resume() -> None:
        gc.freeze()
        gc.enable()

    gc.disable()
    timer = threading.Timer(1, resume)
    timer.daemon = True
    timer.start()


class Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        # Spawning runs the caller's script again unless it is hidden, and few scripts guard against that.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        # Ctrl-C is for this process alone, which then ends the workers. They inherit the deafness.
        can_signal = threading.current_thread() is threading.main_thread()
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN) if can_signal else None
        try:
            self._process.start()
        finally:
            sys.modules["__main__"] = main
            if can_signal:
                signal.signal(signal.SIGINT, handler)
        theirs.close()

    def ready(self) -> bool:
        """Waits until it has imported what it needs."""
        try:
            return bool(self._pipe.recv())
        except (EOFError, OSError):
            return False

    def stream(self, generator: Callable[..., Iterator[Any]], *arguments: Any) -> Generator[Any, None, None]:
        """The worker starts at once, whenever its results are read."""
        with suppress(ConnectionError):  # Reading says what happened.
            self._pipe.send((generator, arguments))
        return self._results()

    def _results(self) -> Generator[Any, None, None]:
        try:
            while not isinstance(item := self._pipe.recv(), BaseException):
                yield item
        except (EOFError, ConnectionError):
            raise OSError(
                "a worker process died, perhaps for lack of memory; run again, with -j 1 if it recurs"
            ) from None
        if not isinstance(item, StopIteration):
            raise item

    def stop(self) -> None:
        self._process.terminate()
        self._process.join(5)
        self._process.kill()


@contextmanager
def started(count: int) -> Iterator[list[Worker]]:
    workers: list[Worker] = []
    try:
        workers.extend(Worker() for _ in range(count))
        yield workers
    finally:
        for worker in workers:
            worker.stop()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    start_quickly()
    import_module(f"{__package__}.tasks")
    from ..export.encoder import Encoder

    def end(*_: object) -> None:
        for process in list(Encoder.running):
            process.kill()
        os._exit(0)

    signal.signal(signal.SIGTERM, end)
    try:
        pipe.send(True)
        while True:
            generator, arguments = pipe.recv()
            try:
                with closing(generator(*arguments)) as items:
                    for item in items:
                        pipe.send(item)
                pipe.send(StopIteration())
            except Exception as error:
                pipe.send(error)
    finally:
        end()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
