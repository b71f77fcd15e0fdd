"""Reading users' files: tables, graphs and images."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


def read_table(path: str | Path, **options: Any) -> "DataFrame":
    """Read a CSV, TSV, text or xlsx file. Raises RefusalError, naming the cause, if that fails."""
    # Imported here, so that boards open without waiting for pandas.
    from explorer.data import tables

    return tables.read_table(path, **options)
