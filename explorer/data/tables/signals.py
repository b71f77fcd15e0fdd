"""A table's chosen columns as a signal."""

import numpy as np
import pandas as pd

from explorer.data.series import Series, own_series
from explorer.data.tables.columns import numbers
from explorer.data.tables.guessing import Columns


def series_from(frame: pd.DataFrame, chosen: Columns, totals: bool = False) -> Series:
    """With `totals`, each value is divided by its weight."""
    title, values = chosen.value, numbers(frame, chosen.value)
    weights = None if chosen.weight is None else numbers(frame, chosen.weight)
    if totals and weights is not None:
        title = f"{chosen.value} / {chosen.weight}"
        values = np.divide(values, weights, out=np.full_like(values, np.nan), where=weights > 0)
    if chosen.position is None:
        return own_series(title, values, None, weights)
    if not pd.api.types.is_datetime64_dtype(frame[chosen.position]):
        return own_series(title, values, numbers(frame, chosen.position), weights)
    since_1970 = frame[chosen.position].to_numpy() - np.datetime64("1970-01-01")
    return own_series(title, values, since_1970 / np.timedelta64(1, "D"), weights, dates=True)


def holds_totals(frame: pd.DataFrame, chosen: Columns) -> bool:
    """A first guess: counts, beside a column that is not simply called a weight."""
    values = numbers(frame, chosen.value)
    counts = not ((values < 0) | (values % 1 > 0)).any()
    return counts and not (chosen.weight or "w").lower().startswith("w")
