"""How people spell numbers, dates and missing values. The patterns suit both `re` and Arrow."""

import re
from typing import Literal, TypeAlias

DecimalMark: TypeAlias = Literal[".", ","]

# Cases are listed so that "Na", for sodium, can head a column.
MISSING = frozenset(
    {"", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "n.d.", "<NA>", "NaN", "nan", "NAN", "NaT"}
    | {"NULL", "null", "None", "none", "missing", "Missing", "\\N", "?", ":", "–", "—", "−"}
    | {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
    | {mark * length for mark in ".-*" for length in range(1, 9)}
)

# Neither "#N/A" nor a name such as "#1" is a comment.
COMMENT = r"#(?:\W|$)"

UNIT_MARK = "[%$€£¥₹]"
GROUP_MARKS: dict[DecimalMark, str] = {".": "[, '’\xa0\u202f\u2009]", ",": "[. '’\xa0\u202f\u2009]"}


def number_pattern(decimal: DecimalMark) -> str:
    group = GROUP_MARKS[decimal]
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+)"
    digits = f"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)"
    return f"[-+]?(?:{digits}(?:[eE][-+]?[0-9]+)?|(?i:inf|infinity))"


_MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DAYS = (
    r"\d{4}[-/]\d\d?",
    r"\d\d?/\d{4}",
    r"\d{4}[-/.]\d\d?[-/.]\d\d?",
    r"\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)",
    rf"(?:\d\d?[- ])?{_MONTH}[- ](?:\d{{4}}|\d\d)",
    rf"{_MONTH} \d\d?,? \d{{4}}",
)
DATE = re.compile(rf"(?:{'|'.join(_DAYS)})(?:[T ]\d\d?:\d\d[-+:.\d APMZUTC]*)?")

_NUMBER = re.compile(f"{number_pattern('.')}|{number_pattern(',')}")
_DECORATION = re.compile(rf"{UNIT_MARK}|[()−–]")


def is_value(cell: str) -> bool:
    """Whether a cell is spelled like a number or a date."""
    return bool(_NUMBER.fullmatch(_DECORATION.sub("", cell).strip()) or DATE.fullmatch(cell))


def is_word(cell: str) -> bool:
    """Whether a cell is text, as opposed to a value, a gap or a flawed number such as "<0.5"."""
    return cell not in MISSING and not is_value(cell) and not re.match(r"\W*\d", cell)
