"""The controls beside the table, and its surface below."""

from functools import partial

import streamlit as st

from explorer.boards.board import Event
from explorer.boards.codec import patch
from explorer.boards.fitted import objections
from explorer.boards.table.cells import Cells, cells_of
from explorer.boards.table.presets import PRESETS
from explorer.boards.table.scene import scene_of
from explorer.boards.table.state import ESTIMATORS, Grid
from explorer.charts.surface import surface_chart
from explorer.data.examples import credit
from explorer.views import model, widgets
from explorer.views.desk import Desk
from explorer.views.dialogs import dialog_button
from explorer.views.files import take_away
from explorer.views.graphs.own_data import own_table
from explorer.views.plotting import palette, plot
from solver import RefusalError


def table_controls(desk: Desk[Grid]) -> None:
    grid = desk.state
    example = "" if grid.upload else grid.example
    st.caption(
        "Choose a cell to see what decides it. To change it, drag the **dot** on the colour key, "
        "or with a mouse the **data** cell itself."
    )
    widgets.presets(desk, "Start from a preset", PRESETS)
    dialog_button("Own data", "Own table", lambda: own_table(desk))
    if example == "esoph":
        warning = "The study chose cases and controls, so these shares are not risks."
        st.caption(warning, help=widgets.plain(credit(example)))
    try:
        cells = cells_of(grid)
    except RefusalError:
        return
    _chosen_cell(desk, cells)
    model.choose_family(desk, objections(cells.data, grid.penalty))
    if example == "slope":
        with st.container(horizontal=True, wrap=False):
            widgets.whole_number(desk, "rows", "Rows")
            widgets.whole_number(desk, "columns", "Columns")
            widgets.whole_number(desk, "seed", "Seed")
    take_away(desk)


def _chosen_cell(desk: Desk[Grid], cells: Cells) -> None:
    empty = Event("delete", "cell")

    def send(field: str, text: str) -> Event:
        typed = Event("press", "typed", fields={field: widgets.as_number(text)})
        return typed if text.strip() else empty

    weight = cells.weights[cells.chosen]
    value = f"{cells.values[cells.chosen]:.6g}" if weight else ""
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        widgets.typed(desk, f"value{cells.chosen}", "Cell’s value", value, partial(send, "value"))
        widgets.typed(
            desk, f"weight{cells.chosen}", "Weight", f"{weight:.6g}", partial(send, "weight")
        )
        st.button("Empty", on_click=desk.post, args=(empty,), disabled=not weight)


def show_surface(desk: Desk[Grid]) -> None:
    try:
        scene = scene_of(patch(desk.state, {"family": "gaussian"}))
    except RefusalError:
        return
    cells, name = scene.cells, desk.state.estimator
    description = f"The {ESTIMATORS[name].lower()} estimate as a surface, with the data as dots"
    st.caption(f"{description}. Drag to turn it.")
    levels = cells.columns, cells.rows
    chart = surface_chart(
        scene.estimates[name], cells.values, cells.span, levels, cells.titles, palette()
    )
    plot(chart, "surface", description)
