"""The rows between a curve's baseline and its axis: a labelled bar for each interval and query, and the rug."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..drawing.marks import Box, Colour, Mark, faded
from ..drawing.pen import Pen, uncrowded
from ..models.distribution import Floats
from ..models.intervals import Pieces
from ..timeline.frames import Moment
from .axes import Limits, Plot

SIZE, BESIDE, UNDER, BARE, RUG = 0.92, 1.45, 2.15, 0.6, 1.5  # In em.
LARGEST_SHARE, SMALLEST = 0.42, 0.66  # Of the height, and of the size of type.


@dataclass(frozen=True)
class Bar:
    series: int
    pieces: Pieces
    colour: Colour
    text: str
    ends: tuple[str, str] | None = None  # The same, as a label for each end.
    is_query: bool = False


class Bars:
    def __init__(self, pen: Pen, bars: Sequence[tuple[Sequence[Bar], Limits]], box: Box, rug: bool) -> None:
        """A row has its labels beside its ends only if they fit there at every step, so that they never hop."""
        self.pen, self.rug = pen, RUG if rug else 0
        rows = range(max(len(each) for each, _ in bars))
        self.beside = [
            all(self._fits(each[row], window, box.width) for each, window in bars if row < len(each)) for row in rows
        ]
        self.pitches = [BESIDE if beside else UNDER for beside in self.beside]
        # Bars give up their labels before these become specks.
        self.labelled = LARGEST_SHARE * box.height >= SMALLEST * pen.em * (sum(self.pitches) + self.rug)
        if not self.labelled:
            self.pitches = [BARE for _ in rows]
        wanted = sum(self.pitches) + self.rug + (0.45 if rows or rug else 0)
        self.pen = replace(pen, em=min(pen.em, LARGEST_SHARE * box.height / max(wanted, 1e-9)))
        self.height = wanted * self.pen.em

    def _fits(self, bar: Bar, window: Limits, width: float) -> bool:
        if bar.ends is None:
            return False
        before, after = (np.array(bar.pieces[0]) - window) / (window[1] - window[0]) * [width, -width]
        # By the length first, which spares measuring the labels of every step.
        return all(
            room > (0.7 * len(text) + 1) * self.pen.em or room > self.pen.width(text, SIZE) + 0.9 * self.pen.em
            for room, text in zip((before, after), bar.ends, strict=True)
        )

    def marks(self, plot: Plot, bars: Sequence[Bar], observations: Floats) -> list[Mark]:
        pen, room = self.pen, (plot.box.left + 0.3 * self.pen.em, plot.box.right)
        top = plot.box.bottom - (0.1 + self.rug) * pen.em
        marks = self._rug(plot, observations) if len(observations) else []
        for bar, beside, pitch in zip(bars, self.beside, self.pitches, strict=False):
            y = top - (0.75 if beside and self.labelled else 0.5) * pen.em
            top -= pitch * pen.em
            ends = np.array(bar.pieces)
            x = plot.across(ends.clip(plot.x.low, plot.x.high))
            marks.append(pen.rules([[(a, y), (b, y)] for a, b in x], pen.stroke(bar.colour, 0.14), crisp=False))
            marks.append(pen.dots([(end, y) for end in x[plot.x.holds(ends)]], 0.5, bar.colour))
            if not self.labelled:
                continue
            if beside and bar.ends and len(x) == 1:
                for text, end, side in zip(bar.ends, x[0], (1, 0), strict=True):
                    at = end + (0.6 - 1.2 * side) * pen.em
                    marks.append(pen.text(text, at, y, bar.colour, SIZE, anchor=(side, 0.5), between=room))
            else:
                marks.append(pen.text(bar.text, x.mean(), y - 0.82 * pen.em, bar.colour, SIZE, between=room))
        return marks

    def _rug(self, plot: Plot, observations: Floats) -> list[Mark]:
        pen, y = self.pen, plot.box.bottom - 0.85 * self.pen.em
        inside = plot.x.holds(observations)
        values, repeats = np.unique(observations[inside], return_counts=True)
        down = [0, y - plot.box.bottom]
        marks: list[Mark] = [pen.dots(plot.points(values, 0) + down, 0.45, faded(pen.colour("throws"), 0.7))]
        marks.append(pen.dots(plot.points(observations[-1:][inside[-1:]], 0) + down, 0.65, "latest", "background"))
        below, above = int((observations < plot.x.low).sum()), int((observations > plot.x.high).sum())
        room = (plot.box.left + 0.3 * pen.em, plot.box.right)
        counts = [
            (text, x) for count, text, x in ((below, f"← {below}", -np.inf), (above, f"{above} →", np.inf)) if count
        ]
        if len(values) <= 20:
            counts += [(f"×{k}", plot.across(x) + 0.45 * pen.em) for x, k in zip(values, repeats, strict=True) if k > 1]
        texts = [pen.text(text, x, y, "muted", 0.75, anchor=(0, 0.5), between=room) for text, x in counts]
        return [*marks, *uncrowded(texts, 0.2 * pen.em)]


def interval_name(pen: Pen, moment: Moment, level: float, kind: str) -> str:
    mixed = len({interval.kind for interval in moment.settings.interval}) > 1
    return pen.say("hdi" if kind == "hdi" else "equal_tailed" if mixed else "credible", level=pen.say.percent(level))


def interval_bar(pen: Pen, series: int, pieces: Pieces, colour: Colour, name: str) -> Bar:
    ends = pen.say.ends(pieces)
    beside = (f"{name}:  {ends[0]}", ends[1]) if len(pieces) == 1 else None
    return Bar(series, pieces, colour, f"{name}:  {pen.say.span(pieces)}", beside)
