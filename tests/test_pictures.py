"""That what is drawn is true, and can be read."""

import math
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path
from matplotlib.text import Text as MatplotlibText
from scipy import ndimage, stats
from support import GLOBE, LECTURE, MODELS, MOTHS, ROOT, marks, psnr

import bayesanim
from bayesanim.drawing.marks import Dots, Fill, Line, Text
from bayesanim.drawing.phrases import PHRASES
from bayesanim.drawing.themes import THEMES
from bayesanim.models.beta import Beta
from bayesanim.scenario.schema import Camera
from bayesanim.timeline.frames import Frame
from bayesanim.views import LAYERS, VIEWS
from bayesanim.views.camera import Projection
from bayesanim.views.rings import rings

LONG_TITLE = "How a sceptical lecturer's belief about an unknown $\\theta$ changes as the evidence comes in, one by one"
EVERYTHING = f"show: [{', '.join(LAYERS)}]\n"


@pytest.fixture
def scene(load):
    def scene(text, *sets):
        scenario = load(text, *sets)
        return scenario.scene(scenario.figures[0])

    return scene


def view_of(scene):
    scene.picture(scene.timeline.pages[-1])
    return next(iter(scene._views.values()))


def words(scene, frame=None):
    return [text.text for text in marks(scene.picture(frame or scene.timeline.pages[-1]), Text)]


def assert_legible(scene, frame):
    texts = [text for text in marks(scene.picture(frame), Text) if text.text.strip()]
    width, height = scene.size.points
    for text in texts:
        assert 0 <= text.box.left < text.box.right <= width and 0 <= text.box.bottom < text.box.top <= height, text.text
    for first, second in combinations(texts, 2):
        assert not first.box.padded(-0.01, -0.01).overlaps(second.box), (first.text, second.text)


def test_the_camera_is_rs():
    points = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 33], [0.3, 0.8, 20]]) / [1, 1, 33]
    expected = [
        [-0.3551470412394, -0.108741129337],
        [0, -0.413490381361],
        [0, 0.2422283780397],
        [0.032954650904, 0.1037902089102],
    ]
    assert Projection(Camera.model_construct())(points) == pytest.approx(np.array(expected), abs=1e-11)


def totals(n, left, front):
    return f"model: table\ndata: {{totals: {{n: {n}, left: {left}, front: {front}}}}}\n"


@pytest.mark.parametrize(
    "text",
    [
        LECTURE,
        LECTURE + "mesh: 20\n",
        totals(10_000, 2790, 8636),
        totals(10_000, 2790, 8636) + "range: [0, 1]\n",
        totals(10**6, 278_952, 863_580),
        totals(10**6, 278_952, 863_580) + "range: [0, 1]\nzlim: fixed\n",
        "model: table\ndata: {outcomes: " + "LF " * 30 + "}\n",
        "model: table\ntruth: [0.001, 0.999]\ndata: {simulate: {n: 5000}}\n",
    ],
)
def test_the_drawn_peak_is_the_true_one(scene, text):
    drawn = scene(text + "view: perspective")
    view = view_of(drawn)
    stage = view.stages[drawn.settings.camera]
    heights = []
    stage.__dict__["place"] = lambda points, place=stage.place: (heights.append(np.asarray(points)), place(points))[1]
    for page in drawn.timeline.pages:
        heights.clear()
        drawn.picture(page)
        moment = drawn.timeline.steps[page.step].moments[0]
        n, counts = moment.n, [belief.total for belief in moment.state[0]]
        true = math.prod(stats.beta.pdf(k / max(n, 1), k + 1, n - k + 1) for k in counts)
        top = view.tops(moment)[1]
        tallest = max((grid[..., 2].max() for grid in heights if grid.ndim == 3 and grid.shape[1] > 2), default=0)
        assert tallest * top == pytest.approx(true, rel=0.01) or true < 0.002 * top


def test_a_surface_above_the_limit_is_visibly_cut_and_reported(scene):
    drawn = scene(LECTURE + "prior: jeffreys\nzlim: 33\nview: perspective")
    cut = np.array(drawn.pen(drawn.timeline.setup).theme["cut"])

    def is_cut(step):
        return (np.abs(drawn.pixels(Frame(step, 1, 0))[:, :1600] - 255 * cut) < 9).all(axis=-1).any()

    assert [step for step in range(31) if is_cut(step)] == [0, 1, 2, 3, 4, 5, 27, 28]
    assert all(part in drawn.notes()[0] for part in ("n = 5 (unbounded)", "n = 28 (peak 34.0033)"))


