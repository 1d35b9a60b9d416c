"""The edit loop, and that no fault loses or halves a file."""

import os
import pty
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support import GLOBE, LECTURE, MOTHS, gif, snapshot

import bayesanim
from bayesanim.build import fingerprint

SMALL = "size: 320x180\n"
TWO = MOTHS + SMALL + "figures:\n  a: {view: density, at: last}\n  b: {view: stacked, formats: [png]}\n"
LONG = LECTURE + "size: 640x360\nframes_per_step: 8\nmesh: 30\n"
COMMAND = [sys.executable, "-m", "bayesanim", "render", "talk.yaml"]


def stamps(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.rglob("*") if path.is_file()}


def rewritten(before, folder):
    return {name for name, stamp in stamps(folder).items() if before.get(name) != stamp}


def test_only_what_changed_is_made_again(render):
    before = stamps(out := render(TWO))
    assert rewritten(before, render(TWO + "# A comment.")) == set()
    assert rewritten(before, render(TWO.replace("at: last", "at: last, title: New"))) == {"a.png", "a.pdf"}
    before = stamps(out)
    (out / "b/001.png").unlink()
    assert rewritten(before, render(TWO, only=["b"])) == {"000.png", "001.png"}
    assert rewritten(stamps(out), render(TWO, force=True)) == set(before)


def test_new_data_or_a_new_library_makes_a_figure_stale(render, write, monkeypatch):
    text = (
        "model: beta-binomial\ndata: {file: flips.csv}\nfigures: {a: {view: density, at: last, formats: png}}\n" + SMALL
    )
    write("1\n0\n", "flips.csv")
    before = stamps(render(text))
    write("1\n1\n", "flips.csv")
    out = render(text)
    assert "a.png" in rewritten(before, out)
    before = stamps(out)
    monkeypatch.setattr(fingerprint, "_program", lambda: ["another matplotlib"])
    assert "a.png" in rewritten(before, render(text))


def test_a_result_made_with_set_never_passes_for_the_files_own(render):
    own = snapshot(render(TWO))
    out = render(TWO, set=["prior.a=9"])
    assert snapshot(out)["a.png"] != own["a.png"]
    assert "--set prior.a=9" in (out.parent / "index.html").read_text()
    assert snapshot(render(TWO)) == own


def test_finding_nothing_stale_imports_no_heavy_library(render, tmp_path):
    render(TWO)
    script = "import sys, bayesanim; bayesanim.render('talk.yaml', 'out'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert not {"numpy", "matplotlib", "pydantic", "jinja2"} & set(loaded.stdout.split())


def test_only_our_own_unchanged_files_are_removed(render, cli):
    out = render(TWO.replace("b: {", "Příliš.v2: {") + "  c: {view: density, at: 0}\n")
    (out / "Příliš.v2/notes.txt").write_text("mine")
    (out / "c.png").write_text("retouched")
    render(TWO.replace("[png]", "[png], steps: [last]").replace("b: {", "Příliš.v2: {"))
    kept = {"Příliš.v2/notes.txt", "c.png"}
    assert set(snapshot(out)) == {"a.png", "a.pdf", "Příliš.v2/000.png", "steps.csv", "numbers.tex", *kept}
    (out / "a.pdf").write_text("annotated")
    assert cli("clean", "-o", out.parent)[0] == 0
    assert set(snapshot(out.parent)) == {f"talk/{name}" for name in (*kept, "a.pdf")}


def test_a_users_file_in_the_way_is_kept(render, write):
    write("my picture", "out/talk/a.png")
    write("my page", "out/index.html")
    files = snapshot(render(TWO).parent)
    assert (files["talk/a.yours-1.png"], files["index.html"]) == (b"my picture", b"my page")
    assert files["talk/a.png"].startswith(b"\x89PNG")


def test_inputs_are_never_written(cli, write):
    data = write("1\n0\n", "talk/steps.csv")
    status, said = cli("render", write("model: beta-binomial\ndata: {file: talk/steps.csv}"), "-o", ".", "-j", 1)
    assert (status, data.read_text()) == (2, "1\n0\n") and "overwrite the input" in said


def test_one_bad_scenario_does_not_stop_the_others(cli, write, tmp_path):
    write("model: tabel", "configs/bad.yaml")
    write(TWO, "configs/good.yml")
    status, said = cli("render", "-j", 1)
    assert status == 2 and "did you mean `table`" in said and (tmp_path / "output/good/a.png").exists()


def test_two_scenarios_with_one_stem_are_refused(cli, write, tmp_path):
    status, said = cli("render", write(TWO, "one/talk.yaml"), write(TWO, "two/Talk.yml"))
    assert status == 2 and "collides" in said and not (tmp_path / "output").exists()


def test_an_unguarded_script_can_use_workers_and_gets_the_same_bytes(render, write, tmp_path):
    alone = snapshot(render(LONG + "view: contour"))
    script = write("import bayesanim\nprint(len(bayesanim.render('talk.yaml', out='many', jobs=3)))", "script.py")
    assert subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True).stdout == "4\n"
    assert snapshot(tmp_path / "many/talk") == alone


def test_the_python_api_gives_a_figure(load):
    scenario = load(LECTURE + SMALL + "figures: {c: {view: contour, steps: [0, 12]}}")
    for at in (12, 13):
        figure = scenario.figure("c", at=at)
        assert any(f"n = {at} of 30" in getattr(artist, "get_text", str)() for artist in figure.artists)
    assert (figure.axes[0].get_xlim(), figure.axes[0].get_ylim()) == ((0, 1), (0, 1))
    assert figure._repr_png_().startswith(b"\x89PNG")
    with pytest.raises(bayesanim.ScenarioError, match="end at n = 30"):
        scenario.figure("c", at=31)


