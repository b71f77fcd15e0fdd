"""Edits and clicks that are never lost.

A new message from the browser, such as a board's commit, ends a rerun at its next use of Streamlit,
even inside a callback. So a callback here touches only plain objects, and a widget's value is
compared with our own record at the start of every rerun.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st


@dataclass
class Widget:
    value: object
    options: object = None
    key: str = field(default_factory=lambda: f"widget-{secrets.token_hex(4)}")
    on_edit: Callable[..., None] = lambda *_: None
    refusal: str = ""
    """Why the value was not taken."""
    standing: object = None
    """What the board holds meanwhile."""


class Widgets(dict[str, Widget]):
    def showing(self, name: str, value: object, options: object = None) -> Widget:
        """The widget for this value: a new one if something other than the user has changed it.

        Writing the value into the old widget could be answered by a stale copy from the browser,
        which would look like an edit and undo a drag. A new widget has no stale copy. The browser
        names a choice by its label, so other options need a new widget too.
        """
        old = self.get(name)
        held = old and (old.standing if old.refusal else old.value, old.options)
        if held != (value, options):
            self[name] = Widget(value, options)
        return self[name]

    def take_edits(self, owner: object) -> None:
        """Call `on_edit(owner, value)` for each value that the browser has changed."""
        for widget in list(self.values()):
            if (reported := st.session_state.get(widget.key, widget.value)) != widget.value:
                widget.value, widget.refusal = reported, ""
                widget.on_edit(owner, reported)


def notes() -> dict[str, Any]:
    """A plain dictionary that lasts for the visit, and that a callback may change."""
    found: dict[str, Any] = st.session_state.setdefault("notes", {})
    return found


def note(**entries: Any) -> Callable[[], None]:
    """A callback that writes these in the notes."""
    return partial(notes().update, entries)


def pressed(label: str, **look: Any) -> bool:
    """A button whose press waits for the first rerun that gets this far."""
    st.button(label, on_click=note(pressed=label), **look)
    return notes().get("pressed") == label and bool(notes().pop("pressed"))
