"""The four estimates of a table, and the cells that decide the chosen one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer.arrays import Array
from explorer.boards.shared.fitting import ARRAYS_IN_A_FIT, Problem
from explorer.boards.table.cells import Cells, cells_of
from explorer.boards.table.state import ESTIMATORS, TableState
from explorer.data.series import Observed
from explorer.storage.cache import cached

Region = NDArray[np.bool_]


class FittedTable(NamedTuple):
    cells: Cells
    fit: sv.Fit
    estimates: dict[str, Array]
    regions: dict[str, Region]
    """For each estimator on show, the cells whose weighted mean is its value at the chosen one."""


def fitted_table(state: TableState) -> FittedTable:
    cells = cells_of(state)
    data = cells.data
    fit = Problem(data, state.penalty).solve(state.family, state.parameter)
    blocks = _block_estimates(data)
    tables = fit.mean, blocks.max_min, blocks.min_max, blocks.mid_point
    if state.estimator == "least-squares":
        regions = {"least-squares": fit.labels == fit.labels[cells.chosen]}
    else:
        boxes = {"max-min": blocks.max_min_boxes, "min-max": blocks.min_max_boxes}
        shown = boxes if state.estimator == "mid-point" else [state.estimator]
        regions = {name: _box(cells, *boxes[name][cells.chosen]) for name in shown}
    return FittedTable(cells, fit, dict(zip(ESTIMATORS, tables, strict=True)), regions)


@cached(lambda blocks: 2 * ARRAYS_IN_A_FIT * blocks.max_min.nbytes)
def _block_estimates(data: Observed) -> sv.BlockEstimates:
    return sv.block_estimates(data.values, weights=data.weights)


def _box(cells: Cells, first_row: int, first_column: int, row: int, column: int) -> Region:
    region = np.zeros(cells.values.shape, bool)
    region[first_row : row + 1, first_column : column + 1] = True
    return region
