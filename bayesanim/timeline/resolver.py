"""Turns merged trees into settings and experiments, collecting every mistake on the way."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ..models.experiment import Experiment, model_named, read_data, read_priors
from ..models.record import Record
from ..models.report import check_queries
from ..scenario.errors import Mistake
from ..scenario.overrides import DRAWN_FROM
from ..scenario.schema import Settings, validate
from ..scenario.source import Source
from ..scenario.tree import Tree

STATISTICS = ("prior", "sigma", "truth", "data")


class Abandoned(Exception):
    """This part of the scenario cannot be checked any further. Its mistakes are already reported."""


@dataclass(frozen=True, eq=False)
class Setup:
    """The settings in force at one place, with the tree that says where each was written."""

    tree: Tree
    settings: Settings
    experiment: Experiment


class Resolver:
    def __init__(self, source: Source, earlier: "Resolver | None" = None) -> None:
        self.source = source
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
        for mistake in mistakes:
            if mistake.key[0] != DRAWN_FROM:
                self.source.report(mistake, tree)
        if settings is None:
            raise Abandoned
        with self.reporting(tree):
            model_class = model_named(settings.model)
            if any(tree.get(key) is not None and key not in settings.given() for key in STATISTICS):
                raise Abandoned
            model = model_class.configured(settings)
            priors = read_priors(model, settings.prior)
            draws_truth = settings.data and settings.data.simulate and settings.truth is None
            nodes = [tree.get("data"), tree.get("truth"), tree.get("sigma")]
            nodes += [tree.get(DRAWN_FROM) or tree.get("prior")] if draws_truth else []
            if (key := tuple(map(id, nodes))) not in self._records:
                self._records[key] = read_data(model, settings, self.source.path), nodes
            check_queries(model, settings.queries, priors[0][0].support)
        record = self._records[key][0]
        self.notes |= dict.fromkeys(record.notes)
        labels = tuple(prior.label for prior in settings.prior) or (None,)
        return Setup(tree, settings, Experiment(model, priors, labels, record))
