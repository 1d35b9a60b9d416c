"""Every setting of a scenario, and the check that turns a tree into them."""

from collections.abc import Iterator
from typing import Annotated, Any, get_args

from pydantic import Field, ValidationError
from pydantic.json_schema import SkipJsonSchema

from . import limits, values
from .errors import Key, Mistake, unknown
from .fields import (
    LIST,
    NUMBER,
    SCALAR,
    Phrase,
    Positive,
    Section,
    Word,
    Words,
    between,
    one_of,
    one_or_more,
    read_by,
    unread,
    word_or,
)
from .overrides import DRAWN_FROM, spelled_out
from .statistics import Data, Interval, Prior, Query
from .tree import Tree

SCALING = ("fixed", "follow")
TEXT: dict[str, Any] = {"type": "string"}
Priors = Annotated[tuple[Prior, ...], one_or_more(Prior)]
Point = Annotated[tuple[float, ...], read_by(lambda value: tuple(map(values.number, values.words(value))), LIST)]


class Camera(Section):
    theta: Annotated[float, between(-360, 360)] = 45
    """The direction around the box, in degrees."""
    phi: Annotated[float, between(5, 85)] = 30
    """The height above the floor, in degrees."""
    expand: Annotated[float, between(0.1, 1.5)] = 0.5
    """The box's height, relative to its width."""


class ThemeChoice(Section):
    base: Annotated[str, one_of("theme", "light", "dark", "print", "classic")] = "light"
    """The theme to start from: `light`, `dark`, `print` (greyscale) or `classic` (wire mesh and heat colours)."""
    font: Phrase | None = None
    """An installed font's name, or a .ttf or .otf file relative to the scenario."""
    font_size: Annotated[float, between(3, 72)] | None = None
    """The size of axis text in points, which the rest follows. 18 on a slide."""
    colors: dict[str, Phrase] = Field(default_factory=dict)
    """Colours by role. `background: transparent` leaves stills without one."""

    @classmethod
    def from_word(cls, word: str) -> Any:
        return spelled_out("theme", word)