def test_contours_show_the_shape_from_the_first_throw(scene):
    drawn = scene(LECTURE + "zlim: 33\nview: contour")
    table = view_of(drawn).table.square
    lines = [
        [line for line in drawn.picture(Frame(step, 1, 0)).action if getattr(line, "clip", None)] for step in (0, 1, 30)
    ]
    assert [len(each) for each in lines] == [0, 4, 4]
    random = np.random.default_rng(1)
    draws = table[:2] + table.width * np.column_stack([random.beta(10, 22, 50_000), random.beta(27, 5, 50_000)])
    held = [Path(line.points).contains_points(draws).mean() for line in lines[2]]
    assert held == pytest.approx([0.95, 0.25, 0.5, 0.75], abs=0.01)


@pytest.mark.parametrize(
    "shapes", [(0.5, 0.5, 0.5, 0.5), (0.5, 3.5, 2.5, 1.5), (1, 2, 2, 1), (1, 1, 4, 2), (2, 30, 1.1, 1)]
)
def test_level_curves_enclose_what_lies_above_them(shapes):
    points = np.random.default_rng(2).random((20_000, 2))
    logs = stats.beta.logpdf(points[:, 0], *shapes[:2]) + stats.beta.logpdf(points[:, 1], *shapes[2:])
    levels = np.quantile(logs, [0.1, 0.5, 0.9])
    regions, _, indices = rings([Beta(*shapes[:2]), Beta(*shapes[2:])], levels)
    for index, level in enumerate(levels):
        inside = np.any([Path(region).contains_points(points) for region in regions[indices == index]], axis=0)
        assert (inside != (logs > level)).mean() < 0.004


@pytest.mark.parametrize("text", ["model: table\n", MODELS["table"] + "zlim: follow\n"])
def test_a_flat_prior_is_pale(scene, text):
    drawn = scene(text + "view: contour\nsize: 400x400")
    assert drawn.pixels(drawn.timeline.pages[0])[200, 180, :3].min() > 150


def test_the_truth_is_drawn_only_when_asked_for(scene):
    for show, coins in (("[throws]", 0), ("[truth]", 1)):
        drawn = scene(LECTURE + f"view: contour\nshow: {show}")
        gold = drawn.pen(drawn.timeline.setup).theme["truth"]
        assert (
            sum(len(dots.points) for dots in marks(drawn.picture(Frame(30, 1, 0)), Dots) if dots.colour == gold)
            == coins
        )


def test_what_is_made_up_says_so(scene, load):
    record = load(LECTURE).top.experiment.record
    assert ((record.balls < record.truth) == record.observations).all()
    assert "Ball positions are illustrative" in words(scene(LECTURE + "view: contour\nshow: [throws]"))
    assert "The order is illustrative" in words(scene(MOTHS + "view: density", "data.shuffle=1"))
    many = words(scene(MODELS["table"] + "view: contour\nat: last\nshow: [throws]", "data.simulate.n=50000"))
    assert "Showing the last 2000 of 50,000" in many and not any("illustrative" in text for text in many)


def posterior_line(drawn):
    view, page = view_of(drawn), drawn.timeline.pages[-1]
    plot = view.plot(drawn.timeline.steps[-1].moments[0], view.panes[-1])
    colour = view.pen.theme["posterior"]
    line = max(
        (line for line in marks(drawn.picture(page), Line) if line.stroke.colour == colour),
        key=lambda line: len(line.points),
    )
    return plot, (line.points[:, 1].max() - plot.box.bottom) / plot.box.height * plot.y.high


