"""Names curves: beside each one where they hold still and there is room, else in a legend."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..drawing.marks import Box, Mark, Stroke, Text
from ..drawing.pen import Pen
from ..models.distribution import Floats, as_floats
from .axes import Plot
from .curves import Curve

ROLES = ("prior", "previous", "likelihood", "product", "posterior")
SAMPLE_LENGTH, LEGEND_SIZE, LEGEND_ROW = 2.0, 0.95, 1.45  # In em.


class Sample(NamedTuple):
    """A line of a legend that is not a curve's."""

    name: Hashable
    label: str
    stroke: Stroke


Named = Curve | Sample


class Legend:
    """Every entry of the run has its own place, so none moves when another comes or goes."""

    def __init__(self, pen: Pen, entries: Iterable[Named], box: Box, most_rows: float = 3) -> None:
        self.pen, self.box = pen, box
        widths: dict[Hashable, float] = {}
        in_order = sorted(
            entries, key=lambda entry: ROLES.index(entry.role) if isinstance(entry, Curve) else len(ROLES)
        )
        for name, label in dict.fromkeys((entry.name, entry.label) for entry in in_order if entry.label):
            widths[name] = max(widths.get(name, 0), pen.width(label, LEGEND_SIZE) + (SAMPLE_LENGTH + 1.7) * pen.em)
        self.scale = 1.0
        most_rows = max(min(most_rows, 0.5 * box.height / (LEGEND_ROW * pen.em)), 0.2)
        while (rows := self._flow(widths)) * self.scale > most_rows or any(
            (width - pen.em) * self.scale > box.width for width in widths.values()
        ):
            self.scale *= 0.92
        self.height = rows * LEGEND_ROW * pen.em * self.scale

    def _flow(self, widths: dict[Hashable, float]) -> int:
        self.places: dict[Hashable, tuple[float, int]] = {}
        x, row = 0.0, 0
        for name, width in widths.items():
            if x and x + (width - self.pen.em) * self.scale > self.box.width:
                x, row = 0, row + 1
            self.places[name] = self.box.left + x, row
            x += width * self.scale
        return row + 1 if widths else 0

    def marks(self, entries: Iterable[Named]) -> list[Mark]:
        pen, em = self.pen, self.pen.em * self.scale
        marks: list[Mark] = []
        for entry in {entry.name: entry for entry in entries if entry.label and entry.name in self.places}.values():
            x, row = self.places[entry.name]
            y, inset = self.box.top - (row + 0.42) * LEGEND_ROW * em, entry.stroke.width / 2
            marks.append(pen.rules([[(x + inset, y), (x + SAMPLE_LENGTH * em - inset, y)]], entry.stroke, crisp=False))
            colour = (*entry.stroke.colour[:3], 1.0)
            marks.append(
                pen.text(
                    entry.label, x + (SAMPLE_LENGTH + 0.45) * em, y, colour, LEGEND_SIZE * self.scale, anchor=(0, 0.5)
                )
            )
        return marks


def direct_labels(pen: Pen, plot: Plot, curves: Sequence[Curve], rules: Sequence[float]) -> dict[Hashable, Text] | None:
    """None if some curve has no free place beside it. `rules` are upright lines, which labels must clear too."""
    paths = [_evenly(np.minimum(curve.points(plot), [np.inf, plot.box.top]), pen.em / 4) for curve in curves]
    uprights = [_evenly(plot.points([x, x], [0, plot.y.high]), pen.em / 4) for x in rules]
    labels: dict[Hashable, Text] = {}
    for index in sorted(range(len(curves)), key=lambda index: curves[index].role != "posterior"):
        curve, others = curves[index], paths[:index] + paths[index + 1 :]
        size, bold = 1.15 if len(curves) < 5 else 1, curve.role == "posterior"
        probe = pen.text(curve.label, 0, 0, size=size, bold=bold).box
        taken = [label.box.padded(0.4 * pen.em, 0.2 * pen.em) for label in labels.values()]
        centre = _best_place(pen.em, plot.box, probe, paths[index], others, uprights, taken)
        if centre is None:
            return None
        labels[curve.name] = pen.text(curve.label, *centre, curve.stroke.colour, size, bold=bold)
    return labels


def _evenly(points: Floats, spacing: float) -> Floats:
    if len(points) < 2:
        return np.zeros((0, 2))
    along = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    at = np.linspace(0, along[-1], max(int(along[-1] / spacing), 3))
    return np.column_stack([np.interp(at, along, axis) for axis in points.T])


def _best_place(
    em: float, room: Box, label: Box, own: Floats, others: list[Floats], uprights: list[Floats], taken: list[Box]
) -> tuple[float, float] | None:
    """Tries places just outside the curve, and prefers one that is high on it and far from the others."""
    if not len(own):
        return None
    half = np.array([label.width, label.height]) / 2
    tangents = np.gradient(own, axis=0)[::3]
    normals = tangents[:, ::-1] * [-1, 1] / np.maximum(np.hypot(*tangents.T), 1e-9)[:, None]
    anchors = own[::3]
    centres = anchors + 0.5 * em * normals + half * np.clip(normals * [6, 1.2], -1, 1)

    def clearance(paths: list[Floats]) -> Floats:
        points = np.concatenate([*paths, [[1e9, 1e9]]])
        across, up = (np.maximum(np.abs(centres[:, [axis]] - points[:, axis]) - half[axis], 0) for axis in (0, 1))
        return as_floats(np.sqrt((across**2 + up**2).min(axis=1)) / em)

    apart = clearance(others)
    free = (apart > 0.3) & (clearance([own, *uprights]) > 0.28)
    free &= (np.abs(centres - room.centre) + half <= [room.width / 2 - 0.2 * em, room.height / 2 + 0.3 * em]).all(
        axis=1
    )
    for box in taken:
        free &= (np.abs(centres - box.centre) > half + np.array([box.width, box.height]) / 2).any(axis=1)
    rise = (anchors[:, 1] - room.bottom) / max(own[:, 1].max() - room.bottom, 1e-9)
    beneath = sum(np.interp(centres[:, 0], *path.T) > centres[:, 1] for path in others if len(path))
    score = np.minimum(apart, 2) / 2 - 1.2 * np.abs(rise - 0.85) - 0.8 * beneath
    free &= (rise > 0.05) | (apart > 1)
    return tuple(centres[np.where(free, score, -np.inf).argmax()]) if free.any() else None
