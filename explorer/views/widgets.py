"""Streamlit widgets that show a field of a board's state and post events to change it."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from explorer.views.desk import Desk


def plain(text: str) -> str:
    """Keep users' text from being read as Markdown, which could fetch an image or hide a word."""
    # A word joiner stops Streamlit's own rewriting of :names:, arrows and bare addresses.
    return re.sub(
        r"[!-/:-@\[-`{-~]", lambda mark: f"\\{mark[0]}" + "\u2060" * (mark[0] in ":.@-"), text
    )


def _bound(
    desk: Desk[Any], name: str, value: object, send: Callable[[Any], None]
) -> dict[str, Any]:
    widget = desk.widget(name, value)

    def changed() -> None:
        if widget.takes(st.session_state[widget.key]):
            send(widget.value)

    return {"key": widget.key, "on_change": changed}


def _field(desk: Desk[Any], field: str, **also: Any) -> tuple[Any, dict[str, Any]]:
    value = getattr(desk.state, field)
    return value, _bound(desk, field, value, lambda new: desk.set(**{field: new}, **also))


def choice(
    desk: Desk[Any],
    field: str,
    label: str,
    options: Mapping[Any, str],
    hint: str | None = None,
    **also: Any,
) -> None:
    """A change sets the fields in `also` too."""
    value, binding = _field(desk, field, **also)
    index = list(options).index(value) if value in options else None
    st.selectbox(label, options, index, options.__getitem__, help=hint, **binding)


def menu(
    desk: Desk[Any], name: str, prompt: str, options: Iterable[str], send: Callable[[str], None]
) -> None:
    """A list of actions, which shows its prompt again once one is chosen."""
    binding = _bound(desk, name, None, send)
    st.selectbox(prompt, options, None, placeholder=prompt, label_visibility="collapsed", **binding)


def segments(desk: Desk[Any], field: str, label: str, options: Mapping[Any, str]) -> None:
    value, binding = _field(desk, field)
    default = value if value in options else None
    st.segmented_control(
        label, options, default=default, format_func=options.__getitem__, required=True, **binding
    )


def several(
    desk: Desk[Any], field: str, label: str, options: Mapping[str, str], chosen: list[str]
) -> None:
    binding = _bound(desk, field, chosen, lambda new: desk.set(**{field: new}))
    st.pills(
        label,
        options,
        selection_mode="multi",
        default=chosen,
        wrap=True,
        format_func=options.__getitem__,
        **binding,
    )


def switch(desk: Desk[Any], field: str, label: str) -> None:
    value, binding = _field(desk, field)
    st.toggle(label, value, **binding)


def whole_number(desk: Desk[Any], field: str, label: str, least: int, most: int) -> None:
    value, binding = _field(desk, field)
    st.number_input(label, least, most, min(max(value, least), most), **binding)


def typed(desk: Desk[Any], name: str, label: str, shown: str, send: Callable[[str], None]) -> None:
    """A text box whose contents the board checks, so that mistakes get the board's own message."""
    st.text_input(label, shown, **_bound(desk, name, shown, send))


def typed_number(desk: Desk[Any], field: str, label: str, value: float) -> None:
    def send(text: str) -> None:
        desk.set(**{field: as_number(text)})

    typed(desk, field, label, f"{value:.6g}", send)


def as_number(text: str) -> float | str:
    """The number, or the text itself for the board to refuse."""
    try:
        return float(text.replace("−", "-")) if text.strip().lower() != "nan" else text
    except ValueError:
        return text
