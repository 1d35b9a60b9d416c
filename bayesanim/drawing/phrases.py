"""Every phrase that a figure can draw, and how numbers are written into them."""

import math
import re
from collections.abc import Mapping
from typing import Any

from ..models.distribution import Distribution
from ..models.model import Model
from ..scenario.errors import Mistake, unknown
from ..scenario.tree import plain_key
from .type import MATHS

PHRASES = {
    "prior": "Prior",
    "likelihood": "Likelihood",
    "scaled_likelihood": "Likelihood (scaled)",
    "posterior": "Posterior",
    "previous": "Previous posterior",
    "named": "{role}: {name}",
    "from_prior": "from {prior}",
    "new_data": "× New likelihood",
    "product": "= Product",
    "rescaled": "Rescaled to area 1",
    "estimate": "Posterior mean",
    "up": "Raised the mean",
    "down": "Lowered the mean",
    "truth": "Truth",
    "density": "density",
    "probability": "probability",
    "n": "n, the number of observations",
    "start": "Before any data",
    "credible": "{level} credible",
    "equal_tailed": "{level} equal-tailed",
    "hdi": "{level} HDI",
    "predictive": "{level} predictive",
    "region": "{level}",
    "span": "{lower} to {upper}",
    "pieces": "{first} and {second}",
    "query": "{name}:  P({event}) {probability}",
    "event": "P({event}) {probability}",
    "formula_result": "{formula} = {posterior}",
    "batch": "+{n}",
    "cut": "Cut at {limit}",
    "order_note": "The order is illustrative",
    "balls_note": "Ball positions are illustrative",
    "shown_note": "Showing the last {shown} of {n}",
    "alt": "{parameter}: {posterior}, mean {mean}",
    "play": "Play",
    "pause": "Pause",
    "step": "Step",
    "decimal": ".",
    "thousands": ",",
}
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
PLACEHOLDER = re.compile(r"\{([^{}:]+)(?::([+ ]?\d{0,2},?(?:d|(?:\.\d{1,2})?[efg%]?)))?\}")


