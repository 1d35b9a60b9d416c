"""Each form of `data`, read into a record."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..scenario import values
from ..scenario.cells import Cells
from ..scenario.columns import Reading
from ..scenario.errors import Mistake, within
from ..scenario.sheets import read_sheet
from ..scenario.source import beside
from ..scenario.statistics import Data, Simulation, Totals
from . import streams
from .distribution import Distribution, as_floats
from .model import Model, Observations, looks_numeric
from .outcomes import is_usual_pair
from .record import Record

Truth = tuple[float, ...] | None


def read_record(model: Model, data: Data | None, truth: Truth, prior: Sequence[Distribution], scenario: Path) -> Record:
    if data and data.column and not data.file:
        raise Mistake("picks a column of a `file`, and there is none; remove it", "data", "column")
    if data and (data.success or data.failure) and "success" not in model.phrases:
        raise Mistake("this model has no successes or failures; remove `success` and `failure`", "data")
    if data is None:
        record = Record.of(np.zeros((0, len(model.parameters)), np.int8))
    elif data.simulate:
        record = _simulated(model, data.simulate, truth, prior)
    elif data.totals is not None:
        record = _totals(model, data.totals)
    elif data.cumulative is not None:
        record = _cumulative(model, data.cumulative)
    elif data.positions is not None:
        record = _positions(model, _pairs(data.positions), truth)
    elif data.file is not None:
        record = _file(model, data, Reading(read_sheet(beside(scenario, data.file))), truth)
    else:
        record = _outcomes(model, data)
    record.truth = record.truth or truth
    if model.binary and truth:
        _check_possible(model, record, truth)
    if data and record.names and not data.failure and not is_usual_pair(*record.names):
        record.notes.append(f"`{record.names[0]}` counts as the failure; name it in `failure` to say so")
    if data and data.success and not record.names:
        record.names = (data.failure or f"not {data.success}", data.success)
    if data and data.shuffle is not None:
        if record.observations is None and not model.binary:
            raise Mistake("a sum does not give the single observations; write them as `outcomes`", "data", "shuffle")
        return record.shuffled(data.shuffle)
    return record


def _simulated(model: Model, simulation: Simulation, truth: Truth, prior: Sequence[Distribution]) -> Record:
    for_truth, uniforms = streams.run(simulation, len(model.parameters))
    if truth is None:
        if any(each.quantile(0.25) < 1e-30 and each.support[0] == 0 for each in prior):
            raise Mistake("this prior is so vague that its draws are often 0; give the `truth`", "data", "simulate")
        truth = tuple(each.quantile(u) for each, u in zip(prior, for_truth, strict=True))
    record = Record.of(model.simulate(np.array(truth), uniforms), positions=uniforms if model.spatial else None)
    record.truth = truth
    return record


def _totals(model: Model, batches: Sequence[Totals]) -> Record:
    sums = []
    for index, batch in enumerate(batches):
        with within("data", "totals", index):
            sums.append(model.sums(batch))
    return Record.of_batches(as_floats([batch.n for batch in batches]), as_floats(sums).reshape(-1, len(model.counts)))


def _outcomes(model: Model, data: Data) -> Record:
    written = values.listed(data.outcomes)
    if len(written) == 1 and isinstance(written[0], str):
        with within("data", "outcomes"):
            written = model.split(written[0], data)
    return Record.of(*model.decode(Cells.written(written, "data", "outcomes"), data))


def _cumulative(model: Model, written: Any) -> Record:
    key = ("data", "cumulative")
    if not model.binary:
        raise Mistake("running totals are for successes and throws; write the numbers as `outcomes`", *key)
    if not isinstance(written, dict) or set(written) != set(model.counts):
        raise Mistake(f"write {{{': [...], '.join(model.counts)}: [...]}}, the totals after each observation", *key)
    columns: list[Observations] = []
    for name in model.counts:
        rises = np.diff(Cells.written(values.words(written[name]), *key, name).counts(), prepend=0)
        if len(wrong := np.flatnonzero((rises < 0) | (rises > 1))):
            fault = "falls" if rises[wrong[0]] < 0 else "rises by more than 1"
            place = f"{'throw' if model.spatial else 'trial'} {wrong[0] + 1}"
            raise Mistake(f"a cumulative count {fault} at {place}; each adds 0 or 1", *key, name, int(wrong[0]))
        if columns and len(rises) != len(columns[0]):
            raise Mistake(f"has {len(rises)} entries, but `{model.counts[0]}` has {len(columns[0])}", *key, name)
        columns.append(rises.astype(np.int8))
    return Record.of(np.column_stack(columns))


def _pairs(written: Any) -> list[Cells]:
    for index, pair in enumerate(values.listed(written)):
        if not isinstance(pair, list) or len(pair) != 2:
            raise Mistake(f"entry {index + 1} is not a pair; write [[x, y], [x, y], ...]", "data", "positions", index)
    return [Cells.written([pair[axis] for pair in written], "data", "positions") for axis in (0, 1)]


def _positions(model: Model, columns: Sequence[Cells], truth: Truth) -> Record:
    if not model.spatial:
        raise Mistake("only the table has positions; write `outcomes`", *columns[0].key)
    if truth is None:
        raise Mistake("positions are judged against the coin; add `truth: [x, y]`", *columns[0].key)
    positions = np.column_stack([cells.numbers() for cells in columns])
    for cells, axis in zip(columns, positions.T, strict=True):
        cells.require((axis >= 0) & (axis <= 1), lambda text: f"`{text}` is off the table, which runs from 0 to 1")
    return Record.of(model.simulate(np.array(truth), positions), positions=positions)


def _file(model: Model, data: Data, reading: Reading, truth: Truth) -> Record:
    if not data.column and (batches := reading.named(["n", *model.counts])):
        sizes = batches[0].counts()
        sums = [cells.counts() if model.binary else model.decode(cells, data)[0][:, 0] for cells in batches[1:]]
        for cells, column in zip(batches[1:], sums, strict=True):
            possible = column <= sizes if model.binary else (sizes > 0) | (column == 0)
            cells.require(possible, lambda text: f"`{text}` is more than that row's n can give")
        table = np.column_stack([sizes, *sums])
        if len(table) > 2:
            batches[0].require(
                (2 * table != table.sum(axis=0)).any(axis=1), lambda _: "it is the total of the other rows; delete it"
            )
        record = Record.of_batches(sizes, table[:, 1:])
    elif not data.column and model.spatial and (pairs := reading.named(["x", "y"]) or reading.pair(looks_numeric)):
        record = _positions(model, pairs, truth)
    else:
        record = Record.of(*model.decode(reading.column(data.column, lambda top: model.recogniser(data, top)), data))
    record.notes = reading.notes
    return record


def _check_possible(model: Model, record: Record, truth: Sequence[float]) -> None:
    for index, (parameter, value) in enumerate(zip(model.parameters, truth, strict=True)):
        if value in (0, 1) and record.positions is None:
            wrong = np.flatnonzero(record.sums[:, index] != value * np.asarray(record.stops))
            if len(wrong) and model.spatial:
                side = (("left of", "right of"), ("in front of", "behind"))[index][int(value)]
                message = f"throw {record.stops[wrong[0]]} cannot land {side} a coin at {parameter} = {value:g}"
                raise Mistake(f"{message}; mend the data or the truth", "truth")
            if len(wrong):
                raise Mistake(f"trial {record.stops[wrong[0]]} cannot happen if {parameter} = {value:g}", "truth")
