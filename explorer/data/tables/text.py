"""Split a text file into rows."""

import csv
import io
import math
import re

from charset_normalizer import from_bytes

from explorer.data.tables.limits import SPARE_LINES, check_shape
from explorer.data.tables.rows import Rows
from explorer.data.tables.separators import find_separator
from explorer.data.tables.spellings import COMMENT, DecimalMark
from solver import RefusalError

_SAMPLE_CHARACTERS = 200_000
_SAMPLE_LINES = 500


def split_text(content: bytes, decimal: DecimalMark | None) -> tuple[Rows, str]:
    """The rows of a file, and the separator that split them."""
    text = _decode(content).replace("\r\n", "\n").replace("\r", "\n")
    # Excel's hint "sep=;" is emptied, not removed, so that lines keep their numbers.
    text = re.sub(r"\Asep=.\n", "\n", text)
    line_count = text.count("\n")
    check_shape(line_count, 1, SPARE_LINES)

    opening = enumerate(text[:_SAMPLE_CHARACTERS].split("\n"), start=1)
    filled = [(n, line) for n, line in opening if line.strip() and not re.match(COMMENT, line)]
    sample = filled[:_SAMPLE_LINES]
    separator = find_separator(dict(sample), decimal)
    if separator == " ":
        text = text.replace("\t", " ")
        # Columns are padded with any number of spaces, so a line from the sample must stand in.
        width = len(sample[-1][1].split())
    else:
        width = text.count(separator) // (line_count + 1) + 1
    check_shape(line_count, width, SPARE_LINES)

    if has_quotes := '"' in text:
        # A stray quote in a comment would swallow the lines below it.
        text = re.sub(r"(?m)^# .*", lambda comment: comment[0].replace('"', ""), text)
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return Rows(reader, cells_span_lines=has_quotes), separator
    except csv.Error as error:
        raise RefusalError(
            f"A cell on or above line {reader.line_num} does not end as it should ({error}). "
            "Look for a stray quotation mark."
        ) from error


def _decode(content: bytes) -> str:
    # Tables hold too little prose to tell more encodings apart, or to be judged as prose.
    matches = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    text = min(map(str, matches), key=len, default=None)  # UTF-8 misread as cp1252 grows longer.
    if text is None or "\0" in text:
        raise RefusalError("The file is neither text nor an xlsx workbook. Save it as CSV or xlsx.")
    return text
