"""The controls beside the graph."""

import streamlit as st

from explorer.boards.graph.fitted import problem_of
from explorer.boards.graph.network import network_of
from explorer.boards.graph.presets import PRESETS
from explorer.boards.graph.state import ON_GRAPHS, GraphState
from explorer.catalogue import PENALTIES
from explorer.catalogue.data_sets import credit
from explorer.pages import model, widgets
from explorer.pages.board_proxy import BoardProxy
from explorer.pages.dialogs import dialog_button
from explorer.pages.downloads import take_away
from explorer.pages.graphs.own_data import own_graph


def graph_controls(board: BoardProxy[GraphState]) -> None:
    state = board.state
    if state.editable:
        st.caption(
            "Drag a **blue dot** to change a value. Click an **edge** to cut it, two **nodes** to "
            "join them, or a **free spot** to add one."
        )
    else:
        source = "" if state.upload else widgets.plain(credit(state.example))
        st.caption(f"Point at a node, or tap it, to read it. {source}")
    widgets.presets(board, "Start from a preset", PRESETS)
    with st.container(horizontal=True):
        dialog_button("Own data", "Own graph", lambda: own_graph(board))
        if state.editable:
            st.button("Add a node", on_click=board.press, args=("paper",))
    offered = [name for name in ON_GRAPHS if state.orderable or not PENALTIES[name].direction]
    model.choose_penalty(board, offered)
    model.choose_fit(board, lambda: problem_of(state, network_of(state)))
    take_away(board)
