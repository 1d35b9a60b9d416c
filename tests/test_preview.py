import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from support import MODELS, MOTHS, ROOT, table

from bayesanim.preview.server import application

TEXT = (ROOT / "configs/moths.yaml").read_text()


@pytest.fixture
def client(write):
    return lambda text: application(write(text)).test_client()


def test_in_chromium(write, browser):
    path = write(TEXT)
    with subprocess.Popen(
        [sys.executable, "-m", "bayesanim", "preview", path], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            browser.goto(re.search(r"http://127.0.0.1:\d+/", server.stdout.readline())[0])
            numbers, error = browser.locator("#numbers"), browser.locator("#error")
            expect(numbers).to_contain_text("0.572 to 0.832")
            browser.get_by_role("button", name="credible-interval").click()
            browser.locator("input[type=range][aria-label='prior.a']").fill("8")
            browser.fill("input[name='prior.b']", "8")
            expect(numbers).to_contain_text("Beta(39, 20), mean 0.661, 95% credible 0.537 to 0.775")
            expect(browser.locator("#yaml")).to_contain_text("prior: {a: 8, b: 8}")

            browser.locator("input[type=range][aria-label='data.totals.n']").fill("20")
            expect(numbers).to_contain_text("20 of 20")
            good = browser.get_attribute("#picture", "src")
            write(TEXT + "zlimit: 3")
            expect(error).to_contain_text("did you mean `zlim`")
            assert browser.get_attribute("#picture", "src") == good

            write(TEXT.replace("successes: 31", "successes: 20"))
            expect(numbers).to_contain_text("Beta(21, 24)")
            expect(error).to_be_hidden()

            browser.get_by_role("button", name="one-at-a-time").click()
            expect(browser.locator("#position")).to_have_text("43 / 43")
            browser.locator("#step").fill("5")
            expect(numbers).to_contain_text("of 5 survivors")
        finally:
            server.terminate()


def test_the_moths_have_the_apps_controls(client):
    keys = [control["key"] for control in client(TEXT).get("/state").json["controls"]]
    assert keys == ["prior.a", "prior.b", "data.totals.n", "data.totals.successes", "interval.level", "interval.kind"]


@pytest.mark.parametrize(
    "text",
    [
        *MODELS.values(),
        MOTHS + "prior: [{label: 'It''s: me', mean: 0.5, strength: 4}, jeffreys]\ninterval: [50%, hdi]\n",
        "model: table\nprior: {x: {quantiles: {0.5: 0.3, 0.9: 0.5}}}\ndata: {totals: [{n: 9, left: 2, front: 3}]}\n",
    ],
)
def test_every_control_works_and_its_yaml_gives_the_same_numbers(client, load, text):
    page = client(text)
    state = page.get("/state").json
    for control in state["controls"]:
        value = "hdi" if control["choices"] else 0.6 if "level" in control["key"] else round(control["value"]) + 1
        view = page.get("/view", query_string={"figure": state["figures"][0], control["key"]: value}).json
        assert "error" not in view, control
        kept = "".join(line for line in text.splitlines(True) if line.startswith(("model", "sigma")))
        assert table(load(kept + view["yaml"]))[-1]["posterior"].split("(")[0] in view["alt"]
        assert f"{table(load(kept + view['yaml']))[-1]['mean']:.2f}"[:3].replace("-", "−") in view["alt"]
        load(text)  # Puts the watched file back.


def test_a_saved_data_file_is_read_again(client, write):
    write("1\n0\n", "flips.csv")
    page = client("model: beta-binomial\ndata: {file: flips.csv}")
    write("1\n1\n1\n", "flips.csv")
    page.get("/state")
    assert "Beta(4, 1)" in page.get("/view?figure=posterior").json["alt"]


def test_it_serves_only_its_own_page_to_this_machine(client):
    page = client(MOTHS)
    assert page.get("/", headers={"Host": "127.0.0.1:8000"}).status_code == 200
    assert page.get("/", headers={"Host": "example.invalid"}).status_code == 400
    assert {page.get(url).status_code for url in ("/talk.yaml", "/static/page.html", "/view?figure=x")} == {404}
    for query in ("data.file=talk.yaml", "size=8000x8000", "prior.a={b:1}", "step=-1"):
        assert page.get(f"/view?figure=posterior&{query}").status_code == 400
    assert "more successes" in page.get("/view?figure=posterior&data.totals.n=5").json["error"]
