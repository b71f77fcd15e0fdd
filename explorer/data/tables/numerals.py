"""Read a column of text as numbers."""

import re
from contextlib import suppress

import pandas as pd
import pyarrow as pa

from explorer.data.tables.spellings import GROUP_MARKS, UNIT_MARK, DecimalMark, number_pattern
from explorer.data.tables.wording import first_cell, quoted
from solver import RefusalError

_DECIMAL_MARKS: tuple[DecimalMark, ...] = (".", ",")
_PROBE_CELLS = 100


def number_readings(cells: pd.Series, decimal: DecimalMark | None) -> dict[DecimalMark, pd.Series]:
    """The column as numbers, under each decimal mark that makes a number of every cell."""
    readings = {}
    for mark in (decimal,) if decimal else _DECIMAL_MARKS:
        # The first cells rule out most wrong readings cheaply.
        if not _read(cells.iloc[:_PROBE_CELLS], mark).hasnans:
            readings[mark] = _read(cells, mark)
    return {mark: values for mark, values in readings.items() if not values.hasnans}


def choose_reading(
    cells: pd.Series,
    readings: dict[DecimalMark, pd.Series],
    proven_marks: set[DecimalMark],
    points_may_group: bool,
    notes: list[str],
) -> pd.Series:
    """Settle whether "1,234" is about one or about a thousand, or refuse to."""
    if unit := _find_unit_mark(cells.iloc[:_PROBE_CELLS]):
        notes.append(f"Dropped the {unit} signs in column {quoted(cells.name)}.")
    if len(readings) == 1:
        if "," in readings and cells.str.contains(",", regex=False).any():
            notes.append(f"Read the commas in column {quoted(cells.name)} as decimal marks.")
        return next(iter(readings.values()))
    if (doubtful := cells[readings["."] != readings[","]]).empty:
        return readings["."]
    if len(proven_marks) == 1:
        (mark,) = proven_marks
    elif "." in doubtful.iloc[0] and not points_may_group:
        mark = "."
    else:
        raise RefusalError(
            f"{first_cell(doubtful)}, where the mark may start decimals or group thousands. "
            'Set "Decimal mark".'
        )
    notes.append(f"{first_cell(doubtful)}, read as {readings[mark][doubtful.index[0]]:.15g}.")
    return readings[mark]


def first_non_number(cells: pd.Series) -> pd.Series:
    """The cell to blame, under the decimal mark that suits most of the column."""
    is_unread = min((_read(cells, mark).isna() for mark in _DECIMAL_MARKS), key=pd.Series.sum)
    return cells.iloc[[int(is_unread.argmax())]]


def _read(cells: pd.Series, decimal: DecimalMark) -> pd.Series:
    """The cells as floats, with NaN for each that is not a number under this decimal mark."""
    # Most columns need none of the slower rewriting below.
    with suppress(pa.ArrowInvalid):
        if decimal == "." or not cells.str.contains(".", regex=False).any():
            return _cast(cells if decimal == "." else cells.str.replace(",", ".", regex=False))
    cells = cells.str.replace("[−–]", "-", regex=True)
    if unit := _find_unit_mark(cells):
        cells = cells.str.replace(f"[ \xa0\u202f]?[{unit}][ \xa0]?", "", regex=True)
    # Accountants write a negative number in parentheses.
    cells = cells.str.replace(r"^\((.+)\)$", r"-\1", regex=True)
    cells = cells.where(cells.str.fullmatch(f"(?:{number_pattern(decimal)})"))
    ungrouped = cells.str.replace(GROUP_MARKS[decimal], "", regex=True)
    return _cast(ungrouped.str.replace(",", ".", regex=False))


def _find_unit_mark(cells: pd.Series) -> str | None:
    """The first percent or currency sign. Only it is dropped, so dollars never mix with euros."""
    marked = cells[cells.str.contains(UNIT_MARK)]
    return None if marked.empty else str(re.findall(UNIT_MARK, marked.iloc[0])[0])


def _cast(cells: pd.Series) -> pd.Series:
    floats = pa.array(cells).cast(pa.float64()).to_numpy(zero_copy_only=False)
    return pd.Series(floats, index=cells.index, name=cells.name)
