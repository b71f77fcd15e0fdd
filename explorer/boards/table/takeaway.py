"""A table's four estimates as CSV, and a script for the first."""

import numpy as np

from explorer.boards.fitted import Problem
from explorer.boards.results import Result, fit_files
from explorer.boards.table.scene import scene_of
from explorer.boards.table.state import Grid


def _result(grid: Grid) -> Result:
    scene = scene_of(grid)
    columns, rows = np.meshgrid(scene.cells.columns, scene.cells.rows)
    _, *blocks = scene.estimates.items()
    names, problem = {"row": rows, "column": columns}, Problem(scene.cells.data, "isotonic", 0)
    return Result(problem, grid.family, grid.parameter, names, dict(blocks))


FILES = fit_files(_result)
