"""Give each column its type: numbers, dates or text."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.data.tables.dates import read_dates
from explorer.data.tables.numerals import choose_reading, first_non_number, number_readings
from explorer.data.tables.spellings import MISSING, DecimalMark, is_value
from explorer.data.tables.wording import first_cell, quoted
from explorer.words import count
from solver import RefusalError

MAX_NAME = 200
_PROBE_CELLS = 20


def build_frame(
    columns: list[pd.Series],
    notes: list[str],
    *,
    decimal: DecimalMark | None,
    day_first: bool | None,
    points_may_group: bool,
) -> pd.DataFrame:
    present = [_present(column) for column in columns]
    readings = [number_readings(cells, decimal) for cells in present]
    # A column that reads only one way settles the decimal mark for those that read both ways.
    proven_marks = {mark for reading in readings if len(reading) == 1 for mark in reading}
    typed = {}
    for column, cells, reading in zip(columns, present, readings, strict=True):
        values = (
            choose_reading(cells, reading, proven_marks, points_may_group, notes)
            if reading
            else _read_other(cells, day_first, notes)
        )
        if values is None:
            typed[column.name] = column.mask(column == "")
            continue
        typed[column.name] = values = values.reindex(column.index)
        if len(marks := column[values.isna() & (column != "")]):
            notes.append(
                f"Read {count(len(marks), 'cell')} of column {quoted(column.name)} as missing: "
                f"{', '.join(map(quoted, marks.unique()))}."
            )
    return pd.DataFrame(typed)


def numbers(frame: pd.DataFrame, column: str) -> NDArray[np.float64]:
    """A column's numbers, with NaN where one is missing."""
    if column not in frame.columns:
        raise RefusalError(f"The table has no column {quoted(column)}.")
    cells = frame[column]
    if not pd.api.types.is_numeric_dtype(cells):
        text = _present(cells.dropna().astype("string[pyarrow]"))
        if len(text):
            raise RefusalError(f"{first_cell(first_non_number(text))}, which is not a number.")
        return np.full(len(cells), np.nan)
    values = cells.to_numpy(np.float64, copy=True)
    if (is_infinite := np.isinf(values)).any():
        raise RefusalError(f"{first_cell(cells[is_infinite])}, which is not a finite number.")
    return values


def as_names(cells: pd.Series) -> list[str]:
    """Cells as text, so that a node called 7 is the same in a column of numbers or of words."""
    if cells.hasnans:
        line = cells.index[cells.isna()][0]
        raise RefusalError(f"Line {line} of column {quoted(cells.name)} is empty.")
    names = [f"{c:.15g}" if isinstance(c, float) else str(c) for c in cells]
    if any(len(name) > MAX_NAME for name in names):
        raise RefusalError(f"Column {quoted(cells.name)} has a name of over {MAX_NAME} characters.")
    return [name.removesuffix(" 00:00:00") for name in names] if cells.dtype.kind == "M" else names


def _present(cells: pd.Series) -> pd.Series:
    return cells[~cells.isin(MISSING)]


def _read_other(cells: pd.Series, day_first: bool | None, notes: list[str]) -> pd.Series | None:
    """Dates, or None for text. Text that was probably meant as values gets a note."""
    dates = read_dates(cells, day_first, notes)
    if dates is not None and not dates.hasnans:
        return dates
    probe = cells.iloc[:_PROBE_CELLS]
    if 2 * sum(map(is_value, probe)) >= len(probe):
        flaws = first_non_number(cells) if dates is None else cells[dates.isna()]
        notes.append(f"{first_cell(flaws)}, so the column is read as text.")
    return None
