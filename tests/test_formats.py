"""Every format, decoded from the file."""

import csv
import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader
from support import GLOBE, LECTURE, MODELS, MOTHS, gif, movie, psnr, snapshot

from bayesanim import ScenarioError
from bayesanim.export import FORMATS

ALL = f"formats: [{', '.join(FORMATS)}]\n"
AWKWARD = "<b>&amp; </script> $5 or $10 100% {H}"


def png(path):
    return np.array(Image.open(path))


def test_the_lecture_as_gif_and_mp4(render):
    out = render(LECTURE + "zlim: 33\nview: perspective\nformats: [gif, mp4, png]")
    frames, delays = gif(out / "perspective.gif")
    assert delays == [500] * 30 + [3500]
    assert all(frame.shape == (1080, 1920, 3) and (frame[-20:] == 255).all() for frame in frames)
    assert Image.open(out / "perspective.gif").info["loop"] == 0
    still = [png(out / f"perspective/{step:03}.png") for step in (0, 29, 30)]
    assert psnr(frames[30], still[2]) > 44
    unmoved = (still[1] == still[2]).all(axis=-1)
    assert (frames[29][unmoved] == frames[30][unmoved]).all()

    pictures, said = movie(out / "perspective.mp4")
    assert re.search(r"h264 \(High\).*yuv420p\(tv, bt709, progressive\), 1920x1080.* 10 fps", said)
    assert len(pictures) == 185 and "Duration: 00:00:18.50" in said
    assert min(psnr(pictures[index], expected) for index, expected in zip((4, 145, 184), still, strict=True)) > 42
    assert (pictures[100][-20:] == 255).all()
    data = (out / "perspective.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")


@pytest.mark.parametrize(
    ("seconds", "frames", "hold"), [(0.5, 7, 3), (1 / 3, 1, 0), (0.1, 30, 0.255), (0.025, 1, 0), (2, 3, 300)]
)
def test_a_gif_lasts_as_long_as_asked(render, seconds, frames, hold):
    out = render(
        GLOBE
        + f"view: density\nsize: 160x90\nformats: gif\nseconds_per_step: {seconds}\nframes_per_step: {frames}\nhold: {hold}"
    )
    _, delays = gif(out / "density.gif")
    assert abs(sum(delays) - 1000 * (10 * seconds + hold)) <= 5.001
    assert min(delays) >= 20


def test_steps_have_their_own_pace_and_theme(render):
    out = render(
        GLOBE + "view: density\nsize: 321x181\nloop: no\nhold: 0\nsteps: [1, {seconds_per_step: 2, theme: dark}, 3]"
    )
    frames, delays = gif(out / "density.gif")
    assert delays == [500, 2000, 500]
    assert [frame[0, 0].tolist() for frame in frames] == [[255] * 3, [0x11, 0x16, 0x1F], [255] * 3]
    assert frames[0].shape == (181, 321, 3) and "loop" not in Image.open(out / "density.gif").info
    pictures, _ = movie(out / "density.mp4")
    assert [picture[0, 0, 0] < 128 for picture in pictures] == [False] * 5 + [True] * 20 + [False] * 5
    assert pictures[0].shape == (182, 322, 3)


def test_a_single_step_makes_a_movie(render):
    out = render("model: beta-binomial\nview: density\nsize: 320x180")
    assert gif(out / "density.gif")[1] == [3500]
    assert len(movie(out / "density.mp4")[0]) == 35


def test_the_smooth_lecture_fits_five_megabytes(cli, write, tmp_path):
    status, said = cli(
        "render", write(LECTURE + "view: perspective\nframes_per_step: 10\nmax_mb: 5\nformats: gif"), "-j", 1
    )
    path = tmp_path / "output/talk/perspective.gif"
    with Image.open(path) as image:
        assert (
            status == 0 and path.stat().st_size <= 5e6 and (image.n_frames - 1) % 30 == 0 and image.size == (1920, 1080)
        )
    assert "gave up colours" in said


def test_a_tight_budget_gives_up_pixels_but_never_steps(render):
    text = GLOBE + "view: density\nframes_per_step: 4\nsize: 960x540\nformats: gif\n"
    path = render(text + "max_mb: 0.04") / "density.gif"
    frames, delays = gif(path)
    assert path.stat().st_size <= 40_000 and (len(frames), sum(delays)) == (10, 8000) and frames[0].shape[1] < 960
    with pytest.raises(ScenarioError, match="line 7: max_mb"):
        render(text + "max_mb: 0.0001")


