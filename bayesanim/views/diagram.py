"""The set-up: the table, the coin with its cross-hairs, and one ball."""

from collections.abc import Iterator

import numpy as np

from ..drawing.marks import Box, Picture, Text, mixed
from ..drawing.pen import Pen, uncrowded
from ..models.distribution import Floats
from ..timeline.frames import Moment
from .axes import Plot, Ruler
from .joint import JointView
from .table_top import TableTop, frame

EXAMPLE_COIN, EXAMPLE_BALL = (0.35, 0.6), (0.72, 0.3)


class Diagram(JointView):
    defaults = ("truth", "throws")
    room = (17, 15)
    share = 0.9

    @classmethod
    def remarks(cls, moment: Moment, pen: Pen) -> list[str]:
        is_invented = moment.experiment.record.positions is None or not moment.n
        return [pen.say("balls_note")] if is_invented and {"truth", "throws"} & set(cls.layers(moment)) else []

    def set_up(self) -> None:
        self.table = TableTop.within(self.box, self.pen, 3.6 * self.pen.em, 0.6 * self.pen.em)

    def draw(self, moment: Moment, picture: Picture) -> None:
        pen, square = self.pen, self.table.square
        axis = Ruler(pen, square.width, level=True, most=4).axis(lambda _: (0, 1), moment)
        plot = Plot(square, axis, axis)
        picture.plots.append(plot.extent)
        picture.scenery += self.table.axes(plot, self.bare)
        cloth = mixed(pen.colour("background"), pen.colour("posterior"), 0.07)
        picture.action += [pen.fill(square.corners(), cloth), frame(pen, square)]
        names: list[Text] = []
        quadrants: list[Text] = []
        if "truth" in self.layers(moment):
            coin = plot.points(*(moment.experiment.record.truth or EXAMPLE_COIN))
            picture.action += self.coin_marks(self.table.cross_hairs(coin), coin)
            names.append(self._beside(pen.say("truth"), coin, "text"))
            quadrants += self._quadrant_names(coin)
        if "throws" in self.layers(moment):
            ball = plot.points(*self._ball(moment))
            picture.action.append(pen.dots(ball, 0.9, "latest", "background"))
            names.append(self._beside(pen.say("ball"), ball, "latest"))
            spot = Box(*ball, *ball).padded(0.6 * pen.em, 0.6 * pen.em)
            quadrants = [name for name in quadrants if not name.box.overlaps(spot)]
        picture.action += uncrowded(names + quadrants, 0.1 * pen.em)

    def _ball(self, moment: Moment) -> Floats:
        record = moment.experiment.record
        if moment.n and record.truth:
            return np.array(self.balls(moment)[-1])
        if moment.n and record.observations is not None:
            return np.where(record.observations[moment.n - 1], 0.18, 0.8)  # On the true sides of the example's coin.
        return np.array(EXAMPLE_BALL)

    def _quadrant_names(self, coin: Floats) -> Iterator[Text]:
        pen = self.pen
        for corner, key in zip(self.table.square.corners(), ("lf", "rf", "rb", "lb"), strict=True):
            quadrant = Box(*np.minimum(corner, coin), *np.maximum(corner, coin))
            if min(quadrant.width / 3, quadrant.height / 2.4) > pen.em:
                yield pen.text(pen.say(f"{key}_name"), *quadrant.centre, "muted", 0.9, fit=quadrant.width - pen.em)

    def _beside(self, name: str, point: Floats, role: str) -> Text:
        square = self.table.square
        inwards = np.where(point < square.centre, 1, -1)
        x, y = point + 0.5 * self.pen.em * inwards
        return self.pen.text(name, x, y, role, anchor=tuple((1 - inwards) / 2), bold=True, fit=0.4 * square.width)
