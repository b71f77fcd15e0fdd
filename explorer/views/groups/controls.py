"""The side column of each flat view, and what the three-dimensional one shares with them."""

import re
from collections.abc import Iterable
from typing import Any

import streamlit as st

from explorer.boards.coxeter.state import MOST_VALUES, Coxeter
from explorer.boards.robin_hood.state import PRESETS, RobinHood
from explorer.boards.verdicts.state import Verdicts
from explorer.data.families import FAMILIES
from explorer.data.penalties import PENALTIES
from explorer.views import widgets
from explorer.views.desk import Desk
from explorer.views.plane import order_of_updates

_PENALTIES = {name: choice.title for name, choice in PENALTIES.items()}


def numbers_in(text: str) -> list[float | str]:
    return [widgets.as_number(word) for word in re.findall(r"[^\s,()\[\]]+", text)]


def written(values: Iterable[float]) -> str:
    return ", ".join(f"{value:.12g}" for value in values)


def typed_numbers(desk: Desk[Any], field: str, label: str) -> None:
    shown = written(getattr(desk.state, field))
    widgets.typed(desk, field, label, shown, lambda text: desk.set(**{field: numbers_in(text)}))


def robin_hood(desk: Desk[RobinHood]) -> None:
    st.caption(
        "Drag a bar, or the point **x**, and press play. A reflection swaps two neighbours, and "
        "averaging with it moves mass from rich to poor. At most **λ** crosses each gap."
    )
    widgets.menu(
        desk, "preset", "Start from a preset", PRESETS, lambda name: desk.set(**PRESETS[name])
    )
    typed_numbers(desk, "values", "Heights of the bars")
    order_of_updates(desk)


def coxeter(desk: Desk[Coxeter]) -> None:
    st.caption("Choose a penalty and drag **n**, or name a group to build a penalty from it.")
    widgets.choice(desk, "penalty", "Penalty", _PENALTIES, named="")
    if not desk.state.named:
        widgets.whole_number(desk, "n", "Number of values", 1, MOST_VALUES)
    label = "Or a group, such as E8 or H3 x I2(7)"
    widgets.typed(desk, "named", label, desk.state.named, lambda text: desk.set(named=text.strip()))


def verdicts(desk: Desk[Verdicts]) -> None:
    st.caption(
        "Does one least-squares fit give this family’s fit? Choose a cell for the reason and an "
        "example. Penalties with the same verdicts share a column."
    )
    widgets.choice(desk, "penalty", "Penalty", _PENALTIES)
    widgets.choice(desk, "family", "Family", {name: f.title for name, f in FAMILIES.items()})
    widgets.switch(desk, "hidden", "Hide verdicts until chosen")
