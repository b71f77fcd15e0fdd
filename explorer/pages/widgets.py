"""Streamlit widgets that show a field of a board's state and post events to change it."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
import streamlit as st

from explorer.boards.core.board import Event
from explorer.boards.core.codec import FieldError
from explorer.pages.board_proxy import BoardProxy, setting
from explorer.pages.inputs import Widget
from solver import RefusalError

OWN_DATA = "Your data"
ORDERS = {"cyclic": "Cyclic", "greedy": "Greedy", "random": "Random"}


def plain(text: str) -> str:
    """Keep users' text from being read as Markdown, which could fetch an image or hide a word."""
    # A word joiner stops Streamlit's own rewriting of :names:, arrows and bare addresses.
    return re.sub("[:.@-]", "\\g<0>\u2060", re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text))


Send = Callable[[Any], Event]
"""Makes the event for a widget's new value."""


@contextmanager
def _bound(
    board: BoardProxy[Any],
    name: str,
    label: str,
    value: object,
    send: Send | None = None,
    options: object = None,
    typed: bool = False,
) -> Iterator[str]:
    """Yields the widget's key. A refused entry gets its reason beneath, and stays if `typed`."""
    widget = board.widgets.showing(name, value, options)

    def edited(board: BoardProxy[Any], new: Any) -> None:
        try:
            board.enter(send(new) if send else setting(**{name: new}))
        except RefusalError as error:
            subject = label.partition(",")[0]
            refusal = error.about(subject) if isinstance(error, FieldError) else str(error)
            kept = widget if typed else Widget(value, options)
            kept.refusal, kept.standing, board.widgets[name] = refusal, value, kept

    widget.on_edit = edited
    with st.container(gap="xsmall"):
        yield widget.key
        if widget.refusal:
            st.container(key=f"refusal-{widget.key}").error(plain(widget.refusal))


def choice(
    board: BoardProxy[Any],
    field: str,
    label: str,
    options: Mapping[Any, str],
    hint: str | None = None,
    send: Send | None = None,
    in_use: bool = True,
) -> None:
    """`send` is for a change that does more than set the field. One not in use shows no choice."""
    value = getattr(board.state, field) if in_use else None
    index = list(options).index(value) if value in options else None
    with _bound(board, field, label, value, send, dict(options)) as key:
        st.selectbox(label, options, index, options.__getitem__, help=hint, key=key)


def presets(board: BoardProxy[Any], prompt: str, options: Mapping[str, Mapping[str, Any]]) -> None:
    """A list of fields to set, which shows its prompt again once one is chosen."""
    if own := board.own_state:
        options = {**options, OWN_DATA: msgspec.structs.asdict(own)}
    with _bound(board, "preset", prompt, None, lambda name: setting(**options[name])) as key:
        st.selectbox(
            prompt, options, None, placeholder=prompt, label_visibility="collapsed", key=key
        )


def several(
    board: BoardProxy[Any],
    field: str,
    label: str,
    options: Mapping[str, str],
    chosen: list[str],
    most: int,
) -> None:
    def send(new: list[str]) -> Event:
        if not 0 < len(new) <= most:
            raise RefusalError(f"Choose from 1 to {most} of these.")
        return setting(**{field: new})

    with _bound(board, field, label, chosen, send, dict(options)) as key:
        st.pills(
            label,
            options,
            selection_mode="multi",
            default=chosen,
            wrap=True,
            format_func=options.__getitem__,
            key=key,
        )


def switch(board: BoardProxy[Any], field: str, label: str) -> None:
    value = getattr(board.state, field)
    with _bound(board, field, label, value) as key:
        st.toggle(label, value, key=key)


def whole_number(board: BoardProxy[Any], field: str, label: str) -> None:
    """Its bounds are the board's, so that a mistake is met as in any other box."""
    value = getattr(board.state, field)
    with _bound(board, field, label, value, typed=True) as key:
        st.number_input(label, value=value, step=1, key=key)


def typed(board: BoardProxy[Any], name: str, label: str, shown: str, send: Send) -> None:
    """A text box whose contents the board checks. Its label up to any comma names it."""
    with _bound(board, name, label, shown, send, typed=True) as key:
        st.text_input(label, shown, key=key)


def typed_number(board: BoardProxy[Any], field: str, label: str, value: float | None) -> None:
    shown = "" if value is None else f"{value:.6g}"
    typed(board, field, label, shown, lambda text: setting(**{field: as_number(text)}))


def as_number(text: str) -> float | str:
    """The number, or else the text in quotes, for the board to refuse."""
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return repr(text)


def layers_and_order(
    board: BoardProxy[Any], layers: dict[str, str], orders: dict[str, str] = ORDERS
) -> None:
    with st.expander("Layers and order"):
        for field, label in layers.items():
            switch(board, field, label)
        order_of_updates(board, orders)


def order_of_updates(board: BoardProxy[Any], orders: dict[str, str] = ORDERS) -> None:
    choice(board, "order", "Order of updates", orders)
    if board.state.order == "random":
        whole_number(board, "seed", "Seed")
