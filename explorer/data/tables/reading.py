"""Read a file's bytes as a table."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from explorer import work
from explorer.data.tables.columns import build_frame
from explorer.data.tables.layout import NoTableError, cut_table
from explorer.data.tables.limits import MAX_BYTES, check_bytes
from explorer.data.tables.spellings import DecimalMark, is_value
from explorer.data.tables.text import split_text
from explorer.data.tables.wording import quoted
from explorer.data.tables.workbook import ZIP_SIGNATURE, Workbook, unpacked_size
from solver import RefusalError

SECONDS_A_BYTE = 2e-7


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    """Columns of float64, datetime64 or text, indexed by each row's line in the file."""
    sheets: tuple[str, ...]
    """The visible sheets of a workbook. Text has none."""
    sheet: str | None
    """The sheet that was read."""
    notes: tuple[str, ...]
    """Sentences on everything that was skipped or assumed."""


def parse_table(
    content: bytes,
    *,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
) -> Table:
    """Read delimited text or an xlsx workbook. Bad or ambiguous input raises RefusalError."""
    check_bytes(len(content), MAX_BYTES, "The file")
    size = unpacked_size(content) if content.startswith(ZIP_SIGNATURE) else len(content)
    parse = partial(_parse, content, sheet, decimal, day_first)
    return work.stoppable("Reading the table", SECONDS_A_BYTE * size, parse)


def _parse(
    content: bytes, sheet: str | None, decimal: DecimalMark | None, day_first: bool | None
) -> Table:
    if content.startswith(ZIP_SIGNATURE):
        book = Workbook(content)
        sheets, separator = book.sheets, None
        sheet, columns, notes = _cut_sheet(book, sheet, decimal)
    else:
        rows, separator = split_text(content, decimal)
        sheets, sheet, notes = (), None, []
        columns = cut_table(rows, notes, is_spaced=separator == " ")
    # Semicolons come from the countries that write a thousand as 1.000.
    frame = build_frame(
        columns, notes, decimal=decimal, day_first=day_first, points_may_group=separator == ";"
    )
    return Table(frame, sheets, sheet, tuple(notes))


def read_table(
    path: str | Path,
    *,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
) -> pd.DataFrame:
    """The frame that `parse_table` makes of a file."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RefusalError(f"Cannot read {path}: {error.strerror}.") from error
    return parse_table(content, sheet=sheet, decimal=decimal, day_first=day_first).frame


def _cut_sheet(
    book: Workbook, wanted: str | None, decimal: DecimalMark | None
) -> tuple[str, list[pd.Series], list[str]]:
    """The wanted sheet, or else the first that holds more than a lone column of prose."""
    if wanted is not None and wanted not in book.sheets:
        choices = ", ".join(map(quoted, book.sheets))
        raise RefusalError(f"The workbook has no sheet {quoted(wanted)}. It has {choices}.")
    lone_columns = []
    for sheet in book.sheets if wanted is None else (wanted,):
        is_guess = wanted is None and len(book.sheets) > 1
        notes = [f"Read sheet {quoted(sheet)} of {len(book.sheets)}."] if is_guess else []
        with suppress(NoTableError):
            columns = cut_table(book.rows(sheet, decimal), notes)
            if len(columns) > 1 or any(map(is_value, columns[0])):
                return sheet, columns, notes
            lone_columns.append((sheet, columns, notes))
    if not lone_columns:
        subject = "The workbook" if wanted is None else f"Sheet {quoted(wanted)}"
        raise RefusalError(f"{subject} holds no rows of data.")
    return lone_columns[0]
