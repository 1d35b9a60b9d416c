"""The controls that suit a scenario, and their settings as overrides and as YAML."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import yaml

from ..scenario.statistics import INTERVAL_KINDS, Interval
from ..scenario.tree import Tree
from ..timeline.resolver import Setup


@dataclass(frozen=True)
class Control:
    key: str  # Dotted, as for --set.
    group: str
    value: float | str
    slider: tuple[float, float, float] | None = None  # From, to and by. Any other value can be typed.
    choices: tuple[str, ...] = ()
    at_most: str = ""  # The key of the control that it may not exceed.


def controls(setup: Setup) -> list[Control]:
    return [*_prior(setup), *_data(setup), *_interval(setup)]


def overrides(setup: Setup, moved: Mapping[str, str]) -> list[str]:
    """A prior is set whole, because the file may have written it in another form."""
    priors = list(_prior(setup))
    touched = {control.key.rpartition(".")[0] for control in priors if control.key in moved}
    values = {control.key: str(control.value) for control in priors if control.key.rpartition(".")[0] in touched}
    values |= moved
    entries = {key.removesuffix(".x").removesuffix(".y") for key in touched}
    for index, label in enumerate(setup.experiment.labels):
        if label and (entry := _entry(setup.tree, "prior", index)) in entries:
            values[f"{entry}.label"] = "'" + label.replace("'", "''") + "'"  # New numbers would drop it.
    return [f"{key}={value}" for key, value in values.items()]


def as_yaml(tree: Tree, offered: Sequence[Control]) -> str:
    """The settings that the controls reach, to paste over those in the file."""
    defaults = {"prior": "uniform", "interval": {key: str(value) for key, value in Interval.model_construct()}}
    keys = dict.fromkeys(control.key.split(".")[0] for control in offered)
    settings = {key: tree.get(key) or defaults[key] for key in keys}
    return str(yaml.dump(settings, Dumper=_AsTyped, sort_keys=False, default_flow_style=None, allow_unicode=True))


class _AsTyped(yaml.SafeDumper):
    """Every scalar is text, and is written bare wherever YAML allows."""

    def represent_data(self, data: Any) -> Any:
        if isinstance(data, str):
            return yaml.ScalarNode(self.resolve(yaml.ScalarNode, data, (True, False)), str(data))
        return super().represent_data(data)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _entry(tree: Tree, key: str, index: int) -> str:
    return f"{key}.{index + 1}" if isinstance(tree.get(key), list) else key


def _slider(value: float, low: float, least_high: float, whole: bool = False) -> tuple[float, float, float]:
    high = max(least_high, float(f"{2.5 * value:.1g}"))
    step = 1 if whole else 10 ** math.floor(math.log10(high / 100))
    return low if low > -math.inf else step, high, step


def _prior(setup: Setup) -> Iterator[Control]:
    experiment, written = setup.experiment, setup.settings.prior
    for index, (prior, label) in enumerate(zip(experiment.priors, experiment.labels, strict=True)):
        by_axis = bool(written) and bool(written[index].x or written[index].y)
        group = label or (f"Prior {index + 1}" if len(written) > 1 else "Prior")
        for parameter, distribution in zip(experiment.model.parameters, prior if by_axis else prior[:1], strict=False):
            key = _entry(setup.tree, "prior", index) + (f".{parameter}" if by_axis else "")
            sd = distribution.moments()[1]
            for name, value in vars(distribution).items():
                step = 10 ** math.floor(math.log10(sd / 10))
                around = (round(value / step - 5 * sd / step) * step, value + 5 * sd, step)
                slider = around if name == "mean" else _slider(value, -math.inf, 0 if name == "sd" else 30)
                yield Control(f"{key}.{name}", f"{group}, {parameter}" if by_axis else group, value, slider)


def _data(setup: Setup) -> Iterator[Control]:
    data = setup.settings.data
    if data and data.simulate:
        yield Control("data.simulate.n", "Data", data.simulate.n, _slider(data.simulate.n, 0, 100, whole=True))
        yield Control("data.simulate.seed", "Data", data.simulate.seed, _slider(data.simulate.seed, 0, 100, whole=True))
    for index, totals in enumerate(data.totals[:6] if data and data.totals else ()):
        key = "data." + _entry(setup.tree["data"], "totals", index)
        group = f"Batch {index + 1}" if key != "data.totals" else "Data"
        for name, value in ((name, value) for name, value in totals if value is not None):
            if isinstance(value, int):
                slider = _slider(totals.n, 0, 100, whole=True)
            else:
                slider = _slider(abs(value), min(2 * value, 0), 1, whole=name == "sum" and value.is_integer())
            at_most = f"{key}.n" if isinstance(value, int) and name != "n" else ""
            yield Control(f"{key}.{name}", group, value, slider, at_most=at_most)
    if data and data.shuffle is not None:
        yield Control("data.shuffle", "Data", data.shuffle, _slider(data.shuffle, 0, 100, whole=True))


def _interval(setup: Setup) -> Iterator[Control]:
    for index, interval in enumerate(setup.settings.interval):
        key = _entry(setup.tree, "interval", index)
        group = "Interval" if key == "interval" else f"Interval {index + 1}"
        yield Control(f"{key}.level", group, interval.level, (0.01, 0.99, 0.01))
        yield Control(f"{key}.kind", group, interval.kind, choices=INTERVAL_KINDS)