@pytest.mark.parametrize("still", ["at: last\n", ""])
@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("model: normal-normal\nsigma: 1\nprior: {mean: 0, sd: 1000}\ndata: {totals: {n: 20, mean: 5}}\n", stats.norm(5, 0.2236068)),
        ("model: gamma-poisson\nprior: {shape: 0.001, rate: 0.001}\ndata: {outcomes: 0 0 3 1 2 5}\n", stats.gamma(11.001, 0, 1 / 6.001)),
        ("model: beta-binomial\ndata: {totals: {n: 493472, successes: 241945}}\nqueries: {q: {between: [0.5, 0.6]}}\n", stats.beta(241946, 251528)),
        ("model: beta-binomial\ndata: {totals: {n: 1e9, successes: 1e9}}\n", stats.beta(1e9 + 1, 1)),
    ],
)  # fmt: skip
def test_the_default_window_fits_the_posterior(scene, text, oracle, still):
    plot, peak = posterior_line(scene(text + still + "view: density"))
    low, high = oracle.interval(0.95)
    assert plot.x.low < low and high <= plot.x.high and high - low >= 0.05 * (plot.x.high - plot.x.low)
    assert peak == pytest.approx(oracle.pdf(np.linspace(plot.x.low, plot.x.high, 9999)).max(), rel=0.01)
    assert peak <= plot.y.high
    assert "queries" not in text or plot.x.holds(0.5)


def test_numbers_and_formulas_in_the_picture(scene):
    said = " | ".join(
        words(
            scene(
                MOTHS
                + "at: last\nview: density\nqueries: {tiny: {below: 0.1}}\ntitle: '{tiny:.3f} {mean:.2f}'\nshow: [posterior, interval, queries, formula]"
            )
        )
    )
    for expected in (
        "Beta(1 + 31, 1 + 12) = Beta(32, 13)",
        "95% credible:  0.572",
        "0.832",
        "P(p < 0.1) = 6.21×10⁻²³",
        "6.21×10⁻²³ 0.71",
    ):
        assert expected in said


def test_a_posterior_is_not_named_as_its_prior(scene):
    said = words(scene(MOTHS + "prior: [uniform, {a: 5, b: 11}]"))
    assert {"Prior: Beta(5, 11)", "Posterior: from Beta(5, 11)"} <= set(said) and "Beta(5, 11)" not in said


def test_a_vague_prior_leaves_the_arithmetic_true(scene):
    text = "model: gamma-poisson\nprior: {shape: 0.001, rate: 0.001}\ndata: {outcomes: 3}\nview: density\nshow: [formula, interval]"
    drawn = scene(text)
    assert any("= Gamma(3.001, 1.001)" in text for text in words(drawn))
    assert "95% credible:  0 to 5.68×10⁻⁹" in words(drawn, drawn.timeline.pages[0])


def test_a_band_that_leaves_the_window_keeps_its_course(scene):
    drawn = scene(MODELS["normal-normal"] + "view: estimate\nat: last\nrange: [-6, -4]")
    area, (band,) = view_of(drawn).area, marks(drawn.picture(drawn.timeline.pages[0]), Fill)
    prior_ends = -6 + 2 * (band.polygons[0][[0, -1], 1] - area.bottom) / area.height
    assert prior_ends == pytest.approx(stats.norm.interval(0.95, -3, 2)) and band.clip == area


def test_titles_stay_as_typed(scene):
    drawn = scene(MOTHS + "size: 3000x1080\n" + r"title: '{H, T}: 95% sure, $5 or $10, </script>, $\hat{n}$ after {n}'")
    assert r"{H, T}: 95% sure, $5 or $10, </script>, $\hat{n}$ after 43" in words(drawn)
    typeset = [text.get_text() for text in drawn.figure(drawn.timeline.pages[0]).findobj(MatplotlibText)]
    assert r"{H, T}: 95% sure, \$5 or \$10, </script>, $\hat{n}$ after 43" in typeset


@pytest.mark.parametrize(
    ("model", "view"), [(m, v) for m in MODELS for v in VIEWS if m == "table" or not VIEWS[v].joint]
)
def test_labels_reach_every_phrase(scene, load, model, view):
    keys = [*PHRASES, *load(MODELS[model]).top.experiment.model.phrases, "symbol_x", "symbol_y"]
    labels = ", ".join(
        f"{key}: Ж"
        for key in dict.fromkeys(keys)
        if key not in ("decimal", "thousands") and (model == "table" or "symbol" not in key)
    )
    drawn = scene(MODELS[model] + EVERYTHING + f"view: {view}\nlabels: {{{labels}}}\nqueries: {{q: {{above: 0.5}}}}")
    for page in drawn.timeline.pages:
        assert not [text for text in words(drawn, page) if any(c.isascii() and c.isalpha() for c in text)]


