"""The dialogs that bring in a user's graph, image or table.

Readers of tables are imported where they are used, so that the page opens without pandas.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.data.images import MAX_SIDE, read_image
from explorer.data.series import Series
from explorer.data.uploads import Arrays, keep
from explorer.drawing.words import count
from explorer.views.columns import chosen_series, optional_column
from explorer.views.desk import Desk, visitor
from explorer.views.dialogs import close_dialog
from explorer.views.files import table_input
from explorer.views.inputs import pressed
from explorer.views.waiting import queued
from explorer.views.widgets import plain
from solver import RefusalError

if TYPE_CHECKING:
    from pandas import DataFrame

Reading = tuple[Arrays, list[str]]

_SHAPES = ("One observation a row", "A grid, with the rows’ names first")


def own_graph(desk: Desk[Any]) -> None:
    with st.container(border=True):
        nodes = table_input("nodes", "Nodes: names and values, and perhaps weights and coordinates")
    with st.container(border=True):
        edges = table_input("edges", "Edges: the names of the two ends, the lower first if ordered")
    if nodes and edges:
        _offer(desk, lambda: _read_graph(nodes.frame, edges.frame))


def own_image(desk: Desk[Any]) -> None:
    file = st.file_uploader(f"An image, which is turned grey and scaled to at most {MAX_SIDE} px")

    def read(file: UploadedFile) -> Reading | None:
        found = queued("image", file.file_id, lambda: read_image(file.getvalue()))
        shown = f"It is shown at up to {desk.state.side} px; “Longer side” changes that."
        return found and ({"greys": found[0]}, [found[1], shown])

    if file:
        _offer(desk, lambda: read(file))


def own_table(desk: Desk[Any]) -> None:
    if table := table_input("cells", "Two predictors and a value, and perhaps a weight"):
        _offer(desk, lambda: _read_cells(table.frame))


def _offer(desk: Desk[Any], read: Callable[[], Reading | None]) -> None:
    """Say what was read or why it could not be, and hand it to the board on request."""
    try:
        reading = read()
    except RefusalError as error:
        st.error(plain(str(error)))
        return
    if reading is None:
        return
    arrays, notes = reading
    st.text(" ".join(notes))
    if pressed("Fit these data", type="primary"):
        desk.set(upload=keep(arrays, visitor()))
        close_dialog()
        st.rerun()


def _read_graph(nodes: "DataFrame", edges: "DataFrame") -> Reading:
    from explorer.data.graph_tables import graph_arrays, guess_coordinates

    if min(len(nodes.columns), len(edges.columns)) < 2:
        raise RefusalError(
            "The table of nodes and the table of edges each need two columns or more."
        )
    guesses = guess_coordinates(nodes)
    with st.container(horizontal=True):
        name = st.selectbox("Names", nodes.columns)
        across = optional_column(nodes, "Across", guesses[0], "Arrange for me")
        up = optional_column(nodes, "Up", guesses[1], "Arrange for me")
        ends = [st.selectbox(end, edges.columns, k) for k, end in enumerate(("From", "To"))]
    observed = _observed(nodes, [name, across, up])
    coordinates = nodes[[across, up]] if across and up else None
    arrays, notes = graph_arrays(nodes[name], observed, edges[ends], coordinates)
    size = f"{count(len(nodes), 'node')} and {count(len(arrays['edges']), 'edge')}."
    return arrays, [size, *notes]


def _read_cells(frame: "DataFrame") -> Reading:
    from explorer.data.grid_tables import from_grid, from_rows, turned

    if st.radio("The table has", _SHAPES, horizontal=True) == _SHAPES[1]:
        arrays, notes = from_grid(frame)
    elif len(frame.columns) < 3:
        raise RefusalError("The table needs three columns: two predictors and a value.")
    else:
        with st.container(horizontal=True):
            across, up = (
                st.selectbox(way, frame.columns, k) for k, way in enumerate(("Across", "Up"))
            )
        observed = _observed(frame, [across, up])
        arrays, notes = from_rows(frame[across], frame[up], observed)
    falls: list[bool] = []
    for title, levels in zip(arrays["titles"], (arrays["columns"], arrays["rows"]), strict=False):
        label = plain(f"The value falls as {title} goes from {levels[0]} to {levels[-1]}")
        falls.append(st.checkbox(label, key=f"falls-{len(falls)}"))
    height, width = arrays["values"].shape
    size = f"{count(width, 'column')} and {count(height, 'row')}"
    empty = int((arrays["weights"] == 0).sum())
    return turned(arrays, *falls), [f"{size}, with {count(empty, 'empty cell')}.", *notes]


def _observed(frame: "DataFrame", taken: list[str | None]) -> Series:
    """Ask which columns hold the values and weights, guessing among those not taken."""
    from explorer.data.tables import Columns, guess_columns

    names, spare = list(frame.columns), frame.drop(columns=list(filter(None, taken)))
    numeric = spare.select_dtypes("number").count().any()
    guess = guess_columns(spare) if numeric else Columns(names[-1], None, None)
    return chosen_series(frame, guess, positions=False)
