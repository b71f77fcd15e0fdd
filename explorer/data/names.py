"""A column of a user's table as the names of nodes or levels."""

import pandas as pd

from explorer.data.tables.wording import quoted
from solver import RefusalError

MAX_NAME = 200


def as_names(cells: pd.Series) -> list[str]:
    """Cells as text, so that a node called 7 is the same in a column of numbers or of words."""
    if cells.hasnans:
        line = cells.index[cells.isna()][0]
        raise RefusalError(f"Line {line} of column {quoted(cells.name)} is empty.")
    names = [f"{c:.15g}" if isinstance(c, float) else str(c) for c in cells]
    if any(len(name) > MAX_NAME for name in names):
        raise RefusalError(f"Column {quoted(cells.name)} has a name of over {MAX_NAME} characters.")
    return [name.removesuffix(" 00:00:00") for name in names] if cells.dtype.kind == "M" else names