@pytest.mark.parametrize("size", ["1920x1080", "1024x768", "800x800", "85x60mm"])
@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("view", VIEWS)
def test_no_text_overlaps_or_leaves_the_page_and_axes_hold_still(scene, view, theme, size):
    model = "table" if VIEWS[view].joint else list(MODELS)[list(THEMES).index(theme)]
    text = f"view: {view}\ntheme: {theme}\nsize: {size}\ntitle: {LONG_TITLE}\nsteps: [0, 1, 8]\nframes_per_step: 2\n"
    drawn = scene(MODELS[model] + text + EVERYTHING * (size != "85x60mm" and theme == "dark"))
    spines = set()
    for frame in drawn.timeline.frames():
        assert_legible(drawn, frame)
        grey = drawn.pen(drawn.timeline.setup).theme["muted"]
        rules = [line for line in drawn.picture(frame).scenery if isinstance(line, Line) and line.stroke.colour == grey]
        if view == "stacked":  # The ticks of its raw likelihood follow the data.
            rules = [line for line in rules if np.nanmax(np.abs(np.diff(line.points, axis=0)), initial=0) > 6]
        spines.add(tuple(line.points.tobytes() for line in rules if len(line.points) < 20))
    assert len(spines) == 1

    # The same, by matplotlib's own measure of the text in the vector page.
    figure = drawn.figure(drawn.timeline.pages[-1])
    renderer = FigureCanvasAgg(figure).get_renderer()
    boxes = [(text.get_text(), text.get_window_extent(renderer)) for text in figure.findobj(MatplotlibText)]
    for (first, box), (second, other) in combinations(boxes, 2):
        assert not box.padded(-1).overlaps(other), (first, second)
    assert all(figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max) for _, box in boxes)


@pytest.mark.parametrize("view", [name for name, view in VIEWS.items() if not view.joint])
@pytest.mark.parametrize(
    "text",
    [
        "model: beta-binomial\n",
        "model: beta-binomial\ndata: {outcomes: 11111111}\ninterval: [hdi, 50%]\n",
        "model: beta-binomial\nprior: jeffreys\ndata: {outcomes: 0001}\ninterval: hdi\n",
        "model: beta-binomial\nprior: [uniform, jeffreys, {a: 90, b: 2}]\ndata: {totals: [{n: 9, successes: 1}, {n: 9e8, successes: 7}]}\n",
        "model: gamma-poisson\nprior: {shape: 0.001, rate: 0.001}\ndata: {outcomes: 0 0 0}\n",
        "model: gamma-poisson\nprior: {shape: 1, rate: 1e-6}\ndata: {outcomes: 1200300 1201000}\n",
        "model: normal-normal\nsigma: 1e-4\nprior: {mean: 0, sd: 1e7}\ndata: {outcomes: -299792.4581 -299792.4583}\n",
        GLOBE + "panels: 3x3\n",
    ],
)  # fmt: skip
def test_hard_cases_are_legible(scene, view, text):
    drawn = scene(text + f"view: {view}\nframes_per_step: 3\nsize: 640x360")
    for frame in drawn.timeline.pages if drawn.timeline.is_still else drawn.timeline.frames():
        assert_legible(drawn, frame)
    assert drawn.pixels(frame).std() > 5