def test_a_terminal_gets_a_progress_bar(write, tmp_path):
    write(TWO)
    ours, theirs = pty.openpty()
    subprocess.run(COMMAND, cwd=tmp_path, stderr=theirs, env=os.environ | {"TERM": "xterm"}, check=True)
    assert b"Drawing" in os.read(ours, 100_000)


class Fault:
    """A folder with a complete old version, and a run towards the new one."""

    def __init__(self, folder, write):
        self.folder = folder
        write(LONG + "every: 30")
        self.finish()
        self.old = self.files()
        write(LONG)

    def start(self, **options):
        return subprocess.Popen(
            [*COMMAND, "-j", "2"], cwd=self.folder, stderr=subprocess.PIPE, text=True, start_new_session=True, **options
        )

    def finish(self):
        run = self.start()
        assert run.communicate() and run.returncode == 0

    def files(self):
        return snapshot(self.folder / "output/talk")

    def encoding(self, run):
        """Waits until this process and its worker both have their two encoders, and returns all its descendants."""
        for _ in range(3000):
            family = psutil.Process(run.pid).children(recursive=True)
            if len(list(self.folder.glob("output/.bayesanim/work/*/new/*.mp4"))) == 2:
                return family
            time.sleep(0.01)
        pytest.fail("no encoder started")

    def assert_recovers(self):
        between = self.files()
        self.finish()
        new = self.files()
        assert set(new) == set(between) == set(self.old) and len(gif(self.folder / "output/talk/contour.gif")[0]) == 241
        assert all(content in (self.old[name], new[name]) for name, content in between.items())
        assert {path.name for path in (self.folder / "output/.bayesanim").iterdir()} <= {"talk.json", "gallery", "lock"}


@pytest.fixture
def fault(tmp_path, write):
    return Fault(tmp_path, write)


def assert_all_end(processes):
    _, alive = psutil.wait_procs(processes, timeout=3)
    assert not [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("how", ["Ctrl-C", "kill", "kill all", "dead encoders", "dead worker"])
def test_an_interrupted_run(fault, how):
    run = fault.start()
    family = fault.encoding(run)
    if how in ("Ctrl-C", "kill all"):
        os.killpg(run.pid, signal.SIGINT if how == "Ctrl-C" else signal.SIGKILL)
    elif how == "kill":
        run.kill()
    else:
        sign = "ffmpeg" if how == "dead encoders" else "spawn_main"
        for process in (process for process in family if sign in " ".join(process.cmdline())):
            process.kill()
    said = run.communicate()[1]
    assert_all_end(family)
    expected = {
        "Ctrl-C": (130, "Stopped"),
        "dead encoders": (1, "encoder failed"),
        "dead worker": (1, "worker process died"),
    }
    status, message = expected.get(how, (-9, ""))
    assert run.returncode == status and message in said and "Traceback" not in said
    fault.assert_recovers()


def test_a_run_that_cannot_write_any_more(fault):
    run = fault.start(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000)))
    said = run.communicate()[1]
    assert run.returncode == 1 and "Traceback" not in said and fault.files() == fault.old
    fault.assert_recovers()


def test_a_full_disk(cli, write, tmp_path):
    disk = tmp_path / "output"
    disk.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300k", "tmpfs", disk], capture_output=True).returncode:
        pytest.skip("mounting a small disk needs root")
    try:
        assert cli("render", write(LONG + "steps: [0]"), "-j", 1)[0] == 0
        old = snapshot(disk / "talk")
        status, said = cli("render", write(LONG), "-j", 1)
        assert status == 1 and "No space left" in said
        assert all(snapshot(disk / "talk")[name] == old[name] for name in old if name.endswith(("gif", "mp4")))
        assert not (disk / ".bayesanim/work").exists()
    finally:
        subprocess.run(["umount", disk], check=True)


def test_a_run_killed_while_moving_files_into_place(render, write, tmp_path):
    render(GLOBE + SMALL + "view: density\nformats: png\nsteps: [0]")
    write(GLOBE + SMALL + "view: density\nformats: png")
    script = """import os, sys, bayesanim
sys.addaudithook(lambda event, args: event == "os.rename" and str(args[1]).endswith("005.png") and os._exit(9))
bayesanim.render("talk.yaml", "out")"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    out = render(GLOBE + SMALL + "view: density\nformats: png\nsteps: [0, 1]")
    assert set(snapshot(out)) == {"density/000.png", "density/001.png", "steps.csv", "numbers.tex"}


def test_two_runs_do_not_mix_their_files(fault, write):
    first = fault.start()
    fault.encoding(first)
    write(LONG + "every: 30")
    second = fault.start()
    first.communicate(), second.communicate()
    assert (first.returncode, second.returncode) == (0, 0)
    assert fault.files() == fault.old


def test_a_locked_file_is_named(cli, write, tmp_path, program):
    """Only Windows locks a file that a viewer has open. An immutable one is refused with the same error."""
    cli("render", write(TWO), "-j", 1)
    pdf = tmp_path / "output/talk/a.pdf"
    old = pdf.read_bytes()
    if subprocess.run([program("chattr"), "+i", pdf], capture_output=True).returncode:
        pytest.skip("making a file immutable needs root")
    try:
        status, said = cli("render", write(TWO + "title: New"), "-j", 1)
    finally:
        subprocess.run(["chattr", "-i", pdf], check=True)
    assert status == 1 and "a.pdf is locked" in said and "viewer" in said and pdf.read_bytes() == old
    assert cli("render", "talk.yaml", "-j", 1)[0] == 0 and pdf.read_bytes() != old
