"""Asking which of a table's columns mean what."""

from typing import TYPE_CHECKING

import streamlit as st

from explorer.data.series import Series

if TYPE_CHECKING:
    from pandas import DataFrame

    from explorer.data.tables import Columns


def optional_column(frame: "DataFrame", label: str, guess: str | None, without: str) -> str | None:
    options = [None, *frame.columns]
    return st.selectbox(label, options, options.index(guess), lambda name: name or without)


def chosen_series(frame: "DataFrame", guess: "Columns", positions: bool) -> Series:
    # Imported here, so that pages open without waiting for pandas.
    from explorer.data.tables import Columns
    from explorer.data.tables.signals import holds_totals, series_from

    names, position = list(frame.columns), None
    with st.container(horizontal=True):
        value = st.selectbox("Values", names, names.index(guess.value))
        if positions:
            position = optional_column(frame, "Positions", guess.position, "Row order")
        weight = optional_column(frame, "Weights", guess.weight, "All equal")
    chosen = Columns(value, position, weight)
    totals = weight is not None and st.checkbox(
        "The values are totals, such as successes or cases: divide them by the weights",
        holds_totals(frame, chosen),
    )
    return series_from(frame, chosen, totals)
