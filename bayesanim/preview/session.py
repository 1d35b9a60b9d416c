"""The scenario as last saved, and its pictures under the controls' settings."""

from base64 import b64encode
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..export.png import encode
from ..lecture import Scenario
from ..models import MODELS
from ..scenario.errors import ScenarioError
from ..scenario.source import read
from ..scene.scene import Scene
from .controls import Control, as_yaml, controls, overrides

WIDTH = 1440  # In pixels: sharp on a laptop, and quick to compress.


class Session:
    def __init__(self, path: Path) -> None:
        self.path, self.watched = path, [path]
        self.scenario: Scenario | None = None  # The last one that had no mistake.
        self.controls: list[Control] = []
        self.version = self.error = ""
        self._scene = lru_cache(maxsize=4)(self._variation)

    def state(self) -> dict[str, Any]:
        if self._stamp() != self.version:
            self._reload()
        figures = self.scenario.figures if self.scenario else []
        return {
            "version": self.version,
            "error": self.error,
            "figures": figures,
            "controls": list(map(asdict, self.controls)),
        }

    def view(self, figure: str, step: int | None, moved: Mapping[str, str]) -> dict[str, Any]:
        assert self.scenario
        try:
            scenario, scene = self._scene(self.scenario, figure, tuple(overrides(self.scenario.top, moved)))
        except ScenarioError as error:
            return {"error": "\n".join(f"{problem.key}: {problem.message}" for problem in error.problems)}
        pages = scene.timeline.pages
        index = len(pages) - 1 if step is None else min(step, len(pages) - 1)
        scale = min(WIDTH / max(scene.size.pixels), 1)
        png = encode(scene.pixels(pages[index], scale=scale), scene.size.dpi * scale, effort=1)
        own = [key for key in ("prior", "data", "interval") if key in scenario.source.figures[figure]]
        return {
            "picture": f"data:image/png;base64,{b64encode(png).decode()}",
            "alt": scene.alt_text(pages[index]),
            "step": index,
            "steps": len(pages),
            "yaml": as_yaml(scenario.source.tree, self.controls),
            "notes": scenario.notes
            + scene.notes()
            + [f"This figure has its own `{key}`, which overrides the controls." for key in own],
        }

    def _variation(self, saved: Scenario, figure: str, sets: tuple[str, ...]) -> tuple[Scenario, Scene]:
        source = replace(saved.source.changed(sets), figures={figure: saved.source.figures[figure]})
        scenario = Scenario(source, saved).checked()
        return scenario, scenario.scene(figure)

    def _stamp(self) -> str:
        stamps = []
        for path in self.watched:
            try:
                stamps.append(f"{path.stat().st_mtime_ns}-{path.stat().st_size}")
            except (OSError, ValueError):  # Some editors save by removing the file first.
                stamps.append("")
        return " ".join(stamps)

    def _reload(self) -> None:
        self.version = self._stamp()
        try:
            source = read(self.path, (), MODELS)
            if (watched := [self.path, *source.inputs(source.tree)]) != self.watched:
                self.watched = watched
                return self._reload()
            self.scenario, self.error = Scenario(source).checked(), ""
            self.controls = controls(self.scenario.top)
        except ScenarioError as error:
            self.error = str(error)
