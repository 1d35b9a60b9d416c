"""The one rule for overrides: the innermost setting wins, key by key."""

from typing import Any

from .errors import COMMAND_LINE, Mistake
from .tree import Node, Tree, plain_key, text_at

AXES = {"x", "y"}
SHORTHANDS = ("theme", "interval")
FIXED = ("model", "figures")
DRAWN_FROM = "drawn from"  # No typed key keeps its space, so this one is ours alone.
NAMED_PRIORS: dict[str, Tree] = {"uniform": {"a": "1", "b": "1"}, "jeffreys": {"a": "0.5", "b": "0.5"}}

# Ways of saying the same thing. A key of one form drops the inherited keys of the others.
RIVAL_FORMS = {
    "": [{"at"}, {"steps", "panels"}],
    "data": [{"simulate"}, {"outcomes"}, {"cumulative"}, {"totals"}, {"positions"}, {"file", "column"}],
    "totals": [{"sum"}, {"mean"}],
    "prior": [{"a", "b"}, {"mean", "strength", "sd"}, {"quantiles"}, {"shape", "rate"}, AXES],
}


def override(outer: Tree, inner: Tree) -> Tree:
    """The settings of a figure, panel or step."""
    merged: Tree = _merge(outer, {key: value for key, value in inner.items() if key not in FIXED}, "")
    if "data" in inner and "prior" in inner:
        merged.pop(DRAWN_FROM, None)
    elif "prior" in inner:
        # Another prior is another opinion on the same run, so it must not redraw a simulation's hidden truth.
        merged.setdefault(DRAWN_FROM, outer.get("prior") or [])
    return merged


def set_dotted(tree: Tree, dotted: str, value: Node) -> Tree:
    """The tree as if `value` were written at the top. A number in the key counts a list's entries from 1."""
    first, *rest = dotted.split(".")
    if plain_key(first) in FIXED:
        raise Mistake("cannot be overridden; change it in the file", plain_key(first))
    result: Tree = _set(tree, [first, *rest], value, "")
    return result


def _set(outer: Any, path: list[str], value: Node, name: str) -> Any:
    if not path:
        return _merge(outer, value, name)
    if isinstance(outer, list):
        if not (path[0].isdecimal() and 1 <= int(path[0]) <= len(outer)):
            raise Mistake(f"is a list of {len(outer)}; say which entry, as in `{name}.1.{path[-1]}`", name)
        index = int(path[0]) - 1
        return [*outer[:index], _set(outer[index], path[1:], value, name), *outer[index + 1 :]]
    if name == "quantiles":
        path = [".".join(path)]
    key = text_at(path[0] if name == "queries" else plain_key(path[0]), COMMAND_LINE)
    base = _as_mapping(outer, name, {key})
    return {**_inherited(base, {key}, name), key: _set(base.get(key), path[1:], value, _kind(name, key))}


def _merge(outer: Any, inner: Any, name: str) -> Any:
    if isinstance(inner, str) and name in SHORTHANDS and not isinstance(outer, list):
        line = getattr(inner, "line", COMMAND_LINE)
        inner = {text_at(key, line): value for key, value in spelled_out(name, inner).items()}
    if not isinstance(inner, dict) or name in ("queries", "quantiles"):
        return inner
    base = _as_mapping(outer, name, set(inner))
    merged = {key: _merge(base.get(key), value, _kind(name, key)) for key, value in inner.items()}
    return _inherited(base, set(inner), name) | merged


def _kind(parent: str, key: str) -> str:
    return "prior" if parent == "prior" and key in AXES else key


def _as_mapping(node: Any, name: str, keys: set[str]) -> Tree:
    if (
        name == "prior"
        and keys & AXES
        and not isinstance(node, list)
        and not (isinstance(node, dict) and AXES & set(node))
    ):
        return dict.fromkeys(sorted(AXES), node)  # The axis that is not overridden keeps the prior of both.
    if isinstance(node, dict):
        return node
    if name == "prior" and not isinstance(node, list):
        return NAMED_PRIORS.get((node or "uniform").casefold(), {})
    return spelled_out(name, node) if isinstance(node, str) and name in SHORTHANDS else {}


def spelled_out(name: str, word: str) -> Tree:
    """The mapping that `theme: dark`, `interval: hdi` or `interval: 90%` is short for."""
    return {"base" if name == "theme" else "kind" if word[:1].isalpha() else "level": word}


def _inherited(base: Tree, keys: set[str], name: str) -> Tree:
    """The keys themselves go too, because those that replace them carry their own lines."""
    forms = RIVAL_FORMS.get(name, [])
    dropped = set(keys)
    if any(form & keys for form in forms):
        dropped = dropped.union(*(form for form in forms if not form & keys))
        if name == "prior":
            dropped.add("label")  # It named other numbers.
    return {key: value for key, value in base.items() if key not in dropped}
