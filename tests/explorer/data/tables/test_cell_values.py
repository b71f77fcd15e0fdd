"""Cells read as numbers, dates or text."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from explorer.data.tables import numbers, parse_table


def column_of(*cells: str, separator: str = "\t") -> bytes:
    rows = [("row", "v"), *((str(row), cell) for row, cell in enumerate(cells))]
    return "\n".join(map(separator.join, rows)).encode()


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["-.16", "+2", "1E3", "5."], [-0.16, 2, 1000, 5]),
        (["−1.5", "–2", "(3.5)"], [-1.5, -2, -3.5]),
        (["1,234", "1,234,567.5"], [1234, 1234567.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1\u202f234,5", "2'000"], [1234.5, 2000]),
        (["0,123", "1,234"], [0.123, 1.234]),
        (["1.234", "2.345"], [1.234, 2.345]),
        (["12.5%", "3 %"], [12.5, 3]),
        (["$1,200.50", "-$3"], [1200.5, -3]),
        (["1", "NA", "***", ".", "-", "#N/A", "", "2"], [1, *[np.nan] * 6, 2]),
        (["", ""], [np.nan, np.nan]),
    ],
)
def test_numbers(cells: list[str], values: list[float]) -> None:
    assert_array_equal(numbers(parse_table(column_of(*cells)).frame, "v"), values)


@pytest.mark.parametrize(("cell", "separator"), [("1,234", "\t"), ("1.234", ";")])
def test_an_unclear_mark_is_refused(cell: str, separator: str) -> None:
    with pytest.raises(ValueError, match=f"Line 3 of column 'v' holds '{cell}'.*Decimal mark"):
        parse_table(column_of("7", cell, separator=separator))


def test_the_option_or_another_column_settles_the_mark() -> None:
    assert parse_table(column_of("1,234"), decimal=".").frame["v"].tolist() == [1234]
    assert parse_table(column_of("1,234"), decimal=",").frame["v"].tolist() == [1.234]
    table = parse_table(b"a;b\n0,5;1.234\n")
    assert table.frame["b"].tolist() == [1234]
    assert "Line 2 of column 'b' holds '1.234', read as 1234." in table.notes


@pytest.mark.parametrize(
    ("cells", "culprit"),
    [
        (["1,5", "NA", "2,5", "3,x"], "Line 5 of column 'v' holds '3,x'"),
        (["<0.5", "1", "2"], "Line 2 of column 'v' holds '<0.5'"),
        (["1.5", "2.5", "3,5"], "Line 4 of column 'v' holds '3,5'"),
        (["$1", "$2", "€3"], "Line 4 of column 'v' holds '€3'"),
        (["1", "-inf"], "Line 3 of column 'v' holds '-inf'"),
        (["2024-01-31"], "Line 2 of column 'v' holds '2024-01-31"),
    ],
)
def test_numbers_names_the_first_bad_cell(cells: list[str], culprit: str) -> None:
    frame = parse_table(column_of(*cells)).frame
    with pytest.raises(ValueError, match=culprit):
        numbers(frame, "v")


@pytest.mark.parametrize(
    ("cells", "dates"),
    [
        (["2024-02-01", "2024-02-13 06:30"], ["2024-02-01", "2024-02-13 06:30"]),
        (["01/02/2024", "13/02/2024"], ["2024-02-01", "2024-02-13"]),
        (["2/1/24", "2/13/24 6:30 PM"], ["2024-02-01", "2024-02-13 18:30"]),
        (["01.02.2024", "13.02.2024"], ["2024-02-01", "2024-02-13"]),
        (["1 Feb 2024", "February 13, 2024"], ["2024-02-01", "2024-02-13"]),
        (["2024-02", "Mar 2024"], ["2024-02-01", "2024-03-01"]),
        (["2024-02-01T01:00+01:00", "2024-02-02T00:00Z"], ["2024-02-01", "2024-02-02"]),
    ],
)
def test_dates(cells: list[str], dates: list[str]) -> None:
    assert parse_table(column_of(*cells)).frame["v"].tolist() == list(map(pd.Timestamp, dates))


def test_an_unclear_date_order_is_the_users_choice() -> None:
    content = column_of("01/01/2024", "01/02/2024")
    with pytest.raises(ValueError, match=r"Line 3 of column 'v' holds '01/02/2024'.*Date order"):
        parse_table(content)
    assert parse_table(content, day_first=True).frame["v"][3] == pd.Timestamp("2024-02-01")
    assert parse_table(content, day_first=False).frame["v"][3] == pd.Timestamp("2024-01-02")


def test_an_impossible_date_leaves_the_column_as_text() -> None:
    table = parse_table(column_of("2023-02-28", "2023-02-30"))
    assert table.frame["v"].tolist() == ["2023-02-28", "2023-02-30"]
    assert table.notes == (
        "Line 3 of column 'v' holds '2023-02-30', so the column is read as text.",
    )
