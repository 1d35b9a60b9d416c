"""What the views of the whole table share: its windows, its height, the coin and the balls."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..drawing.marks import Colour, Mark, faded, mixed
from ..drawing.pen import Pen
from ..models.distribution import Distribution, Floats
from ..models.intervals import joint_thresholds
from ..timeline.frames import Moment
from .curves import truth_stroke
from .rings import rings
from .view import MOST_DOTS, View, shown_remark
from .windows import Tops, Windows, cut_note, height

LOWEST_TOP = 8  # A flat prior lies low and pale, and not as a dark lid on the box.


class JointView(View):
    joint = True

    @classmethod
    def remarks(cls, moment: Moment, pen: Pen) -> list[str]:
        if "throws" not in cls.layers(moment):
            return []
        invented = [pen.say("balls_note")] if moment.experiment.record.positions is None else []
        return invented + shown_remark(moment, pen)

    def set_up(self) -> None:
        self.windows = [Windows(self.run, partial(self._focus, axis), partial(self._marks, axis)) for axis in (0, 1)]
        # Both axes zoom, or neither: a table stretched one way only would mislead about the shape.
        if not all(isinstance(windows.default, tuple) for windows in self.windows):
            zoom = next(windows.default for windows in self.windows if isinstance(windows.default, str))
            self.windows[0].default = self.windows[1].default = zoom
        self.tops = Tops(self.run, self._height)
        self.notes = cut_note((moment, self.peak(moment), self.tops(moment)[1]) for moment in self.run)

    def _focus(self, axis: int, moment: Moment) -> list[Distribution]:
        return [moment.target[0][axis].posterior]

    def _marks(self, axis: int, moment: Moment) -> list[float]:
        return [point[axis] for point in self.coin(moment)]

    def _height(self, moment: Moment) -> float:
        heights = map(height, marginals(moment), (windows(moment) for windows in self.windows))
        return max(math.prod(heights), LOWEST_TOP)

    def peak(self, moment: Moment) -> float:
        return math.prod(marginal.peak for marginal in marginals(moment))

    def coin(self, moment: Moment) -> Floats:
        """No point or one."""
        truth = moment.experiment.record.truth
        return np.array([truth] if truth and "truth" in self.layers(moment) else []).reshape(-1, 2)

    def balls(self, moment: Moment) -> Floats:
        if "throws" not in self.layers(moment) or not moment.n:
            return np.zeros((0, 2))
        return moment.experiment.record.balls[max(moment.n - MOST_DOTS, 0) : moment.n]

    def ball_marks(self, moment: Moment, points: Floats) -> list[Mark]:
        """A point of NaN is out of view. The newest ball stands out, unless the data came as totals."""
        pen, most = self.pen, self.windows[0].most
        size, opacity = (float(np.interp(math.log10(most + 1), [1.7, 3.3], ends)) for ends in ([0.46, 0.14], [1, 0.4]))
        is_news = moment.experiment.record.observations is not None and moment.n > self.run[0].n
        older, newest = np.split(points, [len(points) - 1 if is_news else len(points)])
        colour, rim = faded(pen.colour("throws"), opacity), "background" if most < 200 else ""
        return [pen.dots(older, size, colour, rim), pen.dots(newest, 0.8, "latest", "background")]

    def coin_marks(self, cross_hairs: Sequence[Floats], point: Floats) -> list[Mark]:
        pen = self.pen
        return [
            pen.rules(cross_hairs, truth_stroke(pen), crisp=False),
            pen.dots(point, 0.9, "truth", "text"),
        ]

    def regions(self, moment: Moment, levels: Sequence[float]) -> tuple[Floats, NDArray[np.intp], Floats]:
        """Outlines of the highest-density regions, each one's index among the levels, and the levels' densities."""
        x, y = marginals(moment)
        logs = joint_thresholds(x, y, levels)
        _, outlines, indices = rings((x, y), logs)
        return outlines, indices, np.exp(logs)

    def region_colour(self, moment: Moment, share: float, opacity: float = 1) -> Colour:
        """Of a line at this share of the colour scale. It fades in as the first throw tilts a flat prior."""
        pen = self.pen
        turn = 0 if pen.theme.wire else float(np.clip((share - 0.3) / 0.06, 0, 1))
        return faded(mixed(pen.colour("posterior"), pen.colour("background"), turn), opacity * relief(moment))


def marginals(moment: Moment) -> list[Distribution]:
    return [belief.posterior for belief in moment.state[0]]


def relief(moment: Moment) -> float:
    """0 for a flat density, which has no contours, up to 1 for one with a clear shape."""
    return min(sum(float(np.ptp(each.logpdf([0.02, 0.5, 0.98]))) for each in marginals(moment)) / 4, 1)
