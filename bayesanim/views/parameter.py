"""What the views of one parameter share: its beliefs, its window, and the titles around the plot."""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ..drawing.marks import Box, Mark, Stroke
from ..drawing.phrases import Phrases
from ..models.distribution import Distribution, Floats
from ..models.experiment import Belief, State
from ..scenario.statistics import Query
from ..timeline.frames import Moment
from ..timeline.steps import every_stop
from .axes import Plot
from .curves import truth_stroke
from .naming import Legend, Named, Sample
from .view import View
from .windows import Windows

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

    def whose(self, moment: Moment, index: int) -> str:
        """Names a posterior by its prior, in a way that cannot be read as the posterior's own formula."""
        return moment.experiment.labels[index] or self.pen.say("from_prior", prior=self.prior_name(moment, index))

    def history(self, moment: Moment) -> list[Moment]:
        """The way that the data take to the run's last step, under this moment's settings."""
        record = moment.experiment.record
        steps = {each.n for each in self.run if each.experiment.record is record} | {moment.n}
        stops = sorted({*every_stop(record, self.run[0].settings.every, max(steps)), *steps})
        return [replace(moment, n=n, origin=None, phase=1.0) for n in stops]

    def queries(self, moment: Moment) -> dict[str, Query]:
        """Those that are shown, and ask something of this parameter."""
        shown = moment.settings.queries if "queries" in self.layers(moment) else {}
        return {name: query for name, query in shown.items() if query.bounds(parameter_of(moment))}

    def query_text(self, moment: Moment, name: str, posterior: Distribution) -> str:
        say, query, parameter = self.pen.say, moment.settings.queries[name], parameter_of(moment)
        conditions = query.conditions([parameter], parameter)
        chance = say.chance(posterior.probability(*conditions[parameter]))
        # A joint query's name belongs to the joint probability, not to this part of it.
        return say(
            "event" if query.x and query.y else "query", name=name, event=say.event(conditions), probability=chance
        )

    def thresholds(self, moment: Moment) -> list[float]:
        queries = self.queries(moment).values()
        return [end for query in queries for end in query.bounds(parameter_of(moment)) or () if math.isfinite(end)]

    def threshold_stroke(self, moment: Moment) -> Stroke:
        """Among several priors, any colour would seem to belong to one of them."""
        return self.pen.stroke("query" if len(self.beliefs(moment)) == 1 else "muted", 0.06)

    def query_samples(self, moment: Moment) -> list[Sample]:
        """For a view with no row for them. Several priors have several answers, so then it gives the name alone."""
        first, *others = self.posteriors(moment)
        texts = {name: name if others else self.query_text(moment, name, first) for name in self.queries(moment)}
        return [Sample(("query", name), text, self.threshold_stroke(moment)) for name, text in texts.items()]

    def truth(self, moment: Moment) -> list[float]:
        truth = moment.experiment.record.truth
        return [truth[column_of(moment)]] if truth and "truth" in self.layers(moment) else []

    def landmarks(self, moment: Moment) -> list[float]:
        return self.thresholds(moment) + self.truth(moment)

    def landmark_marks(self, moment: Moment, plot: Plot, upright: bool = True) -> list[Mark]:
        """A line across the plot at each threshold, and a dashed one at the truth."""
        pen, axis = self.pen, plot.x if upright else plot.y

        def lines(values: list[float]) -> list[Floats]:
            return [
                plot.points(v, plot.y[:2]) if upright else plot.points(plot.x[:2], v) for v in values if axis.holds(v)
            ]

        thresholds = pen.rules(lines(self.thresholds(moment)), self.threshold_stroke(moment))
        return [thresholds, pen.rules(lines(self.truth(moment)), truth_stroke(pen), crisp=False)]

    def truth_sample(self, moment: Moment) -> list[Sample]:
        return [Sample("truth", self.pen.say("truth"), truth_stroke(self.pen)) for _ in self.truth(moment)]

    def history_window(self) -> Windows:
        return Windows(self.history(self.run[-1]), self.posteriors, self.landmarks, follows=False)

    def titles(self, moment: Moment) -> Sequence[str]:
        """Across and up."""
        return self.pen.say(parameter_of(moment)), self.pen.say("density")

    @cached_property
    def inner(self) -> Box:
        """What the titles leave."""
        across, up = (TITLE_ROOM * self.pen.em if title and not self.bare else 0 for title in self.titles(self.run[0]))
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
        legend = Legend(self.pen, entries := self.shared_entries(), self.inner)
        room = self.inner.inset(top=legend.height)
        return self.title_marks(self.run[-1], room) + legend.marks(entries), room

    @abstractmethod
    def shared_entries(self) -> Sequence[Named]:
        """The legend that small multiples leave to their surround."""
