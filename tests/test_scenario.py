"""YAML as people type it, the rule for overrides, and the limits."""

import random
import re

import pytest
from support import GLOBE, LECTURE, MODELS, MOTHS, ROOT, table

import bayesanim
from bayesanim import ScenarioError

BB = "model: beta-binomial\n"
GAMMA = "model: gamma-poisson\nprior: {shape: 2, rate: 1}\n"
NORMAL = "model: normal-normal\nsigma: 1\nprior: {mean: 0, sd: 1}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BB + "data:\n  outcomes: 0110", {"n": 4, "successes": 2}),
        (BB + "data:\n  outcomes: [yes, No, YES, yes]\n  success: yes", {"n": 4, "successes": 3}),
        (BB + "data:\n  outcomes: true false no\n  success: no", {"n": 3, "successes": 2}),
        (BB + "data:\n  outcomes: H, t, h,H , T\n  success: H", {"n": 5, "successes": 3}),
        (BB + "data: {outcomes: HTTH HH, success: h}", {"n": 6, "successes": 4}),
        (BB + "data: {outcomes: T T, success: H}", {"n": 2, "successes": 0}),
        (BB + "data: {outcomes: 'dark moth, pale moth, dark moth', success: dark moth}", {"n": 3, "successes": 2}),
        (BB + "data:\n  totals: {n: 1e3, successes: 400}\ninterval: {level: 90%}", {"n": 1000, "successes": 400}),
        (BB + "data:\n  totals:\n    n: 493,472\n    successes: 241 945", {"n": 493472, "successes": 241945}),
        (BB + "prior:\n  a: 0,5\n  b: 3/2", {"posterior": "Beta(0.5, 1.5)"}),
        (BB + "Data:\n\xa0\xa0Outcomes: 1 1\nseconds-per-step: 1", {"successes": 2}),
        (BB + "prior: &p {a: 2, b: 3}\nfigures: {f: {view: density, prior: {<<: *p, b: 4}}}\n---\n", {"posterior": "Beta(2, 3)"}),
        ("\ufefftitle: Český Krumlov\r\nmodel: Table\r\ndata:\r\n  outcomes: lf FL rb\r\n", {"n": 3, "left": 2, "front": 2}),
        ("model: table\ndata: {outcomes: 'LFRB (L,B)'}".encode("utf-16"), {"n": 3, "left": 2, "front": 1}),
        ("model: table\ntruth: [0.5, 0.3]\ndata: {positions: [[0.1, 0.2], [0.7, 0.4]]}", {"n": 2, "left": 1, "front": 1}),
        (GAMMA + "data: {totals: {n: 200, mean: 0.61}}", {"sum": 122}),
        (NORMAL + "data: {outcomes: '1.5,2.5,-1'}", {"n": 3, "sum": 3}),
    ],
)  # fmt: skip
def test_typed_forms(load, text, expected):
    row = table(load(text))[-1]
    assert {key: row[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (BB + "data:\n  totals: {n: 493,472, successes: 251,527}", 3, "thousands separator"),
        (BB + "data: {totals: {n: 1.000, successes: 1}}", 2, "thousands or a decimal"),
        (BB + "prior: {a: 2, b: 2}\ndata:\n  totals: {n: 4, successes: 3}\nprior: jeffreys", 5, "already given on line 2"),
        ("model: table\ndata:\n  simulate: {n: 30, seed: 1}\nzlimit: 33", 4, "did you mean `zlim`"),
        (BB + 'title: "Posterior of $\\theta$"', 2, "became a tab; use single quotes"),
        (BB + 'title: "$\\nu$"', 2, "single quotes"),
        (BB + 'title: "$\\mu$"', 2, "single quotes"),
        (BB + "title: '$\\thetta$'", 2, "maths"),
        (BB + "title: Throw #3", 2, "starts a comment"),
        (BB + "title: Bayes: a start", 2, "single quotes"),
        (BB + "title: {n} throws", 2, "quotes"),
        (BB + "title: 贝叶斯", 2, "no glyph for `贝`"),
        (BB + "theme:\n  colors:\n    posterior: #003366", 4, "quote the colour"),
        (BB + "theme: {font: No Such Font}", 2, "unknown font"),
        (BB + "data:\n\toutcomes: 01", 3, "tabs"),
        (BB + "data:\noutcomes: 01", 3, "indent it under `data`"),
        (BB + "prior: {a:2, b: 2}", 2, "space after the colon"),
        (BB + "data:\n  outcomes: W L W\n  success: Water", 4, "`Water` is neither of the outcomes `W` and `L`"),
        (BB + "data:\n  outcomes: W W\n  success: Water", 4, "never occurs"),
        (BB + "data:\n  outcomes: W L W", 2, "add `success`"),
        (BB + "data: {outcomes: yes maybe yes, success: yes}", 2, "`maybe` is a third outcome"),
        (BB + "data: {outcomes: water watr water, success: water}", 2, "`watr`"),
        (BB + "data: {totals: {n: 4, successes: 5}}", 2, "more successes"),
        (BB + "prior: {a: 0, b: 1}", 2, "above 0"),
        (BB + "prior: {a: 2}", 2, "{a, b}"),
        (BB + "prior: {quantiles: {0.5: 0.5, 0.9: 0.3}}", 2, "quantiles fall"),
        (BB + "interval: {level: 95}", 2, "write 95%"),
        (GLOBE + "steps: 1, 1,000", 3, "thousands separator"),
        (BB + "data: {outcomes: H-H-H, success: H}", 2, "third outcome"),
        (NORMAL + "data: {outcomes: [171,5, 168,2]}", 4, "ambiguous"),
        (BB + "prior: Beta(2, 3)", 2, "{a: 2, b: 3}"),
        (BB + "sigma: 1", 2, "no `sigma`"),
        (BB + "size: 16:9", 2, "1920x1080"),
        (MOTHS + "figures:\n  f: {view: density, at: 20}", 4, "between the totals"),
        (MOTHS + "figures:\n  f: {view: density, at: 44}", 4, "end at n = 43"),
        (MOTHS + "figures:\n  f: {view: contour}", 4, "table's two parameters"),
        (MOTHS + "figures:\n  f:\n    view: densty", 5, "did you mean `density`"),
        (MOTHS + "figures:\n  e: {view: density}\n  f: {at: last}", 5, "needs a `view`"),
        (MOTHS + "figures:\n  f: {view: density, model: table}", 4, "cannot be overridden"),
        (MOTHS + "figures:\n  f: {view: density, show: [truth]}", 4, "no truth"),
        (MOTHS + "figures:\n  f: {view: density, at: last, formats: [gif]}", 4, "a still has no gif"),
        (MOTHS + "queries:\n  Mean: {above: 0.5}", 4, "already a column"),
        (MOTHS + "labels: {posteriour: x}", 3, "did you mean `posterior`"),
        ("model: table\ndata:\n  cumulative:\n    left: [0, 1, 0]\n    front: [1, 2, 3]", 4, "falls at throw 3"),
        ("model: table\ntruth: [0, 0.5]\ndata:\n  outcomes: RF LF", 2, "throw 2 cannot land left of a coin at x = 0"),
        (GAMMA + "data: {outcomes: 1 -2}", 3, "negative"),
        (GAMMA + "data:\n  outcomes:\n    - 1\n    - 2.5", 6, "fractional"),
        (GAMMA + "data: {totals: {n: 3, sum: 6}, shuffle: 1}", 3, "single observations"),
        ("model: gamma-poisson\nprior: {shape: 0.001, rate: 0.001}\ndata: {simulate: {n: 3}}", 3, "`truth`"),
        ("model: gamma-poisson", 1, "needs a Gamma prior"),
        ("model: normal-normal\nprior: {mean: 0, sd: 1}", 1, "sigma: is missing"),
        (NORMAL + "data:\n  outcomes: 1,5 2,5", 5, "ambiguous"),
        (BB + "figures: {../up: {view: density}}", 2, "is a path"),
        (BB + "figures: {con.1: {view: density}}", 2, "Windows"),
        (BB + "figures:\n  a: {view: density}\n  A: {view: density}", 4, "collides"),
        (BB + "figures:\n  a: {view: density}\n  a.gif: {view: density, formats: png}", 4, "collides"),
        (BB + "data: {totals: {n: 2e9, successes: 1}}", 2, "1,000,000,000"),
        (BB + "data: {simulate: {n: 2e7}}", 2, "10,000,000"),
        (BB + "data: {totals: {n: 1e9, successes: 1}, shuffle: 1}", 2, "10,000,000"),
        (BB + "data: {simulate: {n: 1e5}}\nevery: 1", 3, "20,000"),
        (BB + "data: {simulate: {n: 2000}}\nevery: 1\nframes_per_step: 20", 4, "20,000"),
        (BB + "size: 9000x5000", 2, "8,192"),
        (BB + "size: 5000x2000", 2, "4096x2304"),
        ("model: table\nmesh: 1001", 2, "1,000"),
        (BB + "title: " + "[" * 5000, 2, "32 levels"),
        (BB + "title: &a [*a]", 2, "cycle"),
        (BB + "a0: &a0 [x, x]\n" + "".join(f"a{k + 1}: &a{k + 1} [*a{k}, *a{k}]\n" for k in range(25)), 19, "1,000,000 nodes"),
        ("title: Český\n".encode("cp1250") + BB.encode(), 1, "UTF-8"),
        ("", 1, "model"),
    ],
    ids=lambda value: str(value)[-30:],
)  # fmt: skip
def test_mistakes_are_located(cli, write, tmp_path, text, line, cause):
    for command in ("check", "render"):
        status, said = cli(command, write(text).name, *["-j", "1"] * (command == "render"))
        assert status == 2
        assert re.search(rf"talk.yaml, line {line}: .*{re.escape(cause)}", said), said
    assert not (tmp_path / "output").exists()


