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
from .margins import PAGE, PANEL, Margins, Words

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
            self._pens[key] = Pen.of(setup, self.scenario)
        return self._pens[key]

    def picture(self, frame: Frame) -> Picture:
        picture = Picture()
        cells = self._cells(frame)
        picture.scenery += self._around or []
        for (slot, moment), margins in zip(_all_slots(cells), self._panel_margins(cells), strict=True):
            self._view(slot, moment, margins.inner).draw(moment, picture)
        if frame.step not in self._lettered:
            self._lettered = {frame.step: self._word_marks(frame.step)}
        picture.scenery += self._lettered[frame.step]
        return picture

    def background(self, frame: Frame, opaque: bool) -> Colour:
        theme = self.pen(self._lead(frame.step)).theme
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
        return self._words[frame.step][0].title

    def alt_text(self, frame: Frame) -> str:
        step = self.timeline.steps[frame.step]
        return words.alt_text(self.title(frame), step.moments, self.pen(step.setup))

    def notes(self) -> list[str]:
        """Of the views that have been drawn."""
        return list(dict.fromkeys(note for view in self._views.values() for note in view.notes))

    def _cells(self, frame: Frame) -> Sequence[Step]:
        return self.timeline.steps if self.settings.panels else [self.timeline.at(frame)]

    def _lead(self, step: int) -> Setup:
        return self.timeline.setup if self.settings.panels else self.timeline.steps[step].setup

    def _lay_out(self) -> None:
        pen, pages = self.pen(self.timeline.setup), self.timeline.pages
        self._words = {page.step: self._words_of(page) for page in pages}
        self._share_words()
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

    def _words_of(self, page: Frame) -> tuple[Words, list[Words]]:
        """The page's title and caption, and all else by panel."""
        lead, panels = self._lead(page.step), []
        moments = [moment for _, moment in _all_slots(self._cells(page))]
        for moment in moments:
            pen, settings = self.pen(moment.setup), moment.settings
            title, caption = (
                words.filled(own, moment, pen.say) if own != shared else ""
                for own, shared in ((settings.title, lead.settings.title), (settings.caption, lead.settings.caption))
            )
            subtitle, details = words.subtitle(moment, pen.say), words.details(moment, pen.say)
            if len(details) == 1 and len(moments) == 1 and len(subtitle + details[0]) < 72:
                subtitle, details = "      ".join(filter(None, [subtitle, *details])), []
            tape = moment if "tape" in words.layers(moment) else None
            panels.append(Words(title, subtitle, "\n".join(details), "", caption, tape))
        last = (
            Moment(lead, moments[-1].view, self.timeline.steps[page.step].n, 0)
            if not self.settings.panels
            else moments[-1]
        )
        title, caption = (
            words.filled(text, last, self.pen(lead).say) for text in (lead.settings.title, lead.settings.caption)
        )
        remarks = dict.fromkeys(
            remark for moment in moments for remark in words.remarks(moment, self.pen(moment.setup))
        )
        return Words(title, caption=caption, remarks="  ·  ".join(filter(None, remarks))), panels

    def _share_words(self) -> None:
        """What all the panels say alike, at every step, is said once for the page."""

        def gist(value: str | Moment) -> object:
            return value if isinstance(value, str) else (value.experiment.record, value.n)

        for kind in ("subtitle", "details", "tape"):
            said = {step: [getattr(each, kind) for each in panels] for step, (_, panels) in self._words.items()}
            if all(len({gist(value) for value in values if value}) <= 1 for values in said.values()):
                for step, (page, panels) in self._words.items():
                    blank = Words._field_defaults[kind]
                    page = page._replace(**{kind: next(filter(None, said[step]), blank)})
                    self._words[step] = page, [each._replace(**{kind: blank}) for each in panels]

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
        cells = self._cells(Frame(step, 1, 0))
        marks = self._margins.marks(page, self.pen(self._lead(step)))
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
