"""Choosing lambda from the solution path, cross-validation or BIC."""

import math

import streamlit as st

import solver as sv
from explorer.boards.codec import encode
from explorer.boards.signal.choosing import scores_of, solution_path
from explorer.boards.signal.lambdas import problem_of
from explorer.boards.signal.state import Signal
from explorer.charts.lambdas import path_chart, score_chart
from explorer.charts.style import Figure, Palette
from explorer.data.penalties import PENALTIES
from explorer.drawing.controls import slid_to
from explorer.drawing.words import number
from explorer.views.desk import Desk
from explorer.views.plotting import palette, plot
from explorer.views.waiting import queued

CHARTS = {"path": "Path", "validation": "Cross-validation", "bic": "BIC"}


def choose_lambda(desk: Desk[Signal]) -> None:
    if not PENALTIES[desk.state.penalty].tuned:
        return
    chosen = st.segmented_control("Choose λ from", CHARTS, format_func=CHARTS.__getitem__)
    if chosen is None:
        return
    signal, colours = desk.state, palette()
    try:
        found = queued("chart", (encode(signal), chosen), lambda: _chart(signal, chosen, colours))
    except sv.RefusalError as error:
        st.text(str(error))
        return
    if found is None:
        return
    chart, choices = found

    def clicked() -> None:
        for point in st.session_state[chosen].selection.points[:1]:
            _set_lambda(desk, point["x"])

    plot(chart, chosen, f"{CHARTS[chosen]} against λ", on_select=clicked, selection_mode="points")
    with st.container(horizontal=True):
        for label, value in choices.items():
            st.button(f"{label}: {number(value)}", on_click=_set_lambda, args=(desk, value))


def _chart(signal: Signal, name: str, colours: Palette) -> tuple[Figure, dict[str, float]]:
    """The chart, and the lambdas that it recommends."""
    lam = problem_of(signal).lam
    if name == "path":
        return path_chart(*solution_path(signal), lam, colours), {}
    scores = scores_of(signal, sv.bic if name == "bic" else sv.cross_validate)
    choices = {"Best": scores.best}
    if isinstance(scores, sv.CrossValidation):
        choices["One standard error"] = scores.one_standard_error
    title = "BIC" if name == "bic" else "held-out deviance"
    return score_chart(scores, title, lam, colours), choices


def _set_lambda(desk: Desk[Signal], lam: float) -> None:
    desk.set(lam=slid_to(math.log10(lam)))
