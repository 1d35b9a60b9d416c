"""How much of the parameter a view shows (`range`), and how high its density axis reaches (`zlim`)."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from ..models.distribution import Distribution
from ..timeline.frames import Moment
from ..timeline.steps import ONE_BY_ONE
from .axes import Limits

SLIVER = 0.05  # A 95% interval narrower than this share of the window is too thin to read.
WIDEST_FOR_MARKS, WIDEST_FOR_CURVES = 0.98 / SLIVER, 9  # In widths of that interval.
HEADROOM = 1.08


class Windows:
    """`focus` must fit in the window. `marks` (thresholds) and `context` (other curves) join it while there is room."""

    def __init__(
        self,
        run: Sequence[Moment],
        focus: Callable[[Moment], Sequence[Distribution]],
        marks: Callable[[Moment], Iterable[float]] = lambda _: (),
        context: Callable[[Moment], Iterable[Distribution]] = lambda _: (),
        *,
        follows: bool = True,
        obeys_range: bool = True,
        spare: float = 0,
    ) -> None:
        self.run, self.focus, self.marks, self.context = run, focus, marks, context
        self.follows, self.obeys_range, self.spare = follows, obeys_range, spare
        self.most = max(moment.n for moment in run)
        self.final = [moment for moment in run if moment.n == self.most]
        self._followed: dict[tuple[object, int], Limits] = {}

    def __call__(self, moment: Moment) -> Limits:
        low, high = self._window(moment)
        return low - self.spare, high + self.spare

    def is_following(self, moment: Moment) -> bool:
        return self.follows and self._choice(moment) == "follow"

    def _choice(self, moment: Moment) -> Limits | str:
        return (moment.settings.range if self.obeys_range else None) or self.default

    def _window(self, moment: Moment) -> Limits:
        if not isinstance(choice := self._choice(moment), str):
            return choice
        # A very vague prior has no width worth following: its mean lies beyond its interval.
        is_shapeless = not moment.n and any(each.moments()[0] > each.central(0.025)[1] for each in self.focus(moment))
        if is_shapeless or not self.is_following(moment):
            return self._fixed
        if (key := (moment.setup, moment.n)) not in self._followed:
            self._followed[key] = self._fit([moment], [], [], margin=0.35)
        return self._followed[key]

    @cached_property
    def default(self) -> Limits | str:
        final = [distribution for moment in self.final for distribution in self.focus(moment)]
        low, high = min(each.support[0] for each in final), max(each.support[1] for each in final)
        if max(map(_breadth, final)) >= SLIVER * (high - low):
            return low, high
        return "follow" if _is_long(self.run) and len({moment.n for moment in self.run}) > 2 else "fixed"

    @cached_property
    def _fixed(self) -> Limits:
        latest_first = sorted(self.run, key=lambda moment: -moment.n)
        curves = [each for moment in self.final for each in self.context(moment)]
        curves += [each for moment in latest_first for each in self.focus(moment)]
        return self._fit(self.final, latest_first, curves, margin=0.05)

    def _fit(
        self, moments: Sequence[Moment], others: Sequence[Moment], curves: list[Distribution], margin: float
    ) -> Limits:
        """Starts from the core of the posteriors, and widens for thresholds, then other curves, while readable."""
        focus = [distribution for moment in moments for distribution in self.focus(moment)]
        breadth = min(map(_breadth, focus)) / (1 + 2 * margin)
        window = _hull(map(_core, focus))
        for mark in (mark for moment in (*moments, *others) for mark in self.marks(moment)):
            window = _widened(window, [(mark, mark)], WIDEST_FOR_MARKS * breadth)
        for curve in dict.fromkeys(curves):
            window = _widened(window, map(curve.central, (0.002, 0.05, 0.25)), WIDEST_FOR_CURVES * breadth)
        pad = max(margin * (window[1] - window[0]), 1e-11 * abs(window[1]), float(focus[0].discrete))
        return max(window[0] - pad, focus[0].support[0]), min(window[1] + pad, max(each.support[1] for each in focus))


class Tops:
    def __init__(
        self, run: Sequence[Moment], height: Callable[[Moment], float], obeys_zlim: bool = True, follows: bool = False
    ) -> None:
        self.run, self.height, self.obeys_zlim = run, height, obeys_zlim
        self._default = "follow" if follows or _is_long(run) else "fixed"

    def __call__(self, moment: Moment) -> Limits:
        choice = moment.settings.zlim
        if isinstance(choice, float) and self.obeys_zlim:
            return 0, choice
        choice = choice if isinstance(choice, str) else self._default
        return 0, HEADROOM * (self._followed[moment.setup, moment.n] if choice == "follow" else self._fixed)

    @cached_property
    def _followed(self) -> dict[tuple[object, int], float]:
        """The steps of a build share one scale, so that a curve does not jump when the next one joins it."""
        tallest: dict[object, float] = {}
        for moment in self.run:
            tallest[moment.target] = max(tallest.get(moment.target, 0), self.height(moment))
        return {(moment.setup, moment.n): max(tallest[moment.target], 1e-290) for moment in self.run}

    @cached_property
    def _fixed(self) -> float:
        return max(self._followed.values())


def height(distribution: Distribution, window: Limits) -> float:
    """The highest density in the window. Where it is unbounded, the density a little way in from the edge."""
    low, high = max(window[0], distribution.support[0]), min(window[1], distribution.support[1])
    if low >= high:
        return 0.0
    mode = low if distribution.mode is None else min(max(distribution.mode, low), high)
    if math.isinf(top := float(distribution.pdf([low, mode, high]).max())):
        inset = min(0.05 * (high - low), distribution.moments()[1] / 2)
        return min(float(distribution.pdf([low + inset, high - inset]).max()), 1e290)
    return top


def cut_note(peaks: Iterable[tuple[Moment, float, float]]) -> list[str]:
    """Names each step whose peak lies above the top of the axis."""
    cut = {(moment.n, peak): top for moment, peak, top in peaks if peak > top * (1 + 1e-9)}
    steps = [f"n = {n} ({'unbounded' if math.isinf(peak) else f'peak {peak:.6g}'})" for n, peak in cut]
    if len(steps) > 12:
        steps[8:-2] = [f"{len(steps) - 10} more"]
    return [f"cut at the z-limit ({next(iter(cut.values())):.4g}) at {', '.join(steps)}"] if cut else []


def _is_long(run: Sequence[Moment]) -> bool:
    return max(moment.n for moment in run) > ONE_BY_ONE and not run[0].on_one_page


def _breadth(distribution: Distribution) -> float:
    low, high = distribution.central(0.025)
    return max(high - low, float(distribution.discrete)) if high - low > 1e-30 else distribution.moments()[1]


def _core(distribution: Distribution) -> Limits:
    """Nearly all of the mass, unless a very long tail holds the last of it."""
    (low, high), middle, reach = distribution.central(0.0003), distribution.quantile(0.5), 4 * _breadth(distribution)
    return max(low, middle - reach), min(max(high, middle + reach / 8), middle + reach)


def _widened(window: Limits, spans: Iterable[Limits], widest: float) -> Limits:
    """By the first of the spans that leaves it narrow enough."""
    hulls = (_hull([window, span]) for span in spans)
    return next((hull for hull in hulls if hull[1] - hull[0] <= widest), window)


def _hull(spans: Iterable[Limits]) -> Limits:
    lows, highs = zip(*spans, strict=True)
    return min(lows), max(highs)
