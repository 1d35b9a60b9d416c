"""Which words each page carries, and which of them stand over the whole page or over one panel."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..drawing.pen import Pen
from ..timeline.frames import Moment, Timeline
from ..timeline.resolver import Setup
from . import words
from .margins import Words

ONE_LINE = 72  # Characters of counts and formula that can share a line.
Pens = Callable[[Setup], Pen]


class PageWords(NamedTuple):
    page: Words
    panels: list[Words]


def script(timeline: Timeline, pen: Pens) -> dict[int, PageWords]:
    """By step. What all the panels say alike, at every step, is said once for the page."""
    pages = {}
    for frame in timeline.pages:
        moments = [moment for cell in timeline.cells(frame) for moment in cell.moments]
        lead = Moment(timeline.lead(frame.step), moments[-1].view, timeline.steps[frame.step].n, 0)
        panels = [_panel_words(moment, lead.setup, pen(moment.setup), len(moments) == 1) for moment in moments]
        remarks = dict.fromkeys(remark for moment in moments for remark in words.remarks(moment, pen(moment.setup)))
        # Small multiples have no n of their own, so their title speaks of the last.
        about, say = moments[-1] if timeline.setup.settings.panels else lead, pen(lead.setup).say
        title, caption = (words.filled(text, about, say) for text in (lead.settings.title, lead.settings.caption))
        pages[frame.step] = PageWords(
            Words(title, caption=caption, remarks="  ·  ".join(filter(None, remarks))), panels
        )
    for kind in ("subtitle", "details", "tape"):
        if all(_agree([getattr(panel, kind) for panel in each.panels]) for each in pages.values()):
            pages = {step: _lifted(each, kind) for step, each in pages.items()}
    return pages


def _panel_words(moment: Moment, lead: Setup, pen: Pen, alone: bool) -> Words:
    own, shared = moment.settings, lead.settings
    subtitle, details = words.subtitle(moment, pen.say), words.details(moment, pen.say)
    if alone and len(details) == 1 and len(subtitle + details[0]) < ONE_LINE:
        subtitle, details = "      ".join(filter(None, [subtitle, *details])), []
    return Words(
        title=words.filled(own.title, moment, pen.say) if own.title != shared.title else "",
        subtitle=subtitle,
        details="\n".join(details),
        caption=words.filled(own.caption, moment, pen.say) if own.caption != shared.caption else "",
        tape=moment if "tape" in words.layers(moment) else None,
    )


def _agree(said: Sequence[str | Moment | None]) -> bool:
    return len({each if isinstance(each, str) else (each.experiment.record, each.n) for each in said if each}) <= 1


def _lifted(each: PageWords, kind: str) -> PageWords:
    blank = Words._field_defaults[kind]
    said = next(filter(None, (getattr(panel, kind) for panel in each.panels)), blank)
    return PageWords(each.page._replace(**{kind: said}), [panel._replace(**{kind: blank}) for panel in each.panels])
