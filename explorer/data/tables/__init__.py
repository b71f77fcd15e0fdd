"""Read users' tables as they were saved or typed, and say what was skipped or assumed."""

from explorer.data.tables.columns import numbers
from explorer.data.tables.guessing import Columns, guess_columns
from explorer.data.tables.reading import Table, parse_table, read_table
from explorer.data.tables.spellings import DecimalMark

__all__ = [
    "Columns",
    "DecimalMark",
    "Table",
    "guess_columns",
    "numbers",
    "parse_table",
    "read_table",
]
