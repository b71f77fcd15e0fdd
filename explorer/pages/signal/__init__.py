"""The Signal page."""

from typing import NamedTuple

import streamlit as st
from msgspec.structs import asdict
from streamlit.delta_generator import DeltaGenerator

from explorer.boards.core.board import Event
from explorer.boards.shared.fitting import Problem, objections
from explorer.boards.signal import BOARD
from explorer.boards.signal.families import compared_families
from explorer.boards.signal.lambda_range import problem_of
from explorer.boards.signal.sources import series_of
from explorer.boards.signal.state import MAX_COMPARED, Signal
from explorer.boards.signal.views import VIEWS
from explorer.boards.signal.zooming import is_crowded, window
from explorer.catalogue import FAMILIES
from explorer.catalogue.data_sets import credit
from explorer.catalogue.signals import EXAMPLES, SIMULATIONS
from explorer.pages import model, widgets
from explorer.pages.board_proxy import BoardProxy, setting
from explorer.pages.dialogs import dialog_button
from explorer.pages.downloads import downloads
from explorer.pages.layout import board_page
from explorer.pages.signal.direct_check import show_check
from explorer.pages.signal.lambda_selection import choose_lambda
from explorer.pages.signal.own_data import own_data

SOURCES = {name: example.title for name, example in EXAMPLES.items()}
SOURCES |= {name: f"Simulated: {shape.title}" for name, shape in SIMULATIONS.items()}
SOURCES["sketch"] = "Sketch your own"


def show() -> None:
    board_page(BoardProxy(BOARD), _controls)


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


def _controls(board: BoardProxy[Signal]) -> None:
    signal = board.state
    advice = _source(board)
    widgets.choice(board, "view", "View", {name: view.title for name, view in VIEWS.items()})
    model.choose_penalty(board)
    with st.container():
        unknown = _Survey(None, {}, list(signal.compared), crowded=False)
        survey = board.computed(lambda: _survey(signal)) or unknown
    advice.caption(_advice(signal, survey.crowded))
    with st.container():
        _model(board, survey)
    with st.container():
        choose_lambda(board)
    with st.expander("Check and take away", key="take", on_change="rerun") as section:
        downloads(board)
        if section.open:
            show_check(signal)


def _source(board: BoardProxy[Signal]) -> DeltaGenerator:
    """Returns the place for advice on the data."""
    signal, own = board.state, board.own_state
    example = EXAMPLES.get(signal.source)

    def send(source: str) -> Event:
        return setting(**asdict(own)) if own and source == "own" else setting(source=source)

    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        offered = SOURCES | ({"own": widgets.OWN_DATA} if own or signal.source == "own" else {})
        hint = widgets.plain(credit(signal.source)) if example else None
        widgets.choice(board, "source", "Data", offered, hint, send)
        dialog_button("Own data", "Own data", lambda: own_data(board))
    advice = st.container()
    with st.container():
        if not example and signal.source != "own":
            kinds = {name: family.title for name, family in FAMILIES.items()}
            widgets.choice(board, "noise", "Kind of data", kinds)
        if signal.source in SIMULATIONS:
            with st.container(horizontal=True, wrap=False):
                widgets.whole_number(board, "size", "Points")
                widgets.whole_number(board, "seed", "Seed")
    return advice


def _advice(signal: Signal, crowded: bool) -> str:
    if crowded:
        return "Drag across the plot to zoom in."
    example = EXAMPLES.get(signal.source)
    # What to look for may be untrue of another penalty, or of edited data.
    stands = example and example.penalty == signal.penalty and not signal.edits
    look_for = example.look_for if example and stands else ""
    return f"{look_for} Drag a point to move it, or sweep sideways to sketch."


def _model(board: BoardProxy[Signal], survey: _Survey) -> None:
    if board.state.view == "families":
        titles = {name: f.title for name, f in FAMILIES.items() if not survey.objections.get(name)}
        widgets.several(
            board, "compared", "Up to four families", titles, survey.compared, MAX_COMPARED
        )
        widgets.switch(board, "direct", "Solve each by itself, as a check")
    elif board.state.view == "fit":
        model.choose_family(board, survey.objections)
    model.type_lambdas(board, survey.problem)
