"""A table's four estimates as CSV, and a script for the first."""

import numpy as np

from explorer.boards.results import Files, fit_files
from explorer.boards.table.scene import scene_of
from explorer.boards.table.state import Grid


def files(grid: Grid) -> Files:
    scene = scene_of(grid)
    columns, rows = np.meshgrid(scene.cells.columns, scene.cells.rows)
    _, *blocks = scene.estimates.items()
    return fit_files(scene.cells.data, scene.fit, {"row": rows, "column": columns}, dict(blocks))
