"""The four estimates of a table, and the cells that decide the chosen one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer.boards.fitted import ARRAYS_IN_A_FIT, Problem
from explorer.boards.table.cells import Cells, cells_of
from explorer.boards.table.state import ESTIMATORS, Grid
from explorer.data.store import results
from explorer.drawing.axes import Array

Region = NDArray[np.bool_]


class Scene(NamedTuple):
    cells: Cells
    fit: sv.Fit
    estimates: dict[str, Array]
    regions: dict[str, Region]
    """For each estimator on show, the cells whose weighted mean is its value at the chosen one."""


def scene_of(grid: Grid) -> Scene:
    cells = cells_of(grid)
    data = cells.data
    fit = Problem(data, "isotonic", 0).solve(grid.family, grid.parameter)
    blocks: sv.BlockEstimates = results.remember(
        ("blocks", data.key),
        2 * ARRAYS_IN_A_FIT * data.values.nbytes,
        lambda: sv.block_estimates(data.values, weights=data.weights),
    )
    tables = fit.mean, blocks.max_min, blocks.min_max, blocks.mid_point
    if grid.estimator == "least-squares":
        regions = {"least-squares": fit.labels == fit.labels[cells.chosen]}
    else:
        boxes = {"max-min": blocks.max_min_boxes, "min-max": blocks.min_max_boxes}
        shown = boxes if grid.estimator == "mid-point" else [grid.estimator]
        regions = {name: _box(cells, *boxes[name][cells.chosen]) for name in shown}
    return Scene(cells, fit, dict(zip(ESTIMATORS, tables, strict=True)), regions)


def _box(cells: Cells, first_row: int, first_column: int, row: int, column: int) -> Region:
    region = np.zeros(cells.values.shape, bool)
    region[first_row : row + 1, first_column : column + 1] = True
    return region
