"""Find the character between a text file's cells."""

import csv

from explorer.data.tables.spellings import DATE, MISSING, DecimalMark, is_value
from explorer.data.tables.wording import quoted
from solver import RefusalError

# Text never holds this character, so it leaves each line whole.
_NO_SEPARATOR = "\0"


def find_separator(sample: dict[int, str], decimal: DecimalMark | None) -> str:
    """Choose a separator from a file's first lines, keyed by number. A space means whitespace."""
    # Titles and headers are at the top, so the lower half shows the table's shape.
    body = list(sample.values())[len(sample) // 2 :]
    fitting = [mark for mark in "\t;|," if _splits_most(body, mark)]
    if fitting == [","] and _commas_are_in_numbers(sample, decimal):
        fitting = []
    if fitting:
        return max(fitting, key=lambda mark: _characters_in_values(body, mark))
    return " " if _spaces_separate(list(sample.values()), body) else _NO_SEPARATOR


def _split_line(line: str, separator: str) -> list[str]:
    line = line[: csv.field_size_limit()]
    if separator == " ":
        line = " ".join(line.split())
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _splits_most(lines: list[str], separator: str) -> bool:
    return 2 * sum(len(_split_line(line, separator)) > 1 for line in lines) >= max(len(lines), 1)


def _characters_in_values(lines: list[str], separator: str) -> int:
    """The wrong separator cuts numbers and dates apart, or leaves them stuck together."""
    return sum(
        len(cell) for line in lines for cell in _split_line(line, separator) if is_value(cell)
    )


def _commas_are_in_numbers(sample: dict[int, str], decimal: DecimalMark | None) -> bool:
    """Tell "1,5" as one number from "1,5" as two cells."""
    with_values = [number for number, line in sample.items() if _holds_whole_values(line)]
    if 2 * len(with_values) < len(sample):
        return False
    first, last = with_values[0], with_values[-1]
    if heading := [line for number, line in sample.items() if number < first]:
        return "," not in heading[-1]
    lines = [line.strip() for number, line in sample.items() if number <= last]
    if len(lines) > len(with_values):
        return False
    if decimal == "," or any(line.count(",") != 1 for line in lines):
        return True
    if decimal == "." or any("." in line for line in lines):
        return False
    raise RefusalError(
        f"Line {first} holds {quoted(lines[0])}, which may be one number or two. "
        'Set "Decimal mark" to a comma for one column, or to a point for two.'
    )


def _holds_whole_values(line: str) -> bool:
    words = [line.strip()] if is_value(line.strip()) else line.split()
    return all(word in MISSING or (is_value(word) and word.strip(",") == word) for word in words)


def _spaces_separate(lines: list[str], body: list[str]) -> bool:
    """Tell columns from the spaces in "New York", "5 Jan 2024" and "1 234"."""
    if not _splits_most(body, " ") or DATE.fullmatch(body[0].strip()):
        return False
    is_even = len({len(_split_line(line, " ")) for line in lines}) == 1
    if all(is_value(line.strip()) or line.strip() in MISSING for line in body):
        return is_even
    return is_even or _characters_in_values(body, " ") > 0
