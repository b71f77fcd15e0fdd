"""The controls of every board that plays a descent."""

from typing import Any

import streamlit as st

from explorer.pages import widgets
from explorer.pages.board_proxy import BoardProxy

ORDERS = {"cyclic": "Cyclic", "greedy": "Greedy", "random": "Random"}


def layers_and_order(
    board: BoardProxy[Any], layers: dict[str, str], orders: dict[str, str] = ORDERS
) -> None:
    with st.expander("Layers and order"):
        for field, label in layers.items():
            widgets.switch(board, field, label)
        order_of_updates(board, orders)


def order_of_updates(board: BoardProxy[Any], orders: dict[str, str] = ORDERS) -> None:
    widgets.choice(board, "order", "Order of updates", orders)
    if board.state.order == "random":
        widgets.whole_number(board, "seed", "Seed")
