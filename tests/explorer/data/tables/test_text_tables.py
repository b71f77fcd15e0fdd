"""Text files read as people save or type them."""

from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from explorer.data.tables import parse_table, read_table
from explorer.data.tables.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS

XY = {"x": [1.0, 2.0, 3.0], "y": [1.5, -2.5, 4.0]}


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,1.5\n2,-2.5\n3,4",
        "x,y\r\n1,1.5\r\n2,-2.5\r\n3,4\r\n",
        "x,y\r1,1.5\r2,-2.5\r3,4\r",
        "x\ty\n1\t1,5\n2\t-2,5\n3\t4\n",
        "x;y\n1;1,5\n2;-2,5\n3;4\n",
        "sep=;\nx;y\n1;1,5\n2;-2,5\n3;4\n",
        "x | y\n1 | 1.5\n2 | -2.5\n3 | 4\n",
        "  x    y\n  1\t1.5 \n  2 -2.5\n  3  4\n",
        "x y\n1 1,5\n2 -2,5\n3 4\n",
        '"x", "y"\n"1", "1,5"\n"2", "-2,5"\n"3", "4"\n',
        "x,y,\n1,1.5,\n2,-2.5,\n3,4,\n",
        ",,,\n,x,,y\n,1,,1.5\n,,,\n,2,,-2.5\n,3,,4\n",
        "Rainfall, monthly\nx,y\n1,1.5\n2,-2.5\n3,4\n",
        "Station,72\n\nx,y\n1,1.5\n2,-2.5\n3,4\n",
        '# a,"stray quote\nx,y\n1,1.5\n# checked\n2,-2.5\n3,4\n',
        "# x y\n1 1.5\n2 -2.5\n3 4\n",
        "# x,y\n1,1.5\n2,-2.5\n3,4\n",
        "x,y\n,-\n1,1.5\n2,-2.5\n3,4\n",
        "x,y\n1,1.5\n2,−2.5\n3,4\n",
        "x,y\ns,°C\n1,1.5\n2,-2.5\n3,4\n",
        "x,y\n1,1.5\n2,-2.5\n3,4\nTotal,3\n\nExported by hand\n",
    ],
)
def test_forms_of_one_table(text: str) -> None:
    assert parse_table(text.encode()).frame.to_dict("list") == XY


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding: str) -> None:
    frame = parse_table("Città;€\nSão Paulo;1\nZürich;2\n".encode(encoding)).frame
    assert frame.to_dict("list") == {"Città": ["São Paulo", "Zürich"], "€": [1, 2]}


def test_notes_tell_what_was_left_out() -> None:
    table = parse_table(b"# a\n# b\nRain\nx,y\n(s),(mm)\n1,2\n\n2,***\n3\nTotal,2\n")
    assert table.frame.index.tolist() == [6, 8, 9]
    assert (table.sheets, table.sheet) == ((), None)
    assert table.notes == (
        "Skipped 2 comment lines.",
        "Skipped 1 line above the table, from line 3: 'Rain'.",
        "Read line 5 as units.",
        "Skipped 1 line below the table, from line 10: 'Total 2'.",
        "Filled 1 short row with missing values, from line 9.",
        "Skipped 1 empty line.",
        "Read 1 cell of column 'y' as missing: '***'.",
    )


def test_lines_are_counted_through_a_quoted_line_break() -> None:
    frame = parse_table(b'name,v\n"Ashe,\n""NC""",1\nWilkes,2\n').frame
    assert frame["name"].to_dict() == {2: 'Ashe,\n"NC"', 4: "Wilkes"}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("7", [7]),
        ("1\n2\n\n4\n\n", [1, 2, np.nan, 4]),
        ("1\n\n2\n\n4\n", [1, 2, 4]),
        ("NA\n2\n#N/A\n4\n", [np.nan, 2, np.nan, 4]),
        ("level\n1,5\n2,25\n", [1.5, 2.25]),
        ("1,5\n2\n2,25\n", [1.5, 2, 2.25]),
        ("sales\n1,234.5\n2,000\n", [1234.5, 2000]),
        ("sales\n1 234\n2 000\n", [1234, 2000]),
    ],
)
def test_a_lone_column(text: str, values: list[float]) -> None:
    assert_array_equal(parse_table(text.encode()).frame.to_numpy().T, [values])


