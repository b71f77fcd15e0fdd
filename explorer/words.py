"""Numbers, plurals and names as people read them."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from string import ascii_uppercase

from solver import RefusalError

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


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
    return f"({', '.join(number(round(float(value), 2), 6) for value in values)})"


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


def require_choice(noun: str, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise RefusalError(f"There is no {noun} called “{name}”; there are {', '.join(known)}.")


def letter(index: int) -> str:
    """A for 1, B for 2, and so on."""
    return ascii_uppercase[index - 1]
