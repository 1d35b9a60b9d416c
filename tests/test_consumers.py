"""Real programs accept the files. Each test is skipped where its program is missing."""

import html
import re
import subprocess

import numpy as np
from PIL import Image
from pypdf import PdfReader
from scipy import ndimage
from support import GLOBE, LECTURE, MOTHS

SMALL = "size: 640x360\n"


def test_pdflatex_compiles_the_beamer_snippets_and_the_numbers(render, program, tmp_path):
    pdflatex = program("pdflatex")
    text = """queries: {'tiny 5%_#': {below: 0.1}, 'Ω': {above: 0.5}, 'ω2': {above: 0.6}}
labels: {distribution: 'B\\é_%{}#&~^({a}, {b})'}
figures:
  my still.v2: {view: density, at: last}
  pages: {view: density, formats: pdf}
  frames: {view: density, formats: png}
"""
    out = render(MOTHS + SMALL + text)
    snippets = re.findall(r"Beamer</summary><pre>(.*?)</pre>", (out.parent / "index.html").read_text(), re.DOTALL)
    macros = re.findall(r"newcommand\{(\\\w+)\}", (out / "numbers.tex").read_text())
    numbers = r"\begin{frame}" + " ".join(f"{macro}{{}} and ${macro}$" for macro in macros) + r"\end{frame}"
    body = "\n".join([*map(html.unescape, snippets), numbers])
    preamble = r"\documentclass{beamer}\usepackage{pgffor}\input{out/talk/numbers.tex}"
    (tmp_path / "deck.tex").write_text(preamble + r"\begin{document}" + body + r"\end{document}")
    run = subprocess.run(
        [pdflatex, "-halt-on-error", "-interaction=nonstopmode", "deck.tex"], cwd=tmp_path, capture_output=True
    )
    assert run.returncode == 0, run.stdout.decode(errors="replace")[-2000:]
    pages = PdfReader(tmp_path / "deck.pdf").pages
    assert len(pages) == 2 + 1 + 2 + 1
    assert all(
        number in re.sub(r"\s", "", pages[-1].extract_text()).replace(":", ".")
        for number in ("0.711", "0.572", "0.832", "95%", "6.21")
    )


def test_libreoffice_converts_the_decks(render, program, tmp_path):
    soffice = program("soffice")
    out = render(
        GLOBE
        + SMALL
        + "figures:\n  steps: {view: density, formats: pptx}\n  movie: {view: density, formats: [mp4, pptx]}"
    )
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", "pdf", out / "steps.pptx", out / "movie.pptx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    steps, movie = (PdfReader(tmp_path / f"{name}.pdf").pages for name in ("steps", "movie"))
    assert (len(steps), len(movie)) == (10, 1) and steps[9].images and movie[0].images


def test_poppler_shows_no_seams_between_facets(render, program):
    """On a red page with a blue surface, any gap between facets shows as red."""
    pdftoppm = program("pdftoppm")
    theme = "theme: {colors: {background: red, surface: '#0000ff #000080', text: black, muted: black, grid: red}}\n"
    out = render(LECTURE + theme + "view: perspective\nat: 3\nformats: pdf")
    subprocess.run([pdftoppm, "-r", "200", "-png", "-singlefile", out / "perspective.pdf", out / "page"], check=True)
    page = np.array(Image.open(out / "page.png"))
    inside = ndimage.binary_erosion(ndimage.binary_fill_holes(page[..., 2] > 100), iterations=6)
    assert inside.sum() > 300_000 and page[inside, 0].max() < 40


def test_chromium_plays_the_movie_and_loads_the_gallery_offline(render, browser):
    out = render(GLOBE + SMALL + "title: <img src=//example.invalid/x>")
    requests = []
    browser.on("request", lambda request: requests.append(request.url))
    browser.goto((out.parent / "index.html").as_uri())
    browser.wait_for_function(
        "document.querySelector('video').readyState > 1 && document.images[0].naturalWidth == 640"
    )
    browser.evaluate(
        "() => { const video = document.querySelector('video'); video.currentTime = 0; return video.play(); }"
    )
    browser.wait_for_function("document.querySelector('video').currentTime > 0.3")
    assert browser.evaluate("document.querySelector('video').duration") == 8
    assert all(url.startswith(("file:", "data:")) for url in requests)
    assert re.search(r"updating.gif\s*\d+ kB", browser.inner_text("body"))


def test_chromium_drives_the_player_by_keyboard_inside_an_iframe(render, browser, write):
    render(
        GLOBE + SMALL + "title: </script> & co\nview: density\nformats: html\nseconds_per_step: 0.05\nhold: 0\nloop: no"
    )
    browser.goto(write("<iframe src='out/talk/density.html' width=400 height=200></iframe>", "slide.html").as_uri())
    player = browser.frames[1]
    player.click("#picture")
    for key, shown in (
        ("ArrowRight", "1 of 1"),
        ("ArrowRight", "1 of 2"),
        ("ArrowLeft", "1 of 1"),
        ("End", "6 of 9"),
        ("Home", "Before"),
    ):
        browser.keyboard.press(key)
        assert shown in player.get_attribute("#picture", "alt")
    browser.keyboard.press("Space")
    player.wait_for_function("document.querySelector('#slider').value == 9")
    assert player.title() == "</script> & co"
    assert player.evaluate("document.querySelector('nav').getBoundingClientRect().bottom <= innerHeight")
