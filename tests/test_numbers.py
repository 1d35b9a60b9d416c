"""Right answers from R 4.2, mpmath and textbooks, and agreement with independent oracles."""

import math

import mpmath
import numpy as np
import pytest
from scipy import stats
from support import LECTURE, MODELS, MOTHS, table

from bayesanim.models.beta import Beta, BetaBinomial
from bayesanim.models.gamma_poisson import Gamma, NegativeBinomial
from bayesanim.models.intervals import credible, joint_thresholds
from bayesanim.models.normal_normal import Normal


def exactly(value, rel=1e-9):
    return pytest.approx(value, rel=rel, abs=0)


def peak(scenario, n):
    return math.prod(belief.posterior.peak for belief in scenario.top.experiment.state(n)[0])


def test_the_lecture(load):
    lecture = load(LECTURE)
    x, y = table(lecture)[-2:]
    assert (x["left"], x["front"], x["posterior"], y["posterior"]) == (9, 26, "Beta(10, 22)", "Beta(27, 5)")
    assert x["log_evidence"] == exactly(-33.5627251367223)
    assert [x["lower"], x["upper"]] == exactly([0.1668236374230, 0.4803606582289])
    assert [y["lower"], y["upper"]] == exactly([0.7016641709922, 0.9454756737849])
    peaks = [peak(lecture, n) for n in range(31)]
    assert (peaks[30], peaks[28], np.argmax(peaks)) == (exactly(31.7077794168998), exactly(32.8828616991098), 28)


def test_jeffreys_is_unbounded_until_every_side_has_been_hit(load):
    lecture = load(LECTURE + "prior: jeffreys")
    peaks = [peak(lecture, n) for n in range(31)]
    assert np.isinf(peaks).tolist() == [True] * 6 + [False] * 25
    assert max(peaks[6:]) == peaks[28] == exactly(34.0033474637)


@pytest.mark.parametrize(
    ("n", "left", "front", "expected"),
    [(10_000, 2790, 8636, 10340.2793866), (10**6, 278_952, 863_580, 1033911.6929), (30, 30, 30, 961)],
)
def test_peaks(load, n, left, front, expected):
    assert peak(load(f"model: table\ndata: {{totals: {{n: {n}, left: {left}, front: {front}}}}}"), n) == exactly(
        expected
    )


@pytest.mark.parametrize(
    ("seed", "coin", "midway", "end"),
    [
        (1, (0.265508663142, 0.372123899637), [4, 3], [7, 8]),
        (2019, (0.769901546882, 0.712839733576), [14, 10], [27, 22]),
    ],
)
def test_r_seeds(load, seed, coin, midway, end):
    record = load(f"model: table\ndata: {{simulate: {{n: 30, seed: {seed}, generator: r}}}}").top.experiment.record
    assert record.truth == exactly(coin, 1e-11)
    assert record.sums[[15, 30]].tolist() == [midway, end]


def test_a_seed_keeps_giving_the_same_run(load):
    """Stored scenarios depend on these: never change them."""
    runs = {
        name: load(text).top.experiment.record.observations.ravel().round(6).tolist() for name, text in MODELS.items()
    }
    assert runs == {
        "table": [1, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 0, 1, 1],
        "beta-binomial": [0, 0, 1, 0, 0, 1, 1, 0],
        "gamma-poisson": [1.0, 3.0, 0.0, 2.0, 2.0, 1.0, 0.0, 1.0],
        "normal-normal": [-5.334257, -2.489613, -6.934864, -3.769552, -3.059836, -6.048081, -7.470519, -5.47247],
    }
    dealt = load(MOTHS, "data.shuffle=1").top.experiment.record.observations
    assert "".join(map(str, dealt.ravel())) == "1111010111111101001110101011101100111110111"


