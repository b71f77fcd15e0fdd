"""Asking which of a table's columns mean what."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from explorer.data.series import Series
from explorer.pages.own_data import computed

if TYPE_CHECKING:
    from pandas import DataFrame

    from explorer.data.tables import Columns, Table


def optional_column(frame: "DataFrame", label: str, guess: str | None, without: str) -> str | None:
    options = [None, *frame.columns]
    return st.selectbox(label, options, options.index(guess), lambda name: name or without)


def chosen_series(table: "Table", taken: tuple[str | None, ...] | None = None) -> Series:
    """Where other columns, `taken`, say which row is which, there are no positions to ask for."""
    # Imported here, so that pages open without waiting for pandas.
    from explorer.data.tables import Columns
    from explorer.data.tables.signals import holds_totals, series_from

    frame = table.frame
    guess = computed("Guessing columns", (table, taken), lambda: _guess(frame, taken), frame.size)
    names, position = list(frame.columns), None
    with st.container(horizontal=True):
        value = st.selectbox("Values", names, names.index(guess.value))
        if taken is None:
            position = optional_column(frame, "Positions", guess.position, "Row order")
        weight = optional_column(frame, "Weights", guess.weight, "All equal")
    chosen = Columns(value, position, weight)
    totals = weight is not None and st.checkbox(
        "The values are totals, such as successes or cases: divide them by the weights",
        computed(
            "Looking for totals", (table, chosen), lambda: holds_totals(frame, chosen), len(frame)
        ),
    )
    make = partial(series_from, frame, chosen, totals)
    return computed("Sorting the rows", (table, chosen, totals), make, len(frame))


def _guess(frame: "DataFrame", taken: tuple[str | None, ...] | None) -> "Columns":
    from explorer.data.tables import Columns, guess_columns

    spare = frame.drop(columns=list(filter(None, taken or ())))
    if taken is None or spare.select_dtypes("number").count().any():
        return guess_columns(spare)
    return Columns(frame.columns[-1], None, None)
