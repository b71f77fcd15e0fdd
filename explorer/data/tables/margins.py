"""Recognise what lies above and below a table's data: titles, header, units and footers."""

import re
from typing import TypeAlias

from explorer.data.tables.spellings import MISSING, is_value, is_word

Row: TypeAlias = list[str]

_UNIT = re.compile(
    r"[(\[].*[)\]]|\S*[°%‰µ²³$€£]\S*|\w{1,4}/\w{1,4}|[kcmnu]?(?:[mgsKVAWJNL]|Hz|Pa|mol)|hPa|[CFh]"
    r"|(?i:units?|pp[mb]|deg ?\w*|sec|min|yr|percent|usd|eur|gbp|utc|y{2,4}\W?mm\W?dd)"
)
_SUMMARY = re.compile(r"(?i)((grand |sub-?)?totals?|sum|mean|average)\W*|(sources?|notes?)\s*:.*")
_YEAR = re.compile(r"(19|20)\d\d")


def find_value_columns(rows: list[Row]) -> list[int]:
    """The columns of mostly numbers or dates, judged by the lower rows, away from any titles."""
    lower = rows[len(rows) // 2 :]
    columns = ([row[at] for row in lower if at < len(row)] for at in range(max(map(len, lower))))
    return [
        at
        for at, cells in enumerate(columns)
        if sum(map(is_value, cells)) >= max(1, sum(map(is_word, cells)))
    ]


def find_top(rows: list[Row], value_columns: list[int]) -> tuple[int | None, int]:
    """Where the header is, if there is one, and where the data start."""
    width = sorted(map(len, rows))[len(rows) // 2]
    if not value_columns:
        top = next(at for at, row in enumerate(rows) if len(row) >= width)
        # In a list of edges, a name that comes again belongs to a node, not to a column.
        is_data = not set(filter(None, rows[top])).isdisjoint(
            cell for row in rows[top + 1 :] for cell in row
        )
        return (None, top) if is_data else (top, top + 1)

    def is_plain_data(row: Row) -> bool:
        cells = _present(row, value_columns)
        return len(row) >= width and bool(cells) and not any(map(is_word, cells))

    anchor = next((at for at, row in enumerate(rows) if is_plain_data(row)), len(rows) // 2)
    if _is_header_of_numbers(rows[anchor], rows[anchor + 1 :]):
        return anchor, anchor + 1
    header = _find_header(rows[:anchor], value_columns, width)
    if header is None:
        return None, next(
            at for at, row in enumerate(rows) if at == anchor or not _is_prose(row, value_columns)
        )
    has_units = header + 1 < anchor and _is_units(rows[header + 1], value_columns)
    return header, header + 1 + has_units


def is_footer(row: Row, value_columns: list[int], is_set_apart: bool) -> bool:
    """Whether a row at the end of the table is a total or a remark."""
    label = next(filter(None, row))
    if _SUMMARY.fullmatch(label) and (value_columns or len(row) == 1):
        return True
    if not value_columns or not is_word(label) or not _is_prose(row, value_columns):
        return False
    # A last word in a lone column may be a flawed value, and a lone name may lack its value.
    return is_set_apart or (len(value_columns) > 1 and row.index(label) in value_columns)


def _find_header(rows: list[Row], value_columns: list[int], width: int) -> int | None:
    """The row with the most words over the table, and of equals the nearest to the data."""
    words = {}
    for at, row in enumerate(rows):
        cells = _present(row, value_columns)
        is_title = len(row) < width and sum(map(bool, row)) == 1
        is_below_header = at - 1 in words and len(rows[at - 1]) >= len(row)
        is_units = is_below_header and _is_units(row, value_columns)
        if cells and is_word(cells[0]) and not is_title and not is_units:
            words[at] = sum(map(is_word, cells))
    # Beside a column of names, a later row may be data with a flawed value, which must not be lost.
    order = words if len(value_columns) == 1 and value_columns[0] > 0 else reversed(words)
    return max(order, key=words.__getitem__, default=None)


def _is_header_of_numbers(row: Row, below: list[Row]) -> bool:
    """Recognise "country, 2019, 2020" over other numbers, and the ",0,1" that pandas writes."""

    def is_named_years(cells: Row) -> bool:
        return len(cells) > 2 and not is_value(cells[0]) and all(map(_YEAR.fullmatch, cells[1:]))

    is_numbering = row == ["", *map(str, range(len(row) - 1))]
    return is_numbering or (is_named_years(row) and not any(map(is_named_years, below)))


def _is_units(row: Row, value_columns: list[int]) -> bool:
    if len(row) > 1 and not "".join(row).strip("-"):  # A dash stands for no unit.
        return True
    return not any(map(is_value, row)) and any(map(_UNIT.fullmatch, _present(row, value_columns)))


def _is_prose(row: Row, value_columns: list[int]) -> bool:
    return is_word(next(filter(None, row))) and all(map(is_word, _present(row, value_columns)))


def _present(row: Row, columns: list[int]) -> list[str]:
    return [row[at] for at in columns if at < len(row) and row[at] not in MISSING]
