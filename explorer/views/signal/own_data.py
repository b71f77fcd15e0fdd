"""The dialog that turns a table into a signal."""

from typing import TYPE_CHECKING

import streamlit as st

from explorer.boards.signal.sources import fields_for
from explorer.boards.signal.state import Signal
from explorer.data.families import FAMILIES
from explorer.data.series import Series
from explorer.drawing.words import count, listed
from explorer.views.desk import Desk
from explorer.views.dialogs import close_dialog
from explorer.views.files import table_input
from explorer.views.widgets import plain

if TYPE_CHECKING:
    from pandas import DataFrame


def own_data(desk: Desk[Signal]) -> None:
    table = table_input("signal", "A CSV, TSV, text or xlsx file, of up to a million rows")
    if table is None:
        return
    try:
        series = _chosen_series(table.frame)
    except ValueError as error:
        st.error(plain(str(error)))
        return
    suited = [f.title for f in FAMILIES.values() if not f.objection(series.values, series.weights)]
    st.text(
        f"{count(series.values.size, 'row')}, {series.missing:,} of them missing. "
        f"Families that suit them: {listed(suited)}."
    )
    if st.button("Fit these data", type="primary"):
        desk.set(**fields_for(series))
        close_dialog()
        st.rerun()


def _chosen_series(frame: "DataFrame") -> Series:
    # Imported here, so that the page opens without waiting for pandas.
    from explorer.data.tables import Columns, guess_columns
    from explorer.data.tables.signals import holds_totals, series_from

    guess, names = guess_columns(frame), list(frame.columns)

    def optional(label: str, guessed: str | None, without: str) -> str | None:
        options = [None, *names]
        return st.selectbox(label, options, options.index(guessed), lambda name: name or without)

    with st.container(horizontal=True):
        value = st.selectbox("Values", names, names.index(guess.value))
        position = optional("Positions", guess.position, "Row order")
        chosen = Columns(value, position, optional("Weights", guess.weight, "All equal"))
    totals = chosen.weight is not None and st.checkbox(
        "The values are totals, such as successes or cases: divide them by the weights",
        holds_totals(frame, chosen),
    )
    return series_from(frame, chosen, totals)
