"""The controls beside the table, and its surface below."""

from functools import partial

import streamlit as st

from explorer.boards.board import Event
from explorer.boards.table.cells import Cells, cells_of
from explorer.boards.table.presets import PRESETS
from explorer.boards.table.scene import scene_of
from explorer.boards.table.state import ESTIMATORS, MAX_SIDE, Grid
from explorer.boards.table.takeaway import files
from explorer.charts.surface import surface_chart
from explorer.data.examples import credit
from explorer.views import model, widgets
from explorer.views.desk import Desk
from explorer.views.dialogs import dialog_button
from explorer.views.graphs.own_data import own_table
from explorer.views.graphs.taking import take_away
from explorer.views.plotting import palette, plot
from solver import RefusalError


def table_controls(desk: Desk[Grid]) -> None:
    grid = desk.state
    example = "" if grid.upload else grid.example
    st.caption("Click a cell to see what decides it. Drag a **data** cell up or down to change it.")
    widgets.menu(
        desk, "preset", "Start from a preset", PRESETS, lambda name: desk.set(**PRESETS[name])
    )
    dialog_button("Own data", "Own table", lambda: own_table(desk))
    if example == "esoph":
        warning = "The study chose cases and controls, so these shares are not risks."
        st.caption(warning, help=widgets.plain(credit(example)))
    try:
        cells = cells_of(grid)
    except RefusalError:
        return
    _chosen_cell(desk, cells)
    model.choose_family(desk, cells.data)
    if example == "slope":
        with st.container(horizontal=True, wrap=False):
            widgets.whole_number(desk, "rows", "Rows", 1, MAX_SIDE)
            widgets.whole_number(desk, "columns", "Columns", 1, MAX_SIDE)
            widgets.whole_number(desk, "seed", "Seed", 0, 999_999)
    take_away(lambda: files(grid))


def _chosen_cell(desk: Desk[Grid], cells: Cells) -> None:
    def send(field: str, text: str) -> None:
        typed = Event("press", "typed", fields={field: widgets.as_number(text)})
        desk.post(typed if text.strip() else Event("delete", "cell"))

    weight = cells.weights[cells.chosen]
    value = f"{cells.values[cells.chosen]:.6g}" if weight else ""
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        widgets.typed(desk, "value", "Cell’s value", value, partial(send, "value"))
        widgets.typed(desk, "weight", "Weight", f"{weight:.6g}", partial(send, "weight"))
        st.button("Empty", on_click=send, args=("value", ""), disabled=not weight)


def show_surface(desk: Desk[Grid]) -> None:
    try:
        scene = scene_of(desk.state)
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
