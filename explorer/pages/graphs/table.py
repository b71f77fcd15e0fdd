"""The controls beside the table, and its surface below."""

from functools import partial

import streamlit as st

from explorer.boards.core.board import Event
from explorer.boards.core.codec import patch
from explorer.boards.shared.fitting import objections
from explorer.boards.table.cells import Cells, cells_of
from explorer.boards.table.fitted import fitted_table
from explorer.boards.table.presets import PRESETS
from explorer.boards.table.state import ESTIMATORS, TableState
from explorer.catalogue.data_sets import credit
from explorer.charts.surface import surface_chart
from explorer.pages import model, widgets
from explorer.pages.board_proxy import BoardProxy
from explorer.pages.dialogs import dialog_button
from explorer.pages.downloads import take_away
from explorer.pages.graphs.own_data import own_table
from explorer.pages.plotting import palette, plot
from solver import RefusalError


def table_controls(board: BoardProxy[TableState]) -> None:
    state = board.state
    example = "" if state.upload else state.example
    st.caption(
        "Choose a cell to see what decides it. To change it, drag the **dot** on the colour key, "
        "or with a mouse the **data** cell itself."
    )
    widgets.presets(board, "Start from a preset", PRESETS)
    dialog_button("Own data", "Own table", lambda: own_table(board))
    if example == "esoph":
        warning = "The study chose cases and controls, so these shares are not risks."
        st.caption(warning, help=widgets.plain(credit(example)))
    try:
        cells = cells_of(state)
    except RefusalError:
        return
    _chosen_cell(board, cells)
    model.choose_family(board, objections(cells.data, state.penalty))
    if example == "slope":
        with st.container(horizontal=True, wrap=False):
            widgets.whole_number(board, "rows", "Rows")
            widgets.whole_number(board, "columns", "Columns")
            widgets.whole_number(board, "seed", "Seed")
    take_away(board)


def _chosen_cell(board: BoardProxy[TableState], cells: Cells) -> None:
    empty = Event("delete", "cell")

    def send(field: str, text: str) -> Event:
        typed = Event("press", "typed", fields={field: widgets.as_number(text)})
        return typed if text.strip() else empty

    weight = cells.weights[cells.chosen]
    value = f"{cells.values[cells.chosen]:.6g}" if weight else ""
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        widgets.typed(board, f"value{cells.chosen}", "Cell’s value", value, partial(send, "value"))
        widgets.typed(
            board, f"weight{cells.chosen}", "Weight", f"{weight:.6g}", partial(send, "weight")
        )
        st.button("Empty", on_click=board.post, args=(empty,), disabled=not weight)


def show_surface(board: BoardProxy[TableState]) -> None:
    try:
        fitted = fitted_table(patch(board.state, {"family": "gaussian"}))
    except RefusalError:
        return
    cells, name = fitted.cells, board.state.estimator
    description = f"The {ESTIMATORS[name].lower()} estimate as a surface, with the data as dots"
    st.caption(f"{description}. Drag to turn it.")
    levels = cells.columns, cells.rows
    chart = surface_chart(
        fitted.estimates[name], cells.values, cells.span, levels, cells.titles, palette()
    )
    plot(chart, "surface", description)
