"""A fit to take away: its numbers as CSV, and a script that computes them again."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

import solver as sv

# Spreadsheets run a cell that begins with one of these.
_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def csv_file(
    columns: Mapping[str, NDArray[Any]], constants: Mapping[str, str | float] = {}
) -> bytes:
    """Numbers in full precision, with an empty cell for NaN. Each constant fills a column."""
    # Imported here, so that boards open without waiting for it.
    import pyarrow
    import pyarrow.csv

    arrays = {}
    for name, column in columns.items():
        if column.dtype.kind in "OUT":
            column = np.array(
                ["'" * str(text).startswith(_FORMULA_MARKS) + str(text) for text in column]
            )
        arrays[name] = pyarrow.array(column, from_pandas=True)
    arrays |= {name: pyarrow.repeat(value, len(column)) for name, value in constants.items()}
    file = io.BytesIO()
    pyarrow.csv.write_csv(pyarrow.table(arrays), file)
    return file.getvalue()


def script(fit: sv.Fit, model: str, setup: str, x: str, options: str) -> str:
    """Reads fit.csv. `setup` must define `graph` if the penalty has one; no user's text goes in."""
    penalty = " + ".join(f"sv.{part}" for part in repr(fit.penalty).split(" + "))
    if "graph=Graph(" in penalty:
        before, _, after = penalty.partition("graph=Graph(")
        penalty = f"{before}graph=graph{after.partition(')')[2]}"
    return f'''"""Reproduces fit.csv, from the same folder, with Solar Explorer's solver.

The model: {model}.
"""

from math import inf
from pathlib import Path

import pandas as pd

import solver as sv

folder = Path(__file__).parent
table = pd.read_csv(folder / "fit.csv")
{setup}
fit = sv.fit({x}, {penalty}, sv.{fit.family!r}{options and ", " + options})
print(fit)
print("Largest difference from fit.csv:", abs(fit.mean.ravel() - table["mean"]).max())
'''.replace("from math import inf\n", "from math import inf\n" * ("=inf" in penalty))
