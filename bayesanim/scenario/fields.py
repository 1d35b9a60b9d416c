"""The schema's building blocks: each converts typed text, and tells editors what it accepts."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, GetPydanticSchema, model_validator
from pydantic_core import core_schema

from . import values
from .errors import Mistake, quoted, unknown

NUMBER: dict[str, Any] = {"type": ["number", "string"]}
SCALAR: dict[str, Any] = {"type": ["string", "number", "boolean"]}
LIST: dict[str, Any] = {"type": ["array", "string", "number"]}


class Section(BaseModel):
    """A mapping whose keys are the fields, and whose docstrings explain them to editors and in the manual."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True)

    @classmethod
    def from_word(cls, word: str) -> Any:
        """What a single value means in place of the mapping."""
        return word

    @classmethod
    def keys(cls) -> list[str]:
        return [name for name, field in cls.model_fields.items() if not field.validation_alias]

    @model_validator(mode="before")
    @classmethod
    def _as_mapping(cls, value: Any) -> Any:
        value = cls.from_word(value) if isinstance(value, str) else value
        if not isinstance(value, dict):
            raise Mistake(f"expected `key: value` pairs, with keys among {', '.join(cls.keys())}")
        return {key: item for key, item in value.items() if item is not None or key not in cls.model_fields}

    def given(self) -> set[str]:
        return self.model_fields_set


def read_by(convert: Callable[[Any], Any], json_schema: dict[str, Any]) -> GetPydanticSchema:
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(convert), lambda *_: dict(json_schema)
    )


def unread(json_schema: dict[str, Any]) -> GetPydanticSchema:
    """For what a later stage reads itself, lines and all."""
    return read_by(lambda value: value, json_schema)


def between(low: float, high: float, convert: Callable[[Any], float] = values.number) -> GetPydanticSchema:
    def read(value: Any) -> float:
        if not low <= (result := convert(value)) <= high:
            raise Mistake(f"{quoted(value)} is outside the limits; write a number from {low:,} to {high:,}")
        return result

    return read_by(read, NUMBER)


def one_of(kind: str, *known: str) -> GetPydanticSchema:
    return read_by(lambda value: values.choice(value, kind, known), {"enum": list(known)})


def word_or(known: tuple[str, ...], convert: Callable[[Any], Any], json_schema: dict[str, Any]) -> GetPydanticSchema:
    def read(value: Any) -> Any:
        if isinstance(value, str) and value.strip()[:1].isalpha():
            if values.word(value) not in known:
                raise Mistake(unknown("value", value, [*known, "numbers"]))
            return values.word(value)
        return convert(value)

    return read_by(read, {"anyOf": [{"enum": list(known)}, json_schema]})


def one_or_more(item: Any) -> BeforeValidator:
    return BeforeValidator(values.listed, json_schema_input_type=item | list[item])


def _phrase(value: Any) -> str:
    if len(values.text(value)) > 1000:
        raise Mistake("this text is too long for a figure; keep it under 1,000 characters")
    return "\n".join(" ".join(line.split("\t")) for line in value.strip().splitlines())


Number = Annotated[float, read_by(values.number, NUMBER)]
Positive = Annotated[float, read_by(values.positive, NUMBER)]
Probability = Annotated[float, read_by(values.probability, NUMBER)]
Whole = Annotated[int, read_by(values.whole, NUMBER)]
Span = Annotated[tuple[float, float], read_by(values.span, LIST)]
Phrase = Annotated[str, read_by(_phrase, SCALAR)]
Word = Annotated[str, read_by(values.word, {"type": "string"})]
Words = Annotated[tuple[str, ...], read_by(lambda value: tuple(map(values.word, values.words(value))), LIST)]
