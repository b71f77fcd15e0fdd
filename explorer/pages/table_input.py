"""Asking for a table, the same on every page."""

import hashlib
from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from explorer.pages.waiting import queued
from explorer.pages.widgets import plain
from solver import RefusalError

if TYPE_CHECKING:
    from explorer.data.tables import DecimalMark, Table

PREVIEW_ROWS = 200
_DECIMALS: "dict[DecimalMark | None, str]" = {None: "Detect", ".": "1.5", ",": "1,5"}
_DATE_ORDERS = {None: "Detect", True: "Day first", False: "Month first"}


def table_input(name: str, label: str, decimal: "DecimalMark | None" = None) -> "Table | None":
    """Ask for a file or pasted cells, show what was read, and return it."""
    # Imported here, so that pages open without waiting for pandas.
    from explorer.data.tables import parse_table

    file_column, paste_column = st.columns(2)
    file = file_column.file_uploader(label, key=f"{name}-file")
    pasted = paste_column.text_area(
        "Or paste cells from a spreadsheet", key=f"{name}-paste", height=100
    )
    if not (file or pasted.strip()):
        return None
    source = file.file_id if file else hashlib.sha256(pasted.encode()).hexdigest()

    options = st.container(horizontal=True)
    decimal = options.selectbox(
        "Decimal mark",
        _DECIMALS,
        list(_DECIMALS).index(decimal),
        _DECIMALS.__getitem__,
        f"{name}-mark",
    )
    day_first = options.selectbox(
        "Date order", _DATE_ORDERS, 0, _DATE_ORDERS.__getitem__, f"{name}-day"
    )
    sheet = st.session_state.get(f"{name}-sheet-{source}")
    # Kept in the session, never in a cache that users share.
    wanted, known = (source, sheet, decimal, day_first), st.session_state.get(f"{name}-table")
    if known is None or known[0] != wanted:
        content = file.getvalue() if file else pasted.encode()
        read = partial(parse_table, content, sheet=sheet, decimal=decimal, day_first=day_first)
        try:
            parsed = queued(name, wanted, read)
        except RefusalError as error:
            st.session_state.pop(f"{name}-sheet-{source}", None)
            st.error(plain(str(error)))
            return None
        if parsed is None:
            return None
        known = st.session_state[f"{name}-table"] = wanted, parsed

    table: Table = known[1]
    if len(table.sheets) > 1:
        index = table.sheets.index(table.sheet or table.sheets[0])
        options.selectbox("Sheet", table.sheets, index, key=f"{name}-sheet-{source}")
    st.dataframe(table.frame.head(PREVIEW_ROWS), height=180)
    st.text(" ".join([f"Read {len(table.frame):,} rows.", *table.notes]))
    return table
