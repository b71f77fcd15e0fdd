"""A table's four estimates as CSV, and a script for the first."""

import numpy as np

from explorer.boards.shared.fitting import Problem
from explorer.boards.table.fitted import fitted_table
from explorer.boards.table.state import TableState
from explorer.exports.downloads.fits import Result, fit_files


def _result(state: TableState) -> Result:
    fitted = fitted_table(state)
    columns, rows = np.meshgrid(fitted.cells.columns, fitted.cells.rows)
    _, *blocks = fitted.estimates.items()
    names, problem = {"row": rows, "column": columns}, Problem(fitted.cells.data, state.penalty)
    return Result(problem, state.family, state.parameter, names, dict(blocks))


FILES = fit_files(_result)
