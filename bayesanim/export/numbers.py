"""steps.csv and numbers.tex."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any

from ..drawing.phrases import SUPERSCRIPTS, Phrases
from ..models.intervals import credible
from ..models.report import columns, rows
from ..timeline.steps import Stop

DIGITS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine"]
FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def steps_csv(stops: Sequence[Stop]) -> str:
    header = columns(stops[0].setup.experiment.model) + list(
        {name: None for s in stops for name in s.setup.settings.queries}
    )
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(map(_inert, header))
    for stop in stops:
        table = rows(stop.setup.experiment, stop.setup.settings, stop.n)
        writer.writerows([_inert(row.get(column)) for column in header] for row in table)
    return text.getvalue()


def _inert(cell: Any) -> Any:
    """A spreadsheet runs text that starts like a formula, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_SIGNS) else cell


def numbers_tex(stem: str, stop: Stop) -> str:
    lines = ["% The numbers at the last step. Each macro works in text and in maths."]
    taken: set[str] = set()
    for words, value in _values(stop):
        name = re.sub("^end", "theEnd", _camel(stem, lower=True) or "bayes") + "".join(map(_camel, words))
        while name in taken:
            name += "X"
        taken.add(name)
        lines.append(f"\\newcommand{{\\{name}}}{{\\ensuremath{{{_maths(value)}}}}}")
    return "\n".join([*lines, ""])


def _values(stop: Stop) -> Iterator[tuple[list[str], str]]:
    experiment, settings = stop.setup.experiment, stop.setup.settings
    model, say = experiment.model, Phrases(experiment.model, settings.labels)
    table = iter(rows(experiment, settings, stop.n))
    state = experiment.state(stop.n)
    yield ["n"], say.short(stop.n)
    yield from (([count], say.short(belief.total)) for count, belief in zip(model.counts, state[0], strict=True))
    for index, beliefs in enumerate(state):
        whose = [_camel(experiment.labels[index] or "") or f"prior {index + 1}"] if len(state) > 1 else []
        for belief, row in zip(beliefs, table, strict=False):
            words = [*whose, row["parameter"]] if len(beliefs) > 1 else whose
            yield [*words, "prior"], say.name(belief.prior)
            yield [*words, "posterior"], say.name(belief.posterior)
            decimals = say.decimals(4 * row["sd"])
            yield from (
                ([*words, key], say.precise(row[key], decimals))
                for key in ("mean", "median", "mode", "sd")
                if row[key] is not None
            )
            for interval in settings.interval[:1]:
                low, *gap, high = say.ends(credible(belief.posterior, interval.level, interval.kind))
                ends = zip(("lower", "upper", "gap lower", "gap upper"), (low, high, *gap), strict=False)
                yield from (([*words, key], text) for key, text in (("level", say.percent(interval.level)), *ends))
            for name, query in settings.queries.items():
                if not query.names_axes or belief is beliefs[0]:
                    owner = whose if query.names_axes else words
                    yield [*owner, _camel(name) or "query"], say.chance(row[name]).removeprefix("= ")


def _camel(text: str, lower: bool = False) -> str:
    """A macro's name holds only the letters a to z."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    words = [DIGITS[int(word)] if word.isdigit() else word for word in re.findall(r"[A-Za-z]+|\d", plain)]
    name = "".join(word[0].upper() + word[1:] for word in words)
    return name[:1].lower() + name[1:] if lower else name


def _maths(text: str) -> str:
    def translated(part: re.Match[str]) -> str:
        if part["power"]:
            return f"^{{{part[0].translate({high: low for low, high in SUPERSCRIPTS.items()})}}}"
        if part["word"]:
            return f"\\textrm{{{part[0]}}}"
        signs = {"−": "-", "×": r"\times", "%": r"\%", " ": r"\ ", "\u202f": r"\,", ",": "{,}", "\\": r"\backslash "}
        return signs.get(part[0]) or (f"\\{part[0]}" if part[0] in "#$&_{}" else r"\ ")

    # Words keep to the Latin letters that pdflatex can set.
    return re.sub(r"(?P<power>[⁻⁰¹²³⁴-⁹]+)|(?P<word>[A-Za-zÀ-ÖØ-öø-ž]+)|[^0-9.;()<>=+\[\]/:-]", translated, text)
