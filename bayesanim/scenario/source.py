"""A scenario file, read but not yet validated. That is enough to tell what is out of date."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from . import limits
from .errors import COMMAND_LINE, Mistake, Problem, ScenarioError, quoted
from .overrides import FIXED, override, set_dotted
from .tree import Node, Tree, line_of, parse, plain_key

FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


@dataclass
class Source:
    path: Path
    tree: Tree
    problems: list[Problem] = field(default_factory=list)
    figures: dict[str, Tree] = field(default_factory=dict)  # Each figure's own settings, as written.

    @property
    def top(self) -> Tree:
        return {key: value for key, value in self.tree.items() if key != "figures"}

    def resolved(self, figure: str) -> Tree:
        return override(self.top, self.figures[figure])

    def changed(self, sets: Sequence[str]) -> "Source":
        source = replace(self, problems=list(self.problems))
        for assignment in sets:
            _apply(source, assignment)
        return source

    def locate(self, mistake: Mistake, tree: Node) -> Problem:
        return Problem(self.path, *line_of(tree, mistake.key), str(mistake))

    def report(self, mistake: Mistake, tree: Node) -> None:
        self.problems.append(self.locate(mistake, tree))

    def refuse_fixed(self, inner: Tree) -> None:
        for key in FIXED:
            if key in inner:
                self.report(Mistake("cannot be overridden; write it once, at the top", key), inner)

    def inputs(self, node: Node) -> Iterator[Path]:
        """The data and font files that these settings name."""
        if isinstance(node, list):
            for item in node:
                if not isinstance(item, str):
                    yield from self.inputs(item)
        elif isinstance(node, dict):
            for key, value in node.items():
                if not isinstance(value, str):
                    yield from self.inputs(value)
                elif key == "file" or (key == "font" and value.lower().endswith(FONT_SUFFIXES)):
                    yield beside(self.path, value)


def beside(scenario: Path, name: str) -> Path:
    return scenario.parent / name.strip().replace("\\", "/")


def read(path: Path, sets: Sequence[str], default_figures: Mapping[str, Tree]) -> Source:
    """Reads the file with `KEY=VALUE` overrides. `default_figures` are, by model, those of a file that lists none."""
    tree, problems = parse(_text(path), path)
    if not isinstance(tree, dict):
        message = "a scenario is made of `key: value` lines; start with one such as `model: beta-binomial`"
        raise ScenarioError([*problems, Problem(path, 1, "", message)])
    source = Source(path, tree, problems=problems).changed(sets)
    figures = source.tree.get("figures")
    if figures is None and (view := source.tree.get("view")):
        figures = {view if isinstance(view, str) else "figure": {}}
    _name_figures(source, default_figures.get(model_name(source.tree), {}) if figures is None else figures)
    return source


def find_scenarios(paths: Sequence[Path]) -> list[Path]:
    """The files, and the scenarios in the folders. Each needs a stem of its own, which names its output folder."""
    found: dict[Path, Path] = {}
    problems = []
    for path in paths:
        inside = sorted(path.iterdir()) if path.is_dir() else None
        files = (
            [path]
            if inside is None
            else [p for p in inside if p.suffix.lower() in (".yaml", ".yml") and p.name[0] != "."]
        )
        if not files:
            problems.append(Problem(path, None, "", "holds no .yaml file; write one with `bayesanim new`"))
        found |= {file.resolve(): file for file in files}
    taken = {"index.html": "the gallery", ".bayesanim": "the build's own folder"}
    for file in found.values():
        if fault := _name_fault(file.stem, taken):
            problems.append(Problem(file, None, "", f"its output folder's name {fault}"))
        taken[same_file_name(file.stem)] = str(file)
    if problems:
        raise ScenarioError(problems)
    return list(found.values())


def model_name(tree: Tree) -> str:
    return plain_key(str(tree.get("model"))).replace("_", "-")


def same_file_name(name: str) -> str:
    """Equal for names that Windows or macOS take for one file."""
    return unicodedata.normalize("NFC", name).casefold()


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > limits.SCENARIO_BYTES:
            message = f"larger than the limit of {limits.SCENARIO_BYTES // 10**6} MB; put long data in a `file`"
            raise ScenarioError.about(path, message)
        data = path.read_bytes()
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise ScenarioError.about(path, f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise ScenarioError.about(path, "this is not UTF-8 text; save the file as UTF-8", line) from None


def _apply(source: Source, assignment: str) -> None:
    key, equals, written = assignment.partition("=")
    try:
        if not equals:
            raise Mistake("write KEY=VALUE, such as prior.a=2")
        # The shell has taken the quotes, so only brackets and explicit quotes are read as YAML.
        is_yaml = written[:1] in ("'", '"', "") or (written[0] in "[{" and key not in ("title", "caption"))
        is_yaml |= written == "null"
        value, problems = parse(
            written if is_yaml else "'" + written.replace("'", "''") + "'", source.path, COMMAND_LINE
        )
        source.problems += problems
        source.tree = set_dotted(source.tree, key, value)
    except Mistake as mistake:
        source.problems.append(Problem(source.path, COMMAND_LINE, key, str(mistake)))


def _name_figures(source: Source, figures: Node) -> None:
    if not isinstance(figures, dict):
        source.report(Mistake("write a name for each, as in `answer: {view: density}`", "figures"), source.tree)
        return
    taken: dict[str, str] = {}
    for name, settings in figures.items():
        fault = _name_fault(name, taken)
        taken[same_file_name(name)] = quoted(name)
        if not fault and not isinstance(settings, dict | None):
            fault = f"write the figure's settings, as in `{name}: {{view: density}}`"
        if fault:
            source.report(Mistake(fault, "figures", name), source.tree)
        else:
            source.figures[name] = settings if isinstance(settings, dict) else {}
            source.refuse_fixed(source.figures[name])


def _name_fault(name: str, taken: dict[str, str]) -> str | None:
    if "/" in name or "\\" in name or not name.strip("."):
        return "is a path; write a plain file name"
    if re.search(r'[<>:"|?*\x00-\x1f]|[ .]$', name) or RESERVED_ON_WINDOWS.fullmatch(name):
        return "is reserved or not allowed as a file name on Windows; choose another"
    if len(name.encode()) > 200:
        return "is too long for a file; shorten it"
    if other := taken.get(same_file_name(name)):
        return f"collides with {other} (file names ignore case); rename one"
    return None
