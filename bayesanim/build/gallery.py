"""index.html: all that has been rendered into a folder, with snippets that embed it."""

import hashlib
import html
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .fingerprint import file_digest
from .folder import STATE, WORK, write_whole
from .shelf import NUMBERS, Entry, Shelf

PAGE = "index.html"
DIGESTS = f"{STATE}/gallery"  # Of the versions of the page that are ours.
OUTDATED = f"{STATE}/gallery-outdated"


def is_stale(out: Path) -> bool:
    return (out / WORK).exists() or (out / OUTDATED).exists() or not (out / PAGE).exists()


def mark_stale(out: Path) -> None:
    (out / OUTDATED).touch()


def write(out: Path, say: Callable[[str], None]) -> None:
    from ..export.templates import template

    if (out / PAGE).exists() and not _is_ours(out):
        say(f"{out / PAGE} is not as bayesanim left it, so it stays, and there is no new gallery")
    else:
        page = template("gallery.html").render(scenarios=[_scenario(out, shelf) for shelf in Shelf.all_in(out)])
        current = file_digest(out / PAGE) if (out / PAGE).exists() else ""
        write_whole(out / DIGESTS, f"{current} {hashlib.sha256(page.encode()).hexdigest()}", out)
        write_whole(out / PAGE, page, out)
    (out / OUTDATED).unlink()


def remove(out: Path) -> None:
    if _is_ours(out):
        (out / PAGE).unlink()
    for record in (DIGESTS, OUTDATED):
        (out / record).unlink(missing_ok=True)


def _is_ours(out: Path) -> bool:
    return (
        (out / PAGE).is_file() and (out / DIGESTS).exists() and file_digest(out / PAGE) in (out / DIGESTS).read_text()
    )


def _scenario(out: Path, shelf: Shelf) -> dict[str, Any]:
    figures = [_figure(out, shelf, name, entry) for name, entry in sorted(shelf.entries.items()) if name != NUMBERS]
    return {"name": shelf.stem, "files": _links(shelf, _by_kind(shelf, NUMBERS)), "figures": figures}


def _by_kind(shelf: Shelf, name: str) -> dict[str, list[Path]]:
    files: dict[str, list[Path]] = {}
    for path in filter(Path.is_file, shelf.paths(name)):
        files.setdefault(path.suffix[1:], []).append(path)
    return files


def _url(shelf: Shelf, path: Path) -> str:
    return quote(path.relative_to(shelf.folder.parent).as_posix())


def _links(shelf: Shelf, files: dict[str, list[Path]]) -> list[dict[str, str]]:
    links = []
    for kind, paths in files.items():
        size = sum(path.stat().st_size for path in paths)
        label = paths[0].name if len(paths) == 1 else f"{len(paths)} {kind} files"
        shown = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB" if size >= 1e3 else f"{size} B"
        links.append({"url": _url(shelf, paths[-1]), "label": label, "size": shown})
    return links


def _figure(out: Path, shelf: Shelf, name: str, entry: Entry) -> dict[str, Any]:
    files = _by_kind(shelf, name)
    urls = {kind: _url(shelf, paths[-1]) for kind, paths in files.items()}
    image = urls.get("gif") or urls.get("png") or urls.get("svg")
    root = out.resolve().name
    snippets = {
        "Beamer": _beamer(
            [f"{root}/{path.relative_to(out).as_posix()}" for path in files.get("pdf") or files.get("png", [])],
            entry.pages,
        ),
        "Quarto": _quarto({kind: f"{quote(root)}/{url}" for kind, url in urls.items()}, entry.alt),
        "Markdown": image and f"![{_markdown(entry.alt)}]({quote(root)}/{image})",
    }
    made_with = [f"Made with --set {' '.join(entry.sets)}, not from the file alone."] if entry.sets else []
    return {
        "name": name,
        "alt": entry.alt,
        "video": urls.get("mp4"),
        "image": image,
        "files": _links(shelf, files),
        "notes": made_with + entry.notes,
        "snippets": {kind: snippet for kind, snippet in snippets.items() if snippet},
    }


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>&$~^@])", r"\\\1", text)


def _beamer(files: list[str], pages: int) -> str | None:
    if not files or re.search(r"[%#{}\\^]", files[0]):  # TeX cannot name such a file.
        return None
    fit = r"width=\textwidth,height=0.85\textheight,keepaspectratio"
    if pages == 1:
        body = [rf"\includegraphics[{fit}]{{{files[0]}}}"]
    elif len(files) == 1:
        body = [rf"\foreach \k in {{1,...,{pages}}}{{\includegraphics<\k>[page=\k,{fit}]{{{files[0]}}}}}"]
        body.insert(0, r"% Needs \usepackage{pgffor} in the preamble.")
    else:
        body = [rf"\includegraphics<+>[{fit}]{{{file}}}%" for file in files]
    return "\n  ".join([r"\begin{frame}", r"\centering", *body]) + "\n\\end{frame}"


def _quarto(urls: dict[str, str], alt: str) -> str | None:
    label = html.escape(alt)
    if "html" in urls:
        return f'<iframe src="{urls["html"]}" title="{label}" width="100%" height="600"></iframe>'
    if "mp4" in urls:
        return f'<video src="{urls["mp4"]}" aria-label="{label}" width="100%" data-autoplay controls muted></video>'
    image = next((urls[kind] for kind in ("gif", "svg", "png", "pdf") if kind in urls), None)
    return image and f'![]({image}){{fig-alt="{label.replace(chr(92), "&#92;")}"}}'
