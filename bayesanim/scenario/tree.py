"""YAML as a tree of text that remembers its lines.

Scalars stay text until the schema converts them, so `0110`, `yes` and `1e6` mean what they look like.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import yaml

from . import limits
from .errors import Key, Problem, ScenarioError, quoted


class Located(str):
    __slots__ = ("line",)
    line: int


Node: TypeAlias = "str | list[Node] | dict[str, Node] | None"
Tree: TypeAlias = dict[str, Any]

NAMED_BY_USER = ("figures", "queries", "quantiles")
DECIMAL_COMMAS = re.compile(r"\[ *-?\d+(,\d+)?(, +-?\d+(,\d+)?)+ *(\]|,? *$)")  # As in [171,5, 168,2].
ESCAPES = dict(zip("\t\a\b\f\v\r\x1b\0\x85\u2028\u2029", "tabfvre0NLP", strict=True))
SYNTAX_HINTS = {
    "nesting depth": f"the limit is {limits.DEPTH} levels",
    "escape": "a backslash is special in double quotes; use single quotes",
    "hexdecimal": "a backslash is special in double quotes; use single quotes",
    "mapping values": "check the indentation, and put text that holds `: ` in single quotes",
    "expected ':'": "write `key: value`, with a space after the colon",
}


def text_at(value: str, line: int) -> Located:
    text = Located(value)
    text.line = line
    return text


def plain_key(key: str) -> str:
    return re.sub(r"[ -]", "_", key.strip().casefold()).replace("colour", "color")


def parse(text: str, path: Path, line: int | None = None) -> tuple[Node, list[Problem]]:
    """The tree, and the slips that do not stop the reading. With `line`, all of it counts as standing there."""
    # Located pasted from a web page is often indented with no-break spaces.
    text = re.sub(r"(?m)^[ \xa0]+|(?<=:)\xa0", lambda spaces: " " * len(spaces[0]), text)
    reader = _Reader(text, path, line)
    try:
        return reader.document(), reader.problems
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if "expected '" in str(error.problem) or "end of stream" in str(error) else None
        mark = mark or error.problem_mark
        row = min(mark.line if mark else 0, len(reader.lines) - 1)
        hint = next((hint for sign, hint in SYNTAX_HINTS.items() if sign in str(error.problem)), None)
        if "\t" in reader.lines[row]:
            hint = "YAML does not allow tabs here; use spaces"
        hint = hint or "check the indentation, brackets and quotes, and put text that starts with a sign in quotes"
        raise reader.fatal(row, f"{error.problem}: {hint}") from None
    except yaml.reader.ReaderError as error:
        row = text.encode()[: error.position].count(b"\n")
        raise reader.fatal(row, "this line holds a control character; delete it") from None


def line_of(tree: Node, key: Key) -> tuple[int, str]:
    """The line and dotted name of `key`, or of as much of it as was written."""
    node, line, names = tree, 1, []
    for part in key:
        if isinstance(node, dict) and isinstance(part, str):
            names.append(part)
            line = next((getattr(name, "line", line) for name in node if name == part), line)
            node = node.get(part)
        elif isinstance(node, list) and isinstance(part, int) and part < len(node):
            node = node[part]
            line = getattr(next(iter(node), None) if isinstance(node, dict | list) else node, "line", line)
    return line, ".".join(names)


class _Reader:
    def __init__(self, text: str, path: Path, line: int | None) -> None:
        self.events: Iterator[Any] = yaml.parse(text, Loader=yaml.CBaseLoader)
        self.lines = re.split("\r\n|[\r\n\x85\u2028\u2029]", text)
        self.path, self.fixed_line = path, line
        self.problems: list[Problem] = []
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.nodes = self.deepest = 0

    def line(self, row: int) -> int:
        return row + 1 if self.fixed_line is None else self.fixed_line

    def report(self, row: int, key: str, message: str) -> None:
        self.problems.append(Problem(self.path, self.line(row), key, message))

    def fatal(self, row: int, message: str) -> ScenarioError:
        self.report(row, "", message)
        return ScenarioError(self.problems)

    def document(self) -> Node:
        tree = None
        for event in self.events:
            row = event.start_mark.line
            if isinstance(event, yaml.NodeEvent):
                node = self.node(event, "", 1)
                if tree is not None and node is not None:
                    raise self.fatal(row, "a file holds one scenario; remove the `---` above")
                tree = tree if node is None else node
        return tree

    def node(self, event: Any, key: str, depth: int, named: bool = False) -> Node:
        row, column = event.start_mark.line, event.start_mark.column
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.fatal(row, f"`*{event.anchor}` is not defined above, or refers to itself (a cycle)")
            node, size, height = self.anchors[event.anchor]
            self.count(row, size, depth + height)
            return node
        before, outer_deepest, self.deepest = self.nodes, self.deepest, 0
        self.count(row, 1, depth - isinstance(event, yaml.ScalarEvent))
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, key)
        elif isinstance(event, yaml.SequenceStartEvent):
            typed = self.lines[row][column : column + 400]
            if key == "outcomes" and DECIMAL_COMMAS.match(typed) and re.search(r"[2-9],\d|\d,[2-9]", typed):
                self.report(row, key, "a comma between digits is ambiguous here; write decimal points")
            node = [self.node(item, key, depth + 1) for item in self.until(yaml.SequenceEndEvent)]
        else:
            node = self.mapping(key, depth, named)
        if event.anchor:
            self.anchors[event.anchor] = node, self.nodes - before, self.deepest - depth
        self.deepest = max(self.deepest, outer_deepest)
        return node

    def count(self, row: int, nodes: int, depth: int) -> None:
        self.nodes += nodes
        self.deepest = max(self.deepest, depth)
        if self.nodes > limits.NODES:
            raise self.fatal(row, f"more than the limit of {limits.NODES:,} nodes; put long data in a `file`")
        if depth > limits.DEPTH:
            raise self.fatal(row, f"nested deeper than the limit of {limits.DEPTH} levels")

    def until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event

    def mapping(self, name: str, depth: int, named: bool) -> Node:
        own: dict[str, Node] = {}
        inherited: dict[str, Node] = {}
        lines: dict[str, int] = {}
        for event in self.until(yaml.MappingEndEvent):
            row, column = event.start_mark.line, event.end_mark.column
            if not isinstance(event, yaml.ScalarEvent):
                raise self.fatal(row, "a key must be a word; put text that starts with { or [ in single quotes")
            self.count(row, 1, depth)
            key = text_at(event.value if named else plain_key(event.value), self.line(row))
            start = next(self.events)
            value = self.node(start, key, depth + 1, not named and key in NAMED_BY_USER)
            if key == "<<":
                for base in reversed(value if isinstance(value, list) else [value]):
                    inherited |= base if isinstance(base, dict) else {key: base}
            elif value is None and not self.lines[row][column : column + 80].lstrip().startswith(":"):
                self.report(row, "", _stray(event.value))
            elif key in own:
                self.report(row, key, f"{quoted(key)} was already given on line {lines[key]}; keep one of them")
            elif value is not None or name not in ("colors", "labels"):
                own[key], lines[key] = value, key.line
        return {key: value for key, value in inherited.items() if key not in own} | own

    def scalar(self, event: Any, key: str) -> Node:
        value, start, end = event.value, event.start_mark, event.end_mark
        if event.style == '"':
            letter = next((ESCAPES[c] for c in value if c in ESCAPES), None)
            if letter or re.search(r"\$[^$\s]*\n[^$]*\$", value):
                became = "a tab" if letter == "t" else "a control character"
                self.report(start.line, key, f"in double quotes `\\{letter or 'n'}` became {became}; use single quotes")
        elif not event.style and end.line < len(self.lines):
            line = self.lines[end.line]
            comment = re.match(r"\s+(#\w+)", line[end.column : end.column + 40])
            if comment and (key in ("title", "caption", "label") or (not value and _is_colour(comment[1]))):
                what = "text" if value else "colour"
                self.report(
                    end.line, key, f"`#` starts a comment; quote the {what}: '{value + ' ' * bool(value)}{comment[1]}'"
                )
            if re.fullmatch(r"\d,0\d\d", line[max(start.column - 2, 0) : end.column]):
                self.report(start.line, key, _stray(value))
            if value in ("", "~", "null"):
                return None
        return text_at(value, self.line(start.line))


def _is_colour(word: str) -> bool:
    return bool(re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", word))


def _stray(word: str) -> str:
    if re.fullmatch(r"\d{3}", word):
        return f"a thousands separator splits the number before `{word}`; write it with no comma"
    if word[:1].isdigit():
        return f"a comma splits the number before {quoted(word)}; write a decimal point"
    if ":" in word:
        return f"{quoted(word)} needs a space after the colon"
    return f"{quoted(word)} has no value; write `key: value`, and put text with commas or braces in single quotes"
