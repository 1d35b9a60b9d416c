"""A digest of all that a figure depends on. It is found without importing numpy or matplotlib."""

import hashlib
import json
from functools import cache
from importlib.metadata import version
from pathlib import Path

from ..scenario import limits
from ..scenario.source import Source
from ..scenario.tree import Tree

LIBRARIES = ("numpy", "scipy", "matplotlib", "pillow", "imageio", "imageio-ffmpeg", "python-pptx", "fonttools")


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Fingerprints:
    def __init__(self) -> None:
        self._input = cache(_input_digest)

    def of(self, source: Source, tree: Tree) -> str:
        inputs = [self._input(path) for path in source.inputs(tree)]
        return hashlib.sha256(json.dumps([_program(), sorted(tree.items()), inputs]).encode()).hexdigest()


def _input_digest(path: Path) -> str:
    """A file that cannot be used is explained when the scenario is checked."""
    try:
        return file_digest(path) if path.is_file() and path.stat().st_size <= limits.DATA_BYTES else ""
    except (OSError, ValueError):
        return ""


@cache
def _program() -> list[str]:
    package = Path(__file__).parents[1]
    files = sorted(path for path in package.rglob("*") if path.suffix in (".py", ".html"))
    return [hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest(), *map(version, LIBRARIES)]
