"""Slow work that a page itself asks for: queued like a board's, with progress and a way out.

No rerun waits for it. A job lasts while each rerun asks for it again, and the page stays open.
"""

from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass
from typing import Any

import streamlit as st

from explorer.queues import REPORT_SECONDS, Ticket
from explorer.work import Job, OverAllowanceError, Value


@dataclass
class _Errand:
    subject: object
    ticket: Ticket[Any]
    wanted: bool = True
    """Whether it has been asked for since the last whole rerun."""


def if_light(work: Callable[[], Value]) -> Value | None:
    try:
        return Job().run(work)
    except OverAllowanceError:
        return None


def queued(name: str, subject: object, work: Callable[[], Value]) -> Value | None:
    """None while it is under way, or cancelled. The page reruns when it is done."""
    errands = _errands()
    if name in errands and errands[name].subject != subject:
        errands.pop(name).ticket.abandon()
    while True:
        try:
            if name not in errands:
                return Job().run(work)
            errands[name].wanted, ticket = True, errands[name].ticket
            if ticket.job.abandoned or not ticket.result.done():
                break
            outcome: Value = ticket.result.result()
            return outcome
        except OverAllowanceError as need:
            errands[name] = _Errand(subject, Ticket(work, need))
            wait([errands[name].ticket.result], REPORT_SECONDS)
    with st.container(key=f"progress-{name}"):
        if ticket.job.abandoned:
            st.text("Cancelled.")
            st.button("Try again", f"retry-{name}", on_click=_forget, args=(errands, name))
        else:
            _follow(ticket)
            st.button("Cancel", f"cancel-{name}", on_click=ticket.abandon)
    return None


def is_cancelled(name: str) -> bool:
    return name in _errands() and _errands()[name].ticket.job.abandoned


def abandon_unwanted() -> None:
    """At the end of a rerun."""
    errands = _errands()
    for name, errand in list(errands.items()):
        if not errand.wanted:
            errands.pop(name).ticket.abandon()
        errand.wanted = False


@st.fragment(run_every=2 * REPORT_SECONDS)
def _follow(ticket: Ticket[Any]) -> None:
    if ticket.result.done():
        st.rerun()
    st.progress(ticket.job.done, ticket.progress)


def _forget(errands: dict[str, _Errand], name: str) -> None:
    errands.pop(name, None)


def _abandon_all(errands: dict[str, _Errand]) -> None:
    for errand in errands.values():
        errand.ticket.abandon()


@st.cache_resource(scope="session", on_release=_abandon_all, show_spinner=False)
def _errands() -> dict[str, _Errand]:
    return {}
