import os
import shutil

import pytest

import bayesanim
from bayesanim.cli import main


@pytest.fixture
def write(tmp_path):
    def write(text, name="talk.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def load(write):
    return lambda text, *sets: bayesanim.load(write(text), sets)


@pytest.fixture
def render(write, tmp_path):
    """Renders a scenario in this process, and returns its output folder."""

    def render(text, **options):
        bayesanim.render(write(text), tmp_path / "out", **{"jobs": 1, **options})
        return tmp_path / "out" / "talk"

    return render


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in the test's folder, and returns its exit status and all that it said."""
    monkeypatch.chdir(tmp_path)

    def cli(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return cli


@pytest.fixture(scope="session")
def program():
    def program(name):
        if path := shutil.which(name):
            return path
        return (pytest.fail if os.environ.get("BAYESANIM_FULL_TESTS") else pytest.skip)(f"{name} is not installed")

    return program


@pytest.fixture
def browser(program):
    """A page in Chromium. A script error fails the test."""
    from playwright.sync_api import sync_playwright

    executable = program("chromium")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=executable, args=["--disable-background-networking"])
        page, errors = chromium.new_page(viewport={"width": 1280, "height": 800}), []
        page.on("pageerror", lambda error: errors.append(error))
        yield page
        chromium.close()
    assert not errors