def test_a_scenario_past_five_megabytes_is_refused(load):
    with pytest.raises(ScenarioError, match="5 MB"):
        load(BB + "#" * 5_000_001)


def test_all_mistakes_are_reported_at_once(load):
    with pytest.raises(ScenarioError) as caught:
        load(
            MOTHS
            + "hold: long\nmeshes: 3\nhold: 2\nfigures:\n  a: {view: pie}\n  b: {view: density, show: [x], zlim: 0}"
        )
    assert [problem.line for problem in caught.value.problems] == [3, 4, 5, 7, 8, 8]


def test_a_mistake_in_the_data_does_not_hide_the_others(load):
    with pytest.raises(ScenarioError) as caught:
        load(
            BB
            + "prior: {a: 1}\ndata: {outcomes: 1 0 x}\ntheme: {colors: {prior: bleu}}\nfigures:\n  a: {view: pie}\n  b: {view: density, formats: [avi]}"
        )
    assert [problem.line for problem in caught.value.problems] == [2, 3, 4, 6, 7]


def test_the_innermost_setting_wins(load):
    text = """prior: {a: 2, b: 3}
theme: dark
interval: 80%
figures:
  f:
    prior: {a: 4}
    theme: {font_size: 20}
    interval: hdi
    view: [density, {view: density, prior: {b: 5}}]
    steps: [3, {prior: {a: 6}}, {prior: {mean: 0.5, strength: 2}, at: 5}]
"""
    steps = load(GLOBE + text).timeline("f").steps
    priors = [[tuple(vars(moment.experiment.priors[0][0]).values()) for moment in step.moments] for step in steps]
    assert priors == [[(4, 3), (4, 5)], [(6, 3), (6, 5)], [(1, 1), (1, 1)]]
    assert [step.n for step in steps] == [3, 3, 5]
    settings = steps[0].setup.settings
    assert (settings.theme.base, settings.interval[0].level, settings.interval[0].kind) == ("dark", 0.8, "hdi")


