"""What a figure says about a step: its headings, its remarks and its alt text."""

from typing import Any

from ..drawing.pen import Pen
from ..drawing.phrases import Phrases
from ..drawing.type import MATHS
from ..models.experiment import Belief
from ..models.intervals import credible
from ..models.report import answer, rows
from ..timeline.frames import Moment
from ..views import VIEWS
from ..views.bars import interval_name
from ..views.parameter import column_of, outcome_names, parameter_of


def layers(moment: Moment) -> tuple[str, ...]:
    return VIEWS[moment.view].layers(moment)


def filled(template: str | None, moment: Moment, say: Phrases) -> str:
    if not template or "{" not in MATHS.sub("", template):
        return template or ""
    model = moment.experiment.model
    table = rows(moment.experiment, moment.settings, moment.n)[: len(model.parameters)]
    for row, belief in zip(table, moment.target[0], strict=True):
        row |= {"posterior": say.name(belief.posterior), "prior": moment.experiment.labels[0] or say.name(belief.prior)}
    fields = {f"{key}_{row['parameter']}": value for row in table for key, value in row.items()}
    return say.fill(template, _counts(moment, say) | fields | table[column_of(moment)])


def subtitle(moment: Moment, say: Phrases) -> str:
    if not moment.experiment.record.total:
        return ""
    key = "counts" if moment.n or ("counts" in say.given and "start" not in say.given) else "start"
    return filled(say(key, **_counts(moment, say)), moment, say)


def details(moment: Moment, say: Phrases) -> list[str]:
    """The formulas, and the queries of a view that has no row for them."""
    model, view, lines = moment.experiment.model, VIEWS[moment.view], []
    for label, beliefs in _shown(moment) if "formula" in layers(moment) else ():
        parts = [_formula(belief, say) for belief in beliefs.values()]
        if len(model.parameters) > 1:
            parts = [f"{say('symbol', parameter=name)} ~ {part}" for name, part in zip(beliefs, parts, strict=True)]
        lines.append((f"{label}:  " if label and len(moment.target) > 1 else "") + ",   ".join(parts))
    return lines + (_queries(moment, say) if view.joint and "queries" in layers(moment) else [])


def remarks(moment: Moment, pen: Pen) -> list[str]:
    view, experiment = VIEWS[moment.view], moment.experiment
    is_final = moment.settings.at is not None and moment.n == experiment.record.total
    shows_order = not is_final or view.ordered or bool({"tape", "previous"} & set(layers(moment)))
    said = [pen.say("order_note")] if experiment.record.dealt and shows_order else []
    said += view.remarks(moment, pen)
    if len(experiment.priors) > 1 and not view.overlays:
        said.append(pen.say.named("prior", experiment.labels[0] or pen.say.name(experiment.priors[0][0])))
    return said


def alt_text(title: str, moments: list[Moment], pen: Pen) -> str:
    say, sentences = pen.say, [title]
    for moment in moments:
        sentences.append(subtitle(moment, say))
        for label, beliefs in _shown(moment):
            for parameter, belief in beliefs.items():
                posterior = belief.posterior
                name = ", ".join(filter(None, [label, say("symbol", parameter=parameter)]))
                parts = [say("alt", parameter=name, posterior=say.name(posterior), mean=posterior.moments()[0])]
                for interval in moment.settings.interval:
                    span = say.span(credible(posterior, interval.level, interval.kind))
                    parts.append(f"{interval_name(pen, moment, interval.level, interval.kind)} {span}")
                sentences.append(", ".join(parts))
        sentences += _queries(moment, say) + remarks(moment, pen)
    sentences = [" ".join(sentence.split()) for sentence in dict.fromkeys(sentences) if sentence.strip()]
    return " ".join(sentence if sentence[-1] in ".?!" else f"{sentence}." for sentence in sentences)


def _shown(moment: Moment) -> list[tuple[str | None, dict[str, Belief]]]:
    view, parameters = VIEWS[moment.view], moment.experiment.model.parameters
    shown = parameters if view.joint else (parameter_of(moment),)
    return [
        (label, {parameter: beliefs[parameters.index(parameter)] for parameter in shown})
        for label, beliefs in zip(moment.experiment.labels, moment.target[: None if view.overlays else 1], strict=False)
    ]


def _counts(moment: Moment, say: Phrases) -> dict[str, Any]:
    model, beliefs = moment.experiment.model, moment.target[0]
    names = outcome_names(moment, say)
    counts = {name: belief.total for name, belief in zip(model.counts, beliefs, strict=True)}
    return (
        {"n": moment.n, "total": moment.experiment.record.total}
        | model.terms(moment.n, beliefs[0].total)
        | names
        | counts
    )


def _formula(belief: Belief, say: Phrases) -> str:
    if not belief.n:
        return say.name(belief.prior)
    terms = vars(belief.prior) | belief.model.terms(belief.n, belief.total) | {"n": belief.n, "sum": belief.total}
    return say("formula_result", formula=say.arguments("formula", terms), posterior=say.name(belief.posterior))


def _queries(moment: Moment, say: Phrases) -> list[str]:
    parameters, lines = moment.experiment.model.parameters, []
    posteriors = {parameter: belief.posterior for parameter, belief in zip(parameters, moment.target[0], strict=True)}
    for name, query in moment.settings.queries.items():
        for parameter in parameters[:1] if query.names_axes else parameters:
            event, chance = say.event(query.conditions(parameters, parameter)), answer(query, posteriors, parameter)
            lines.append(say("query", name=name, event=event, probability=say.chance(chance)))
    return lines
