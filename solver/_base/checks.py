"""Input checks whose messages name the argument and its first bad entry."""

from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Bools, Floats
from solver.errors import RefusalError


def as_floats(name: str, values: ArrayLike) -> Floats:
    """Return a private float copy, so that neither side can change the other's array."""
    try:
        if type(values) is np.ndarray and values.dtype == np.float64:
            return values.copy()  # The usual case needs no conversion.
        if isinstance(values, np.ma.MaskedArray):
            values = np.ma.filled(values.astype(np.float64), np.nan)
        array = np.asarray(values)
        if array.dtype.kind not in "cmM":
            return np.array(array, dtype=np.float64, order="C")
        problem = f"its type is {array.dtype}"
    except (TypeError, ValueError, OverflowError) as error:
        problem = str(error)
    raise RefusalError(f"{name} must hold real numbers, but {problem}")


def require(name: str, values: Floats, good: Bools, demand: str) -> None:
    """Raise RefusalError unless every entry is good."""
    if good.all():
        return
    index = np.unravel_index(np.argmin(good), good.shape)
    entry = f"{name}[{', '.join(map(str, index))}]" if index else name
    raise RefusalError(f"{name} must {demand}, but {entry} is {values[index]:g}")


def require_within(limit: int, needed: int, unit: str, task: str) -> None:
    if needed > limit:
        raise RefusalError(f"{task} needs {needed:,} {unit}; the limit is {limit:,}")


def wrong_shape(name: str, demand: str, shape: tuple[int, ...]) -> RefusalError:
    return RefusalError(f"{name} must {demand}, but its shape is {shape}")


def as_finite(name: str, values: ArrayLike) -> Floats:
    array = as_floats(name, values)
    require(name, array, np.isfinite(array), "be finite")
    return array


def as_point(name: str, values: ArrayLike, n: int | None = None) -> Floats:
    """A finite vector, of length `n` if that is given."""
    point = as_finite(name, values)
    if point.ndim != 1 or point.size == 0 or n not in (None, point.size):
        length = "" if n is None else f" of length {n}"
        raise wrong_shape(name, f"be a vector{length}", point.shape)
    return point


def as_lambda(lam: ArrayLike) -> float | Floats:
    """One tuning parameter, or one per base vector. Infinity makes a constraint."""
    if isinstance(lam, (float, int)) and lam >= 0:
        return float(lam)
    values = as_floats("lam", lam)
    require("lam", values, values >= 0, "be zero or more")
    if values.ndim > 1:
        raise wrong_shape("lam", "be a number or a vector", values.shape)
    return values if values.ndim else float(values)


def as_count(name: str, value: int, least: int) -> int:
    if not isinstance(value, Integral) or value < least:
        raise RefusalError(f"{name} must be a whole number, {least} or more, but it is {value!r}")
    return int(value)


def as_number(name: str, value: ArrayLike) -> float:
    number = as_floats(name, value)
    if number.ndim:
        raise wrong_shape(name, "be one number", number.shape)
    return float(number)


def as_one_lambda(lam: float) -> float:
    return as_number("lam", as_lambda(lam))


def as_positive(name: str, value: float) -> float:
    number = as_finite(name, as_number(name, value))
    require(name, number, number > 0, "be positive")
    return float(number)


def as_flag(name: str, value: bool) -> bool:
    if not isinstance(value, (int, np.integer, np.bool_)) or value not in (True, False):
        raise RefusalError(f"{name} must be True or False, but it is {value!r}")
    return bool(value)
