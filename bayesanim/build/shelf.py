"""One scenario's output folder, and the manifest of what was written there.

A file is replaced or removed only if the manifest holds its digest. Digests are recorded before their files arrive,
so a run that dies at any point leaves nothing that the next one cannot recognise.
"""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from pathlib import Path

from .fingerprint import file_digest
from .folder import STATE, explaining_locks, write_whole

NUMBERS = ""  # Stands in the place of a figure's name for steps.csv and numbers.tex.


@dataclass
class Entry:
    fingerprint: str = ""
    files: dict[str, list[str]] = field(default_factory=dict)  # By path: the digests that are ours.
    alt: str = ""
    pages: int = 0
    notes: list[str] = field(default_factory=list)
    sets: list[str] = field(default_factory=list)


class Shelf:
    def __init__(self, out: Path, stem: str) -> None:
        self.stem, self.folder, self.manifest = stem, out / stem, out / STATE / f"{stem}.json"
        self.entries: dict[str, Entry] = {}
        with suppress(OSError, ValueError, TypeError, AttributeError):  # Without a manifest, nothing counts as ours.
            self.entries = {name: Entry(**entry) for name, entry in json.loads(self.manifest.read_bytes()).items()}

    @classmethod
    def all_in(cls, out: Path) -> list["Shelf"]:
        return [cls(out, manifest.stem) for manifest in sorted((out / STATE).glob("*.json"))]

    def is_fresh(self, name: str, fingerprint: str) -> bool:
        entry = self.entries.get(name, Entry())
        return entry.fingerprint == fingerprint and all(path.is_file() for path in self.paths(name))

    def paths(self, name: str) -> list[Path]:
        return [self.folder / file for file in self.entries.get(name, Entry()).files]

    def publish(self, name: str, staged: Path, entry: Entry) -> list[str]:
        """Moves the staged files into place, and returns notes on any of the user's that stood in their way."""
        files = sorted(path.relative_to(staged).as_posix() for path in staged.rglob("*") if path.is_file())
        entry.files = {file: [file_digest(staged / file)] for file in files}
        pending = self.entries.setdefault(name, Entry())
        pending.fingerprint = ""
        for file, digests in entry.files.items():
            pending.files.setdefault(file, []).extend(digests)
        self._save()
        notes = []
        for file in files:
            target = self.folder / file
            target.parent.mkdir(parents=True, exist_ok=True)
            with explaining_locks(target):
                if target.exists() and not self._is_ours(file, pending):
                    spares = (target.with_stem(f"{target.stem}.yours-{number}") for number in count(1))
                    spare = target.rename(next(path for path in spares if not path.exists()))
                    notes.append(f"{target} was not as bayesanim left it, so it is kept as {spare.name}")
                (staged / file).replace(target)
        self._remove(set(pending.files) - set(files), pending)
        self.entries[name] = entry
        self._save()
        return notes

    def drop(self, names: Iterable[str]) -> None:
        for name in list(names):
            self._remove(self.entries[name].files, self.entries[name])
            del self.entries[name]
            self._save()
        if not self.entries:
            self.manifest.unlink(missing_ok=True)

    def _is_ours(self, file: str, entry: Entry) -> bool:
        path = self.folder / file
        return path.is_file() and not path.is_symlink() and file_digest(path) in entry.files[file]

    def _remove(self, files: Iterable[str], entry: Entry) -> None:
        for file in files:
            if self._is_ours(file, entry):
                with explaining_locks(self.folder / file):
                    (self.folder / file).unlink()
            for folder in Path(file).parents:
                with suppress(OSError):  # It stays while it holds anything.
                    (self.folder / folder).rmdir()

    def _save(self) -> None:
        write_whole(
            self.manifest, json.dumps({name: asdict(entry) for name, entry in self.entries.items()}), self.folder.parent
        )
