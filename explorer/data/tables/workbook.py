"""Read the sheets of an xlsx workbook as rows of text."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from explorer.data.tables.limits import MAX_UNPACKED_BYTES, SPARE_LINES, check_bytes, check_shape
from explorer.data.tables.rows import Rows
from explorer.data.tables.spellings import DecimalMark
from solver import RefusalError

ZIP_SIGNATURE = b"PK\x03\x04"

_FILLED_CELL = re.compile(rb"""\br=["']([A-Za-z]+)(\d+)["'][^<>/]*>""")


class Workbook:
    def __init__(self, content: bytes) -> None:
        _check_extent(ZipFile(io.BytesIO(content)))
        with _explaining_damage():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self.sheets = tuple(
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        )

    def rows(self, sheet: str, decimal: DecimalMark | None) -> Rows:
        with _explaining_damage():
            loaded = self._book.get_sheet_by_name(sheet, load_merged_cells=False)
            cells = loaded.to_python(skip_empty_area=False)
        return Rows([_spell(cell, decimal or ".") for cell in row] for row in cells)


def _spell(cell: object, decimal: DecimalMark) -> str:
    """Write a cell as text that reads back exactly, so that sheets and text share one reader."""
    if not isinstance(cell, float):
        return str(cell)
    text = repr(cell).removesuffix(".0")
    # A fourth decimal keeps 1.234 from passing for a thousand and more.
    return (text + "0" if text[-4:-3] == "." else text).replace(".", decimal)


def unpacked_size(content: bytes) -> int:
    with _explaining_damage():
        size = sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist())
    check_bytes(size, MAX_UNPACKED_BYTES, "The unpacked workbook")
    return size


def _check_extent(archive: ZipFile) -> None:
    """Calamine fills the rectangle around a sheet's cells, so one far cell can exhaust memory."""
    for part in archive.infolist():
        last_row, letters = 0, {b""}
        with _explaining_damage():
            for cell in _FILLED_CELL.finditer(archive.read(part)):
                letters.add(cell[1])
                last_row = max(last_row, int(cell[2]))
        check_shape(last_row, max(map(_column_number, letters)), SPARE_LINES)


def _column_number(letters: bytes) -> int:
    digits = [letter - ord("A") + 1 for letter in letters.upper()[:4]]
    return sum(digit * 26**place for place, digit in enumerate(reversed(digits)))


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # A panic in Calamine's Rust is not an Exception.
        raise RefusalError(
            "The file is damaged or is not an xlsx workbook. Save it again as xlsx or CSV."
        ) from error
