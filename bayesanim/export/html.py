"""One offline page with a slider, a play button and arrow keys."""

from base64 import b64encode
from collections.abc import Iterator
from typing import Any

from ..timeline.frames import Frame
from .png import StepImages
from .templates import template
from .writer import Job


class Html(StepImages):
    stills = False

    def __init__(self, job: Job) -> None:
        super().__init__(job)
        self.steps: list[dict[str, Any]] = []

    def keep(self, frame: Frame, png: bytes) -> None:
        source = f"data:image/png;base64,{b64encode(png).decode()}"
        self.steps.append({"source": source, "alt": self.scene.alt_text(frame), "seconds": frame.seconds})

    def finish(self) -> Iterator[None]:
        yield from super().finish()
        timeline = self.scene.timeline
        pen = self.scene.pen(timeline.setup)
        page = template("player.html").stream(
            title=self.scene.title(timeline.pages[-1]) or timeline.name,
            steps=self.steps,
            loop=self.scene.settings.loop,
            words={key: pen.say(key) for key in ("play", "pause", "step")},
            colours={
                role: "#" + bytes(round(255 * c) for c in pen.theme[role][:3]).hex()
                for role in ("background", "text", "posterior")
            },
        )
        page.dump(str(self.job.path("html")), encoding="utf-8")