class Settings(Section):
    model: Word
    """What is being learnt from which kind of data."""
    prior: Priors = ()
    """One prior or a list of them. A Beta may be `uniform` (its default) or `jeffreys`."""
    drawn_from: SkipJsonSchema[Priors | None] = Field(default=None, validation_alias=DRAWN_FROM)
    sigma: Positive | None = None
    """Normal-normal: the known standard deviation of one measurement."""
    truth: Point | None = None
    """The hidden value, `[x, y]` on the table. A simulation without it draws it from the first prior."""
    data: Data | None = None
    """The observations, in one form. Without them, figures show the prior."""
    interval: Annotated[tuple[Interval, ...], one_or_more(Interval)] = Field(
        default_factory=lambda: (Interval.model_construct(),)
    )
    """One credible interval or a list of them."""
    queries: dict[str, Query] = Field(default_factory=dict)
    """Posterior probabilities by name."""
    figures: Annotated[Any, unread({"type": "object"})] = None
    """File names, each with the settings in which that figure differs. Without it, the model's default figures."""
    view: Annotated[Any, unread(LIST)] = None
    """A view, a list of them side by side, or a list of rows. An entry may be a mapping with its own settings."""
    parameter: Word | None = None
    """Table: the marginal, `x` or `y`, that a one-parameter view shows."""
    future: Annotated[int, between(1, limits.FUTURE, values.whole)] | None = None
    """How many observations `predictive` looks ahead: 10 trials, or 1 count or measurement."""
    at: Annotated[int | str, word_or(("last",), values.whole, NUMBER)] | None = None
    """`last` or a number of observations. It makes the figure a still; in a step, it is that step's n."""
    steps: Annotated[Any, unread(LIST)] = None
    """A list of n, `all` (the default), or mappings of overrides, which stay at the preceding n, else the last."""
    every: Annotated[int, between(1, limits.TOTAL_N, values.whole)] | None = None
    """With `all`: every k-th observation or batch, ending on the last. Past 200, about 100 steps that speed up."""
    panels: Annotated[tuple[int, int], read_by(values.grid, TEXT)] | None = None
    """Rows x columns, as `3x3`: the steps as small multiples on one page."""
    show: Words | None = None
    """The layers to draw, in place of the view's own."""
    zlim: Annotated[float | str, word_or(SCALING, values.positive, NUMBER)] | None = None
    """Top of the density axis or colour scale: a number, `fixed` (default) or `follow` (default past n = 200)."""
    range: Annotated[tuple[float, float] | str, word_or(SCALING, values.span, LIST)] | None = None
    """Window on the parameter: `[low, high]`, `fixed` or `follow`. A proportion gets 0 to 1 unless it is a sliver."""
    mesh: Annotated[int, between(8, limits.MESH, values.whole)] | None = None
    """Points per axis of the surface. A narrow peak gets more where it stands."""
    camera: Camera = Field(default_factory=Camera.model_construct)
    """The viewpoint of `perspective`, as in R's `persp`."""
    seconds_per_step: Annotated[float, between(0.02, limits.SECONDS)] = 0.5
    """The pace."""
    hold: Annotated[float, between(0, limits.SECONDS)] = 3
    """Extra seconds on the last frame."""
    frames_per_step: Annotated[int, between(1, limits.FRAMES, values.whole)] = 1
    """Above 1, the posterior glides between steps, at no more than 50 frames a second."""
    loop: Annotated[bool, read_by(values.switch, SCALAR)] = True
    """Whether a GIF repeats."""
    size: Annotated[values.Size, read_by(values.size, TEXT)] = Field(default_factory=lambda: values.size("1920x1080"))
    """`1920x1080` (the default) in pixels, or `85x60mm` or `6x6in` at 300 dpi."""
    theme: ThemeChoice = Field(default_factory=ThemeChoice.model_construct)
    """A theme's name, or a mapping that changes one."""
    title: Phrase | None = None
    """Text above the figure. `$...$` is maths; `{n}`, `{total}`, `{mean:.2f}` and other columns are filled in."""
    caption: Phrase | None = None
    """Text below the figure, filled in like the title."""
    labels: dict[str, Phrase] = Field(default_factory=dict)
    """Replacements for any phrase that a figure draws."""
    max_mb: Positive | None = None
    """A GIF's size budget. It gives up colours, in-between frames, then pixels, and never steps."""
    formats: Words | None = None
    """The files to write: `[gif, mp4]` for a sequence and `[png, pdf]` for a still, unless given."""


def validate(tree: Tree) -> tuple[Settings | None, list[Mistake]]:
    """The mistakes, and the settings without the mistaken keys, so that later checks can add their findings."""
    try:
        return Settings.model_validate(tree), []
    except ValidationError as failure:
        mistakes = [_explained(error) for error in failure.errors()]
    broken = {mistake.key[0] for mistake in mistakes}
    if "model" in broken:
        return None, mistakes
    return Settings.model_validate({key: value for key, value in tree.items() if key not in broken}), mistakes


def sections(annotation: Any) -> Iterator[type[Section]]:
    """The sections that a field's type holds."""
    if isinstance(annotation, type) and issubclass(annotation, Section):
        yield annotation
    for argument in get_args(annotation):
        yield from sections(argument)


def _explained(error: Any) -> Mistake:
    key: Key = error["loc"]
    cause = error.get("ctx", {}).get("error")
    if isinstance(cause, Mistake):
        return Mistake(str(cause), *key, *cause.key)
    if error["type"] == "extra_forbidden":
        return Mistake(_unknown_key(key), *key)
    if error["type"] == "missing":
        return Mistake(f"is missing; add `{key[-1]}: ...`", *key)
    return Mistake("expected `name: value` pairs", *key)


def _unknown_key(key: Key) -> str:
    section: type[Section] = Settings
    for part in key[:-1]:
        if isinstance(part, str) and part in section.model_fields:
            section = next(sections(section.model_fields[part].annotation), section)
    name = str(key[-1])
    if section is not Settings and name in Settings.keys():  # noqa: SIM118
        return f"`{name}` does not belong under `{key[0]}`; move it out, by less indentation"
    for parent, field in section.model_fields.items():
        if any(name in inner.model_fields for inner in sections(field.annotation)):
            return f"unknown key `{name}` here; indent it under `{parent}`"
    return unknown("key", name, section.keys())