class Phrases:
    def __init__(self, model: Model | type[Model], labels: Mapping[str, str]) -> None:
        defaults = PHRASES | model.phrases
        defaults |= {f"symbol_{parameter}": parameter for parameter in model.parameters}
        by_text = {plain_key(text): key for key, text in defaults.items()}
        if wrong := [key for key in labels if key not in defaults and key not in by_text]:
            raise Mistake(unknown("label", wrong[0], defaults), "labels", wrong[0])
        self.given = {key if key in defaults else by_text[key]: text for key, text in labels.items()}
        if "likelihood" in self.given:
            defaults["scaled_likelihood"] = self.given["likelihood"]
        self.templates = defaults | self.given
        self.point, self.thousands = self.templates["decimal"], self.templates["thousands"]
        if self.thousands == self.point:
            self.thousands = "\N{NARROW NO-BREAK SPACE}"

    def __call__(self, key: str, /, **fields: Any) -> str:
        """A phrase may have a version of its own for each parameter."""
        template = self.templates.get(f"{key}_{fields.get('parameter')}") or self.templates[key]
        return self.fill(template, fields)

    def fill(self, template: str, fields: Mapping[str, Any]) -> str:
        """Braces that name no field, and all maths, stay as typed."""

        def value(match: re.Match[str]) -> str:
            return self.field(fields[match[1]], match[2]) if match[1] in fields else match[0]

        parts = MATHS.split(template)
        parts[::2] = [PLACEHOLDER.sub(value, part) for part in parts[::2]]
        return "".join(parts)

    def field(self, value: Any, spec: str | None) -> str:
        if value is None or isinstance(value, str):
            return "–" if value is None else value
        if not spec:
            return self.short(value)
        text = format(round(value) if spec.endswith("d") else float(value), spec)
        return (
            self.local(text) if re.search("[1-9]", text) or not value or abs(value) > 1e-3 else self.scientific(value)
        )

    def local(self, number: str) -> str:
        return number.translate({ord("."): self.point, ord(","): self.thousands, ord("-"): "−"})

    def fixed(self, value: float, decimals: int, trim: bool = False) -> str:
        if value and (abs(value) >= 1e10 or (decimals > 6 and abs(value) < 1e-4)):
            return self.scientific(value, min(max(decimals + math.floor(math.log10(abs(value))), 0), 15), trim)
        text = format(value, f"z{',' if abs(value) >= 1e4 else ''}.{max(decimals, 0)}f")
        return self.local(text.rstrip("0").rstrip(".") if trim and "." in text else text)

    def short(self, value: float) -> str:
        """Three significant digits or two decimals, whichever says more."""
        return self.fixed(value, max(2 - math.floor(math.log10(abs(value) or 1)), 2), trim=True)

    def scientific(self, value: float, decimals: int = 2, trim: bool = False) -> str:
        digits, exponent = f"{value:.{decimals}e}".split("e")
        digits = digits.rstrip("0").rstrip(".") if trim and "." in digits else digits
        return f"{self.local(digits)}×10{str(int(exponent)).translate(SUPERSCRIPTS)}"

    def chance(self, probability: float) -> str:
        """With its sign, so that what is only nearly impossible or certain never reads as 0 or 1."""
        if probability < 1e-300:
            return "< 10⁻³⁰⁰"
        if probability > 0.9995:
            return f"> {self.local('0.999')}"
        if probability < 0.001:
            return f"= {self.scientific(probability)}"
        return f"= {self.fixed(probability, 3 if probability >= 0.01 else 4)}"

    def percent(self, level: float) -> str:
        return self.fixed(100 * level, 10, trim=True) + "%"

    def decimals(self, width: float) -> int:
        """Enough to tell apart the ends of an interval this wide."""
        return 2 - math.floor(math.log10(min(width, 0.999) if width <= 1 else width)) if width > 0 else 3

    def precise(self, value: float, decimals: int) -> str:
        """What is only nearly 0 does not read as 0."""
        return self.short(value) if abs(value) < 10**-decimals / 2 or value == 1 else self.fixed(value, decimals)

    def ends(self, pieces: tuple[tuple[float, float], ...]) -> list[str]:
        decimals = self.decimals(pieces[-1][1] - pieces[0][0])
        return [self.precise(end, decimals) for piece in pieces for end in piece]

    def span(self, pieces: tuple[tuple[float, float], ...]) -> str:
        ends = self.ends(pieces)
        first, *second = (self("span", lower=low, upper=high) for low, high in zip(ends[::2], ends[1::2], strict=True))
        return self("pieces", first=first, second=second[0]) if second else first

    def arguments(self, key: str, fields: Mapping[str, float]) -> str:
        """A phrase that lists numbers, which therefore take no thousands separator."""
        template = self.templates[key].replace(", ", "; ") if self.point == "," else self.templates[key]
        # Typed numbers keep their digits, so that 0.001 + 3 is seen to make 3.001.
        is_typed = {name: math.isclose(value, round(value, 4), rel_tol=1e-12) for name, value in fields.items()}
        numbers = {name: self.fixed(x, 4, trim=True) if is_typed[name] else self.short(x) for name, x in fields.items()}
        return self.fill(template, {name: text.replace(self.thousands, "") for name, text in numbers.items()})

    def named(self, role: str, name: str) -> str:
        return self("named", role=self(role), name=name)

    def name(self, distribution: Distribution) -> str:
        return self.arguments("distribution", vars(distribution))

    def event(self, conditions: Mapping[str, tuple[float, float]]) -> str:
        clauses = []
        for parameter, (low, high) in conditions.items():
            symbol = self("symbol", parameter=parameter)
            lower, upper = (self.local(f"{end:.6g}") for end in (low, high))
            between = f"{symbol} < {upper}" if math.isinf(low) else f"{lower} < {symbol} < {upper}"
            clauses.append(f"{symbol} > {lower}" if math.isinf(high) else between)
        return ("; " if self.point == "," else ", ").join(clauses)
