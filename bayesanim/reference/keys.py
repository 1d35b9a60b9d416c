"""The JSON Schema and the manual's tables of keys, both made from the validator. `make reference` writes them."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..drawing.phrases import PHRASES
from ..drawing.themes import LIGHT, THEMES
from ..export import FORMATS
from ..models import MODELS
from ..models.experiment import model_named
from ..scenario.fields import Section
from ..scenario.overrides import NAMED_PRIORS
from ..scenario.schema import Settings, sections
from ..views import LAYERS, VIEWS
from .examples import SCHEMA

PAGE = Path("docs/keys.md")
OVERRIDES = {"$ref": "#/$defs/Overrides"}


def json_schema() -> str:
    schema = Settings.model_json_schema()
    definitions, keys = schema["$defs"], schema["properties"]
    shorthands = {
        "Prior": {"enum": list(NAMED_PRIORS)},
        "ThemeChoice": {"enum": list(THEMES)},
        "Interval": {"type": ["number", "string"]},
    }
    definitions["ThemeChoice"]["properties"]["colors"]["propertyNames"] = {"enum": list(LIGHT)}
    for name, definition in definitions.items():
        definition.pop("required", None)  # An override may give one key alone.
        if name in shorthands:
            definitions[name] = {"anyOf": [shorthands[name], definition]}
    panel = [{"enum": list(VIEWS)}, OVERRIDES]
    accepted: dict[str, Any] = {
        "model": {"enum": list(MODELS)},
        "view": {"anyOf": [*panel, _list_of({"anyOf": [*panel, _list_of({"anyOf": panel})]})]},
        "show": {"anyOf": [{"type": "string"}, _list_of({"enum": list(LAYERS)})]},
        "formats": {"anyOf": [{"type": "string"}, _list_of({"enum": list(FORMATS)})]},
        "steps": {
            "anyOf": [
                {"type": "string"},
                _list_of({"anyOf": [{"type": "integer"}, {"enum": ["all", "last"]}, OVERRIDES]}),
            ]
        },
        "figures": {"type": "object", "additionalProperties": OVERRIDES},
    }
    keys |= {key: {"description": keys[key]["description"], **value} for key, value in accepted.items()}
    inner = {key: {"$ref": f"#/properties/{key}"} for key in keys if key not in ("model", "figures")}
    definitions["Overrides"] = {"type": "object", "properties": inner, "additionalProperties": False}
    schema |= {"$schema": "http://json-schema.org/draft-07/schema#", "title": "bayesanim scenario"}
    return json.dumps(schema, indent=1) + "\n"


def _list_of(item: dict[str, Any]) -> dict[str, Any]:
    return {"type": "array", "items": item}


def keys_page() -> str:
    lines = ["# Keys", "", "<!-- Written by `make reference`, from the validator. -->", ""]
    lines += [
        "[Scenarios](scenarios.md) explains how the keys work together.",
        "",
        *_section(Settings, "Settings", set()),
    ]
    lines += ["## Views", "", "| View | Layers, unless `show` replaces them |", "|---|---|"]
    lines += [f"| `{name}` | {_codes(view.defaults)} |" for name, view in VIEWS.items()]
    lines += [
        "",
        f"Layers: {_codes(LAYERS)}.",
        "",
        f"Formats: {_codes(FORMATS)}.",
        "",
        f"Colour roles: {_codes(LIGHT)}.",
    ]
    lines += ["", "## Labels", "", "A phrase is named by its key or by its default text. Each model adds its own."]
    for owner, phrases in {
        "Every model": PHRASES,
        **{f"`{name}`": model_named(name).phrases for name in MODELS},
    }.items():
        lines += ["", f"### {owner}", "", "| Key | Default |", "|---|---|"]
        lines += [f"| `{key}` | `{text}` |" for key, text in phrases.items()]
    return "\n".join([*lines, ""])


def _section(section: type[Section], title: str, seen: set[type[Section]]) -> Iterator[str]:
    seen.add(section)
    fields = {name: section.model_fields[name] for name in section.keys()}  # noqa: SIM118
    yield from (f"## {title}", "", "| Key | Meaning | Default |", "|---|---|---|")
    for name, field in fields.items():
        default = f"`{str(field.default).lower()}`" if isinstance(field.default, str | int | float) else ""
        yield f"| `{name}` | {field.description} | {'required' if field.is_required() else default} |"
    yield ""
    for name, field in fields.items():
        for inner in (inner for inner in sections(field.annotation) if inner not in seen):
            yield from _section(inner, f"`{name}`", seen)


def _codes(names: Any) -> str:
    return ", ".join(f"`{name}`" for name in names)


if __name__ == "__main__":
    SCHEMA.write_text(json_schema(), encoding="utf-8")
    PAGE.write_text(keys_page(), encoding="utf-8")
