"""The output folder as a whole: one run at a time, and writes that arrive whole."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

STATE = ".bayesanim"  # The folder, in the output, of the manifests, the lock and unfinished files.
WORK = f"{STATE}/work"  # It exists only during a run, or after one that died.


def write_whole(path: Path, text: str, out: Path) -> None:
    draft = out / WORK / "draft"
    draft.write_bytes(text.encode())
    with explaining_locks(path):
        draft.replace(path)


@contextmanager
def holding(out: Path, say: Callable[[str], None]) -> Iterator[None]:
    """One run at a time writes to a folder. The system frees the lock of a run that dies."""
    from filelock import FileLock, Timeout

    (out / STATE).mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / STATE / "lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        say(f"Waiting for another run to finish with {out}")
        lock.acquire()
    try:
        shutil.rmtree(out / WORK, ignore_errors=True)
        (out / WORK).mkdir(exist_ok=True)
        yield
    finally:
        shutil.rmtree(out / WORK, ignore_errors=True)
        lock.release()


@contextmanager
def explaining_locks(path: Path) -> Iterator[None]:
    try:
        yield
    except PermissionError:
        raise PermissionError(
            f"{path} is locked or read-only; close any viewer that has it open, and run again"
        ) from None