@pytest.mark.parametrize("path", sorted((ROOT / "configs").glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped_figures_are_legible(path):
    scenario = bayesanim.load(path)
    for drawn in map(scenario.scene, scenario.figures):
        pages = drawn.timeline.pages
        for page in {pages[0], pages[len(pages) // 2], pages[-1]}:
            assert_legible(drawn, page)


@pytest.mark.parametrize("theta", [0, 100, 225, -30])
def test_any_camera_is_legible(scene, theta):
    drawn = scene(LECTURE + f"view: perspective\nat: last\ncamera: {{theta: {theta}, phi: 20}}")
    assert_legible(drawn, drawn.timeline.pages[0])


@pytest.mark.parametrize("view", VIEWS)
def test_cached_layers_give_the_pixels_of_a_full_draw(scene, view):
    text = (
        MODELS["table"]
        + EVERYTHING
        + f"view: {view}\nsize: 960x540\nframes_per_step: 2\nsteps: [0, 3, 8, {{theme: dark}}]"
    )
    drawn = scene(text)
    for frame in drawn.timeline.frames():
        assert (drawn.pixels(frame) == scene(text).pixels(frame)).all()
    # The vector page has hinted text and a simpler floor, so it agrees only once both are blurred.
    canvas = FigureCanvasAgg(drawn.figure(frame))
    canvas.draw()
    blurred = [
        ndimage.gaussian_filter(np.asarray(image)[..., :3].astype(float), (3, 3, 0))
        for image in (canvas.buffer_rgba(), drawn.pixels(frame))
    ]
    assert psnr(*blurred) > 36


def test_between_steps_the_outcome_arrives_first_and_the_density_is_true(scene):
    drawn = scene(GLOBE + "view: density\nframes_per_step: 4\nshow: [posterior, tape, interval]")
    frames = [frame for frame in drawn.timeline.frames() if frame.step == 2]
    posteriors = [drawn.timeline.at(frame).moments[0].state[0][0].posterior for frame in frames]
    assert all(each.a == 2 for each in posteriors)
    assert 1 < posteriors[0].b < posteriors[1].b < posteriors[2].b < posteriors[3].b == 2
    assert all({"W: 1 of 2", "L", "95% credible:  0.094 to 0.906"} <= set(words(drawn, frame)) for frame in frames)


def test_update_multiplies_and_then_rescales(scene):
    drawn = scene(GLOBE + "view: update\nframes_per_step: 4")
    view = view_of(drawn)
    areas = [
        view.curves(drawn.timeline.at(Frame(2, phase, 0)).moments[0], view.defaults)[2][-1].scale
        for phase in (0, 0.25, 0.5, 0.75, 1)
    ]
    assert areas == pytest.approx([1, 8 / 15, 1 / 3, 3**-0.5, 1])  # The integrals of 2p (1 - p)^s, then the way back.


def test_following_axes_and_contours_move_without_popping(scene):
    drawn = scene(
        MODELS["table"]
        + "view: contour\nrange: follow\nzlim: follow\nsteps: [40, 80]\nframes_per_step: 25\nsize: 480x270\nlabels: {counts: ''}",
        "data.simulate.n=80",
    )
    pictures = [drawn.pixels(frame).astype(float) for frame in drawn.timeline.frames()]
    jumps = np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3))
    assert jumps.max() < 0.3 * np.abs(pictures[-1] - pictures[0]).mean()


def test_small_multiples_share_their_axes(scene):
    drawn = scene(MODELS["gamma-poisson"] + "view: density\npanels: 3x3", "data.simulate.n=380")
    drawn.picture(drawn.timeline.pages[0])
    views, moments = drawn._views.values(), [step.moments[0] for step in drawn.timeline.steps]
    assert len({(view.windows(moment), view.tops[0](moment)) for view, moment in zip(views, moments, strict=True)}) == 1


def test_predictive_columns_are_the_probabilities(scene):
    drawn = scene(MOTHS + "view: predictive\nat: last\nfuture: 5")
    (columns,) = marks(drawn.picture(drawn.timeline.pages[0]), Fill)
    heights = np.array([np.ptp(column[:, 1]) for column in columns.polygons])
    assert heights / heights.sum() == pytest.approx(stats.betabinom.pmf(range(6), 5, 32, 13))


def test_the_print_theme_is_grey_and_roles_and_fonts_can_be_set(scene):
    grey = scene(MODELS["table"] + EVERYTHING + "view: [contour, perspective, density]\ntheme: print\nsize: 640x360")
    assert np.ptp(grey.pixels(grey.timeline.pages[-1])[..., :3], axis=-1).max() == 0
    own = scene(MOTHS + "size: 85x60mm\ntheme: {font: STIXGeneral, font_size: 8, colors: {posterior: '#003366'}}")
    assert (own.pixels(own.timeline.pages[0])[..., :3] == (0, 0x33, 0x66)).all(axis=-1).any()
    (title,) = (
        text for text in own.figure(own.timeline.pages[0]).findobj(MatplotlibText) if text.get_text() == "density"
    )
    assert (title.get_fontsize(), title.get_fontname()) == (8, "STIXGeneral")
