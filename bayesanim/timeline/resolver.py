"""Turns merged trees into settings and experiments, collecting every mistake on the way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from ..models.distribution import Distribution
from ..models.experiment import Experiment, model_named, read_priors
from ..models.forms import read_record
from ..models.model import Model
from ..models.record import Record
from ..models.report import check_queries
from ..scenario.errors import Mistake
from ..scenario.overrides import DRAWN_FROM
from ..scenario.schema import Settings, validate
from ..scenario.source import Source
from ..scenario.tree import Tree

STATISTICS = ("prior", "sigma", "truth", "data")
Inspector = Callable[[Settings, type[Model]], Iterable[Mistake]]


class Abandoned(Exception):
    """This part of the scenario cannot be checked any further. Its mistakes are already reported."""


@dataclass(frozen=True, eq=False)
class Setup:
    """The settings in force at one place, with the tree that says where each was written."""

    tree: Tree
    settings: Settings
    experiment: Experiment


class Resolver:
    def __init__(self, source: Source, inspect: Inspector, earlier: "Resolver | None" = None) -> None:
        """`inspect` finds the mistakes that only later stages know of, such as an unknown view."""
        self.source, self.inspect = source, inspect
        self.notes: dict[str, None] = {}
        # Merging shares the nodes that it does not change, so their identity shows which data are the same.
        self._records: dict[tuple[int, ...], tuple[Record, Any]] = dict(earlier._records) if earlier else {}

    @contextmanager
    def reporting(self, tree: Tree) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            self.source.report(mistake, tree)
            raise Abandoned from None

    def setup(self, tree: Tree) -> Setup:
        settings, mistakes = validate(tree)
        for mistake in (mistake for mistake in mistakes if mistake.key[0] != DRAWN_FROM):
            self.source.report(mistake, tree)
        if settings is None:
            raise Abandoned
        with self.reporting(tree):
            model_class = model_named(settings.model)
            for mistake in self.inspect(settings, model_class):
                self.source.report(mistake, tree)
            broken = {mistake.key[0] for mistake in mistakes} & set(STATISTICS)
            if broken & {"sigma", "truth"}:
                raise Abandoned
            model = model_class.configured(settings)
        priors, record = None, None
        with suppress(Abandoned), self.reporting(tree):
            if "prior" not in broken:
                priors = read_priors(model, settings.prior, settings.truth)
                check_queries(model, settings.queries, priors[0][0].support)
        with self.reporting(tree):
            needs_prior = settings.truth or (settings.data and settings.data.simulate)
            if priors or not needs_prior:
                record = self._record(tree, model, settings)
        if broken or not priors or not record:
            raise Abandoned
        self.notes |= dict.fromkeys(record.notes)
        labels = tuple(prior.label for prior in settings.prior) or (None,)
        return Setup(tree, settings, Experiment(model, priors, labels, record))

    def _record(self, tree: Tree, model: Model, settings: Settings) -> Record:
        nodes = [tree.get("data"), tree.get("truth"), tree.get("sigma")]
        prior: Sequence[Distribution] = ()
        if settings.data and settings.data.simulate and settings.truth is None:
            # Where the outer settings name no prior, only a proportion has a default to draw from.
            inherits = settings.drawn_from is not None and (settings.drawn_from or model.binary)
            prior = read_priors(model, (settings.drawn_from or ()) if inherits else settings.prior)[0]
            nodes.append(tree.get(DRAWN_FROM if inherits else "prior") or None)
        if (key := tuple(map(id, nodes))) not in self._records:
            self._records[key] = read_record(model, settings.data, settings.truth, prior, self.source.path), nodes
        return self._records[key][0]
