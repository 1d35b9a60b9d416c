"""The command line: arguments, messages and exit status. Each command imports only what it needs."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NoReturn

from .build.clean import clean
from .build.run import Build, Listener
from .build.workers import start_quickly
from .scenario.errors import ScenarioError
from .scenario.source import find_scenarios

DONE, FAILED, MISTAKEN, INTERRUPTED = 0, 1, 2, 130


class Terminal(Listener, ExitStack):
    """Lines on standard error and, where that is a terminal, a progress bar under them."""

    def say(self, line: str) -> None:
        print(line + "\n", end="", file=sys.stderr)

    def expect(self, frames: int) -> None:
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            self.bar = self.enter_context(Progress(console=Console(stderr=True), transient=True))
            self.task = self.bar.add_task("Drawing", total=frames)

    def advance(self) -> None:
        if hasattr(self, "bar"):
            self.bar.advance(self.task)


def render(arguments: argparse.Namespace) -> int:
    with Terminal() as terminal:
        build = Build(arguments.out, arguments.only, arguments.set, arguments.force, arguments.jobs, terminal)
        build.run(arguments.paths)
    for failure in build.failures:
        if not isinstance(failure, OSError):
            raise failure
        terminal.say(f"{failure.__notes__[-1]}: {_reason(failure)}")
    if build.problems:
        terminal.say("\n".join(map(str, build.problems)))
    elif not build.failures:
        print(f"{'Done' if build.made else 'Up to date'}: {arguments.out / 'index.html'}")
    return MISTAKEN if build.problems else FAILED if build.failures else DONE


def summary(arguments: argparse.Namespace) -> int:
    from .export.numbers import steps_csv
    from .lecture import Scenario
    from .summary import print_summary

    scenario = Scenario.load(arguments.file, arguments.set)
    for note in scenario.notes:
        Terminal().say(f"{arguments.file}: {note}")
    if arguments.csv:
        print(steps_csv(scenario.stops), end="")
    else:
        print_summary(scenario.stops[-1])
    return DONE


def check(arguments: argparse.Namespace) -> int:
    from .lecture import Scenario

    status = DONE
    for path in find_scenarios(arguments.paths):
        try:
            notes = Scenario.load(path, arguments.set).notes
            print("\n".join(f"{path}: {line}" for line in [*notes, "no mistakes"]))
        except ScenarioError as error:
            Terminal().say(str(error))
            status = MISTAKEN
    return status


def new(arguments: argparse.Namespace) -> int:
    from .reference.examples import write_example

    write_example(arguments.file, arguments.example)
    print(f"Wrote {arguments.file}. Edit it, then run: bayesanim render {arguments.file}")
    return DONE


def preview(arguments: argparse.Namespace) -> int:
    from .preview.server import serve

    serve(arguments.file, arguments.port)
    return DONE


def tidy(arguments: argparse.Namespace) -> int:
    clean(arguments.out, Terminal().say)
    return DONE


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("bayesanim", description="Figures and animations that teach Bayesian updating.")
    commands = top.add_subparsers(required=True, metavar="COMMAND")
    sub = {}
    for name, action, purpose in (
        ("render", render, "make the figures that are out of date"),
        ("summary", summary, "print the numbers, and draw nothing"),
        ("check", check, "look for mistakes, and write nothing"),
        ("new", new, "write a commented scenario to edit"),
        ("preview", preview, "serve a local page with live controls"),
        ("clean", tidy, "remove the output that nobody has changed"),
    ):
        sub[name] = commands.add_parser(name, help=purpose, description=purpose)
        sub[name].set_defaults(action=action)
    for name in ("render", "check"):
        sub[name].add_argument(
            "paths",
            nargs="*",
            type=Path,
            default=[Path("configs")],
            metavar="PATH",
            help="scenario files or folders (default: configs)",
        )
    for name in ("summary", "new", "preview"):
        sub[name].add_argument("file", type=Path, metavar="FILE", help="the scenario")
    for name in ("render", "summary", "check"):
        sub[name].add_argument(
            "--set",
            action="append",
            default=[],
            metavar="KEY=VALUE",
            help="override a top-level setting, as in prior.a=2",
        )
    for name in ("render", "clean"):
        sub[name].add_argument("-o", "--out", type=Path, default=Path("output"), metavar="DIR", help="default: output")
    sub["render"].add_argument("--only", action="append", default=[], metavar="FIGURE", help="make this figure alone")
    sub["render"].add_argument("--force", action="store_true", help="make what is up to date too")
    sub["render"].add_argument(
        "-j", "--jobs", type=_ranged(1, 1024), metavar="N", help="processes (default: one a core)"
    )
    sub["summary"].add_argument("--csv", action="store_true", help="print what steps.csv holds")
    sub["new"].add_argument("--from", dest="example", metavar="EXAMPLE", help="a shipped scenario to start from")
    sub["preview"].add_argument("--port", type=_ranged(0, 65535), default=0, metavar="N", help="default: any free port")
    return top


def _ranged(low: int, high: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.isdecimal() or not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"write a whole number from {low} to {high}")
        return int(text)

    return number


def _reason(error: OSError) -> str:
    return ": ".join(map(str, filter(None, [error.strerror, error.filename]))) or str(error)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        status: int = arguments.action(arguments)
    except ScenarioError as error:
        Terminal().say(str(error))
        return MISTAKEN
    except OSError as error:
        Terminal().say(f"bayesanim: {_reason(error)}")
        return FAILED
    except KeyboardInterrupt:
        Terminal().say("Stopped.")
        return INTERRUPTED
    return status


def run(argv: Sequence[str] | None = None) -> NoReturn:
    """`main`, with the settings that only a process of our own may take."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads would spin on the cores that draw.
    start_quickly()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    status = main(argv)
    gc.freeze()  # Spares the exit a collection.
    sys.exit(status)
