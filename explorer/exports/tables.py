"""Columns as a CSV file."""

import io
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer import work

ROWS_BETWEEN_REPORTS = 50_000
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
            texts = map(str, column)
            column = np.array([f"'{t}" if t.startswith(_FORMULA_MARKS) else t for t in texts])
        arrays[name] = pyarrow.array(column, from_pandas=True)
    arrays |= {name: pyarrow.repeat(value, len(column)) for name, value in constants.items()}
    table, file = pyarrow.table(arrays), io.BytesIO()
    with pyarrow.csv.CSVWriter(file, table.schema) as writer:
        for start in range(0, len(table), ROWS_BETWEEN_REPORTS):
            work.report(start / len(table))
            writer.write(table.slice(start, ROWS_BETWEEN_REPORTS))
    return file.getvalue()
