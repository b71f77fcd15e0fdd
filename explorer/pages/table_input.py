"""Asking for a table, the same on every page."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st

from explorer.pages.inputs import Widgets, notes
from explorer.pages.waiting import queued
from explorer.pages.widgets import plain
from solver import RefusalError

if TYPE_CHECKING:
    from explorer.data.tables import Table

PREVIEW_ROWS = 200
_DECIMALS = {"1.5": ".", "1,5": ","}
_DATE_ORDERS = {"Day first": True, "Month first": False}


@dataclass
class TableInput:
    """A file, and what the user has chosen for it. It stays in the session, where nobody shares it.

    The choices are kept here, since a widget forgets its value while a slow step hides it.
    """

    source: str
    table: "Table" = field(init=False)
    read_as: object = None
    chosen: dict[str, Any] = field(default_factory=dict)
    widgets: Widgets = field(default_factory=Widgets)

    def select(self, label: str, options: Iterable[Any], guess: Any, without: str = "") -> Any:
        """`without` names a choice of None, if there is to be one."""
        offered = [None, *options] if without else [*options]
        value = self.chosen.get(label, guess)
        value = value if value in offered else guess
        key = self._key(label, value, offered)
        st.selectbox(label, offered, offered.index(value), lambda name: name or without, key)
        return value

    def tick(self, label: str, name: str, guess: bool = False) -> bool:
        value: bool = self.chosen.get(name, guess)
        st.checkbox(label, value, self._key(name, value))
        return value

    def _key(self, name: str, value: object, options: object = None) -> str:
        widget = self.widgets.showing(name, value, options)
        widget.on_edit = lambda chosen, new: chosen.update({name: new})
        return widget.key


def table_input(name: str, label: str) -> TableInput | None:
    """Ask for a file or pasted cells, show what was read, and return it."""
    # Imported here, so that pages open without waiting for pandas.
    from explorer.data.tables import parse_table

    file_column, paste_column = st.columns(2)
    file = file_column.file_uploader(label, key=f"{name}-file")
    prompt = "Or paste cells from a spreadsheet"
    pasted = paste_column.text_area(prompt, key=f"{name}-paste", height=100)
    if not (file or pasted.strip()):
        return None
    source = file.file_id if file else hashlib.sha256(pasted.encode()).hexdigest()
    given: TableInput | None = notes().get(f"{name}-table")
    if given is None or given.source != source:
        given = notes()[f"{name}-table"] = TableInput(source)
    given.widgets.take_edits(given.chosen)

    with st.container(horizontal=True):
        decimal = _DECIMALS.get(given.select("Decimal mark", _DECIMALS, None, "Detect"))
        day_first = _DATE_ORDERS.get(given.select("Date order", _DATE_ORDERS, None, "Detect"))
        if given.read_as and len(given.table.sheets) > 1:
            given.select("Sheet", given.table.sheets, given.table.sheet)
    read_as: dict[str, Any] = {
        "sheet": given.chosen.get("Sheet"),
        "decimal": decimal,
        "day_first": day_first,
    }
    if given.read_as != read_as:
        read = partial(parse_table, file.getvalue() if file else pasted.encode(), **read_as)
        try:
            if not (table := queued(name, (source, read_as), read)):
                return None
        except RefusalError as error:
            st.error(plain(str(error)))
            return None
        given.table, given.read_as = table, read_as
        st.rerun()

    st.dataframe(given.table.frame.head(PREVIEW_ROWS), height=180)
    st.text(" ".join([f"Read {len(given.table.frame):,} rows.", *given.table.notes]))
    return given
