"""The side column of each view."""

import re
from collections.abc import Iterable
from typing import Any

import streamlit as st

from explorer.boards.board import Event
from explorer.boards.coxeter.state import Coxeter
from explorer.boards.robin_hood.state import PRESETS, RobinHood
from explorer.boards.space.bases import BASES
from explorer.boards.space.state import TYPED, Space
from explorer.boards.verdicts.state import Verdicts
from explorer.data.families import FAMILIES
from explorer.data.penalties import PENALTIES
from explorer.views import widgets
from explorer.views.desk import Desk, setting
from explorer.views.plane import layers_and_order, order_of_updates

_PENALTIES = {name: choice.title for name, choice in PENALTIES.items()}
_SPACE_LAYERS = {
    "mirrors": "The base’s mirrors",
    "chambers": "Chambers on the sphere",
    "feasible": "x − Z",
    "orbitope": "Orbitopes",
    "descent": "Descent path",
}


def numbers_in(text: str) -> list[float | str]:
    return [widgets.as_number(word) for word in re.findall(r"[^\s,()\[\]]+", text)]


def written(values: Iterable[float]) -> str:
    return ", ".join(f"{value:.12g}" for value in values)


def typed_numbers(desk: Desk[Any], field: str, label: str) -> None:
    shown = written(getattr(desk.state, field))
    widgets.typed(desk, field, label, shown, lambda text: setting(**{field: numbers_in(text)}))


def robin_hood(desk: Desk[RobinHood]) -> None:
    st.caption(
        "Drag a bar, or the point **x**, and press play. A reflection swaps two neighbours, and "
        "averaging with it moves mass from rich to poor. At most **λ** crosses each gap."
    )
    widgets.presets(desk, "Start from a preset", PRESETS)
    typed_numbers(desk, "values", "Heights of the bars")
    order_of_updates(desk)


def space(desk: Desk[Space]) -> None:
    def send_vectors(text: str) -> Event:
        return setting(vectors=[numbers_in(row) for row in text.split(";") if row.strip()])

    st.caption("Drag to turn the picture, and press play to watch the orbitope shrink.")
    titles = {name: title for name, (title, _) in BASES.items()}
    widgets.choice(desk, "base", "Base", titles | {TYPED: "Vectors that I type"})
    if desk.state.base == TYPED:
        shown = "; ".join(map(written, desk.state.vectors))
        widgets.typed(desk, "vectors", "Vectors, with ; between them", shown, send_vectors)
    typed_numbers(desk, "x", "Data point x")
    widgets.typed_number(desk, "lam", "λ", desk.state.lam)
    layers_and_order(desk, _SPACE_LAYERS)


def coxeter(desk: Desk[Coxeter]) -> None:
    st.caption("Choose a penalty and drag **n**, or name a group to build a penalty from it.")

    def send(penalty: str) -> Event:
        return setting(penalty=penalty, named="")

    widgets.choice(desk, "penalty", "Penalty", _PENALTIES, send=send, in_use=not desk.state.named)
    if not desk.state.named:
        widgets.whole_number(desk, "n", "Number of values")
    label = "Or a group, such as E8 or H3 x I2(7)"
    widgets.typed(desk, "named", label, desk.state.named, lambda text: setting(named=text.strip()))


def verdicts(desk: Desk[Verdicts]) -> None:
    st.caption(
        "Does one least-squares fit give this family’s fit? Choose a cell for the reason and an "
        "example. Penalties with the same verdicts share a column."
    )
    widgets.choice(desk, "penalty", "Penalty", _PENALTIES)
    widgets.choice(desk, "family", "Family", {name: f.title for name, f in FAMILIES.items()})
    widgets.switch(desk, "hidden", "Hide verdicts until chosen")
