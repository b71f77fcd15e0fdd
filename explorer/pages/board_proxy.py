"""A board on a page, and the line between it and Streamlit's widgets.

The component owns the state. A widget only posts a numbered order to an outbox, which the component
feeds into the same queue as its gestures. When idle it commits its state and the last number seen.
"""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic
from urllib.parse import urlencode

import msgspec
import streamlit as st

from explorer.boards.core.board import AnyState, Board, Event
from explorer.boards.core.codec import as_json, decode, patch
from explorer.hosts import exchange
from explorer.hosts.exchange import Answer
from explorer.hosts.server.addresses import room_address
from explorer.pages.components import rerun, sent_by, show_component
from explorer.pages.inputs import Widgets
from explorer.pages.waiting import if_light, is_cancelled, queued
from explorer.work import Value
from solver import RefusalError


class _Commit(msgspec.Struct):
    state: str = ""
    own: str = ""
    drawn: bool = False
    epoch: str = ""
    seen: int = 0
    visitor: str = ""
    time: int = 0


class _Order(msgspec.Struct, omit_defaults=True):
    event: Event | None = None
    download: dict[str, str] | None = None


@dataclass
class _Memory:
    """What a Streamlit session remembers of a board, also while another page is open."""

    commit: _Commit
    epoch: str = field(default_factory=lambda: secrets.token_hex(4))
    outbox: dict[int, _Order] = field(default_factory=dict)
    posted: int = 0
    actions: dict[int, Callable[[Any], None]] = field(default_factory=dict)
    """Each waits for the board to have carried out the order of its number."""
    widgets: Widgets = field(default_factory=Widgets)


class BoardProxy(Generic[AnyState]):
    def __init__(self, board: Board[AnyState], siblings: tuple[str, ...] = ()) -> None:
        """`siblings` names all the page's boards, if it has several."""
        self.name, self.title = board.name, board.title
        self._board, self._siblings = board, siblings
        self._first = not siblings or siblings[0] == board.name
        self._key = f"board-{board.name}"
        linked = st.query_params.get("board", board.name if self._first else "") == board.name
        link = urlencode(st.query_params.to_dict()) if linked else ""
        memory: _Memory = st.session_state.setdefault(f"{self._key}-memory", _Memory(_Commit(link)))
        self._memory, self.widgets = memory, memory.widgets
        self._take_commit()

        self.state: AnyState = decode(board.state, memory.commit.state)[0]
        """The committed state, as the events still in the outbox will leave it."""
        for order in memory.outbox.values():
            if order.event:
                with suppress(RefusalError):
                    self.state = self._after(order.event)
        memory.widgets.take_edits(self)
        for number, action in list(memory.actions.items()):
            if number not in memory.outbox and not self._behind:
                action(self.state)
                del memory.actions[number]

    @property
    def own_state(self) -> AnyState | None:
        """The last that showed the user's own data, in this tab."""
        link = self._memory.commit.own
        return decode(self._board.state, link)[0] if link else None

    def post(self, event: Event) -> None:
        """If the board refuses it, the board says why."""
        self._order(_Order(event))

    def enter(self, event: Event) -> None:
        """Post an event, or raise RefusalError if the board would refuse it."""
        self.state = self._after(event)
        self.post(event)

    def set(self, **fields: Any) -> None:
        self.post(setting(**fields))

    def press(self, target: str) -> None:
        self.post(Event("press", target))

    def after_edits(self, action: Callable[[AnyState], None]) -> None:
        """Act on the picture's own state, once it has every edit and gesture made so far."""
        self._memory.actions[self._order(_Order())] = action

    def download(self, **request: str) -> None:
        """Have the board save a file, as `exchange.Request` names it."""
        self._order(_Order(download=request))

    def computed(self, work: Callable[[], Value]) -> Value | None:
        """What controls need to know of the data. Heavy work waits until the board has done it."""
        memory = self._memory
        with suppress(RefusalError):
            if memory.commit.drawn and not self._behind:
                return queued("controls", memory.commit.state, work)
            return if_light(work)
        return None

    def show(self) -> None:
        memory, (identity, text) = self._memory, sent_by(self._key, "request") or ("", "")
        # A request comes this way when the socket is down.
        answered = st.session_state.setdefault("fallback", ["", ""])
        answer = Answer(exchange.read(text)) if identity not in ("", answered[0]) else None
        if answer and (reply := if_light(answer.work)):
            answered[:], answer = (identity, reply), None
        data = {
            "board": self.name,
            "first": self._first,
            "named": bool(self._siblings),
            "bare": is_bare(),
            "state": memory.commit.state,
            "room": room_address(),
            "epoch": memory.epoch,
            "heard": memory.commit.time,
            "outbox": as_json(msgspec.to_builtins(list(memory.outbox.items()))),
            "reply": answered if identity else None,
        }
        show_component("board", self._key, data, on_commit_change=rerun, on_request_change=rerun)
        if answer and (reply := _slow_reply(answer, identity)):
            answered[:] = identity, reply
            st.rerun()

    @property
    def _behind(self) -> bool:
        """Whether the board has events still to apply."""
        return any(order.event for order in self._memory.outbox.values())

    def _order(self, order: _Order) -> int:
        memory = self._memory
        memory.posted += 1
        memory.outbox[memory.posted] = order
        return memory.posted

    def _after(self, event: Event) -> AnyState:
        updated = if_light(lambda: self._board.update(self.state, event))
        return updated or (patch(self.state, event.fields) if event.kind == "set" else self.state)

    def _take_commit(self) -> None:
        if sent := sent_by(self._key, "commit"):
            memory = self._memory
            memory.commit = commit = msgspec.convert(sent, _Commit)
            st.session_state["visitor"] = commit.visitor or memory.epoch
            if commit.epoch == memory.epoch:
                memory.outbox = {n: order for n, order in memory.outbox.items() if n > commit.seen}


def setting(**fields: Any) -> Event:
    return Event("set", fields=fields)


def is_bare() -> bool:
    """Whether the link asked for the picture alone, to be embedded in another page."""
    return bool(st.session_state.setdefault("bare", st.query_params.get("bare") == "1"))


def visitor() -> str:
    """This browser's name for itself, which it gives once some board has shown a picture."""
    return str(st.session_state.get("visitor", ""))


def _slow_reply(answer: Answer, identity: str) -> str | None:
    try:
        reply = queued("fallback", identity, answer.work)
    except RefusalError as error:
        return exchange.write(exchange.Reply(message=str(error)))
    cancelled = exchange.Reply(message="Cancelled.")
    return exchange.write(cancelled) if is_cancelled("fallback") else reply
