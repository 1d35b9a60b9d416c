"""The table's posterior as a surface in a box."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from ..drawing.marks import Box, Line, Mark, Picture, Text, faded
from ..drawing.pen import DOTTED, Pen, uncrowded
from ..models.distribution import Floats
from ..scenario.schema import Camera
from ..timeline.frames import Moment
from .axes import Axis, Ruler, tick_label, tick_stroke
from .camera import Projection
from .joint import JointView, marginals, relief
from .rings import rings
from .surface import Surface, nodes

CORNERS = np.array(list(product((0.0, 1.0), repeat=3)))


@dataclass(frozen=True)
class Stage:
    """The box, seen by one camera and fitted to its room."""

    pen: Pen
    camera: Camera
    room: Box
    gutters: tuple[float, float]  # For the labels of the height, and of the floor's edges.

    @cached_property
    def projection(self) -> Projection:
        return Projection(self.camera)

    @cached_property
    def _fit(self) -> tuple[float, Floats]:
        em, seen = self.pen.em, self.projection(CORNERS)
        flank = self.gutters[1] + 0.6 * em
        below = 1.5 if abs(abs(self.camera.theta) % 90 - 45) < 20 else 3
        area = self.room.inset(left=max(self.gutters[0] + 2 * em, flank), right=flank, bottom=below * em, top=0.6 * em)
        scale = float((np.array([area.width, area.height]) / np.ptp(seen, axis=0)).min())
        return scale, area.centre - scale * (seen.min(axis=0) + seen.max(axis=0)) / 2

    def place(self, points: ArrayLike) -> Floats:
        return self._fit[0] * self.projection(np.asarray(points, float)) + self._fit[1]

    def length(self, start: ArrayLike, end: ArrayLike) -> float:
        return float(np.hypot(*(self.place(end) - self.place(start))))

    @cached_property
    def near(self) -> tuple[float, float]:
        """The corner of the floor that is closest to the eye."""
        return float(self.projection.eye[0] > 0.5), float(self.projection.eye[1] > 0.5)


class Perspective(JointView):
    defaults = ("posterior",)
    room = (22, 15)
    share = 1.14

    def set_up(self) -> None:
        super().set_up()
        ruler = Ruler(self.pen, self.box.height / 2, level=False, most=4)
        floor = max(ruler.widest(map(windows, self.run)) for windows in self.windows)
        gutters = ruler.widest(map(self.tops, self.run)), floor
        self.stages = {m.settings.camera: Stage(self.pen, m.settings.camera, self.box, gutters) for m in self.run}

    def draw(self, moment: Moment, picture: Picture) -> None:
        pen, stage = self.pen, self.stages[moment.settings.camera]
        most = 5 if pen.theme.wire else 4
        x, y = (
            Ruler(pen, stage.length((0, 0, 0), (1, 1, 0)) + stage.length((1, 0, 0), (0, 1, 0)) / 4, True, most).axis(
                w, moment
            )
            for w in self.windows
        )
        z = Ruler(pen, stage.length((0.5, 0.5, 0), (0.5, 0.5, 1)), level=False, most=4).axis(self.tops, moment)
        count = moment.settings.mesh or (100 if pen.theme.wire else 71) // (2 if self.bare else 1)
        (u, f), (v, g) = (
            nodes(marginal, axis, count) for marginal, axis in zip(marginals(moment), (x, y), strict=True)
        )
        surface = Surface(u, v, f / z.high, g)
        picture.ground += _floor(stage, count)
        picture.scenery += _walls(stage, z) + _labels(stage, x, y, z)
        if raised := surface.raised():
            picture.action += raised.meshes(pen, stage.projection, stage.place, _wire_width(stage, count))
        picture.action += _front_edges(stage)

        def draped(points: Floats) -> Floats:
            shares = np.stack([x.share(points[..., 0]), y.share(points[..., 1])], axis=-1)
            return stage.place(surface.drape(shares, stage.projection.eye))

        if "interval" in self.layers(moment) and relief(moment) and moment.settings.interval:
            outlines, indices, densities = self.regions(moment, [each.level for each in moment.settings.interval])
            for outline, index in zip(draped(outlines), indices, strict=True):
                picture.action.append(
                    Line(outline, pen.stroke(self.region_colour(moment, densities[index] / z.high), 0.1))
                )
        # Seen from above beside it, the balls are easier to read, and here they would only hide the surface.
        if "contour" not in self.beside and len(balls := self.balls(moment)):
            picture.action += self.ball_marks(moment, draped(balls))
        for left, up in (point for point in self.coin(moment) if x.holds(point[0]) and y.holds(point[1])):
            lines = [np.linspace((left, y.low), (left, y.high), 200), np.linspace((x.low, up), (x.high, up), 200)]
            at = x.share(left), y.share(up)
            picture.action += self.coin_marks(list(map(draped, lines)), stage.place((*at, surface.heights(*at))))
        if self.peak(moment) > z.high * (1 + 1e-9) and surface.f.max() * surface.g.max() > 0.99:
            note = pen.text(
                pen.say("cut", limit=z.high),
                self.box.right,
                self.box.top,
                "cut",
                0.9,
                anchor=(1, 1),
                fit=self.box.width / 3,
            )
            rims = rings(marginals(moment), np.log([z.high]))[1]
            rims = np.stack(np.broadcast_arrays(x.share(rims[..., 0]), y.share(rims[..., 1]), 1.0), axis=-1).clip(0, 1)
            picture.action += [note, pen.rules(stage.place(rims), pen.stroke("cut", 0.14), crisp=False)]


def _wire_width(stage: Stage, count: int) -> float:
    pitch = stage.length((0, 0.5, 0), (1, 0.5, 0)) / count
    return min(0.03 * stage.pen.em, 0.12 * pitch)


@lru_cache(maxsize=64)
def _floor(stage: Stage, count: int) -> list[Mark]:
    even, zeros = np.linspace(0, 1, count), np.zeros(count)
    return [
        *Surface(even, even, zeros, zeros).meshes(stage.pen, stage.projection, stage.place, _wire_width(stage, count))
    ]


@lru_cache(maxsize=64)
def _walls(stage: Stage, z: Axis) -> list[Mark]:
    pen, (u, v) = stage.pen, stage.near
    back = [(u, 1 - v), (1 - u, 1 - v), (1 - u, v)]
    stroke = pen.stroke("text" if pen.theme.wire else "grid")
    marks: list[Mark] = [pen.rules(stage.place([[(*corner, 0), (*corner, 1)] for corner in back]), stroke, crisp=False)]
    levels = [(1.0, 1.0)] if pen.theme.wire else [(z.share(tick.value), tick.opacity) for tick in z.ticks if tick.value]
    for level, opacity in levels:
        line = stage.place([(*corner, level) for corner in back])
        marks.append(Line(line, stroke._replace(colour=faded(stroke.colour, opacity))))
    return marks


@lru_cache(maxsize=64)
def _front_edges(stage: Stage) -> list[Mark]:
    pen, (u, v) = stage.pen, stage.near
    marks: list[Mark] = [Line(stage.place([(1 - u, v, 0), (u, v, 0), (u, 1 - v, 0)]), pen.stroke("muted"))]
    if pen.theme.wire:
        edges = [[(u, v, 1), end] for end in ((1 - u, v, 1), (u, 1 - v, 1), (u, v, 0))]
        marks.append(pen.rules(stage.place(edges), pen.stroke("text", 0.06, (DOTTED[0], 3.5)), crisp=False))
    return marks


@lru_cache(maxsize=64)
def _labels(stage: Stage, x: Axis, y: Axis, z: Axis) -> list[Mark]:
    pen, em, room, (u, v) = stage.pen, stage.pen.em, stage.room, stage.near
    post = min(CORNERS[::2], key=lambda corner: round(stage.place(corner)[0], 6))
    edges = [
        (z, pen.say("density"), post, post + np.array([0, 0, 1])),
        (x, pen.say("symbol", parameter="x"), (0, v, 0), (1, v, 0)),
        (y, pen.say("symbol", parameter="y"), (u, 0, 0), (u, 1, 0)),
    ]
    marks: list[Mark] = []
    titles: list[Text] = []
    numbers: list[Text] = []
    for axis, title, start, end in edges:
        line = stage.place([start, end])
        outward = (line[1] - line[0])[::-1] * [1, -1] / np.hypot(*(line[1] - line[0]))
        outward *= np.sign(outward @ (line.mean(axis=0) - stage.place((0.5, 0.5, 0.5 * (axis is z)))))
        outward = np.array([-1.0, 0.0]) if axis is z else outward
        anchor = tuple(0.5 - np.clip(outward * [1.2, 0.8], -0.5, 0.5))
        for tick in (tick for tick in axis.ticks if tick.value or axis is not z):
            at = stage.place(np.add(start, axis.share(tick.value) * np.subtract(end, start)))
            marks.append(Line(np.array([at, at + 0.25 * em * outward]), tick_stroke(pen, tick)))
            across, up = at + 0.5 * em * outward
            numbers.append(tick_label(pen, tick, across, up, anchor, between=(room.left, room.right)))
        if axis is z:
            marks.append(Line(line, pen.stroke("muted")))
            left = max(line[:, 0].min() - stage.gutters[0] - 1.9 * em, room.left)
            titles.append(pen.text(title, left, line[:, 1].mean(), anchor=(0, 0.5), upwards=True, fit=room.height / 2))
        else:
            clear = 0.9 * em + abs(outward[0]) * stage.gutters[1] + abs(outward[1]) * em
            across, up = stage.place(np.add(start, end) / 2) + clear * outward
            up = max(up, room.bottom + anchor[1] * 1.05 * em)
            titles.append(
                pen.text(title, across, up, anchor=anchor, fit=room.width / 4, between=(room.left, room.right))
            )
    return [*marks, *uncrowded(titles + numbers, 0.15 * em)]
