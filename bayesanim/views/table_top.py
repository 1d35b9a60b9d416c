"""The square table, seen from above, as `contour` and `diagram` share it."""

from dataclasses import dataclass

import numpy as np

from ..drawing.marks import Box, Line, Mark
from ..drawing.pen import Pen
from ..models.distribution import Floats
from .axes import Plot, x_axis, y_axis


@dataclass(frozen=True)
class TableTop:
    pen: Pen
    square: Box
    room: Box  # With what stands on its left and right.

    @classmethod
    def within(cls, box: Box, pen: Pen, left: float, right: float) -> "TableTop":
        side = min(box.width - left - right, box.height - 3.6 * pen.em)
        x, y = box.centre[0] + (left - right - side) / 2, box.centre[1] + (2.6 * pen.em - side) / 2
        square = Box(x, y, x + side, y + side)
        return cls(pen, square, square.inset(left=-left, right=-right))

    def axes(self, plot: Plot, brief: bool) -> list[Mark]:
        pen, square, room = self.pen, self.square, self.room
        across, up = (pen.say("symbol", parameter=name) if brief else pen.say(name) for name in "xy")
        size = min(1, square.width / max(pen.width(across), pen.width(up), 1e-9))
        return [
            *x_axis(pen, plot, square.bottom, (room.left, room.right)),
            *y_axis(pen, plot, square.bottom, room.left + 1.2 * pen.em),
            pen.text(across, square.centre[0], square.bottom - 1.9 * pen.em, size=size, anchor=(0.5, 1)),
            pen.text(up, room.left, square.centre[1], size=size, anchor=(0, 0.5), upwards=True),
        ]

    def cross_hairs(self, point: Floats) -> list[Floats]:
        (x, y), (left, bottom, right, top) = point, self.square
        return [np.array([(x, bottom), (x, top)]), np.array([(left, y), (right, y)])]


def frame(pen: Pen, box: Box) -> Line:
    return pen.rules([[*box.corners(), box.corners()[0]]], pen.stroke("muted"))
