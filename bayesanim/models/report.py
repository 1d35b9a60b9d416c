"""The numbers of one step: what steps.csv holds, `summary` prints and titles fill in."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ..scenario.errors import Mistake, quoted
from ..scenario.schema import Settings
from ..scenario.statistics import Query
from .distribution import Distribution
from .experiment import Experiment
from .intervals import credible
from .model import Model

Row = dict[str, Any]
SUMMARIES = ("posterior", "mean", "median", "mode", "sd", "lower", "upper", "gap_lower", "gap_upper", "log_evidence")


def columns(model: Model) -> list[str]:
    return ["n", "prior", "parameter", *model.counts, *SUMMARIES]


def rows(experiment: Experiment, settings: Settings, n: int) -> list[Row]:
    """One per prior and parameter."""
    model, result = experiment.model, []
    for label, beliefs in zip(experiment.labels, experiment.state(n), strict=True):
        counts = {name: _plain(belief.total) for name, belief in zip(model.counts, beliefs, strict=True)}
        posteriors = dict(zip(model.parameters, (belief.posterior for belief in beliefs), strict=True))
        for parameter, belief in zip(model.parameters, beliefs, strict=True):
            row = {"n": n, "prior": label or name_of(model, belief.prior), "parameter": parameter, **counts}
            row |= {"posterior": name_of(model, belief.posterior)} | summaries(belief.posterior)
            row |= _ends(belief.posterior, settings) | {"log_evidence": experiment.log_evidence(beliefs)}
            result.append(
                row | {name: answer(query, posteriors, parameter) for name, query in settings.queries.items()}
            )
    return result


def name_of(model: Model, distribution: Distribution) -> str:
    return model.phrases["distribution"].format_map({key: f"{x:.12g}" for key, x in vars(distribution).items()})


def answer(query: Query, posteriors: Mapping[str, Distribution], parameter: str) -> float:
    conditions = query.conditions(list(posteriors), parameter)
    return math.prod(posteriors[name].probability(*bounds) for name, bounds in conditions.items())


def check_queries(model: Model, queries: Mapping[str, Query], support: Sequence[float]) -> None:
    taken = {*columns(model), "total"}
    for name, query in queries.items():
        if name.strip().casefold() in taken:
            raise Mistake(f"{quoted(name)} is already a column of steps.csv; choose another name", "queries", name)
        taken.add(name.strip().casefold())
        if query.names_axes and not model.spatial:
            raise Mistake("only the table has `x` and `y`; write `above`, `below` or `between`", "queries", name)
        for end in (end for parameter in model.parameters for end in query.bounds(parameter) or ()):
            if math.isfinite(end) and not support[0] <= end <= support[1]:
                message = f"{end:g} is outside the parameter's range, {support[0]:g} to {support[1]:g}"
                raise Mistake(f"{message}; write a value within it", "queries", name)


def summaries(distribution: Distribution) -> dict[str, float | None]:
    mean, sd = distribution.moments()
    return {"mean": mean, "median": distribution.quantile(0.5), "mode": distribution.mode, "sd": sd}


def _ends(posterior: Distribution, settings: Settings) -> dict[str, float | None]:
    ends: list[float | None] = [None] * 4
    for interval in settings.interval[:1]:
        first, *second = credible(posterior, interval.level, interval.kind)
        ends = [first[0], second[0][1], first[1], second[0][0]] if second else [*first, None, None]
    return dict(zip(("lower", "upper", "gap_lower", "gap_upper"), ends, strict=True))


def _plain(total: float) -> float:
    return int(total) if total == int(total) else total
