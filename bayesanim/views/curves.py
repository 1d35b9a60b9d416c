"""Density curves: their strokes, their points, and the shading under them."""

from dataclasses import dataclass

import numpy as np

from ..drawing.marks import Colour, Line, Mark, Stroke
from ..drawing.pen import DASH_DOT, DASHED, DOTTED, Pen
from ..models.distribution import Distribution, Floats
from ..models.intervals import bulk
from .axes import Limits, Plot
from .windows import height

STROKES = {
    "prior": (0.13, DASHED),
    "previous": (0.11, DASH_DOT),
    "likelihood": (0.16, DOTTED),
    "posterior": (0.19, ()),
}
SERIES_DASHES = ((), (3.6, 2.0), DASH_DOT, (1.0, 1.9), (8.0, 2.2), (5.0, 2.0, 0.01, 2.0, 0.01, 2.0))


@dataclass(frozen=True)
class Curve:
    role: str
    series: int  # Which prior it belongs to.
    label: str
    stroke: Stroke
    distribution: Distribution
    scale: float = 1.0

    @property
    def name(self) -> tuple[str, int]:
        return self.role, self.series

    def height(self, window: Limits) -> float:
        return self.scale * height(self.distribution, window)

    def points(self, plot: Plot, span: Limits = (-np.inf, np.inf)) -> Floats:
        """Close together wherever the mass is, and through the mode, so that no peak is too narrow to be found."""
        support, mode = self.distribution.support, self.distribution.mode
        low, high = max(plot.x.low, support[0], span[0]), min(plot.x.high, support[1], span[1])
        if low >= high:
            return np.zeros((0, 2))
        x = np.concatenate([np.linspace(low, high, 200), bulk(self.distribution), [low if mode is None else mode]])
        x = np.sort(x[(x >= low) & (x <= high)])
        return self.over(plot, x)

    def over(self, plot: Plot, x: Floats) -> Floats:
        return plot.points(x, np.minimum(np.minimum(self.distribution.pdf(x), 1e300) * self.scale, 3 * plot.y.high))


def role_stroke(pen: Pen, role: str) -> Stroke:
    return pen.stroke(role, *STROKES[role])


def truth_stroke(pen: Pen) -> Stroke:
    return pen.stroke("text", 0.06, DASHED)


def series_stroke(pen: Pen, index: int, leading: bool = True) -> Stroke:
    """One prior of several. Its other curves are thin, with dashes as long as those of its leading one."""
    dashes, thinning = SERIES_DASHES[index % len(SERIES_DASHES)], 1 if leading else 2.6
    return pen.stroke(pen.theme.series(index), 0.17 / thinning, tuple(dash * thinning for dash in dashes))


def curve_marks(pen: Pen, plot: Plot, curve: Curve) -> list[Mark]:
    """An arrowhead at the top shows where the curve goes on beyond the axis."""
    points = curve.points(plot)
    marks: list[Mark] = [Line(points, curve.stroke, plot.box.inset(-pen.em / 8, -pen.em, -pen.em / 8))]
    above = points[:, 1] > plot.box.top + 0.01
    if above.any():
        cuts = np.flatnonzero(np.diff(above, prepend=False, append=False)).reshape(-1, 2)
        tips = [(points[start + points[start:end, 1].argmax(), 0], plot.box.top + 0.1 * pen.em) for start, end in cuts]
        marks.append(pen.dots(tips, 0.5, curve.stroke.colour, shape="^"))
    return marks


def shade(pen: Pen, plot: Plot, curve: Curve, span: Limits, colour: Colour) -> list[Mark]:
    points = np.minimum(curve.points(plot, span), [np.inf, plot.box.top])
    if not len(points):
        return []
    floor = [[points[-1, 0], plot.box.bottom], [points[0, 0], plot.box.bottom]]
    return [pen.fill(np.concatenate([points, floor]), colour)]


def hatch(pen: Pen, plot: Plot, curve: Curve, span: Limits, colour: Colour) -> list[Mark]:
    """Upright lines, which stay distinct from an interval's shading in grey too."""
    x = np.linspace(plot.x.low, plot.x.high, max(int(plot.box.width / (0.4 * pen.em)), 2))[1:-1]
    low, high = curve.distribution.support
    tops = np.minimum(curve.over(plot, x[(x > max(span[0], low)) & (x < min(span[1], high))]), [np.inf, plot.box.top])
    lines = [[(left, plot.box.bottom), (left, top)] for left, top in tops if top > plot.box.bottom + 0.1 * pen.em]
    return [pen.rules(lines, pen.stroke(colour, 0.045), crisp=False)]
