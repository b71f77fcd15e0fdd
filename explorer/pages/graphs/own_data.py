"""The dialogs that bring in a user's graph, image or table.

Readers of tables are imported where they are used, so that the page opens without pandas.
"""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.data.images import MAX_SIDE, read_image
from explorer.pages.board_proxy import BoardProxy, visitor
from explorer.pages.columns import chosen_series
from explorer.pages.own_data import Reading, computed, offer
from explorer.pages.table_input import TableInput, table_input
from explorer.pages.widgets import plain
from explorer.storage.uploads import Arrays, keep
from explorer.words import count
from solver import RefusalError

_SHAPES = ("One observation a row", "A grid, with the rows’ names first")


def own_graph(board: BoardProxy[Any]) -> None:
    with st.container(border=True):
        nodes = table_input("nodes", "Nodes: names and values, and perhaps weights and coordinates")
    with st.container(border=True):
        edges = table_input("edges", "Edges: the names of the two ends, the lower first if ordered")
    if nodes and edges:
        offer(board, lambda: _read_graph(nodes, edges))


def own_image(board: BoardProxy[Any]) -> None:
    file = st.file_uploader(f"An image, which is turned grey and scaled to at most {MAX_SIDE} px")

    def read(file: UploadedFile) -> Reading:
        decode = partial(read_image, file.getvalue())
        greys, note = computed("Reading the image", file.file_id, decode)
        shown = f"It is shown at up to {board.state.side} px; “Longer side” changes that."
        return _upload({"greys": greys}, note, shown)

    if file:
        offer(board, lambda: read(file))


def own_table(board: BoardProxy[Any]) -> None:
    if table := table_input("cells", "Two predictors and a value, and perhaps a weight"):
        offer(board, lambda: _read_cells(table))


def _upload(arrays: Arrays, *notes: str) -> Reading:
    return lambda: {"upload": keep(arrays, visitor())}, list(notes)


def _read_graph(given_nodes: TableInput, given_edges: TableInput) -> Reading:
    from explorer.data.graph_tables import graph_arrays, guess_coordinates

    nodes, edges = given_nodes.table.frame, given_edges.table.frame
    if min(len(nodes.columns), len(edges.columns)) < 2:
        raise RefusalError(
            "The table of nodes and the table of edges each need two columns or more."
        )
    guesses = guess_coordinates(nodes)
    with st.container(horizontal=True):
        name = given_nodes.select("Names", nodes.columns, nodes.columns[0])
        across = given_nodes.select("Across", nodes.columns, guesses[0], "Arrange for me")
        up = given_nodes.select("Up", nodes.columns, guesses[1], "Arrange for me")
        ends = _two_columns(given_edges, "From", "To")
    observed = chosen_series(given_nodes, (name, across, up))
    coordinates = nodes[[across, up]] if across and up else None
    join = partial(graph_arrays, nodes[name], observed, edges[ends], coordinates)
    subject = given_nodes.table, given_edges.table, observed.key, name, across, up, ends
    arrays, notes = computed("Joining the nodes", subject, join, edges.size)
    size = f"{count(len(nodes), 'node')} and {count(len(arrays['edges']), 'edge')}."
    return _upload(arrays, size, *notes)


def _two_columns(given: TableInput, *labels: str) -> list[str]:
    columns = given.table.frame.columns
    return [given.select(label, columns, columns[at]) for at, label in enumerate(labels)]


def _read_cells(given: TableInput) -> Reading:
    from explorer.data.grid_tables import from_grid, from_rows, turned

    frame = given.table.frame
    if given.select("The table has", _SHAPES, _SHAPES[0]) == _SHAPES[1]:
        arrays, notes = from_grid(frame)
    elif len(frame.columns) < 3:
        raise RefusalError("The table needs three columns: two predictors and a value.")
    else:
        with st.container(horizontal=True):
            across, up = _two_columns(given, "Across", "Up")
        observed = chosen_series(given, (across, up))
        gather = partial(from_rows, frame[across], frame[up], observed)
        subject = given.table, observed.key, across, up
        arrays, notes = computed("Filling the cells", subject, gather, len(frame))
    falls: list[bool] = []
    for title, levels in zip(arrays["titles"], (arrays["columns"], arrays["rows"]), strict=False):
        label = plain(f"The value falls as {title} goes from {levels[0]} to {levels[-1]}")
        falls.append(given.tick(label, f"falls with {title}"))
    height, width = arrays["values"].shape
    size = f"{count(width, 'column')} and {count(height, 'row')}"
    empty = int((arrays["weights"] == 0).sum())
    return _upload(turned(arrays, *falls), f"{size}, with {count(empty, 'empty cell')}.", *notes)