@pytest.mark.parametrize("model", MODELS)
def test_raising_n_keeps_the_earlier_observations(load, model):
    short, long = (load(MODELS[model], f"data.simulate.n={n}").top.experiment.record for n in (8, 80))
    assert short.truth == long.truth
    assert (short.observations == long.observations[:8]).all()


@pytest.mark.parametrize(
    ("model", "oracle"), [("gamma-poisson", stats.poisson(3.5)), ("normal-normal", stats.norm(3.5, 2))]
)
def test_simulations_have_the_right_distribution(load, model, oracle):
    draws = load(MODELS[model], "truth=3.5", "data.simulate.n=40000").top.experiment.record.observations
    assert [(draws <= x).mean() for x in range(9)] == pytest.approx(oracle.cdf(range(9)), abs=0.01)


def test_the_moths(load):
    row = table(load(MOTHS + "queries: {favoured: {above: 0.5}}"))[-1]
    assert row["posterior"] == "Beta(32, 13)"
    expected = [0.7142624091034, 0.5721035875445, 0.8323560187713, 0.998171116586, -27.2378331003797]
    assert [row[key] for key in ("median", "lower", "upper", "favoured", "log_evidence")] == exactly(expected)


PROPORTION, COUNTS, MEASURES = "model: beta-binomial\n", "model: gamma-poisson\n", "model: normal-normal\n"


@pytest.mark.parametrize(
    ("text", "expected", "tolerance"),
    [
        (MOTHS + "interval: {kind: hdi}", {"lower": 0.5789757, "upper": 0.8380365}, 1e-7),
        (PROPORTION + "prior: {a: 45, b: 55}", {"mode": 0.4489796}, 1e-7),
        (PROPORTION + "prior: {mean: 0.45, strength: 100}\ndata: {totals: {n: 50, successes: 30}}", {"posterior": "Beta(75, 75)", "sd": 0.04068942}, 1e-7),
        (PROPORTION + "prior: {a: 1, b: 10}\ndata: {totals: {n: 40, successes: 26}}", {"mean": 0.52941, "mode": 0.53061, "sd": 0.06922}, 1e-4),
        (PROPORTION + "data: {totals: {n: 980, successes: 437}}", {"median": 0.446, "lower": 0.415, "upper": 0.477}, 1e-3),
        (PROPORTION + "data: {totals: {n: 493472, successes: 241945}}\nqueries: {a: {above: 0.5}, b: {between: [0.5, 0.6]}}", {"a": 1.14605849016e-42, "b": 1.14605849016e-42}, 1e-9),
        (PROPORTION + "data: {totals: {n: 11, successes: 10}}\nqueries: {price: {between: [9/10, 11/12]}}", {"price": 0.076988606786}, 1e-9),
        (PROPORTION + "data: {totals: {n: 10089, successes: 999}}", {"lower": 0.09334445039486, "upper": 0.10500247182302}, 1e-9),
        (PROPORTION + "prior: {a: 31, b: 1}\ninterval: hdi", {"lower": 0.907885940053, "upper": 1, "gap_lower": None}, 1e-9),
        (PROPORTION + "prior: jeffreys\ninterval: hdi", {"lower": 0, "gap_lower": 0.460770452136, "gap_upper": 0.539229547864, "upper": 1, "mode": None}, 1e-9),
        (PROPORTION + "interval: hdi", {"lower": 0.025, "upper": 0.975, "mode": None}, 1e-9),
        (PROPORTION + "prior: {a: 0.5, b: 10.5}", {"mode": 0}, 0),
        (COUNTS + "prior: {shape: 10, rate: 2}\ndata: {totals: {n: 4, sum: 11}}", {"posterior": "Gamma(21, 6)", "mean": 3.5, "sd": 21**0.5 / 6, "lower": 2.166555164013, "upper": 5.148062983779, "log_evidence": None}, 1e-9),
        (COUNTS + "prior: {shape: 2, rate: 1}\ndata: {outcomes: 2 2 2}", {"log_evidence": -4.64463506957}, 1e-9),
        (COUNTS + "prior: {shape: 2, rate: 1}\ndata: {outcomes: 0 0 6}", {"log_evidence": -9.1444447399}, 1e-9),
        (COUNTS + "prior: {shape: 0.001, rate: 0.001}", {"upper": 5.67925199682e-9}, 1e-9),
        (MEASURES + "sigma: 0.5\nprior: {mean: 6.5, sd: 0.4}\ndata: {totals: {n: 25, mean: 5.735}}", {"mean": 5.78, "sd": 0.009411765**0.5}, 1e-7),
    ],
)  # fmt: skip
def test_published_values(load, text, expected, tolerance):
    row = table(load(text))[-1]
    for key, value in expected.items():
        assert row[key] == (exactly(value, tolerance) if isinstance(value, int | float) else value), key


