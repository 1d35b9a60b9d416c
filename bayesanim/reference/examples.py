"""`bayesanim new`."""

from pathlib import Path

from ..scenario.errors import ScenarioError, unknown

HERE = Path(__file__).parent
SCHEMA = HERE / "scenario.schema.json"


def examples() -> dict[str, Path]:
    """A wheel carries the checkout's `configs` inside the package."""
    packaged = HERE.parent / "examples"
    return {
        path.stem: path
        for path in sorted((packaged if packaged.is_dir() else HERE.parents[1] / "configs").glob("*.yaml"))
    }


def write_example(path: Path, name: str | None) -> None:
    known = examples()
    if name is not None and Path(name).stem not in known:
        raise ScenarioError.about(path, unknown("example", name, known))
    source = HERE / "starter.yaml" if name is None else known[Path(name).stem]
    _, body = source.read_text(encoding="utf-8").split("\n", 1)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(f"# yaml-language-server: $schema={SCHEMA.as_uri()}\n{body}")
    except FileExistsError:
        raise ScenarioError.about(path, "already exists, and is left as it is; choose another name") from None
