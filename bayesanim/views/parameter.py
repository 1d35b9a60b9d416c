"""What the views of one parameter share: its beliefs, its window, and the titles around the plot."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..drawing.marks import Box, Mark
from ..drawing.phrases import Phrases
from ..models.distribution import Distribution
from ..models.experiment import Belief, State
from ..timeline.frames import Moment
from ..timeline.steps import every_stop
from .limits import Windows
from .naming import Key, Named
from .view import View

TITLE_ROOM, TICK_ROOM = 1.45, 1.6  # In em.


def parameter_of(moment: Moment) -> str:
    return moment.settings.parameter or moment.experiment.model.parameters[0]


def column_of(moment: Moment) -> int:
    return moment.experiment.model.parameters.index(parameter_of(moment))


def outcome_names(moment: Moment, say: Phrases) -> dict[str, str]:
    """What to call a failure and a success: the user's label, else the data's word, else ours."""
    keys = [key for key in ("failure", "success") if key in say.templates]
    words = dict(zip(keys, moment.experiment.record.names, strict=False))
    return {key: say(key) if key in say.given else words.get(key, say(key)) for key in keys}


class ParameterView(View):
    def beliefs(self, moment: Moment, state: State | None = None) -> list[Belief]:
        """One for each prior that the view shows."""
        state = state or moment.state
        return [beliefs[column_of(moment)] for beliefs in (state if self.overlays else state[:1])]

    def earlier(self, moment: Moment) -> list[Belief]:
        return self.beliefs(moment, moment.experiment.state(moment.previous_n))

    def posteriors(self, moment: Moment) -> list[Distribution]:
        return [belief.posterior for belief in self.beliefs(moment, moment.target)]

    def prior_name(self, moment: Moment, index: int) -> str:
        return moment.experiment.labels[index] or self.pen.say.name(self.beliefs(moment, moment.target)[index].prior)

    def history(self, moment: Moment) -> list[Moment]:
        """The way that the data take to the run's last step, under this moment's settings."""
        record = moment.experiment.record
        steps = {each.n for each in self.run if each.experiment.record is record} | {moment.n}
        stops = sorted({*every_stop(record, self.run[0].settings.every, max(steps)), *steps})
        return [replace(moment, n=n, origin=None, phase=1.0) for n in stops]

    def thresholds(self, moment: Moment) -> list[float]:
        queries = moment.settings.queries.values() if "queries" in self.layers(moment) else ()
        return [end for query in queries for end in query.bounds(parameter_of(moment)) or () if math.isfinite(end)]

    def truth(self, moment: Moment) -> list[float]:
        truth = moment.experiment.record.truth
        return [truth[column_of(moment)]] if truth and "truth" in self.layers(moment) else []

    def landmarks(self, moment: Moment) -> list[float]:
        return self.thresholds(moment) + self.truth(moment)

    def history_window(self) -> Windows:
        return Windows(self.history(self.run[-1]), self.posteriors, self.landmarks, follows=False)

    def titles(self, moment: Moment) -> Sequence[str]:
        """Across and up."""
        return self.pen.say(parameter_of(moment)), self.pen.say("density")

    @cached_property
    def inner(self) -> Box:
        """What the titles leave."""
        across, up = (TITLE_ROOM * self.pen.em * (not self.bare and bool(title)) for title in self.titles(self.run[0]))
        return self.box.inset(left=up, bottom=across)

    def title_marks(self, moment: Moment, plot: Box) -> list[Mark]:
        if self.bare:
            return []
        pen, box, (across, up) = self.pen, self.box, self.titles(moment)
        return [
            pen.text(across, plot.centre[0], box.bottom, anchor=(0.5, 0), between=(self.inner.left, box.right)),
            pen.text(up, box.left, plot.centre[1], anchor=(0, 0.5), upwards=True, fit=plot.height),
        ]

    def surround(self) -> tuple[list[Mark], Box]:
        key = Key(self.pen, entries := self.shared_entries(), self.inner)
        room = self.inner.inset(top=key.height)
        return self.title_marks(self.run[-1], room) + key.marks(entries), room

    @abstractmethod
    def shared_entries(self) -> Sequence[Named]:
        """The key that small multiples leave to their surround."""
