"""`make bench`: whole processes, timed in turns beside their peers.

Usage: python run.py [-n RUNS] [PART...]     Parts: peers, floor, models, loop, wide, scale. The default is all.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.request import urlopen

HERE = Path(__file__).parent
CONFIGS = HERE.parents[1] / "configs"
PYTHON, OURS = [sys.executable], [sys.executable, "-m", "bayesanim"]
VIEWS = ("perspective", "contour", "diagram", "density", "stacked", "update", "ridges", "estimate", "predictive")
FORMATS = ("gif", "mp4", "png", "svg", "pdf", "pptx", "html")


class Run(NamedTuple):
    seconds: float
    megabytes: float  # Of the largest process.


def timed(*command):
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Run(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def render(scenario, *options):
    return [*OURS, "render", scenario, "-o", "ours", "--force", *options]


def paired(name, ours, theirs, runs, target, faster=True):
    pairs = [(timed(*ours), timed(*theirs)) for _ in range(runs)]
    ratio = median((b.seconds / a.seconds) ** (1 if faster else -1) for a, b in pairs)
    first, second = (median(pair[side].seconds for pair in pairs) for side in (0, 1))
    memory = max(a.megabytes for a, _ in pairs)
    print(f"{name}: {first:.2f} s beside {second:.2f} s, {ratio:.2f}x (target {target}); {memory:.0f} MB")


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text)
    return name


def worst_psnr(scenario, per_step):
    """In a process of its own, so that its memory is not counted as that of the processes started later."""
    timed(*OURS, "render", scenario, "-o", "frames", "--set", "formats=png")
    return float(
        subprocess.check_output(
            [*PYTHON, HERE / "psnr.py", f"ours/{scenario.stem}", f"frames/{scenario.stem}", str(per_step)]
        )
    )


def peers(runs):
    for name, per_throw, target in (("lecture", 1, "3x"), ("smooth", 10, "5x")):
        scenario = HERE / f"{name}.yaml"
        if not (shutil.which("Rscript") and shutil.which("ffmpeg")):
            print(f"{name}: {timed(*render(scenario)).seconds:.2f} s; r-ffmpeg needs Debian's r-base-core and ffmpeg")
            continue
        paired(
            f"{name} / r-ffmpeg {per_throw}",
            render(scenario),
            ["bash", HERE / "r-ffmpeg", per_throw, name],
            runs,
            target,
        )
        for kind, most in (("gif", "0.6x"), ("mp4", "1x")):
            ours, theirs = (
                sum(p.stat().st_size for p in Path(folder).glob(f"*.{kind}")) for folder in (f"ours/{name}", name)
            )
            print(f"  {kind}: {ours / 1e6:.2f} MB beside {theirs / 1e6:.2f} MB, {ours / theirs:.2f}x (target {most})")
        print(f"  mp4: worst step {worst_psnr(scenario, max(per_throw, 5)):.1f} dB PSNR (target 42)")
    paired(
        "lecture / plain_matplotlib",
        render(HERE / "lecture.yaml"),
        [*PYTHON, HERE / "plain_matplotlib.py", "plain"],
        runs,
        "7x",
    )
    paired(
        "density / plain_density",
        render(HERE / "density.yaml"),
        [*PYTHON, HERE / "plain_density.py", "plain"],
        runs,
        "4x",
    )


def floor(runs):
    for name in ("lecture", "smooth"):
        results = [
            json.loads(subprocess.check_output([*PYTHON, HERE / "floor.py", HERE / f"{name}.yaml"]))
            for _ in range(runs)
        ]
        imports, encoders, drawing = (median(column) for column in zip(*results, strict=True))
        cores = min(os.cpu_count(), 4)
        print(
            f"{name}: imports {imports:.2f} s, encoders {encoders:.2f} s of CPU, drawing {drawing:.2f} s of CPU;",
            end=" ",
        )
        print(f"floor {imports + encoders / cores:.2f} s on {cores} cores")


def models(runs):
    base = (HERE / "density.yaml").read_text()
    for name, prior in (
        ("gamma-poisson", "{shape: 2, rate: 2}"),
        ("normal-normal", "{mean: 0.5, sd: 0.25}\nsigma: 0.45"),
    ):
        other = write(f"{name}.yaml", base.replace("beta-binomial", name).replace("{a: 2, b: 2}", prior))
        paired(f"{name} / beta-binomial", render(other), render(HERE / "density.yaml"), runs, "at most 1.2x", False)


def loop(runs):
    yardstick, runs = [*PYTHON, "-c", "import matplotlib.pyplot"], 2 * runs + 1
    everything = [*OURS, "render", CONFIGS, "-o", "loop"]
    cold = timed(*everything)
    print(f"every shipped scenario from cold: {cold.seconds:.1f} s; {cold.megabytes:.0f} MB")
    paired("nothing to do / import pyplot", everything, yardstick, runs, "at most 0.6x", False)
    for scenario, figure in (("moths", "credible-interval"), ("cesky-krumlov", "surface")):
        one = render(CONFIGS / f"{scenario}.yaml", "--only", figure)
        paired(f"one still, {figure} / import pyplot", one, yardstick, runs, "at most 2.5x", False)
    unit = median(timed(*yardstick).seconds for _ in range(runs))
    for scenario, figure in (
        ("moths", "distributions"),
        ("moths", "credible-interval"),
        ("cesky-krumlov", "perspective"),
        ("cesky-krumlov", "story"),
    ):
        with subprocess.Popen(
            [*OURS, "preview", CONFIGS / f"{scenario}.yaml"], stdout=subprocess.PIPE, text=True
        ) as server:
            address, times = re.search(r"http://\S+", server.stdout.readline())[0], []
            for a in range(2, 22):
                start = time.perf_counter()
                assert "picture" in json.load(urlopen(f"{address}view?figure={figure}&prior.a={a}"))
                times.append(time.perf_counter() - start)
            server.terminate()
        print(f"preview, {figure}: {1000 * median(times):.0f} ms, {median(times) / unit:.2f}x (target at most 0.25x)")


def wide(_):
    print(f"{'seconds, 31 steps':18}", *(f"{kind:>5}" for kind in FORMATS), "  4K mp4", "API figure")
    for view in VIEWS:
        scenario = write(
            "wide.yaml", f"model: table\ndata: {{simulate: {{n: 30, seed: 12}}}}\nfigures: {{f: {{view: {view}}}}}"
        )
        times = [timed(*render(scenario, "--set", f"formats={kind}")).seconds for kind in FORMATS]
        large = timed(*render(scenario, "--set", "formats=mp4", "--set", "size=3840x2160")).seconds
        api = timed(*PYTHON, "-c", "import bayesanim; bayesanim.load('wide.yaml').figure('f', at=12).savefig('f.png')")
        print(f"{view:18}", *(f"{each:5.1f}" for each in times), f"{large:8.1f} {api.seconds:10.1f}")


def scale(_):
    def report(name, *command):
        run = timed(*command)
        print(f"{name}: {run.seconds:.1f} s; {run.megabytes:.0f} MB")

    report("smooth", *render(HERE / "smooth.yaml"))
    report(
        "smooth, 10x the frames",
        *render(HERE / "smooth.yaml", "--set", "frames_per_step=100", "--set", "seconds_per_step=5"),
    )
    scenario = write(
        "file.yaml", "model: table\ntruth: [0.3, 0.8]\ndata: {file: throws.csv}\nview: contour\nshow: [throws]"
    )
    for count in (10**5, 10**6, 10**7):
        with Path("throws.csv").open("w") as file:
            file.write("x,y\n")
            file.writelines(f"{k * 0.6180339887 % 1:.6f},{k * 0.7548776662 % 1:.6f}\n" for k in range(count))
        report(f"{count:,} throws from a file", *render(scenario))
    for count in (5, 50):
        for seed in range(count):
            write(f"many/{seed}.yaml", f"model: beta-binomial\ndata: {{simulate: {{n: 20, seed: {seed}}}}}")
        report(f"{count} scenarios", *render("many"))
    report("50 scenarios, by the API", *PYTHON, "-c", "import bayesanim; bayesanim.render('many', 'ours', force=True)")
    report("50 scenarios, nothing to do", *OURS, "render", "many", "-o", "ours")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (peers, floor, models, loop, wide, scale)}
    parser = argparse.ArgumentParser()
    parser.add_argument("-n", type=int, default=3)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        timed(*PYTHON, "-m", "compileall", HERE.parents[1] / "bayesanim")  # As installing does.
        timed(*render(HERE / "density.yaml"))  # Fills matplotlib's font cache.
        for name in arguments.parts:
            print(f"\n== {name}")
            parts[name](arguments.n)
