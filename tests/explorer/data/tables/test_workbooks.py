"""Workbooks: their sheets, cell types and limits."""

import io
from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from explorer.data.tables import parse_table
from explorer.data.tables.limits import MAX_UNPACKED_BYTES


def saved(book: Workbook) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(**sheets: list[list[object]]) -> bytes:
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def test_cells_keep_their_values_and_row_numbers() -> None:
    days = [datetime(2024, 2, 1), datetime(2024, 2, 2, 6, 30)]
    rows = [[], ["Rain"], [None, "day", "mm", "typed"]]
    rows += [[None, days[0], 1.234, "0,5"], [None, days[1], 2, "#N/A"]]
    frame = parse_table(workbook(Data=rows)).frame
    assert frame.index.tolist() == [4, 5]
    assert frame.fillna({"typed": -1}).to_dict("list") == {
        "day": days,
        "mm": [1.234, 2],
        "typed": [0.5, -1],
    }


def test_the_decimal_option_leaves_number_cells_alone() -> None:
    content = workbook(Data=[["v"], [1.234], ["1.234"]])
    assert parse_table(content, decimal=",").frame["v"].tolist() == [1.234, 1234]


def test_sheets() -> None:
    content = workbook(Empty=[], About=[["Read me"], ["By us"]], A=[["v"], [1]], B=[["v"], [2]])
    table = parse_table(content)
    assert (table.sheets, table.sheet) == (("Empty", "About", "A", "B"), "A")
    assert parse_table(content, sheet="B").frame["v"].tolist() == [2]
    with pytest.raises(ValueError, match="Sheet 'Empty' holds no rows"):
        parse_table(content, sheet="Empty")
    with pytest.raises(ValueError, match="no sheet 'C'"):
        parse_table(content, sheet="C")


def test_a_far_cell_is_refused() -> None:
    book = Workbook()
    book.active["A1"] = book.active["ZZ900000"] = 1
    with pytest.raises(ValueError, match="limit of 10,000,000 cells"):
        parse_table(saved(book))


def test_a_workbook_that_unpacks_too_large_is_refused() -> None:
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", "")
        archive.getinfo("sheet.xml").file_size = MAX_UNPACKED_BYTES + 1
    with pytest.raises(ValueError, match="limit of 250 MB"):
        parse_table(file.getvalue())


def test_a_cut_off_workbook_is_refused() -> None:
    with pytest.raises(ValueError, match="damaged"):
        parse_table(workbook(Data=[[1]])[:-200])
