"""Checking a refined fit against a solve that knows nothing of least squares."""

import time
from typing import NamedTuple

import numpy as np

import solver as sv
from explorer import work
from explorer.boards.shared.fitting import IN_GENERAL, Problem, require_checkable
from explorer.storage.cache import cached

# The first call of each method may load compiled code, so on up to this many points it is repeated.
MOST_WARMED_UP = 5_000


class Check(NamedTuple):
    difference: float
    """The largest, over the observed points' means."""
    refined_seconds: float
    direct_seconds: float


@cached()
def check_directly(problem: Problem, family: sv.Family) -> Check:
    data = problem.data
    require_checkable(data)
    work.expect("Solving directly", IN_GENERAL * data.values.size)

    def timed(direct: bool) -> tuple[sv.Fit, float]:
        began = time.perf_counter()
        fit = sv.fit(data.values, problem.penalty, family, direct=direct, **data.options)
        return fit, time.perf_counter() - began

    try:
        for _ in range(2 if data.values.size < MOST_WARMED_UP else 1):
            (refined, quick), (direct, slow) = timed(False), timed(True)
    except sv.ConvergenceError as error:
        raise sv.RefusalError(f"The direct solve gave no answer: {error}") from None
    return Check(float(abs(refined.mean - direct.mean)[~np.isnan(data.values)].max()), quick, slow)
