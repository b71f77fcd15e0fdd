"""Phrases that notes and error messages share."""

import reprlib
from collections.abc import Hashable

import pandas as pd

_SHORT = reprlib.Repr()
_SHORT.maxstring = 60


def quoted(text: Hashable) -> str:
    return _SHORT.repr(str(text))


def first_cell(cells: pd.Series) -> str:
    """Point to the first of some cells of a column, as the start of a sentence."""
    return f"Line {cells.index[0]} of column {quoted(cells.name)} holds {quoted(cells.iloc[0])}"