def test_a_gif_past_google_slides_limits_says_so(cli, write):
    text = (
        GLOBE + "view: density\nshow: posterior\nsize: 96x64\nformats: gif\nseconds_per_step: 3\nframes_per_step: 112"
    )
    assert "1,009 frames) is past Google Slides' limits" in cli("render", write(text), "-j", 1)[1]


def test_pdfs_are_vector_with_real_text(render):
    out = render(
        LECTURE
        + "title: Český Krumlov\nfigures:\n  p: {view: perspective, formats: pdf}\n  c: {view: contour, at: last, size: 85x60mm}"
    )
    surface, contour = PdfReader(out / "p.pdf"), PdfReader(out / "c.pdf")
    assert len(surface.pages) == 31 and (out / "p.pdf").stat().st_size < 6e6
    assert [float(side) * 25.4 / 72 for side in contour.pages[0].mediabox[2:]] == pytest.approx([85, 60])
    assert png(out / "c.png").shape == (709, 1004, 3)
    for page in (surface.pages[30], contour.pages[0]):
        assert "Český Krumlov" in page.extract_text() and not page.images
        assert {font.get_object()["/Subtype"] for font in page["/Resources"]["/Font"].values()} == {"/Type0"}


def test_a_still_can_be_transparent(render):
    out = render(MOTHS + "size: 320x180\ntheme: {colors: {background: transparent}}")
    assert png(out / "posterior.png")[0, 0, 3] == 0 and png(out / "posterior.png")[..., 3].max() == 255
    assert gif(out / "updating.gif")[0][0][0, 0].tolist() == [255] * 3


def test_text_stays_text_and_figures_describe_themselves(render):
    out = render(MOTHS + f"title: '{AWKWARD}'\nsize: 640x360\nview: density\nformats: [svg, pptx, html]")
    alt = f"{AWKWARD}. Successes: 31 of 43. p: Beta(32, 13), mean 0.711, 95% credible 0.572 to 0.832."
    svg = ElementTree.parse(out / "density/001.svg")
    assert svg.find("{*}title").text == alt
    assert AWKWARD in [text.text for text in svg.findall(".//{*}text")]
    slides = Presentation(out / "density.pptx").slides
    assert len(slides) == 2 and slides[1].shapes.title.text == AWKWARD
    assert slides[1].shapes[1].element.xpath(".//p:cNvPr/@descr") == [alt]
    for page in (out / "density.html", out.parent / "index.html"):
        assert "<b>" not in page.read_text() and page.read_text().count("</script>") == 1


def test_a_deck_with_a_movie_starts_it(render):
    out = render(GLOBE + "size: 320x180\nview: density\nformats: [mp4, pptx]")
    (slide,) = Presentation(out / "density.pptx").slides
    assert slide.element.xpath(".//p:cmd/@cmd") == ["playFrom(0.0)"]
    assert slide.element.xpath(".//p:video//p:cond/@delay") == ["0"]
    with zipfile.ZipFile(out / "density.pptx") as deck:
        media = {name.rsplit(".")[-1]: deck.read(name) for name in deck.namelist() if "/media/" in name}
    assert media["mp4"] == (out / "density.mp4").read_bytes() and media["png"].startswith(b"\x89PNG")


def test_steps_csv_holds_no_formula_and_numbers_stay_numbers(render, cli, tmp_path):
    text = "model: normal-normal\nsigma: 1\nprior: {label: '=1+1', mean: -2, sd: 1}\nqueries: {'@q': {below: 0}}\nfigures: {}"
    path = render(text) / "steps.csv"
    (row,) = csv.DictReader(path.read_text().splitlines())
    assert (row["prior"], row["mean"], row["gap_lower"]) == ("'=1+1", "-2.0", "")
    assert float(row["'@q"]) == pytest.approx(0.9772498680518208, rel=1e-15)
    assert cli("summary", "--csv", tmp_path / "talk.yaml") == (0, path.read_text())


@pytest.mark.parametrize("model", MODELS)
def test_every_model_makes_every_format_with_the_same_bytes_twice(render, model):
    text = MODELS[model] + ALL + "size: 320x180\nevery: 4\nframes_per_step: 2\nmesh: 12"
    first = snapshot(render(text))
    assert {name.rsplit(".")[-1] for name in first} == {*FORMATS, "csv", "tex"}
    assert snapshot(render(text, force=True)) == first
