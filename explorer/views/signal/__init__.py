"""The Signal page."""

from typing import NamedTuple

import streamlit as st
from msgspec.structs import asdict
from streamlit.delta_generator import DeltaGenerator

from explorer.boards.board import Event
from explorer.boards.fitted import Problem, objections
from explorer.boards.signal import BOARD
from explorer.boards.signal.comparing import compared_families
from explorer.boards.signal.lambdas import problem_of
from explorer.boards.signal.sources import series_of
from explorer.boards.signal.state import MAX_COMPARED, Signal
from explorer.boards.signal.views import VIEWS
from explorer.boards.signal.zooming import is_crowded, window
from explorer.data.examples import credit
from explorer.data.families import FAMILIES
from explorer.data.signals import EXAMPLES, SIMULATIONS
from explorer.views import model, widgets
from explorer.views.desk import Desk, setting
from explorer.views.dialogs import dialog_button
from explorer.views.files import downloads
from explorer.views.layout import board_page
from explorer.views.signal.checking import show_check
from explorer.views.signal.choosing import choose_lambda
from explorer.views.signal.own_data import own_data

SOURCES = {name: example.title for name, example in EXAMPLES.items()}
SOURCES |= {name: f"Simulated: {shape.title}" for name, shape in SIMULATIONS.items()}
SOURCES["sketch"] = "Sketch your own"


def show() -> None:
    board_page(Desk(BOARD), _controls)


class _Survey(NamedTuple):
    """What the controls need to know of the data."""

    problem: Problem | None
    objections: dict[str, str]
    compared: list[str]
    crowded: bool


def _survey(signal: Signal) -> _Survey:
    series, problem = series_of(signal), problem_of(signal)
    found = objections(problem.data, signal.penalty)
    crowded = is_crowded(series, window(signal, series))
    return _Survey(problem, found, compared_families(signal), crowded)


def _controls(desk: Desk[Signal]) -> None:
    signal = desk.state
    advice = _source(desk)
    widgets.choice(desk, "view", "View", {name: view.title for name, view in VIEWS.items()})
    model.choose_penalty(desk)
    with st.container():
        unknown = _Survey(None, {}, list(signal.compared), crowded=False)
        survey = desk.computed(lambda: _survey(signal)) or unknown
    advice.caption(_advice(signal, survey.crowded))
    with st.container():
        _model(desk, survey)
    with st.container():
        choose_lambda(desk)
    with st.expander("Check and take away", key="take", on_change="rerun") as section:
        downloads(desk)
        if section.open:
            show_check(signal)


def _source(desk: Desk[Signal]) -> DeltaGenerator:
    """Returns the place for advice on the data."""
    signal, own = desk.state, desk.own_state
    example = EXAMPLES.get(signal.source)

    def send(source: str) -> Event:
        return setting(**asdict(own)) if own and source == "own" else setting(source=source)

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        offered = SOURCES | ({"own": widgets.OWN_DATA} if own or signal.source == "own" else {})
        hint = widgets.plain(credit(signal.source)) if example else None
        widgets.choice(desk, "source", "Data", offered, hint, send)
        dialog_button("Own data", "Own data", lambda: own_data(desk))
    advice = st.container()
    with st.container():
        if not example and signal.source != "own":
            kinds = {name: family.title for name, family in FAMILIES.items()}
            widgets.choice(desk, "noise", "Kind of data", kinds)
        if signal.source in SIMULATIONS:
            with st.container(horizontal=True, wrap=False):
                widgets.whole_number(desk, "size", "Points")
                widgets.whole_number(desk, "seed", "Seed")
    return advice


def _advice(signal: Signal, crowded: bool) -> str:
    if crowded:
        return "Drag across the plot to zoom in."
    example = EXAMPLES.get(signal.source)
    # What to look for may be untrue of another penalty, or of edited data.
    stands = example and example.penalty == signal.penalty and not signal.edits
    look_for = example.look_for if example and stands else ""
    return f"{look_for} Drag a point to move it, or sweep sideways to sketch."


def _model(desk: Desk[Signal], survey: _Survey) -> None:
    if desk.state.view == "families":
        titles = {name: f.title for name, f in FAMILIES.items() if not survey.objections.get(name)}
        widgets.several(
            desk, "compared", "Up to four families", titles, survey.compared, MAX_COMPARED
        )
        widgets.switch(desk, "direct", "Solve each by itself, as a check")
    elif desk.state.view == "fit":
        model.choose_family(desk, survey.objections)
    model.type_lambdas(desk, survey.problem)
