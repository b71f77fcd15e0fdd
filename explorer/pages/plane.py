from functools import partial

import streamlit as st

from explorer.boards.core.board import Event
from explorer.boards.plane import BOARD
from explorer.boards.plane.geometry import geometry_of
from explorer.boards.plane.presets import PRESETS
from explorer.boards.plane.state import Plane
from explorer.charts.convergence import convergence_chart
from explorer.pages import widgets
from explorer.pages.board_proxy import BoardProxy
from explorer.pages.layout import board_page
from explorer.pages.plotting import palette, plot
from explorer.words import subscript

LAYERS = {
    "mirrors": "Mirrors and chambers",
    "descent": "Descent path",
    "contours": "Contours of the penalty",
    "orbitopes": "Orbitopes",
    "contest": "Contest of objectives",
    "words": "Chambers’ words, on hover",
    "feasible": "x, x − Z and the fit",
}


def show() -> None:
    board_page(BoardProxy(BOARD), _controls)


def _controls(board: BoardProxy[Plane]) -> None:
    st.page_link(
        st.session_state["pages"]["lecture"],
        query_params={"lesson": "tour"},
        label="New here? Take the **guided tour** →",
    )
    st.caption(
        "Drag **x**, turn an arrow, or pull an interval’s end. Drag from the origin for a new "
        "vector. Shift stops the snapping."
    )
    widgets.presets(board, "Start from a preset", PRESETS)
    with st.expander("Base vectors"):
        _vectors(board)
    widgets.layers_and_order(board, LAYERS, widgets.ORDERS | {"picked": "I pick each step"})
    chart = convergence_chart(geometry_of(board.state).path, palette())
    plot(chart, "convergence", "Distance to the fit after each step of the descent")


def _vectors(board: BoardProxy[Plane]) -> None:
    def turn(number: int, text: str) -> Event:
        angle = widgets.as_number(text.strip().removesuffix("°"))
        return Event("press", f"angle{number}", fields={"angle": angle})

    vectors = board.state.vectors
    for number, vector in enumerate(vectors, 1):
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            label = f"Angle of r{subscript(number)}, in degrees"
            widgets.typed(
                board, f"angle{number}", label, f"{vector.angle:.6g}", partial(turn, number)
            )
            # With the count in its key, a late second click finds no button to press.
            key, delete = f"delete{number}of{len(vectors)}", Event("delete", f"r{number}")
            st.button("Delete", key, on_click=board.post, args=(delete,))
    st.button("Add a vector", on_click=board.press, args=("origin",))
