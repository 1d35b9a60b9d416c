"""The mistakes that only the views, themes and fonts can see."""

from pathlib import Path

from ..drawing.marks import Face
from ..drawing.pen import Pen
from ..drawing.type import check_drawable, family
from ..scenario import limits
from ..scenario.errors import Key, Mistake, unknown, within
from ..timeline.frames import Moment
from ..timeline.resolver import Setup
from ..views import LAYERS, VIEWS


def check_view(moment: Moment) -> None:
    if moment.view not in VIEWS:
        raise Mistake(unknown("view", moment.view, VIEWS), "view")
    view, model, record = VIEWS[moment.view], moment.experiment.model, moment.experiment.record
    if view.joint and not model.spatial:
        others = ", ".join(name for name, each in VIEWS.items() if not each.joint)
        raise Mistake(f"`{moment.view}` shows the table's two parameters; for this model write one of {others}", "view")
    shown = moment.settings.show or ()
    if "truth" in shown and record.truth is None and "truth" not in view.defaults:
        raise Mistake("there is no truth to show; add `truth`, or simulate the data", "show")
    if view.joint and "throws" in view.layers(moment) and record.total:
        if record.truth is None and "throws" not in view.defaults:
            raise Mistake("throws are placed around the coin; add `truth: [x, y]`", "show")
        if record.total > limits.SINGLE_N:
            raise Mistake(f"throws are past the limit of {limits.SINGLE_N:,} one by one; leave them out", "show")


def check_layers(setup: Setup) -> None:
    settings, experiment = setup.settings, setup.experiment
    for index, layer in enumerate(settings.show or ()):
        if layer not in LAYERS:
            raise Mistake(unknown("layer", layer, LAYERS), "show", index)
    if settings.parameter not in (None, *experiment.model.parameters):
        raise Mistake(unknown("parameter", str(settings.parameter), experiment.model.parameters), "parameter")
    low, high = experiment.priors[0][0].support
    if isinstance(settings.range, tuple) and (settings.range[0] >= high or settings.range[1] <= low):
        raise Mistake(f"lies outside the parameter's values, {low:g} to {high:g}", "range")


def check_lettering(setup: Setup, scenario: Path) -> None:
    pen, settings = Pen.of(setup, scenario), setup.settings
    family(pen.font)
    texts: dict[Key, str | None] = {("title",): settings.title, ("caption",): settings.caption}
    texts |= {("labels", key): text for key, text in settings.labels.items()}
    texts |= {("prior", index, "label"): prior.label for index, prior in enumerate(settings.prior)}
    texts |= {("queries", name): name for name in settings.queries}
    texts[("data", "success")] = " ".join(setup.experiment.record.names)
    for key, text in texts.items():
        with within(*key):
            for bold in (False, True) if text else ():
                check_drawable(text or "", Face(pen.font, bold))
