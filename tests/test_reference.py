"""The schema, the manual and the installed package say what the code does."""

import json
import os
import re
import subprocess
import sys
import venv

import jsonschema
import pytest
import yaml
from support import ROOT, gif

from bayesanim.reference import examples, keys

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_generated_files_are_current():
    assert examples.SCHEMA.read_text(encoding="utf-8") == keys.json_schema(), "run `make reference`"
    assert (ROOT / keys.PAGE).read_text(encoding="utf-8") == keys.keys_page(), "run `make reference`"


@pytest.mark.parametrize(
    "path", [*examples.examples().values(), examples.HERE / "starter.yaml"], ids=lambda path: path.stem
)
def test_editors_accept_the_shipped_scenarios(path):
    text = path.read_text(encoding="utf-8")
    schema = json.loads((path.parent / re.match(r"# yaml-language-server: \$schema=(.*)", text)[1]).read_text())
    jsonschema.validate(yaml.safe_load(text), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(text) | {"figures": {"f": {"view": "pie"}}}, schema)


def test_new_writes_a_valid_scenario_and_never_overwrites(cli, tmp_path):
    assert cli("new", "talk.yaml")[0] == cli("check", "talk.yaml")[0] == 0
    before = (tmp_path / "talk.yaml").read_text()
    assert examples.SCHEMA.as_uri() in before.splitlines()[0]
    assert cli("new", "talk.yaml", "--from", "moths")[0] == 2 and (tmp_path / "talk.yaml").read_text() == before
    assert "did you mean `moths`" in cli("new", "other.yaml", "--from", "moth")[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_scenarios_load_and_its_links_lead_somewhere(page, load):
    text = page.read_text(encoding="utf-8")
    for scenario in re.findall(r"```yaml\n(.*?)```", text, re.DOTALL):
        if re.search(r"^model:", scenario, re.MULTILINE) and "file:" not in scenario:
            assert load(scenario).figures
    assert [link for link in re.findall(r"\]\((?!http)([^)#]+)", text) if not (page.parent / link).exists()] == []


@pytest.mark.skipif(not os.environ.get("BAYESANIM_FULL_TESTS"), reason="installing takes a minute; .ci/run does it")
def test_a_wheel_makes_the_lecture_in_an_empty_environment(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT], check=True, capture_output=True
    )
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env/bin"
    subprocess.run([programs / "pip", "install", "-q", *tmp_path.glob("*.whl")], check=True)
    for arguments in (["new", "talk.yaml", "--from", "cesky-krumlov"], ["render", "talk.yaml"]):
        subprocess.run([programs / "bayesanim", *arguments], cwd=tmp_path, check=True)
    assert len(gif(tmp_path / "output/talk/perspective.gif")[0]) == 31
