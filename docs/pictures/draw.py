"""Draws the gallery's pictures from the scenarios printed in it, and the README's animation."""

import re
import shutil
import tempfile
from pathlib import Path

import bayesanim

HERE = Path(__file__).parent

with tempfile.TemporaryDirectory() as scratch:
    scenario = Path(scratch, "example.yaml")
    for text in re.findall(r"```yaml\n(.*?)```", (HERE.parent / "gallery.md").read_text(encoding="utf-8"), re.DOTALL):
        scenario.write_text(text, encoding="utf-8")
        shutil.copy(bayesanim.render(scenario, scratch, set=["size=960x540", "formats=png"])[0], HERE)
    lecture = HERE.parents[1] / "configs/cesky-krumlov.yaml"
    paths = bayesanim.render(lecture, scratch, only=["story"], set=["size=1024x576", "max_mb=5"])
    shutil.copy(next(path for path in paths if path.suffix == ".gif"), HERE)
