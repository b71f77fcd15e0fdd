"""Read users' tables as they were saved or typed, and say what was skipped or assumed."""

from explorer.data.tables.columns import numbers
from explorer.data.tables.guessing import Columns, guess_columns
from explorer.data.tables.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
)
from explorer.data.tables.reading import Table, parse_table, read_table
from explorer.data.tables.spellings import DecimalMark

__all__ = [
    "MAX_BYTES",
    "MAX_CELLS",
    "MAX_COLUMNS",
    "MAX_ROWS",
    "MAX_UNPACKED_BYTES",
    "Columns",
    "DecimalMark",
    "Table",
    "guess_columns",
    "numbers",
    "parse_table",
    "read_table",
]
