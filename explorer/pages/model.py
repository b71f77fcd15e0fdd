"""The widgets that choose a penalty, a family and lambda, on every page that fits data."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import streamlit as st

from explorer.boards.shared.fitting import Problem, objections
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.pages import widgets
from explorer.pages.board_proxy import BoardProxy, setting


def choose_penalty(board: BoardProxy[Any], offered: Iterable[str] = PENALTIES) -> None:
    widgets.choice(board, "penalty", "Penalty", {name: PENALTIES[name].title for name in offered})


def choose_family(board: BoardProxy[Any], faults: Mapping[str, str]) -> None:
    """Offer the families that have a fit, and say on request why the others do not."""
    offered = {name: choice.title for name, choice in FAMILIES.items() if not faults.get(name)}
    current = board.state.family
    offered.setdefault(current, f"{FAMILIES[current].title} (no fit)")
    reasons = [f"- {FAMILIES[name].title}: {why}." for name, why in faults.items() if why]
    why_not = "\n".join(["No fit with these data and this penalty:", *reasons]) if reasons else None
    widgets.choice(
        board, "family", "Family", offered, why_not, lambda new: setting(family=new, parameter=None)
    )
    if parameter := FAMILIES[board.state.family].parameter:
        symbol, default = parameter
        value = default if board.state.parameter is None else board.state.parameter
        widgets.typed_number(board, "parameter", f"The family’s {symbol}", value)


def type_lambdas(board: BoardProxy[Any], problem: Problem | None) -> None:
    """While the board is still at work on its problem, only the state's own are known."""
    choice, known = PENALTIES[board.state.penalty], problem or board.state
    with st.container(horizontal=True, wrap=False):
        if choice.tuned:
            widgets.typed_number(board, "lam", "λ", known.lam)
        if choice.sparse:
            widgets.typed_number(board, "sparsity", "λ₁", known.sparsity)


def choose_fit(board: BoardProxy[Any], problem_of: Callable[[], Problem]) -> None:
    """The family and the lambdas."""

    def survey() -> tuple[Problem, dict[str, str]]:
        problem = problem_of()
        return problem, objections(problem.data, problem.penalty_name)

    problem, faults = board.computed(survey) or (None, {})
    choose_family(board, faults)
    type_lambdas(board, problem)
