"""Colours by role. The hues are from Okabe and Ito's palette for colour-blind readers, darkened to serve as text."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from matplotlib.colors import to_rgba

from ..models.distribution import Floats
from ..scenario.errors import Mistake, quoted, unknown
from .marks import Colour, mixed

LIGHT = {
    "background": "#ffffff",
    "text": "#1a2230",
    "muted": "#566273",
    "grid": "#d9dee4",
    "prior": "#5b6675",
    "likelihood": "#cf5a00",
    "posterior": "#0b62b0",
    "previous": "#7a5aa6",
    "query": "#00785a",
    "truth": "#f7c416",
    "throws": "#7d8898",
    "latest": "#cf5a00",
    "cut": "#c2267d",
    "surface": "#f3f7fc #c3ddf4 #74b2e6 #2277c0 #0a3f7d",
    "series": "#0b62b0 #cf5a00 #00785a #b04a8c #8a6d00 #1a2230",
}
THEMES = {
    "light": LIGHT,
    "dark": {
        "background": "#11161f",
        "text": "#eef2f7",
        "muted": "#a9b4c4",
        "grid": "#333d4d",
        "prior": "#a9b4c4",
        "likelihood": "#f5a142",
        "posterior": "#5cb8f5",
        "previous": "#c0a4f0",
        "query": "#45d1a2",
        "truth": "#ffd84a",
        "throws": "#9aa6b8",
        "latest": "#ff8a3d",
        "cut": "#ff6fb5",
        "surface": "#1a2332 #1c4270 #2478bd #62b8f2 #dcf2ff",
        "series": "#5cb8f5 #f5a142 #45d1a2 #ee8fc8 #f0e442 #eef2f7",
    },
    "print": dict.fromkeys(LIGHT, "#000000")
    | dict.fromkeys(("muted", "likelihood", "query"), "#404040")
    | dict.fromkeys(("prior", "previous", "throws"), "#686868")
    | dict.fromkeys(("background", "truth"), "#ffffff")
    | {"grid": "#d4d4d4", "surface": "#fafafa #dedede #b4b4b4 #808080 #484848", "series": "#000000 #686868 #383838"},
    "classic": LIGHT
    | dict.fromkeys(("text", "muted", "posterior", "throws"), "#000000")
    | {"truth": "#ffffff", "latest": "#0050c8", "cut": "#0050c8", "likelihood": "#d81e00"}
    | {"surface": "#ffffe0 #fff04d #ffb400 #ff6400 #f00000"},
}
SEVERAL = ("surface", "series")


@dataclass(frozen=True, eq=False)
class Theme:
    colours: dict[str, tuple[Colour, ...]]
    wire: bool  # The surface is a black mesh in a full box, as R draws it.
    transparent: bool

    def __getitem__(self, role: str) -> Colour:
        return self.colours[role][0]

    def series(self, index: int) -> Colour:
        return self.colours["series"][index % len(self.colours["series"])]

    def ramp(self, heights: Floats) -> Floats:
        """The surface's colours for heights from 0 to 1. Low ones are spread out, so that early steps show."""
        stops = np.array(self.colours["surface"])
        along = np.clip(heights, 0, 1) ** 0.62 * (len(stops) - 1)
        return np.stack([np.interp(along, np.arange(len(stops)), channel) for channel in stops.T], axis=-1)


@lru_cache
def theme(base: str, changes: tuple[tuple[str, str], ...]) -> Theme:
    written = dict(changes)
    transparent = written.get("background", "").casefold() in ("transparent", "none")
    if transparent:
        del written["background"]
    colours = {role: _colours(role, text) for role, text in (THEMES[base] | written).items()}
    paper, ink = colours["background"][0], colours["text"][0]
    lead = "surface" if "surface" in written else "posterior"
    if (lead in written or "background" in written) and len(colours[lead]) == 1 and base != "classic":
        hue = colours[lead][0]
        colours["surface"] = (*(mixed(paper, hue, share) for share in (0.05, 0.3, 0.65, 1)), mixed(hue, ink, 0.4))
    return Theme(colours, base == "classic", transparent)


def _colours(role: str, text: str) -> tuple[Colour, ...]:
    if role not in LIGHT:
        raise Mistake(unknown("colour role", role, LIGHT), "theme", "colors", role)
    try:
        names = text.lower().split() if role in SEVERAL else [text.lower().replace(" ", "")]
        return tuple(to_rgba(name, 1.0) for name in names or [""])
    except ValueError:
        message = f"{quoted(text)} is not a colour; write a name such as navy, or '#003366'"
        raise Mistake(message, "theme", "colors", role) from None
