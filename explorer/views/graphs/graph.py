"""The controls beside the graph."""

import streamlit as st

from explorer.boards.graph.network import network_of
from explorer.boards.graph.presets import PRESETS
from explorer.boards.graph.scene import problem_of
from explorer.boards.graph.state import ON_GRAPHS, ORDERING, Drawing
from explorer.data.examples import credit
from explorer.views import model, widgets
from explorer.views.desk import Desk
from explorer.views.dialogs import dialog_button
from explorer.views.files import take_away
from explorer.views.graphs.own_data import own_graph


def graph_controls(desk: Desk[Drawing]) -> None:
    drawing = desk.state
    if drawing.editable:
        st.caption(
            "Drag a **blue dot** to change a value. Click an **edge** to cut it, two **nodes** to "
            "join them, or a **free spot** to add one."
        )
    else:
        source = "" if drawing.upload else widgets.plain(credit(drawing.example))
        st.caption(f"Point at a node, or tap it, to read it. {source}")
    widgets.presets(desk, "Start from a preset", PRESETS)
    with st.container(horizontal=True):
        dialog_button("Own data", "Own graph", lambda: own_graph(desk))
        if drawing.editable:
            st.button("Add a node", on_click=desk.press, args=("paper",))
    model.choose_penalty(desk, [p for p in ON_GRAPHS if drawing.orderable or p not in ORDERING])
    model.choose_fit(desk, lambda: problem_of(drawing, network_of(drawing)))
    take_away(desk)
