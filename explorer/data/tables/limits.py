"""How large a table may be."""

from explorer.storage.store import MEGABYTE
from solver import RefusalError

MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 250 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000

# Titles, comments and footers cannot be told from rows before parsing, so they get this much room.
SPARE_LINES = 1_000


def check_bytes(size: int, limit: int, subject: str) -> None:
    if size > limit:
        raise RefusalError(f"{subject} is larger than the limit of {limit // MEGABYTE} MB.")


def check_shape(rows: int, columns: int, spare_rows: int = 0) -> None:
    for count, limit, unit in (
        (rows - spare_rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        ((rows - spare_rows) * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise RefusalError(f"The table has more than the limit of {limit:,} {unit}.")
