"""The Signal page."""

import streamlit as st

from explorer.boards.results import fit_files
from explorer.boards.signal import BOARD
from explorer.boards.signal.checking import check_directly
from explorer.boards.signal.comparing import compared_families, suitable_families
from explorer.boards.signal.lambdas import problem_of
from explorer.boards.signal.sources import series_of
from explorer.boards.signal.state import MAX_POINTS, Signal
from explorer.boards.signal.views import VIEWS
from explorer.boards.signal.zooming import is_crowded, window
from explorer.data.examples import credit
from explorer.data.families import FAMILIES
from explorer.data.signals import EXAMPLES, SIMULATIONS
from explorer.drawing.words import number
from explorer.views import model, widgets
from explorer.views.desk import Desk
from explorer.views.dialogs import dialog_button
from explorer.views.files import downloads
from explorer.views.layout import board_page
from explorer.views.signal.choosing import choose_lambda
from explorer.views.signal.own_data import own_data
from solver import RefusalError

SOURCES = {name: example.title for name, example in EXAMPLES.items()}
SOURCES |= {name: f"Simulated: {shape.title}" for name, shape in SIMULATIONS.items()}
SOURCES["sketch"] = "Sketch your own"


def show() -> None:
    board_page(Desk(BOARD, "signal"), _controls)


def _controls(desk: Desk[Signal]) -> None:
    signal = desk.state
    _source(desk)
    widgets.choice(desk, "view", "View", {name: view.title for name, view in VIEWS.items()})
    model.choose_penalty(desk)
    try:
        problem = problem_of(signal)
    except RefusalError:
        return
    if signal.view == "families":
        titles = {name: FAMILIES[name].title for name in suitable_families(signal)}
        widgets.several(desk, "compared", "Up to four families", titles, compared_families(signal))
        widgets.switch(desk, "direct", "Solve each by itself, as a check")
    elif signal.view == "fit":
        model.choose_family(desk, problem.data)
    model.type_lambdas(desk, problem.lam, problem.sparsity)
    choose_lambda(desk)
    with st.expander("Check and take away", key="take", on_change="rerun") as section:
        if section.open:
            _results(signal)


def _source(desk: Desk[Signal]) -> None:
    signal = desk.state
    example = EXAMPLES.get(signal.source)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        offered = SOURCES | ({"own": "Your data"} if signal.source == "own" else {})
        hint = widgets.plain(credit(signal.source)) if example else None
        widgets.choice(desk, "source", "Data", offered, hint)
        dialog_button("Own data", "Own data", lambda: own_data(desk))
    st.caption(_advice(signal))
    if not example and signal.source != "own":
        kinds = {name: family.title for name, family in FAMILIES.items()}
        widgets.choice(desk, "noise", "Kind of data", kinds)
    if signal.source in SIMULATIONS:
        with st.container(horizontal=True, wrap=False):
            widgets.whole_number(desk, "size", "Points", 2, MAX_POINTS)
            widgets.whole_number(desk, "seed", "Seed", 0, 999_999)


def _advice(signal: Signal) -> str:
    try:
        series = series_of(signal)
    except RefusalError:
        return ""
    if is_crowded(series, window(signal, series)):
        return "Drag across the plot to zoom in."
    example = EXAMPLES.get(signal.source)
    # What to look for may be untrue of another penalty.
    look_for = example.look_for if example and example.penalty == signal.penalty else ""
    return f"{look_for} Drag a point to move it, or sweep sideways to sketch."


def _results(signal: Signal) -> None:
    series, problem = series_of(signal), problem_of(signal)
    try:
        fit = problem.solve(signal.family, signal.parameter)
        st.caption(
            f"The {fit.family.name} fit has an objective of {number(fit.objective, 8)}. No fit "
            "is lower by more than the *gap*, and *df* counts the values it was free to choose."
        )
        downloads(fit_files(problem.data, fit, {"date": series.moments} if series.dates else {}))
        if fit.refined and st.button("Check against a direct solve"):
            with st.spinner("Solving…"):
                difference, quick, slow = check_directly(problem, fit.family)
            st.text(
                f"The means differ by at most {number(difference, 2)}. Refining took "
                f"{number(1000 * quick, 2)} ms, and the direct solve {number(1000 * slow, 2)} ms."
            )
    except RefusalError as error:
        st.text(str(error))
