"""Read a column of text as dates."""

import pandas as pd

from explorer.data.tables.spellings import DATE
from explorer.data.tables.wording import first_cell, quoted
from solver import RefusalError

_NAMED_MONTHS = [
    layout.replace("%b", month)
    for layout in ("%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%b %d, %Y", "%b %d %Y", "%b %Y", "%b-%Y")
    for month in ("%b", "%B")
]
_TIMES = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")


def read_dates(cells: pd.Series, day_first: bool | None, notes: list[str]) -> pd.Series | None:
    """The cells as dates, with NaT from the first that is not one. None if they are not dates."""
    if not DATE.fullmatch(cells.iloc[0]):
        return None
    dates = _read_in_order(cells, day_first is not False)
    has_order = cells.str.match(r"\d\d?[-/.]\d\d?[-/.]")
    if day_first is None and has_order.any():
        dates = _settle_order(cells, dates, _read_in_order(cells, False), notes)
    if cells.str.match(r"\d\d?\W\w+\W\d\d(?: |$)").any():
        notes.append(f"Read two-digit years in column {quoted(cells.name)} as 1969 to 2068.")
    if cells.str.contains(r":\d\d(?:\.\d+)? ?[-+]\d\d").any():
        notes.append(f"Converted the times in column {quoted(cells.name)} to UTC.")
    return dates


def _settle_order(
    cells: pd.Series, day_first: pd.Series, month_first: pd.Series, notes: list[str]
) -> pd.Series:
    if day_first.count() != month_first.count():
        is_day_first = day_first.count() > month_first.count()
        order = "day" if is_day_first else "month"
        notes.append(f"Read the dates in column {quoted(cells.name)} with the {order} first.")
        return day_first if is_day_first else month_first
    if day_first.notna().all() and (differs := day_first != month_first).any():
        raise RefusalError(
            f"{first_cell(cells[differs])}, which may have the day or the month first. "
            'Set "Date order".'
        )
    return day_first


def _read_in_order(cells: pd.Series, day_first: bool) -> pd.Series:
    """Apply the layout of the first unread cell until none fits, as columns may mix layouts."""
    order = ("%d", "%m") if day_first else ("%m", "%d")
    days = [mark.join((*order, year)) for mark in "/.-" for year in ("%Y", "%y")]
    days += ["%Y/%m/%d", "%m/%Y", *_NAMED_MONTHS]
    layouts = ["ISO8601", *(day + time for time in _TIMES for day in days)]
    dates = pd.Series(pd.NaT, index=cells.index, dtype="datetime64[us]", name=cells.name)
    unread = cells
    while len(unread) and DATE.fullmatch(unread.iloc[0]):
        layout = next((each for each in layouts if _parse(unread.iloc[:1], each).count()), None)
        if layout is None:
            break
        dates = dates.fillna(_parse(unread, layout))
        unread = cells[dates.isna()]
    return dates


def _parse(cells: pd.Series, layout: str) -> pd.Series:
    dates = pd.to_datetime(cells, format=layout, errors="coerce", utc=True, cache=False)
    return dates.dt.tz_localize(None).dt.as_unit("us")
