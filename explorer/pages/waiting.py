"""Slow work that a page itself asks for: queued like a board's, with progress and a way out.

No rerun waits for it. A job lasts while each rerun asks for it again, and the page stays open.
"""

from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import dataclass
from typing import Any

import streamlit as st

from explorer.hosts.queues import REPORT_SECONDS, Ticket
from explorer.work import Job, OverAllowanceError, Value


@dataclass
class _PageJob:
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
    jobs = _jobs()
    if name in jobs and jobs[name].subject != subject:
        jobs.pop(name).ticket.abandon()
    while True:
        try:
            if name not in jobs:
                return Job().run(work)
            jobs[name].wanted, ticket = True, jobs[name].ticket
            if ticket.job.abandoned or not ticket.result.done():
                break
            outcome: Value = ticket.result.result()
            return outcome
        except OverAllowanceError as need:
            jobs[name] = _PageJob(subject, Ticket(work, need))
            wait([jobs[name].ticket.result], REPORT_SECONDS)
    with st.container(key=f"progress-{name}"):
        if ticket.job.abandoned:
            st.text("Cancelled.")
            st.button("Try again", f"retry-{name}", on_click=_forget, args=(jobs, name))
        else:
            _follow(ticket)
            st.button("Cancel", f"cancel-{name}", on_click=ticket.abandon)
    return None


def is_cancelled(name: str) -> bool:
    return name in _jobs() and _jobs()[name].ticket.job.abandoned


def abandon_unwanted() -> None:
    """At the end of a rerun."""
    jobs = _jobs()
    for name, job in list(jobs.items()):
        if not job.wanted:
            jobs.pop(name).ticket.abandon()
        job.wanted = False


@st.fragment(run_every=2 * REPORT_SECONDS)
def _follow(ticket: Ticket[Any]) -> None:
    if ticket.result.done():
        st.rerun()
    st.progress(ticket.job.done, ticket.progress)


def _forget(jobs: dict[str, _PageJob], name: str) -> None:
    jobs.pop(name, None)


def _abandon_all(jobs: dict[str, _PageJob]) -> None:
    for job in jobs.values():
        job.ticket.abandon()


@st.cache_resource(scope="session", on_release=_abandon_all, show_spinner=False)
def _jobs() -> dict[str, _PageJob]:
    return {}
