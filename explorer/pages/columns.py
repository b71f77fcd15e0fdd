"""Asking which of a table's columns mean what."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from explorer.data.series import Series
from explorer.pages.own_data import computed
from explorer.pages.table_input import TableInput

if TYPE_CHECKING:
    from pandas import DataFrame

    from explorer.data.tables import Columns


def chosen_series(given: TableInput, taken: tuple[str | None, ...] | None = None) -> Series:
    """Where other columns, `taken`, say which row is which, there are no positions to ask for."""
    # Imported here, so that pages open without waiting for pandas.
    from explorer.data.tables import Columns
    from explorer.data.tables.signals import holds_totals, series_from

    table, frame, position, totals = given.table, given.table.frame, None, False
    guess = computed("Guessing columns", (table, taken), lambda: _guess(frame, taken), frame.size)
    with st.container(horizontal=True):
        value = given.select("Values", frame.columns, guess.value)
        if taken is None:
            position = given.select("Positions", frame.columns, guess.position, "Row order")
        weight = given.select("Weights", frame.columns, guess.weight, "All equal")
    chosen = Columns(value, position, weight)
    if weight:
        look = partial(holds_totals, frame, chosen)
        likely = computed("Looking for totals", (table, chosen), look, len(frame))
        label = "The values are totals, such as successes or cases: divide them by the weights"
        totals = given.tick(label, f"totals of {value} over {weight}", likely)
    make = partial(series_from, frame, chosen, totals)
    return computed("Sorting the rows", (table, chosen, totals), make, len(frame))


def _guess(frame: "DataFrame", taken: tuple[str | None, ...] | None) -> "Columns":
    from explorer.data.tables import Columns, guess_columns

    spare = frame.drop(columns=list(filter(None, taken or ())))
    if taken is None or spare.select_dtypes("number").count().any():
        return guess_columns(spare)
    return Columns(frame.columns[-1], None, None)