@pytest.mark.parametrize(
    ("quantiles", "shapes"),
    [
        ("0.5: 0.3, 0.9: 0.5", (3.26374468051, 7.18512523706)),
        ("0.025: 0.001, 0.975: 0.01", (3.34674536589, 771.859470152)),
    ],
)
def test_priors_from_quantiles(load, quantiles, shapes):
    ((prior,),) = load(PROPORTION + f"prior: {{quantiles: {{{quantiles}}}}}").top.experiment.priors
    assert (prior.a, prior.b) == exactly(shapes)


def test_alberts_prediction():
    assert BetaBinomial(20, 2.95, 10.82).cdf(8) == exactly(0.9181962, 1e-7)


def random_distributions(count):
    """Ours, with its distribution function and density from mpmath."""
    random = np.random.default_rng(1763)
    for a, b in (10 ** random.uniform(-0.5, 2.7, (count, 2))).tolist():
        yield Beta(a, b), lambda x, a=a, b=b: mpmath.betainc(a, b, 0, x, regularized=True), stats.beta(a, b)
        yield Gamma(a, b), lambda x, a=a, b=b: mpmath.gammainc(a, 0, b * x, regularized=True), stats.gamma(a, 0, 1 / b)
        yield Normal(a - 9, b), lambda x, a=a, b=b: mpmath.ncdf(x, a - 9, b), stats.norm(a - 9, b)


def test_distributions_agree_with_oracles():
    with mpmath.workdps(30):
        for ours, cdf, theirs in random_distributions(25):
            assert ours.moments() == exactly((theirs.mean(), theirs.std()))
            for tail in (0.025, 0.5, 0.9):
                x = ours.quantile(tail)
                assert float(cdf(x)) == exactly(tail)
                assert ours.probability(x, math.inf) == exactly(1 - tail)
                assert ours.pdf(x) == exactly(theirs.pdf(x))


def test_a_density_keeps_its_digits_at_a_billion():
    a, b, x = 3e8, 7e8, 0.30001
    with mpmath.workdps(40):
        log = (a - 1) * mpmath.log(x) + (b - 1) * mpmath.log(1 - mpmath.mpf(x)) - mpmath.log(mpmath.beta(a, b))
    assert Beta(a, b).pdf(x) == exactly(float(mpmath.exp(log)))


def test_predictions_agree_with_scipy():
    for a, b in 10 ** np.random.default_rng(5).uniform(-0.5, 2, (20, 2)):
        k = np.arange(13)
        for ours, theirs in (
            (BetaBinomial(12, a, b), stats.betabinom(12, a, b)),
            (NegativeBinomial(a, b), stats.nbinom(a, b / (1 + b))),
        ):
            assert ours.pdf(k) == exactly(theirs.pmf(k))
            assert ours.cdf(k) == exactly(theirs.cdf(k))
            assert ours.moments() == exactly((theirs.mean(), theirs.std()))
            assert [round(end) for end in ours.central(0.025)] == list(theirs.ppf([0.025, 0.975]))


