"""PowerPoint: a slide for each step, or one that plays the movie."""

import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any, cast

from ..timeline.frames import Frame
from .png import StepImages
from .shots import Shot
from .writer import Job

EMU_PER_POINT, EMU_PER_INCH = 12_700, 914_400
TITLE_ONLY = 5
# What PowerPoint writes for "Start: Automatically": a main sequence that plays the movie when the slide appears.
AUTOPLAY = """<p:seq xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" concurrent="1" nextAc="seek">
<p:cTn id="10" dur="indefinite" nodeType="mainSeq"><p:childTnLst><p:par><p:cTn id="11" fill="hold"><p:stCondLst>
<p:cond delay="indefinite"/><p:cond evt="onBegin" delay="0"><p:tn val="10"/></p:cond></p:stCondLst><p:childTnLst>
<p:par><p:cTn id="12" fill="hold"><p:stCondLst><p:cond delay="0"/></p:stCondLst><p:childTnLst><p:par>
<p:cTn id="13" presetID="1" presetClass="mediacall" presetSubtype="0" fill="hold" nodeType="afterEffect">
<p:stCondLst><p:cond delay="0"/></p:stCondLst><p:childTnLst><p:cmd type="call" cmd="playFrom(0.0)"><p:cBhvr>
<p:cTn id="14" dur="{milliseconds}" fill="hold"/><p:tgtEl><p:spTgt spid="{shape}"/></p:tgtEl></p:cBhvr></p:cmd>
</p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn></p:par></p:childTnLst></p:cTn>
</p:seq>"""


class Pptx(StepImages):
    def __init__(self, job: Job) -> None:
        from pptx import Presentation

        super().__init__(job)
        self.deck = cast(Any, Presentation())
        # PowerPoint opens no slide under an inch a side.
        scale = max(EMU_PER_POINT, EMU_PER_INCH / min(self.scene.size.points))
        self.size = [round(side * scale) for side in self.scene.size.points]
        self.deck.slide_width, self.deck.slide_height = self.size
        self.last = self.scene.timeline.pages[-1]
        self.plays = "mp4" in job.formats
        self.poster = b""

    def add(self, shot: Shot) -> None:
        if not self.plays or shot.frame.step == self.last.step:
            super().add(shot)

    def keep(self, frame: Frame, png: bytes) -> None:
        if self.plays:
            self.poster = png
        else:
            self._describe(self._slide(frame).shapes.add_picture(BytesIO(png), 0, 0, *self.size), frame)

    def finish(self) -> Iterator[None]:
        yield from super().finish()
        if self.plays:
            self._add_movie()
        properties = self.deck.core_properties
        properties.title, properties.author, properties.last_modified_by = self.scene.title(self.last)[:255], "", ""
        self.deck.save(saved := BytesIO())
        # Packed again without the time of day, so that the same scenario gives the same bytes.
        with zipfile.ZipFile(saved) as dated, zipfile.ZipFile(self.job.path("pptx"), "w") as undated:
            for name in dated.namelist():
                packing = zipfile.ZIP_STORED if "/media/" in name else zipfile.ZIP_DEFLATED
                undated.writestr(zipfile.ZipInfo(name), dated.read(name), packing)

    def _slide(self, frame: Frame) -> Any:
        """Its title, for the outline and for screen readers, lies behind the picture, or above a transparent one."""
        slide = self.deck.slides.add_slide(self.deck.slide_layouts[TITLE_ONLY])
        title, (width, height) = slide.shapes.title, self.size
        title.text = self.scene.title(frame) or self.scene.timeline.name
        title.left, title.width, title.height = 0, width, height
        title.top = 0 if self.scene.background(frame, opaque=False)[3] else -height
        return slide

    def _describe(self, shape: Any, frame: Frame) -> None:
        shape.name = self.scene.timeline.name
        shape.element.xpath(".//p:cNvPr")[0].set("descr", self.scene.alt_text(frame))

    def _add_movie(self) -> None:
        from pptx.oxml import parse_xml

        slide = self._slide(self.last)
        movie = slide.shapes.add_movie(str(self.job.path("mp4")), 0, 0, *self.size, BytesIO(self.poster), "video/mp4")
        self._describe(movie, self.last)
        seconds = sum(page.seconds for page in self.scene.timeline.pages)
        (video,) = slide.element.xpath(".//p:video")
        video.addprevious(parse_xml(AUTOPLAY.format(shape=movie.shape_id, milliseconds=round(1000 * seconds))))
        slide.element.xpath(".//p:video//p:cond")[0].set("delay", "0")
