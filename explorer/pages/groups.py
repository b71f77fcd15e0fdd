"""The Groups page: four views of what a penalty's reflections do."""

import re
from collections.abc import Iterable
from typing import Any

import streamlit as st

from explorer.boards.core.board import Event
from explorer.boards.coxeter.state import Coxeter
from explorer.boards.robin_hood.state import PRESETS, RobinHood
from explorer.boards.space.bases import BASES
from explorer.boards.space.state import TYPED, Space
from explorer.boards.verdicts.state import Verdicts
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.pages import widgets
from explorer.pages.board_proxy import BoardProxy, setting
from explorer.pages.layout import page_of_boards

_PENALTIES = {name: choice.title for name, choice in PENALTIES.items()}
_SPACE_LAYERS = {
    "mirrors": "The base’s mirrors",
    "chambers": "Chambers on the sphere",
    "feasible": "x − Z",
    "orbitope": "Orbitopes",
    "descent": "Descent path",
}


def show() -> None:
    page_of_boards(
        "groups",
        {"robin_hood": robin_hood, "space": space, "coxeter": coxeter, "verdicts": verdicts},
    )


def numbers_in(text: str) -> list[float | str]:
    return [widgets.as_number(word) for word in re.findall(r"[^\s,()\[\]]+", text)]


def written(values: Iterable[float]) -> str:
    return ", ".join(f"{value:.12g}" for value in values)


def typed_numbers(board: BoardProxy[Any], field: str, label: str) -> None:
    shown = written(getattr(board.state, field))
    widgets.typed(board, field, label, shown, lambda text: setting(**{field: numbers_in(text)}))


def robin_hood(board: BoardProxy[RobinHood]) -> None:
    st.caption(
        "Drag a bar, or the point **x**, and press play. A reflection swaps two neighbours, and "
        "averaging with it moves mass from rich to poor. At most **λ** crosses each gap."
    )
    widgets.presets(board, "Start from a preset", PRESETS)
    typed_numbers(board, "values", "Heights of the bars")
    widgets.order_of_updates(board)


def space(board: BoardProxy[Space]) -> None:
    def send_vectors(text: str) -> Event:
        return setting(vectors=[numbers_in(row) for row in text.split(";") if row.strip()])

    st.caption("Drag to turn the picture, and press play to watch the orbitope shrink.")
    titles = {name: title for name, (title, _) in BASES.items()}
    widgets.choice(board, "base", "Base", titles | {TYPED: "Vectors that I type"})
    if board.state.base == TYPED:
        shown = "; ".join(map(written, board.state.vectors))
        widgets.typed(board, "vectors", "Vectors, with ; between them", shown, send_vectors)
    typed_numbers(board, "x", "Data point x")
    widgets.typed_number(board, "lam", "λ", board.state.lam)
    widgets.layers_and_order(board, _SPACE_LAYERS)


def coxeter(board: BoardProxy[Coxeter]) -> None:
    st.caption("Choose a penalty and drag **n**, or name a group to build a penalty from it.")

    def send(penalty: str) -> Event:
        return setting(penalty=penalty, named="")

    widgets.choice(board, "penalty", "Penalty", _PENALTIES, send=send, in_use=not board.state.named)
    if not board.state.named:
        widgets.whole_number(board, "n", "Number of values")
    label = "Or a group, such as E8 or H3 x I2(7)"
    widgets.typed(
        board, "named", label, board.state.named, lambda text: setting(named=text.strip())
    )


def verdicts(board: BoardProxy[Verdicts]) -> None:
    st.caption(
        "Does one least-squares fit give this family’s fit? Choose a cell for the reason and an "
        "example. Penalties with the same verdicts share a column."
    )
    widgets.choice(board, "penalty", "Penalty", _PENALTIES)
    widgets.choice(board, "family", "Family", {name: f.title for name, f in FAMILIES.items()})
    widgets.switch(board, "hidden", "Hide verdicts until chosen")
