"""Slow work that a page itself asks for: queued like a board's, with progress and a way out."""

from collections.abc import Callable
from concurrent.futures import wait

import streamlit as st

from explorer.queues import REPORT_SECONDS, Ticket
from explorer.work import Job, OverAllowanceError, Value


def if_light(work: Callable[[], Value]) -> Value | None:
    try:
        return Job().run(work)
    except OverAllowanceError:
        return None


def queued(name: str, subject: object, work: Callable[[], Value]) -> Value | None:
    """None if the user has cancelled it, which stands until its subject changes."""
    cancelled = st.session_state.setdefault("cancelled", {})
    if name in cancelled and cancelled[name] == subject:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text("Cancelled.")
            st.button("Try again", f"retry-{name}", on_click=cancelled.pop, args=(name, None))
        return None
    try:
        return Job().run(work)
    except OverAllowanceError as error:
        need = error
    bar, button = st.empty(), st.empty()
    button.button("Cancel", f"cancel-{name}", on_click=cancelled.update, args=({name: subject},))
    try:
        while True:
            # A rerun, or the page's closing, raises at the next update and so leaves the queue.
            with Ticket(work, need) as ticket:
                while not wait([ticket.result], REPORT_SECONDS).done:
                    bar.progress(ticket.job.done, ticket.progress)
            try:
                return ticket.result.result()
            except OverAllowanceError as error:
                need = error
    finally:
        bar.empty()
        button.empty()
