from functools import partial
from typing import Any

import streamlit as st

from explorer.boards.board import Event
from explorer.boards.plane import BOARD
from explorer.boards.plane.presets import PRESETS
from explorer.boards.plane.scene import scene_of
from explorer.boards.plane.state import Plane
from explorer.charts.convergence import convergence_chart
from explorer.drawing.words import subscript
from explorer.views import widgets
from explorer.views.desk import Desk
from explorer.views.layout import board_page
from explorer.views.plotting import palette, plot

LAYERS = {
    "mirrors": "Mirrors and chambers",
    "descent": "Descent path",
    "contours": "Contours of the penalty",
    "orbitopes": "Orbitopes",
    "contest": "Contest of objectives",
    "words": "Chambers’ words, on hover",
    "feasible": "x, x − Z and the fit",
}
ORDERS = {"cyclic": "Cyclic", "greedy": "Greedy", "random": "Random"}


def show() -> None:
    board_page(Desk(BOARD), _controls)


def _controls(desk: Desk[Plane]) -> None:
    st.page_link(
        st.session_state["pages"]["lecture"],
        query_params={"lesson": "tour"},
        label="New here? Take the **guided tour** →",
    )
    st.caption(
        "Drag **x**, turn an arrow, or pull an interval’s end. Drag from the origin for a new "
        "vector. Shift stops the snapping."
    )
    widgets.presets(desk, "Start from a preset", PRESETS)
    with st.expander("Base vectors"):
        _vectors(desk)
    layers_and_order(desk, LAYERS, ORDERS | {"picked": "I pick each step"})
    chart = convergence_chart(scene_of(desk.state).path, palette())
    plot(chart, "convergence", "Distance to the fit after each step of the descent")


def layers_and_order(
    desk: Desk[Any], layers: dict[str, str], orders: dict[str, str] = ORDERS
) -> None:
    with st.expander("Layers and order"):
        for field, label in layers.items():
            widgets.switch(desk, field, label)
        order_of_updates(desk, orders)


def order_of_updates(desk: Desk[Any], orders: dict[str, str] = ORDERS) -> None:
    widgets.choice(desk, "order", "Order of updates", orders)
    if desk.state.order == "random":
        widgets.whole_number(desk, "seed", "Seed")


def _vectors(desk: Desk[Plane]) -> None:
    def turn(number: int, text: str) -> Event:
        angle = widgets.as_number(text.strip().removesuffix("°"))
        return Event("press", f"angle{number}", fields={"angle": angle})

    vectors = desk.state.vectors
    for number, vector in enumerate(vectors, 1):
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            label = f"Angle of r{subscript(number)}, in degrees"
            widgets.typed(
                desk, f"angle{number}", label, f"{vector.angle:.6g}", partial(turn, number)
            )
            # With the count in its key, a late second click finds no button to press.
            key, delete = f"delete{number}of{len(vectors)}", Event("delete", f"r{number}")
            st.button("Delete", key, on_click=desk.post, args=(delete,))
    st.button("Add a vector", on_click=desk.press, args=("origin",))
