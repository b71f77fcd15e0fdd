"""The table that a state names, with the user's edits."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Array, Point, distinct
from explorer.boards.table.state import TableState
from explorer.catalogue.data_sets import columns
from explorer.data.series import Observed
from explorer.drawing import padded
from explorer.storage.uploads import Arrays, fetch
from solver import RefusalError

_STORED = {"values", "weights", "columns", "rows", "titles"}


@dataclass(frozen=True)
class Cells:
    values: Array
    """NaN where empty."""
    weights: Array
    columns: list[str]
    rows: list[str]
    titles: list[str]
    """Of the predictor across, the predictor upwards, and the values."""
    chosen: tuple[int, int]
    edited: list[tuple[int, int]]

    @property
    def weighted(self) -> bool:
        return bool(((self.weights != 0) & (self.weights != 1)).any())

    @property
    def data(self) -> Observed:
        return Observed(self.values, self.weights if self.weighted else None)

    @property
    def span(self) -> Point:
        low, high = float(np.nanmin(self.values)), float(np.nanmax(self.values))
        return (low, high) if distinct(low, high) else padded(low, low)


def cells_of(state: TableState) -> Cells:
    arrays = fetch(state.upload, *_STORED) if state.upload else _example(state)
    values, weights = (arrays[name].astype(float) for name in ("values", "weights"))
    height, width = values.shape
    edits = [edit for edit in state.edits if edit.row < height and edit.column < width]
    for row, column, value, weight in edits:
        values[row, column], weights[row, column] = value, weight
    values[weights == 0] = np.nan
    if not weights.any():
        raise RefusalError("A table needs at least one cell that is not empty.")
    across, up, titles = (arrays[name].tolist() for name in ("columns", "rows", "titles"))
    chosen = min(state.cell[0], height - 1), min(state.cell[1], width - 1)
    return Cells(values, weights, across, up, titles, chosen, [edit[:2] for edit in edits])


def _example(state: TableState) -> Arrays:
    if state.example == "esoph":
        return _esoph()
    values = np.array([[0.0, 12], [24, 0]]) if state.example == "corner" else _slope(state)
    rows, across = (np.arange(1, length + 1).astype(str) for length in values.shape)
    titles = np.array(["column", "row", "value"])
    arrays = {"values": values, "weights": np.ones_like(values), "titles": titles}
    return arrays | {"columns": across, "rows": rows}


def _slope(state: TableState) -> Array:
    up, across = np.ix_(np.linspace(0, 1, state.rows), np.linspace(0, 1, state.columns))
    return np.random.default_rng(state.seed).poisson(5 + 6 * (up + across)).astype(float)


def _esoph() -> Arrays:
    study = {name: column.reshape(6, 4).T for name, column in columns("esoph").items()}
    people = study["cases"] + study["controls"]
    return {
        "values": study["cases"] / people,
        "weights": people,
        "columns": study["age"][0],
        "rows": study["alcohol"][:, 0],
        "titles": np.array(["age", "alcohol, g a day", "share of cases"]),
    }
