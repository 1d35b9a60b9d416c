"""The numbers of a scenario, as a table for the terminal."""

import math
from collections.abc import Iterator

from rich.console import Console
from rich.table import Table
from rich.text import Text

from .drawing.phrases import Phrases
from .models.intervals import credible
from .models.report import answer, name_of, summaries
from .timeline.steps import Stop


def print_summary(stop: Stop) -> None:
    experiment = stop.setup.experiment
    model, state, record = experiment.model, experiment.state(stop.n), experiment.record
    console = Console(highlight=False, markup=False, emoji=False)
    console.width = console.width if console.is_terminal else 200
    counts = [f"{name} = {belief.total:.12g}" for name, belief in zip(model.counts, state[0], strict=True)]
    meaning = f"  (success: {record.names[1]}; failure: {record.names[0]})" if record.names and model.binary else ""
    console.print(", ".join([f"n = {stop.n}", *counts]) + meaning)
    weights = [sum(belief.log_weight for belief in beliefs) for beliefs in state]
    for index, (label, beliefs) in enumerate(zip(experiment.labels, state, strict=True)):
        for column, parameter in enumerate(model.parameters):
            table = Table(", ".join(filter(None, [label, parameter])), "Prior", "Posterior", box=None, pad_edge=False)
            for line in _lines(stop, index, column):
                table.add_row(*map(Text, line))
            console.print()
            console.print(table)
        if (evidence := experiment.log_evidence(beliefs)) is not None:
            console.print(f"log evidence: {evidence:.12g}")
        if index:
            first = experiment.labels[0] or name_of(model, state[0][0].prior)
            console.print(f"Bayes factor against {first}: {_exponential(weights[index] - weights[0])}")


def _lines(stop: Stop, index: int, column: int) -> Iterator[tuple[str, ...]]:
    experiment, settings = stop.setup.experiment, stop.setup.settings
    model, beliefs = experiment.model, experiment.state(stop.n)[index]
    worlds = [
        dict(zip(model.parameters, each, strict=True))
        for each in ([b.prior for b in beliefs], [b.posterior for b in beliefs])
    ]
    parameter, say = model.parameters[column], Phrases(model, {})
    pair = [world[parameter] for world in worlds]
    yield "distribution", *(name_of(model, each) for each in pair)
    for name in summaries(pair[0]):
        yield name, *(_number(summaries(each)[name]) for each in pair)
    for interval in settings.interval:
        pieces = (credible(each, interval.level, interval.kind) for each in pair)
        spans = (" and ".join(f"[{_number(low)}, {_number(high)}]" for low, high in each) for each in pieces)
        yield f"{say.percent(interval.level)} {interval.kind.replace('hdi', 'HDI')}", *spans
    for name, query in settings.queries.items():
        event = say.event(query.conditions(model.parameters, parameter))
        yield f"{name}: P({event})", *(_chance(answer(query, world, parameter)) for world in worlds)


def _number(value: float | None) -> str:
    return "none" if value is None else f"{value:.7g}" if abs(value) < 100 else f"{value:.12g}"


def _chance(probability: float) -> str:
    return "< 1e-300" if probability < 1e-300 else "> 0.9999999" if probability > 0.9999999 else _number(probability)


def _exponential(log: float) -> str:
    """Beyond what a float holds, too."""
    power = math.floor(log / math.log(10))
    return f"{math.exp(log):.7g}" if abs(power) < 300 else f"{math.exp(log - power * math.log(10)):.4g}e{power:+d}"
