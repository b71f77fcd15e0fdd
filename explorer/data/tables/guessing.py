"""First guesses at which columns of a table make a 1D signal."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from solver import RefusalError

_TIME = re.compile(r"(?i)^[tx]$|(\b|_)(date|time|timestamp|year|month|week|day|position)s?(\b|_)")
_LABEL = re.compile(r"(?i)^(index|id|row|no\.?)$")
_VALUE = re.compile(r"(?i)^y$|(\b|_)(value|signal|average|mean|count|cases|successes)s?(\b|_)")
_WEIGHT = re.compile(r"(?i)^(weights?|trials|exposure|total|n|w)$")


@dataclass(frozen=True)
class Columns:
    value: str
    position: str | None
    weight: str | None


def guess_columns(frame: pd.DataFrame) -> Columns:
    numeric = [name for name in frame.select_dtypes("number").columns if frame[name].count()]
    if not numeric:
        raise RefusalError("No column of the table holds only numbers.")
    position = _guess_position(frame, numeric)
    others = [name for name in numeric if name != position]
    weights = [name for name in others if _WEIGHT.search(name)]
    measured = [
        name
        for name in others
        if not (name in weights or _TIME.search(name) or _LABEL.search(name))
    ]
    value = _guess_value(frame[measured or others])
    return Columns(value, position, next((name for name in weights if name != value), None))


def _guess_position(frame: pd.DataFrame, numeric: list[str]) -> str | None:
    def rises(name: str) -> bool:
        return frame[name].is_monotonic_increasing and frame[name].is_unique

    candidates = list(frame.select_dtypes("datetime").columns)
    if len(numeric) > 1:
        # Of "year", "month" and "decimal date", only the last tells every row apart.
        candidates += sorted(filter(_TIME.search, numeric), key=rises, reverse=True)
    first, *rest = numeric
    if not all(map(_WEIGHT.search, rest)) and rises(first) and not _VALUE.search(first):
        candidates.append(first)
    return next((name for name in candidates if not frame[name].hasnans), None)


def _guess_value(frame: pd.DataFrame) -> str:
    """A column named like a value, else one that averages the others, else the first."""
    if named := next(filter(_VALUE.search, frame.columns), None):
        return named
    if len(frame.columns) > 3:
        with np.errstate(all="ignore"):
            distances = frame.sub(frame.mean(axis=1), axis=0).abs().mean() / frame.std()
        if distances.min() < 0.1:
            return str(distances.idxmin())
    return frame.columns[0]
