"""A user's table as a grid of cells, indexed by two predictors."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.arrays import Array
from explorer.data.series import Series, own_series
from explorer.data.tables.columns import as_names, numbers
from explorer.data.tables.wording import quoted
from explorer.storage.uploads import Arrays
from explorer.words import count
from solver import RefusalError

MAX_LEVELS = 60
# A numeric predictor with more levels than that is cut into this many groups.
GROUPS = 20


def from_rows(across: pd.Series, up: pd.Series, observed: Series) -> tuple[Arrays, list[str]]:
    """One observation a row. Those in one cell are averaged, and their weights add."""
    if across.name == up.name:
        raise RefusalError("The two predictors must be different columns.")
    notes: list[str] = []
    (column, columns), (row, rows) = _levels(across, notes), _levels(up, notes)
    values = observed.values
    weights = ~np.isnan(values) * (1.0 if observed.weights is None else observed.weights)
    shape = len(rows), len(columns)
    cell = np.ravel_multi_index((row, column), shape)
    totals, masses = (
        np.bincount(cell, terms, shape[0] * shape[1]).astype(float).reshape(shape)
        for terms in (np.nan_to_num(values) * weights, weights)
    )
    if merged := np.count_nonzero(weights) - np.count_nonzero(masses):
        notes.append(f"Averaged {count(int(merged), 'row')} with others in the same cell.")
    means = np.divide(totals, masses, out=np.full(shape, np.nan), where=masses > 0)
    titles = str(across.name), str(up.name), observed.title
    return _arrays(means, masses, columns, rows, titles), notes


def from_grid(frame: pd.DataFrame) -> tuple[Arrays, list[str]]:
    """The first column names the rows, and the headings name the columns."""
    label, *columns = frame.columns
    if not 1 <= len(columns) <= MAX_LEVELS or len(frame) > MAX_LEVELS:
        raise RefusalError(
            f"A grid has a column of names, then 1 to {MAX_LEVELS} columns of up to {MAX_LEVELS} "
            f"rows. This one has {count(len(columns), 'column')} of {count(len(frame), 'row')}."
        )
    cells = np.column_stack([numbers(frame, name) for name in columns])
    values = own_series("", cells.ravel(), None, None).values.reshape(cells.shape)
    titles = "columns", label, "value"
    return _arrays(values, 1.0 - np.isnan(values), columns, as_names(frame[label]), titles), []


def turned(arrays: Arrays, across: bool, up: bool) -> Arrays:
    """Reverse the predictors with which the response falls, so that it rises along both."""
    columns, rows = (slice(None, None, -1 if falls else 1) for falls in (across, up))
    cells = {name: arrays[name][rows, columns] for name in ("values", "weights")}
    return {**arrays, **cells, "columns": arrays["columns"][columns], "rows": arrays["rows"][rows]}


def _arrays(
    values: Array, weights: Array, columns: list[str], rows: list[str], titles: tuple[str, str, str]
) -> Arrays:
    words = {"columns": columns, "rows": rows, "titles": titles}
    return {"values": values, "weights": weights} | {k: np.array(v) for k, v in words.items()}


def _levels(cells: pd.Series, notes: list[str]) -> tuple[NDArray[np.intp], list[str]]:
    """Each row's level, and the levels' names: numbers and dates in order, text as it comes."""
    ordered = cells.dtype.kind in "fM"
    codes, levels = pd.factorize(cells, sort=ordered)
    as_names(cells[codes < 0])
    name = quoted(cells.name)
    if len(levels) <= MAX_LEVELS:
        if not ordered:
            notes.append(f"Column {name} is text, so its levels are ordered as they first appear.")
        return codes, as_names(pd.Series(levels))
    if not ordered:
        raise RefusalError(
            f"Column {name} has {len(levels):,} levels, and {MAX_LEVELS} is the most."
        )
    firsts = np.unique(np.sort(codes)[np.arange(GROUPS) * codes.size // GROUPS])
    notes.append(f"Cut the {len(levels):,} values of column {name} into {len(firsts)} groups.")
    names = [f"{first}…" for first in as_names(pd.Series(levels[firsts]))]
    return np.searchsorted(firsts, codes, "right") - 1, names