def test_set_is_the_same_mechanism(load):
    assert table(load(MOTHS, "prior.a=3", "data.totals.n=50"))[-1]["posterior"] == "Beta(34, 20)"
    assert table(load(MOTHS + "prior: jeffreys", "prior.b=2", "data.outcomes=0110"))[-1]["posterior"] == "Beta(2.5, 4)"
    assert table(load(MOTHS + "prior: [uniform, jeffreys]", "prior.2.a=9"))[-1]["posterior"] == "Beta(40, 12.5)"
    for assignment in ("model=table", "prior.a=x", "prior"):
        with pytest.raises(ScenarioError, match="--set"):
            load(MOTHS, assignment)


def test_another_prior_does_not_redraw_a_simulation(load):
    scenario = load(MODELS["beta-binomial"] + "figures: {f: {view: density, prior: {a: 50, b: 1}}}")
    assert scenario.timeline("f").setup.experiment.record.truth == scenario.top.experiment.record.truth


def test_steps(load):
    assert [stop.n for stop in load(MOTHS).stops] == [0, 43]
    assert [stop.n for stop in load(LECTURE + "every: 7").stops] == [0, 7, 14, 21, 28, 30]
    long = load(BB + "data: {simulate: {n: 100000}}")
    ns = [stop.n for stop in long.stops]
    assert ns[:6] == list(range(6)) and ns[-1] == 100_000 and 90 <= len(ns) <= 110 and ns == sorted(set(ns))
    assert "speed up" in long.notes[0]
    assert [step.n for step in load(GLOBE + "view: density\npanels: 3x3").timeline("density").steps] == list(
        range(1, 10)
    )


@pytest.mark.parametrize("path", sorted((ROOT / "configs").glob("*.yaml")), ids=lambda path: path.stem)
def test_a_mutated_scenario_draws_or_gives_a_located_message(path, write):
    chance = random.Random(path.stem)
    tokens = re.findall(r"[\w.]+|\s+|.", re.sub(r"#.*", "", path.read_text(encoding="utf-8")))
    words = [index for index, token in enumerate(tokens) if token.strip()]
    odd = [
        "",
        "0",
        "-1",
        "1e9",
        "1e-9",
        "0.5",
        "nan",
        "[]",
        "{}",
        "[[]]",
        "null",
        "last",
        "all",
        "'",
        "*a",
        "é",
        "$",
        ":",
        "\n",
        "{a: 1}",
    ]
    outcomes = set()
    for _ in range(60):
        mutant = list(tokens)
        for index in chance.sample(words, chance.randint(1, 2)):
            mutant[index] = chance.choice(odd if chance.random() < 0.6 else tokens)
        try:
            scenario = bayesanim.load(write("".join(mutant)))
            table(scenario)
            scene = scenario.scene(chance.choice(scenario.figures))
            outcomes.add(bool(scene.picture(chance.choice(scene.timeline.pages)).marks))
        except ScenarioError as error:
            outcomes.add(all(problem.line and problem.message for problem in error.problems))
    assert outcomes == {True}
