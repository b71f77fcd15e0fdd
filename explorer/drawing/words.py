"""Numbers, plurals and formulas as people read them, and the one place where text is escaped."""

import html
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from explorer.drawing.palette import LIGHT_AND_DARK

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA_TOKEN = re.compile(r"[_^]\{|\{(?:" + "|".join(LIGHT_AND_DARK) + r"):|[{}]")


def escape(text: str) -> str:
    return html.escape(_NOT_IN_XML.sub("\ufffd", text))


@lru_cache(maxsize=4096)
def number(value: float, digits: int = 3) -> str:
    """At least `digits` significant digits, never rounding a whole number of moderate size."""
    if not math.isfinite(value):
        return "none" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if value == 0 or 1e-4 <= abs(value) < 1e7:
        whole_digits = len(str(int(abs(value))))
        text = f"{value + 0.0:{',' if abs(value) >= 1e4 else ''}.{max(digits, whole_digits)}g}"
        return (f"{value:,.0f}" if "e" in text else text).replace("-", "−")
    mantissa, exponent = f"{value:.{digits - 1}e}".split("e")
    return f"{number(float(mantissa), digits)}×10{superscript(int(exponent))}"


def point(values: Iterable[float]) -> str:
    return f"({', '.join(number(round(value, 2), 6) for value in values)})"


def count(amount: int, noun: str, plural: str | None = None) -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def subscript(value: int) -> str:
    return str(value).translate(_SUBSCRIPTS)


def superscript(value: int) -> str:
    return str(value).translate(_SUPERSCRIPTS)


def group_name(name: str) -> str:
    """Set the solver's "A1^3 x I2(5)" as mathematics."""
    name = re.sub(r"\^(\d+)", lambda found: superscript(int(found[1])), name)
    name = re.sub(r"(?<=[A-I])\d+", lambda found: subscript(int(found[0])), name)
    return name.replace(" x ", " × ")


def plain_group_name(name: str) -> str:
    """The solver's spelling of a group's name, however it was typed or set."""
    name = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^\g<0>", name)
    name = re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", name).upper())
    return re.sub("[X×*]", " x ", name)


@lru_cache(maxsize=256)
def formula_html(formula: str) -> str:
    """Set a_{i}, a^{2} and {fit:θ}, which takes a palette colour. All else stays text."""
    closers: list[str] = []

    def replace(found: re.Match[str]) -> str:
        token = found[0]
        if token == "}":
            return closers.pop() if closers else token
        tag = {"_": "sub", "^": "sup"}.get(token[0])
        if tag:
            closers.append(f"</{tag}>")
            return f"<{tag}>"
        closers.append("}" if token == "{" else "</span>")
        return token if token == "{" else f'<span style="color:var(--{token[1:-1]})">'

    markup = _FORMULA_TOKEN.sub(replace, escape(formula))
    return markup + "".join(closer for closer in reversed(closers) if closer != "}")
