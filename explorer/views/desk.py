"""A board on a page, and the line between it and Streamlit's widgets.

The component owns the state. A widget only posts a numbered event to an outbox, which the component
feeds into the same queue as its gestures. When idle it commits its state and the last number seen.
"""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic
from urllib.parse import urlencode

import msgspec
import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from explorer import frontend
from explorer.addresses import room_address
from explorer.boards import exchange
from explorer.boards.board import AnyState, Board, Event
from explorer.boards.codec import decode
from solver import RefusalError


class _Commit(msgspec.Struct):
    state: str
    epoch: str
    seen: int
    owner: str
    time: int


@dataclass
class Widget:
    """Our own record, since Streamlit's can lose a value when a commit cuts a rerun short."""

    key: str
    value: object

    def takes(self, reported: object) -> bool:
        """Note what the browser reports, and say whether that is an edit."""
        edited, self.value = reported != self.value, reported
        return edited


@dataclass
class _Memory:
    """What a Streamlit session remembers of a board, also while another page is open."""

    link: str
    epoch: str = field(default_factory=lambda: secrets.token_hex(4))
    outbox: dict[int, Event] = field(default_factory=dict)
    posted: int = 0
    heard: int = 0
    """The browser's time at the last commit, which goes back to it as a receipt."""
    widgets: dict[str, Widget] = field(default_factory=dict)


class Desk(Generic[AnyState]):
    def __init__(self, board: Board[AnyState], page: str, siblings: tuple[str, ...] = ()) -> None:
        """`siblings` names all the page's boards, if it has several."""
        self.board, self._page, self._siblings = board, page, siblings
        self._first = not siblings or siblings[0] == board.name
        self._key = f"board-{board.name}"
        linked = st.query_params.get("board", board.name if self._first else "") == board.name
        link = urlencode(st.query_params.to_dict()) if linked else ""
        self._memory: _Memory = st.session_state.setdefault(f"{self._key}-memory", _Memory(link))
        self._take_commit()

        self.state: AnyState = decode(board.state, self._memory.link)[0]
        """The committed state, as the events still in the outbox will leave it."""
        for event in self._memory.outbox.values():
            with suppress(RefusalError):
                self.state = board.update(self.state, event)

    def post(self, event: Event) -> None:
        self._memory.posted += 1
        self._memory.outbox[self._memory.posted] = event

    def set(self, **fields: Any) -> None:
        self.post(Event("set", fields=fields))

    def press(self, target: str) -> None:
        self.post(Event("press", target))

    def widget(self, name: str, value: object) -> Widget:
        """The widget that shows this value: a new one if the board, not the user, has changed it.

        Writing the value into the old widget could be answered by a stale copy from the browser,
        which would look like an edit and undo a drag. A new widget has no stale copy.
        """
        widgets = self._memory.widgets
        if name not in widgets or widgets[name].value != value:
            widgets[name] = Widget(f"{self.board.name}-{name}-{secrets.token_hex(4)}", value)
        return widgets[name]

    def show(self) -> None:
        memory = self._memory

        data = {
            "board": self.board.name,
            "page": self._page,
            "first": self._first,
            "named": bool(self._siblings),
            "bare": is_bare(),
            "state": memory.link,
            "room": room_address(),
            "epoch": memory.epoch,
            "heard": memory.heard,
            # A round trip turns NaN, which browsers would not read, into null.
            "outbox": msgspec.json.decode(msgspec.json.encode(list(memory.outbox.items()))),
            "reply": self._answer_detour(),
        }
        _component()(key=self._key, data=data, on_commit_change=_rerun, on_request_change=_rerun)

    def _sent(self, name: str) -> Any:
        return st.session_state.get(self._key, {}).get(name)

    def _take_commit(self) -> None:
        if self._sent("commit"):
            commit, memory = msgspec.convert(self._sent("commit"), _Commit), self._memory
            memory.link, memory.heard = commit.state, commit.time
            st.session_state["owner"] = commit.owner
            if commit.epoch == memory.epoch:
                memory.outbox = {n: event for n, event in memory.outbox.items() if n > commit.seen}

    def _answer_detour(self) -> tuple[str, str] | None:
        """Answer a request that came through Streamlit because the socket was down."""
        if not self._sent("request"):
            return None
        identity, text = self._sent("request")
        known: tuple[str, str] | None = st.session_state.get("detour")
        if known is None or known[0] != identity:
            known = st.session_state["detour"] = identity, exchange.answer(exchange.read(text))
        return known


def is_bare() -> bool:
    """Whether the link asked for the picture alone, to be embedded in another page."""
    return bool(st.session_state.setdefault("bare", st.query_params.get("bare") == "1"))


def has_painted() -> bool:
    """Whether some board has shown its first picture, after which it names its browser."""
    return "owner" in st.session_state


def _rerun() -> None:
    """The rerun itself is all that a change needs."""


@st.cache_resource(show_spinner=False)
def _component() -> ComponentRenderer:
    html, css, script = frontend.shell(), frontend.styles(), frontend.text("entry.js")
    return st.components.v2.component("board", html=html, css=css, js=script)
