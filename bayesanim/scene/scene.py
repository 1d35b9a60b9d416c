"""Lays a figure out once, and composes the picture of any frame."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..drawing.marks import Box, Colour, Mark, Picture
from ..drawing.pen import Pen
from ..drawing.raster import Pixels, Raster
from ..timeline.frames import Frame, Moment, Step, Timeline
from ..timeline.resolver import Setup
from ..views import VIEWS
from ..views.view import View
from . import words
from .margins import PAGE, PANEL, Margins
from .script import script

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Slot(NamedTuple):
    """A panel's place. Its view has one set of limits for all the moments that it ever shows."""

    shape: tuple[tuple[str, ...], ...]
    position: int


class Scene:
    def __init__(self, timeline: Timeline, scenario: Path) -> None:
        self.timeline, self.scenario = timeline, scenario
        self.settings = timeline.setup.settings
        self.size = self.settings.size
        self._pens: dict[object, Pen] = {}
        self._views: dict[object, View] = {}
        self._runs: dict[Slot, list[Moment]] = defaultdict(list)
        for step in timeline.steps:
            for slot, moment in _slots(step):
                self._runs[slot].append(moment)
        self._raster: dict[float, Raster] = {}
        self._lettered: dict[int, list[Mark]] = {}  # The latest step alone.
        self._lay_out()

    def pen(self, setup: Setup) -> Pen:
        key = repr((setup.settings.theme, setup.settings.labels))
        if key not in self._pens:
            self._pens[key] = Pen.of(setup.settings, setup.experiment.model, self.scenario)
        return self._pens[key]

    def picture(self, frame: Frame) -> Picture:
        picture = Picture()
        cells = self.timeline.cells(frame)
        picture.scenery += self._around or []
        for (slot, moment), margins in zip(_all_slots(cells), self._panel_margins(cells), strict=True):
            self._view(slot, moment, margins.inner).draw(moment, picture)
        if frame.step not in self._lettered:
            self._lettered = {frame.step: self._word_marks(frame.step)}
        picture.scenery += self._lettered[frame.step]
        return picture

    def background(self, frame: Frame, opaque: bool) -> Colour:
        theme = self.pen(self.timeline.lead(frame.step)).theme
        return *theme["background"][:3], float(opaque or not theme.transparent)

    def pixel_size(self, scale: float) -> tuple[int, int]:
        return round(self.size.pixels[0] * scale), round(self.size.pixels[1] * scale)

    def pixels(self, frame: Frame, opaque: bool = True, scale: float = 1) -> Pixels:
        """Live memory, good until the next call."""
        if scale not in self._raster:
            self._raster = {scale: Raster(self.pixel_size(scale), self.size.dpi * scale)}
        return self._raster[scale].paint(self.picture(frame), self.background(frame, opaque))

    def figure(self, frame: Frame, with_axes: bool = False) -> "Figure":
        from ..drawing import page

        picture = self.picture(frame)
        figure = page.figure(picture, self.size, self.background(frame, opaque=False))
        if with_axes:
            page.add_axes(figure, picture, self.size)
        return figure

    def title(self, frame: Frame) -> str:
        return self._words[frame.step].page.title

    def alt_text(self, frame: Frame) -> str:
        step = self.timeline.steps[frame.step]
        return words.alt_text(self.title(frame), step.moments, self.pen(step.setup))

    def notes(self) -> list[str]:
        """Of the views that have been drawn."""
        return list(dict.fromkeys(note for view in self._views.values() for note in view.notes))

    def _lay_out(self) -> None:
        pen = self.pen(self.timeline.setup)
        self._words = script(self.timeline, self.pen)
        margin = min(pen.em, min(self.size.points) / 30)
        page = Box(0, 0, *self.size.points).inset(2 * margin, 1.1 * margin, 2 * margin, 0.9 * margin)
        is_square = all(
            len(slot.shape) == len(slot.shape[0]) == 1 and VIEWS[run[0].view].joint for slot, run in self._runs.items()
        )
        sidebar = is_square and not self.settings.panels and page.width > 1.65 * page.height
        self._margins = Margins([page_words for page_words, _ in self._words.values()], page, pen, PAGE, sidebar)
        self._grid = self._margins.inner
        self._around: list[Mark] | None = None
        self._layouts: dict[object, list[Margins]] = {}
        if self.settings.panels and len(self._runs) == 1:
            (run,) = self._runs.values()
            whole = VIEWS[run[0].view](run, self._grid, pen.within(self._grid, 30, 28), (), bare=False)
            self._around, self._grid = whole.surround()

    def _panel_margins(self, cells: Sequence[Step]) -> list[Margins]:
        key = tuple(slot for slot, _ in _all_slots(cells))
        if key not in self._layouts:
            pen = self.pen(self.timeline.setup)
            rows, columns = self.settings.panels or (1, 1)
            gap = min(pen.em, self._grid.width / columns / 14, self._grid.height / rows / 14)
            boxes = [box for row in self._grid.rows(rows, gap) for box in row.columns(columns, gap)]
            run = list(dict.fromkeys(each for _, panels in self._words.values() for each in panels))
            self._layouts[key] = [
                Margins(run, box, pen.within(box, 16, 9.5), PANEL)
                for cell, area in zip(cells, boxes, strict=False)
                for box in _panel_boxes(cell, area, gap)
            ]
        return self._layouts[key]

    def _view(self, slot: Slot, moment: Moment, box: Box) -> View:
        pen = self.pen(moment.setup)
        if (key := (slot, box, pen)) not in self._views:
            beside = [view for row in slot.shape for view in row]
            self._views[key] = VIEWS[moment.view](self._runs[slot], box, pen, beside, bare=self._around is not None)
        return self._views[key]

    def _word_marks(self, step: int) -> list[Mark]:
        page, panels = self._words[step]
        cells = self.timeline.cells(Frame(step, 1, 0))
        marks = self._margins.marks(page, self.pen(self.timeline.lead(step)))
        for (_, moment), margins, each in zip(_all_slots(cells), self._panel_margins(cells), panels, strict=True):
            marks += margins.marks(each, self.pen(moment.setup))
        return marks


def _slots(step: Step) -> Iterator[tuple[Slot, Moment]]:
    shape = tuple(map(tuple, step.shape))
    return ((Slot(shape, index), moment) for index, moment in enumerate(step.moments))


def _all_slots(cells: Sequence[Step]) -> list[tuple[Slot, Moment]]:
    return [pair for cell in cells for pair in _slots(cell)]


def _panel_boxes(step: Step, area: Box, gap: float) -> Iterator[Box]:
    for row, strip in zip(step.shape, area.rows(len(step.shape), 0.8 * gap), strict=True):
        shares = [VIEWS[view].share for view in row]
        left, unit = strip.left, (strip.width - gap * (len(row) - 1)) / sum(shares)
        for share in shares:
            yield strip._replace(left=left, right=left + share * unit)
            left += share * unit + gap
