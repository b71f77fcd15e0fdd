"""Choosing lambda from the solution path, cross-validation or BIC."""

import math

import streamlit as st

import solver as sv
from explorer.boards.core.codec import encode
from explorer.boards.signal.lambda_range import problem_of
from explorer.boards.signal.lambda_selection import scores_of, solution_path
from explorer.boards.signal.state import Signal
from explorer.catalogue import PENALTIES
from explorer.charts.lambdas import path_chart, score_chart
from explorer.charts.style import Figure, Palette
from explorer.drawing import slid_to
from explorer.pages.board_proxy import BoardProxy
from explorer.pages.plotting import palette, plot
from explorer.pages.waiting import queued
from explorer.words import number

CHARTS = {"path": "Path", "validation": "Cross-validation", "bic": "BIC"}


def choose_lambda(board: BoardProxy[Signal]) -> None:
    if not PENALTIES[board.state.penalty].tuned:
        return
    chosen = st.segmented_control("Choose λ from", CHARTS, format_func=CHARTS.__getitem__)
    if chosen is None:
        return
    signal, colours = board.state, palette()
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
            _set_lambda(board, point["x"])

    plot(chart, chosen, f"{CHARTS[chosen]} against λ", on_select=clicked, selection_mode="points")
    with st.container(horizontal=True):
        for label, value in choices.items():
            st.button(f"{label}: {number(value)}", on_click=_set_lambda, args=(board, value))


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


def _set_lambda(board: BoardProxy[Signal], lam: float) -> None:
    board.set(lam=slid_to(math.log10(lam)))
