"""The dialog that turns a table into a signal."""

import streamlit as st

from explorer.boards.signal.sources import fields_for
from explorer.boards.signal.state import Signal
from explorer.data.families import FAMILIES
from explorer.drawing.words import count, listed
from explorer.views.columns import chosen_series
from explorer.views.desk import Desk, visitor
from explorer.views.dialogs import close_dialog
from explorer.views.files import table_input
from explorer.views.inputs import pressed
from explorer.views.widgets import plain
from solver import RefusalError


def own_data(desk: Desk[Signal]) -> None:
    # Imported here, so that the page opens without waiting for pandas.
    from explorer.data.tables import guess_columns

    table = table_input("signal", "A CSV, TSV, text or xlsx file, of up to a million rows")
    if table is None:
        return
    try:
        series = chosen_series(table.frame, guess_columns(table.frame), positions=True)
    except RefusalError as error:
        st.error(plain(str(error)))
        return
    columns = series.values, series.weights, series.positions
    suited = [family.title for family in FAMILIES.values() if not family.objection(*columns)]
    st.text(
        f"{count(series.values.size, 'row')}, {series.missing:,} of them missing. "
        f"Families that suit them: {listed(suited)}."
    )
    if pressed("Fit these data", type="primary"):
        desk.set(**fields_for(series, visitor()))
        close_dialog()
        st.rerun()