def test_one_number_or_two_is_the_users_choice() -> None:
    content = b"1,5\n2,7\n"
    with pytest.raises(ValueError, match=r"Line 1 holds '1,5'.*Decimal mark"):
        parse_table(content)
    assert parse_table(content, decimal=",").frame.to_numpy().tolist() == [[1.5], [2.7]]
    assert parse_table(content, decimal=".").frame.to_numpy().tolist() == [[1, 5], [2, 7]]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (
            "from,to\nAshe,NA\nNA,New Hanover\n",
            {"from": ["Ashe", "NA"], "to": ["NA", "New Hanover"]},
        ),
        ("a,b\nb,c\n", {"Column 1": ["a", "b"], "Column 2": ["b", "c"]}),
        ("Ashe,1\nWilkes,2\n", {"Column 1": ["Ashe", "Wilkes"], "Column 2": [1, 2]}),
        ("name,v\n#1,1\n#2,2\n", {"name": ["#1", "#2"], "v": [1, 2]}),
        ("name\nNew York\nSan Jose\n", {"name": ["New York", "San Jose"]}),
        ("land,2019,2020\nPeru,1,2\n", {"land": ["Peru"], "2019": [1], "2020": [2]}),
        (",0\n0,1.5\n1,2.5\n", {"Column 1": [0, 1], "0": [1.5, 2.5]}),
        ("1, 2\n2, 3\n", {"Column 1": [1, 2], "Column 2": [2, 3]}),
        ("u,v\n1,A\nA,2\n2,B\nB,1\n", {"u": ["1", "A", "2", "B"], "v": ["A", "2", "B", "1"]}),
        ("u,v\nA,B\nMean,C\n", {"u": ["A", "Mean"], "v": ["B", "C"]}),
        ("v,v,\n1,2,3\n", {"v": [1], "v (2)": [2], "Column 3": [3]}),
        ("name,v\nA,late\nB,1\nC,2\n", {"name": ["A", "B", "C"], "v": ["late", "1", "2"]}),
    ],
)
def test_headers_and_names(text: str, columns: dict[str, list[object]]) -> None:
    assert parse_table(text.encode()).frame.to_dict("list") == columns


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "no rows of data"),
        (b"x,y\n", "no rows of data below line 1"),
        (b"x,y\n1,2\n2,3,5\n3,4\n", "Line 3 has 3 cells, but the table has 2 columns"),
        (b"x y z\n1 2 3\n2 4\n3 4 5\n", "Line 3 has 2 cells, but the table has 3 columns"),
        (b'x,y\n1,"2\n2,3\n', "stray quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0", "neither text nor an xlsx"),
    ],
)
def test_refusals(content: bytes, message: str) -> None:
    with pytest.raises(ValueError, match=message):
        parse_table(content)


@pytest.mark.parametrize(
    ("piece", "repeats", "limit"),
    [
        (b"1", MAX_BYTES + 1, "100 MB"),
        (b"1\n", MAX_ROWS + 1, "1,000,000 rows"),
        (b"1\n", 2 * MAX_ROWS, "1,000,000 rows"),
        (b"1;", MAX_COLUMNS + 1, "1,000 columns"),
        (b"1;" * 99 + b"1\n", 110_000, "10,000,000 cells"),
    ],
    ids=["bytes", "one row over", "many rows over", "columns", "cells"],
)
def test_limits(piece: bytes, repeats: int, limit: str) -> None:
    with pytest.raises(ValueError, match=f"limit of {limit}"):
        parse_table(piece * repeats)


def test_the_most_rows_fit_below_a_header() -> None:
    assert parse_table(b"y\n" + b"2\n" * MAX_ROWS).frame["y"].sum() == 2 * MAX_ROWS


def test_read_table(tmp_path: Path) -> None:
    path = tmp_path / "sales.csv"
    with pytest.raises(ValueError, match=r"Cannot read .*sales\.csv"):
        read_table(path)
    path.write_text("x;y\n1;1.234\n")
    assert read_table(path, decimal=",")["y"].tolist() == [1234]
