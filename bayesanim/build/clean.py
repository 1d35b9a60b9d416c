"""`bayesanim clean`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from . import gallery
from .folder import STATE, holding
from .shelf import Shelf


def clean(out: Path, say: Callable[[str], None]) -> None:
    """Removes what runs wrote there and nobody has changed since."""
    if (out / STATE).is_dir():
        with holding(out, say):
            for shelf in Shelf.all_in(out):
                shelf.drop(shelf.entries)
            gallery.remove(out)
        (out / STATE / "lock").unlink(missing_ok=True)
        with suppress(OSError):
            (out / STATE).rmdir()
