"""Cut the table out of a file's rows, and name its columns."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from explorer.data.tables.limits import check_shape
from explorer.data.tables.margins import find_top, find_value_columns, is_footer
from explorer.data.tables.rows import Rows
from explorer.data.tables.spellings import COMMENT, is_value
from explorer.data.tables.wording import quoted
from explorer.words import count
from solver import RefusalError

_SAMPLE_ROWS = 200
_FOOTER_ROWS = 50


class NoTableError(RefusalError):
    """A file or sheet holds no rows of data."""


def cut_table(rows: Rows, notes: list[str], *, is_spaced: bool = False) -> list[pd.Series]:
    """The table's columns as named text, indexed by line."""
    check_shape(0, int(rows.widths.max(initial=0)))
    is_comment = rows.column(0, np.arange(len(rows.lines))).str.match(COMMENT).to_numpy(bool)
    content = np.flatnonzero((rows.widths > 0) & ~is_comment)
    if not content.size:
        raise NoTableError("The file holds no rows of data.")
    names, body = _trim(rows, content, is_comment, notes)
    check_shape(len(body), len(names))
    _check_row_lengths(rows, body, len(names), is_spaced, notes)

    blank = body[0] + np.flatnonzero(rows.widths[body[0] : body[-1]] == 0)
    cells = [rows.column(at, body) for at in range(len(names))]
    kept = [at for at, column in enumerate(cells) if names[at] or (column != "").any()]
    if empty_columns := kept[-1] + 1 - len(kept):
        notes.append(f"Skipped {count(empty_columns, 'empty column')}.")
    # A lone column has no other way to show a gap, and closing it would shift every later value.
    if blank.size and len(kept) == 1 and (np.diff(body) == 1).any():
        notes.append(f"Read {count(blank.size, 'empty line')} as missing values.")
        cells[kept[0]] = rows.column(kept[0], np.union1d(body, blank))
    elif blank.size:
        notes.append(f"Skipped {count(blank.size, 'empty line')}.")
    unique_names = _unique([names[at] for at in kept], notes)
    return [cells[at].rename(name) for at, name in zip(kept, unique_names, strict=True)]


def _trim(
    rows: Rows, content: NDArray[np.int64], is_comment: NDArray[np.bool_], notes: list[str]
) -> tuple[list[str], NDArray[np.int64]]:
    """The header's cells, with blanks where it has none, and the rows that hold data."""
    sample = [rows[at] for at in content[:_SAMPLE_ROWS]]
    value_columns = find_value_columns(sample)
    header, start = find_top(sample, value_columns)
    if start == len(content):
        raise NoTableError(f"The file holds no rows of data below line {rows.lines[content[-1]]}.")
    end = _find_end(rows, content, start, value_columns)
    body = content[start:end]

    if header is not None:
        header_row: int | None = content[header]
        length, names = rows.lengths[content[header]], sample[header]
    else:
        length = np.bincount(rows.lengths[body]).argmax()
        names = _names_in_comment(rows, body[0]) if is_comment[: body[0]][-1:].any() else []
        header_row = body[0] - 1 if names else None

    if comments := int(is_comment.sum()) - (header is None and bool(names)):
        notes.append(f"Skipped {count(comments, 'comment line')}.")
    _note_skipped(rows, content[: start if header is None else header], "above", notes)
    if header_row is None:
        notes.append("Found no header, so the columns are numbered.")
    elif header is None or not value_columns or any(map(is_value, names)):
        notes.append(f"Read line {rows.lines[header_row]} as column names.")
    if header is not None and start > header + 1:
        notes.append(f"Read line {rows.lines[content[start - 1]]} as units.")
    _note_skipped(rows, content[end:], "below", notes)
    return names + [""] * (min(length, rows.widths[body].max()) - len(names)), body


def _find_end(rows: Rows, content: NDArray[np.int64], start: int, value_columns: list[int]) -> int:
    end = len(content)
    for at in range(end - 1, max(start, end - _FOOTER_ROWS), -1):
        row = rows[content[at]]
        if not is_footer(row, value_columns, is_set_apart=True):
            break
        if is_footer(row, value_columns, is_set_apart=rows.widths[content[at] - 1] == 0):
            end = at
    return end


def _names_in_comment(rows: Rows, first_row: int) -> list[str]:
    """NumPy and gnuplot users write the header as a comment: "# x y"."""
    first, *rest = rows[first_row - 1]
    names = [first.lstrip("# "), *rest]
    if len(rest) == rows.widths[first_row] and not names[0]:
        return rest
    return names if len(names) == rows.widths[first_row] else []


def _note_skipped(rows: Rows, skipped: NDArray[np.int64], side: str, notes: list[str]) -> None:
    if skipped.size:
        opening = quoted(" ".join(filter(None, rows[skipped[0]])))
        notes.append(
            f"Skipped {count(skipped.size, 'line')} {side} the table, "
            f"from line {rows.lines[skipped[0]]}: {opening}."
        )


def _check_row_lengths(
    rows: Rows, body: NDArray[np.int64], length: int, is_spaced: bool, notes: list[str]
) -> None:
    """Refuse rows whose cells cannot be matched to columns. Spaces cannot mark an empty cell."""
    widths = rows.widths[body]
    if (misfits := body[widths != length if is_spaced else widths > length]).size:
        row = rows[misfits[0]]
        raise RefusalError(
            f"Line {rows.lines[misfits[0]]} has {count(len(row), 'cell')}, but the table has "
            f"{count(length, 'column')}: {quoted(' | '.join(row))}. "
            "Put quotes around cells that hold the separator, and write NA for missing values."
        )
    if (short := body[rows.lengths[body] < widths.max()]).size:
        notes.append(
            f"Filled {count(short.size, 'short row')} with missing values, "
            f"from line {rows.lines[short[0]]}."
        )


def _unique(names: list[str], notes: list[str]) -> list[str]:
    unique: list[str] = []
    for place, given in enumerate(names, start=1):
        name = first_choice = " ".join(given.split()) or f"Column {place}"
        while name in unique:
            name += f" ({place})"
        if name != first_choice:
            notes.append(f"Renamed a repeated column {quoted(first_choice)} to {quoted(name)}.")
        unique.append(name)
    return unique
