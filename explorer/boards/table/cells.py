"""The table that a state names, with the user's edits."""

from dataclasses import dataclass

import numpy as np

from explorer.boards.fitted import Observed
from explorer.boards.table.state import Grid
from explorer.data.examples import columns
from explorer.data.uploads import Arrays, uploads
from explorer.drawing.axes import Array, Point, padded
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
        key = "table", self.values.shape, self.values.tobytes(), self.weights.tobytes()
        return Observed(key, self.values, self.weights if self.weighted else None)

    @property
    def span(self) -> Point:
        low, high = float(np.nanmin(self.values)), float(np.nanmax(self.values))
        return (low, high) if high - low > 1e-9 * abs(high) + 1e-100 else padded(low, low)


def cells_of(grid: Grid) -> Cells:
    arrays = uploads.get(grid.upload) if grid.upload else _example(grid)
    if arrays is None or not arrays.keys() >= _STORED:
        raise RefusalError("This table is no longer on the server. Upload it again.")
    values, weights = (arrays[name].astype(float) for name in ("values", "weights"))
    height, width = values.shape
    edits = [edit for edit in grid.edits if edit.row < height and edit.column < width]
    for row, column, value, weight in edits:
        values[row, column], weights[row, column] = value, weight
    values[weights == 0] = np.nan
    if not weights.any():
        raise RefusalError("A table needs at least one cell that is not empty.")
    across, up, titles = (arrays[name].tolist() for name in ("columns", "rows", "titles"))
    chosen = min(grid.cell[0], height - 1), min(grid.cell[1], width - 1)
    return Cells(values, weights, across, up, titles, chosen, [edit[:2] for edit in edits])


def _example(grid: Grid) -> Arrays:
    if grid.example == "esoph":
        return _esoph()
    values = np.array([[0.0, 12], [24, 0]]) if grid.example == "corner" else _slope(grid)
    rows, across = (np.arange(1, length + 1).astype(str) for length in values.shape)
    titles = np.array(["column", "row", "value"])
    arrays = {"values": values, "weights": np.ones_like(values), "titles": titles}
    return arrays | {"columns": across, "rows": rows}


def _slope(grid: Grid) -> Array:
    up, across = np.ix_(np.linspace(0, 1, grid.rows), np.linspace(0, 1, grid.columns))
    return np.random.default_rng(grid.seed).poisson(5 + 6 * (up + across)).astype(float)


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
