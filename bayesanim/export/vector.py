"""PDF and SVG, with text that stays text."""

from collections.abc import Iterator
from typing import Any

from matplotlib import rc_context, rcParamsDefault

from .writer import Writer

# A user's matplotlibrc must not crop or restyle the pages.
SETTINGS: Any = {
    key: value for key, value in rcParamsDefault.items() if key.startswith(("savefig.", "pdf.", "svg."))
} | {
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "bayesanim",
}


class Pdf(Writer):
    raster = False

    def finish(self) -> Iterator[None]:
        from matplotlib.backends.backend_pdf import PdfPages

        pages = self.scene.timeline.pages
        metadata = {
            "Title": self.scene.title(pages[-1]),
            "Subject": self.scene.alt_text(pages[-1]),
            "CreationDate": None,
        }
        with rc_context(SETTINGS), self.job.path("pdf").open("wb") as file, PdfPages(file, metadata=metadata) as pdf:
            for frame in pages:
                pdf.savefig(self.scene.figure(frame))
                yield


class Svg(Writer):
    numbered, raster = True, False

    def finish(self) -> Iterator[None]:
        for frame in self.scene.timeline.pages:
            alt = self.scene.alt_text(frame)
            with rc_context(SETTINGS):
                metadata = {"Title": alt, "Description": alt, "Date": None}
                self.scene.figure(frame).savefig(self.job.page_path(frame, "svg"), metadata=metadata)
            yield
