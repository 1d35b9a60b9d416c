"""Which files a figure makes, and the mistakes in asking for them."""

from collections.abc import Iterator

from ..scenario import limits
from ..scenario.errors import Mistake, unknown
from ..scenario.schema import Settings
from ..timeline.frames import Timeline
from . import FORMATS

NUMBER_FILES = ("steps.csv", "numbers.tex")


def formats_of(timeline: Timeline) -> list[str]:
    """A still leaves out the formats that cannot hold one."""
    asked = timeline.setup.settings.formats or ()
    possible = [kind for kind in asked if kind in FORMATS and (FORMATS[kind].stills or not timeline.is_still)]
    return possible or (["png", "pdf"] if timeline.is_still else ["gif", "mp4"])


def entries_of(timeline: Timeline) -> set[str]:
    """The files and folders that it puts straight into the scenario's folder."""
    name = timeline.name
    return {
        name if FORMATS[kind].numbered and not timeline.is_still else f"{name}.{kind}" for kind in formats_of(timeline)
    }


def unknown_formats(settings: Settings) -> Iterator[Mistake]:
    for index, kind in enumerate(settings.formats or ()):
        if kind not in FORMATS:
            yield Mistake(unknown("format", kind, FORMATS), "formats", index)


def check_formats(timeline: Timeline, inherited: bool) -> None:
    """Formats inherited from the top are meant for whichever figures they suit."""
    settings, formats = timeline.setup.settings, formats_of(timeline)
    unfit = [kind for kind in settings.formats or () if kind in FORMATS and kind not in formats]
    if unfit and not inherited:
        raise Mistake(f"a still has no {unfit[0]}; remove `at` and `panels`, or that format", "formats")
    pixels, (wide, high) = settings.size.pixels, limits.MP4_PIXELS
    if "mp4" in formats and (max(pixels) > wide or min(pixels) > high):
        raise Mistake(f"is past an MP4's limit of {wide}x{high}; lower it, or drop that format", "size")
