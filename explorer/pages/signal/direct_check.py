"""The fit's objective, and on request a direct solve to check it against."""

import streamlit as st

import solver as sv
from explorer.boards.core.codec import encode
from explorer.boards.shared.fitting import Problem
from explorer.boards.signal.direct_check import check_directly
from explorer.boards.signal.state import Signal
from explorer.exports.downloads.signal import result_of
from explorer.pages.inputs import note, notes
from explorer.pages.waiting import queued
from explorer.words import number


def show_check(signal: Signal) -> None:
    def objective() -> tuple[Problem, sv.Fit, float]:
        result = result_of(signal)
        return result.problem, result.fit, result.fit.objective

    try:
        if not (found := queued("objective", encode(signal), objective)):
            return
        problem, fit, least = found
        st.caption(
            f"The {fit.family.name} fit has an objective of {number(least, 8)}. No fit "
            "is lower by more than the *gap*, and *df* counts the values it was free to choose."
        )
        link = encode(signal)
        if fit.refined:
            st.button("Check against a direct solve", on_click=note(checked=link))
        if notes().get("checked") == link and (
            check := queued("check", link, lambda: check_directly(problem, fit.family))
        ):
            difference, quick, slow = check
            st.text(
                f"The means differ by at most {number(difference, 2)}. Refining took "
                f"{number(1000 * quick, 2)} ms, and the direct solve {number(1000 * slow, 2)} ms."
            )
    except sv.RefusalError as error:
        st.text(str(error))
