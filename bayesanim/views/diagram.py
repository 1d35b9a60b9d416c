"""The set-up: the table, the coin with its cross-hairs, and one ball."""

import numpy as np

from ..drawing.marks import Box, Picture, Text, mixed
from ..drawing.pen import Pen, uncrowded
from ..timeline.frames import Moment
from .axes import Plot, Ruler
from .contour import table_axes
from .joint import JointView

EXAMPLE_COIN, EXAMPLE_BALL = (0.35, 0.6), (0.72, 0.3)


class Diagram(JointView):
    defaults = ("truth", "throws")
    room = (17, 15)
    share = 0.9

    @classmethod
    def remarks(cls, moment: Moment, pen: Pen) -> list[str]:
        invented = moment.experiment.record.positions is None or not moment.n
        return [pen.say("balls_note")] * (invented and bool({"truth", "throws"} & set(cls.layers(moment))))

    def set_up(self) -> None:
        em, box = self.pen.em, self.box
        side = min(box.width - 4.2 * em, box.height - 3.6 * em)
        left, bottom = box.centre[0] + (3 * em - side) / 2, box.centre[1] + (2.6 * em - side) / 2
        self.table = Box(left, bottom, left + side, bottom + side)

    def draw(self, moment: Moment, picture: Picture) -> None:
        pen, em, table, record = self.pen, self.pen.em, self.table, moment.experiment.record
        axis = Ruler(pen, table.width, level=True, most=4).axis(lambda _: (0, 1), moment)
        plot = Plot(table, axis, axis)
        picture.plots.append(plot.extent)
        coin = plot.points(*(record.truth or EXAMPLE_COIN))
        known = moment.n and record.truth and "throws" in self.layers(moment)
        ball = plot.points(*(record.balls[moment.n - 1] if known else EXAMPLE_BALL))
        if moment.n and not record.truth and record.observations is not None:
            ball = plot.points(*np.where(record.observations[moment.n - 1], 0.18, 0.8))
        picture.scenery += table_axes(pen, plot, table.inset(left=-3.6 * em, right=-0.6 * em), self.bare)
        picture.action.append(pen.fill(table.corners(), mixed(pen.colour("background"), pen.colour("posterior"), 0.07)))
        names, quadrants, dots = [], [], []
        if "truth" in self.layers(moment):
            lines = [[(coin[0], table.bottom), (coin[0], table.top)], [(table.left, coin[1]), (table.right, coin[1])]]
            picture.action += self.coin_marks(list(np.array(lines)), coin)
            names.append(self._beside(pen.say("truth"), coin, "text"))
            dots.append(Box(*coin, *coin).padded(0.6 * em, 0.6 * em))
            for (x, y), key in zip(table.corners(), ("lf", "rf", "rb", "lb"), strict=True):
                quadrant = Box(*np.minimum((x, y), coin), *np.maximum((x, y), coin))
                if min(quadrant.width / 3, quadrant.height / 1.3) > em:
                    quadrants.append(
                        pen.text(pen.say(f"{key}_name"), *quadrant.centre, "muted", 0.9, fit=quadrant.width - em)
                    )
        if "throws" in self.layers(moment):
            picture.action.append(pen.dots(ball, 0.9, "latest", "background"))
            names.append(self._beside(pen.say("ball"), ball, "latest"))
            dots.append(Box(*ball, *ball).padded(0.6 * em, 0.6 * em))
        picture.action.append(pen.rules([[*table.corners(), table.corners()[0]]], pen.stroke("muted", 0.08)))
        picture.action += uncrowded(names + [q for q in quadrants if not any(map(q.box.overlaps, dots))], 0.1 * em)

    def _beside(self, name: str, point: np.ndarray, role: str) -> Text:
        inwards = np.where(point < self.table.centre, 1, -1)
        x, y = point + 0.5 * self.pen.em * inwards
        return self.pen.text(name, x, y, role, anchor=tuple((1 - inwards) / 2), bold=True, fit=0.4 * self.table.width)
