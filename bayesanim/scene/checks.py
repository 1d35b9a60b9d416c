"""The mistakes that only the views, themes and fonts can see."""

from collections.abc import Iterator
from pathlib import Path

from ..drawing.marks import Face
from ..drawing.pen import font_of
from ..drawing.phrases import Phrases
from ..drawing.themes import theme
from ..drawing.type import check_drawable, family
from ..models.model import Model
from ..scenario import limits, values
from ..scenario.errors import Key, Mistake, caught, unknown, within
from ..scenario.schema import Settings
from ..timeline.frames import Moment
from ..views import LAYERS, VIEWS


def setting_mistakes(settings: Settings, model: type[Model], scenario: Path) -> Iterator[Mistake]:
    """Those that show without the data, and so are reported even where the data are at fault too."""
    for index, view in enumerate(values.words(settings.view or [])):
        if isinstance(view, str) and values.word(view) not in VIEWS:
            yield Mistake(unknown("view", view, VIEWS), "view", index)
        elif isinstance(view, str) and VIEWS[values.word(view)].joint and not model.spatial:
            others = ", ".join(name for name, each in VIEWS.items() if not each.joint)
            yield Mistake(f"`{view}` shows the table's two parameters; write one of {others}", "view", index)
    for index, layer in enumerate(settings.show or ()):
        if layer not in LAYERS:
            yield Mistake(unknown("layer", layer, LAYERS), "show", index)
    if settings.parameter not in (None, *model.parameters):
        yield Mistake(unknown("parameter", str(settings.parameter), model.parameters), "parameter")
    for colour in settings.theme.colors.items():
        yield from caught(theme, settings.theme.base, (colour,))
    for key, text in settings.labels.items():
        yield from caught(Phrases, model, {key: text})
    font = font_of(settings, scenario)
    yield from caught(family, font) or _lettering(settings, font)


def check_moment(moment: Moment, scenario: Path) -> None:
    view, record, settings = VIEWS.get(moment.view), moment.experiment.record, moment.settings
    if view is None:
        return  # Already reported.
    if "truth" in (settings.show or ()) and record.truth is None and "truth" not in view.defaults:
        raise Mistake("there is no truth to show; add `truth`, or simulate the data", "show")
    if view.joint and "throws" in view.layers(moment) and record.total:
        if record.truth is None and "throws" not in view.defaults:
            raise Mistake("throws are placed around the coin; add `truth: [x, y]`", "show")
        if record.total > limits.SINGLE_N:
            raise Mistake(f"throws are past the limit of {limits.SINGLE_N:,} one by one; leave them out", "show")
    low, high = moment.experiment.priors[0][0].support
    if isinstance(settings.range, tuple) and (settings.range[0] >= high or settings.range[1] <= low):
        raise Mistake(f"lies outside the parameter's values, {low:g} to {high:g}", "range")
    font = font_of(settings, scenario)
    for name in () if caught(family, font) else record.names:
        with within("data"):
            check_drawable(name, Face(font, bold=False))


def _lettering(settings: Settings, font: str | None) -> Iterator[Mistake]:
    texts: dict[Key, str | None] = {("title",): settings.title, ("caption",): settings.caption}
    texts |= {("labels", key): text for key, text in settings.labels.items()}
    texts |= {("prior", index, "label"): prior.label for index, prior in enumerate(settings.prior)}
    texts |= {("queries", name): name for name in settings.queries}
    for key, text in texts.items():
        for bold in (False, True) if text else ():
            yield from caught(check_drawable, text, Face(font, bold), at=key)
