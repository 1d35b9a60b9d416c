"""Axes, their ticks, and the rectangle that maps data onto the page."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..drawing.marks import Box, Mark, Stroke, Text, faded
from ..drawing.pen import Pen, uncrowded
from ..models.distribution import Floats, geometric_share
from ..timeline.frames import Moment

Limits = tuple[float, float]
TICK, TICK_GAP, TICK_SIZE = 0.25, 0.5, 0.95  # In em.


class Tick(NamedTuple):
    value: float
    label: str
    opacity: float = 1.0


class Axis(NamedTuple):
    low: float
    high: float
    ticks: tuple[Tick, ...]

    def share(self, values: Any) -> Any:
        return (values - self.low) / (self.high - self.low)

    def holds(self, values: Any) -> Any:
        return abs(self.share(values) - 0.5) <= 0.5 + 1e-9


@dataclass(frozen=True)
class Ruler:
    """Chooses round ticks whose labels have room along a given length."""

    pen: Pen
    length: float
    level: bool  # Labels stand side by side, not one above the other.
    most: int = 6
    whole: bool = False

    def axis(self, limits: Callable[[Moment], Limits], moment: Moment) -> Axis:
        """Between two steps the limits glide, and the ticks that only one of the steps has fade."""
        end = _axis(self, *limits(moment))
        if moment.origin is None or (start := _axis(self, *limits(moment.origin))) == end:
            return end
        ratio, phase = (end.high - end.low) / (start.high - start.low), moment.phase
        share = geometric_share(ratio, phase)
        now = Axis(start.low + share * (end.low - start.low), start.high + share * (end.high - start.high), ())
        nearer, other = (start, end) if phase < 0.5 else (end, start)
        # In a fast zoom neither step's ticks suit the way between, which then shows its own.
        if not 0.4 < ratio < 2.5:
            return _axis(self, now.low, now.high)
        ticks = [tick if tick in other.ticks else tick._replace(opacity=abs(2 * phase - 1)) for tick in nearer.ticks]
        return now._replace(ticks=tuple(tick for tick in ticks if now.holds(tick.value)))

    def widest(self, limits: Iterable[Limits]) -> float:
        labels = {tick.label for each in set(limits) for tick in _axis(self, *each).ticks}
        return max(
            (self.pen.width(label, TICK_SIZE) for label in sorted(labels, key=lambda x: (len(x), x))[-12:]), default=0
        )


@lru_cache(maxsize=512)
def _axis(ruler: Ruler, low: float, high: float) -> Axis:
    pen, span = ruler.pen, high - low
    power = math.floor(math.log10(span / ruler.most)) - 1
    finer: tuple[Tick, ...] = ()
    for exponent, digit in product(range(max(power, 0) if ruler.whole else power, max(power, 0) + 5), (1, 2, 5)):
        step = digit * 10.0**exponent
        values = [index * step for index in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
        if len(values) > 3 * ruler.most:
            continue
        ticks = tuple(Tick(float(f"{value:.15g}"), pen.say.fixed(value, -exponent, trim=True)) for value in values)
        if len(ticks) < 2:
            # One tick gives no scale, so the outer two of the finer ones serve if they have room.
            outer = finer[:1] + finer[1:][-1:]
            return Axis(
                low, high, outer if len(outer) == 2 and _has_room(ruler, outer, span, 0.4) else ticks or finer[:1]
            )
        if step * ruler.most >= span * (1 - 1e-9) and _has_room(ruler, ticks, span, 1.1):
            return Axis(low, high, ticks)
        finer = ticks
    return Axis(low, high, ())


def _has_room(ruler: Ruler, ticks: Sequence[Tick], span: float, gap: float) -> bool:
    pen = ruler.pen
    label = max(pen.width(tick.label, TICK_SIZE) for tick in ticks) if ruler.level else 0.7 * pen.em
    return ruler.length * (ticks[1].value - ticks[0].value) / span >= label + gap * pen.em


class Plot(NamedTuple):
    box: Box
    x: Axis
    y: Axis

    @property
    def extent(self) -> tuple[Box, Limits, Limits]:
        return self.box, self.x[:2], self.y[:2]

    def across(self, x: Any) -> Any:
        return self.box.left + self.x.share(x) * self.box.width

    def up(self, y: Any) -> Any:
        return self.box.bottom + self.y.share(y) * self.box.height

    def points(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return np.stack(np.broadcast_arrays(self.across(np.asarray(x)), self.up(np.asarray(y))), axis=-1)


def tick_stroke(pen: Pen, tick: Tick) -> Stroke:
    return pen.stroke(faded(pen.colour("muted"), tick.opacity))


def tick_label(pen: Pen, tick: Tick, x: float, y: float, anchor: tuple[float, float], **options: Any) -> Text:
    return pen.text(tick.label, x, y, faded(pen.colour("muted"), tick.opacity), TICK_SIZE, anchor=anchor, **options)


@lru_cache(maxsize=256)
def x_axis(pen: Pen, plot: Plot, y: float, room: Limits, labelled: bool = True) -> list[Mark]:
    """Cached, so that an axis that has not moved is the very same marks, and is not painted again."""
    marks: list[Mark] = [pen.rules([[(plot.box.left, y), (plot.box.right, y)]], pen.stroke("muted"))]
    labels = []
    for tick in plot.x.ticks:
        x = plot.across(tick.value)
        marks.append(pen.rules([[(x, y), (x, y - TICK * pen.em)]], tick_stroke(pen, tick)))
        labels.append(tick_label(pen, tick, x, y - TICK_GAP * pen.em, (0.5, 1), between=room))
    return [*marks, *uncrowded(labels, 0.2 * pen.em)] if labelled else marks


@lru_cache(maxsize=256)
def y_axis(pen: Pen, plot: Plot, bottom: float, room: float) -> list[Mark]:
    x, right = plot.box.left, plot.box.left - TICK_GAP * pen.em
    marks: list[Mark] = [pen.rules([[(x, bottom), (x, plot.box.top)]], pen.stroke("muted"))]
    labels = []
    for tick in plot.y.ticks:
        y = plot.up(tick.value)
        marks.append(pen.rules([[(x, y), (x - TICK * pen.em, y)]], tick_stroke(pen, tick)))
        labels.append(tick_label(pen, tick, right, y, (1, 0.5), fit=right - room))
    return [*marks, *uncrowded(labels, 0)]