def test_normal_evidence_is_that_of_the_joint_distribution(load):
    values = np.random.default_rng(2).normal(1000, 2, 6)
    rows = table(load(MEASURES + f"sigma: 2\nprior: {{mean: 997, sd: 3}}\ndata: {{outcomes: {values.tolist()}}}"))
    joint = [stats.multivariate_normal([997] * n, 4 * np.eye(n) + 9).logpdf(values[:n]) for n in range(1, 7)]
    assert [row["log_evidence"] for row in rows[1:]] == exactly(joint)


def test_an_interval_holds_its_level_and_an_hdi_is_never_wider():
    levels = np.random.default_rng(3).uniform(0.1, 0.99, 100)
    for (ours, _, theirs), level in zip(random_distributions(30), levels, strict=False):
        equal, highest = (np.array(credible(ours, level, kind)) for kind in ("equal-tailed", "hdi"))
        assert [np.diff(theirs.cdf(pieces)).sum() for pieces in (equal, highest)] == pytest.approx(
            [level] * 2, abs=1e-6
        )
        assert np.diff(highest).sum() <= np.diff(equal).sum() * (1 + 1e-9)


@pytest.mark.parametrize("shapes", [(10, 22, 27, 5), (1, 2, 2, 1), (0.5, 0.5, 0.5, 3.5), (2791, 7211, 8637, 1365)])
def test_a_joint_region_holds_its_level(shapes):
    x, y, random = stats.beta(*shapes[:2]), stats.beta(*shapes[2:]), np.random.default_rng(4)
    logs = x.logpdf(x.rvs(200_000, random)) + y.logpdf(y.rvs(200_000, random))
    thresholds = joint_thresholds(Beta(*shapes[:2]), Beta(*shapes[2:]), [0.5, 0.95])
    assert [(logs > threshold).mean() for threshold in thresholds] == pytest.approx([0.5, 0.95], abs=0.004)


def test_order_and_batching_do_not_change_the_posterior(load):
    random = np.random.default_rng(6)
    for _ in range(5):
        flips = random.integers(0, 2, 30)
        batches = [
            {"n": len(part), "successes": int(part.sum())}
            for part in np.split(flips, sorted(random.integers(0, 30, 3)))
        ]
        forms = [f"outcomes: {flips.tolist()}", f"outcomes: {flips.tolist()}, shuffle: 3", f"totals: {batches}"]
        forms += [f"totals: {batches}, shuffle: 1", f"cumulative: {{successes: {flips.cumsum().tolist()}}}"]
        first, *others = (table(load(f"{PROPORTION}prior: {{a: 2, b: 3}}\ndata: {{{form}}}"))[-1] for form in forms)
        assert first["successes"] == flips.sum()
        assert all(row == first for row in others)


def test_queries_on_the_table(load):
    x, y = table(load(LECTURE + "queries: {both: {x: {below: 0.5}, y: {above: 0.8}}, each: {above: 0.5}}"))[-2:]
    assert x["both"] == y["both"] == exactly(stats.beta.cdf(0.5, 10, 22) * stats.beta.sf(0.8, 27, 5))
    assert [x["each"], y["each"]] == exactly([stats.beta.sf(0.5, 10, 22), stats.beta.sf(0.5, 27, 5)])


def test_summary_prints_prior_beside_posterior_and_the_bayes_factor(cli, write):
    text = MOTHS + "prior: [{label: '[flat]', a: 1, b: 1}, {a: 20, b: 20}]\nqueries: {far: {below: 0.01}}"
    status, said = cli("summary", write(text))
    factor = stats.betabinom.pmf(31, 43, 20, 20) / stats.betabinom.pmf(31, 43, 1, 1)
    assert status == 0
    assert f"Bayes factor against [flat]: {factor:.7g}" in said
    assert "median 0.5 0.7142624" in " ".join(said.split())
    assert f"{stats.beta.cdf(0.01, 32, 13):.7g}" in said
