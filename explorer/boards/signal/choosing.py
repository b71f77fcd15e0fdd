"""Fits and scores over the whole range of lambda, kept for as long as the data stay."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import numpy as np

import solver as sv
from explorer import work
from explorer.boards.signal.lambdas import problem_of, span
from explorer.boards.signal.state import Signal
from explorer.data.families import FAMILIES
from explorer.data.penalties import PENALTIES
from explorer.data.store import results
from explorer.drawing.axes import Array

GRID_SIZE = 36
FOLDS = 5
MOST_LINES = 120
# Beyond this many points, the fits that need the general method would take minutes.
MOST_SOLVED_DIRECTLY = 20_000

Result = TypeVar("Result")


def solution_path(signal: Signal) -> tuple[Array, Array]:
    """Lambdas, and at each the means of some evenly chosen points."""
    problem = problem_of(signal)
    data = problem.data
    rows = np.unique(np.linspace(0, data.values.size - 1, MOST_LINES).astype(int))

    def follow(lams: Array) -> tuple[Array, Array]:
        if signal.penalty == "fused" and rows.size == data.values.size:
            exact = sv.FusedPath(data.values, **data.options)
            lams = np.union1d(lams, exact.knots[exact.knots > lams[0]])
            return lams, np.array([exact.at(lam) for lam in lams])
        family = FAMILIES[signal.family].family(signal.parameter)
        means: list[Array] = []
        for lam in lams.tolist():
            # Each fit is a step of the whole, and none is worth a place in the cache.
            with sv.watching(lambda done: work.report((len(means) + done) / lams.size)):
                penalty = replace(problem, lam=lam).penalty
                means.append(sv.fit(data.values, penalty, family, **data.options).mean[rows])
            work.report(len(means) / lams.size)
        return lams, np.array(means)

    return _over_the_grid(signal, "path", follow)


def scores_of(signal: Signal, method: Callable[..., sv.Selection]) -> sv.Selection:
    problem, choice = problem_of(signal), PENALTIES[signal.penalty]
    model = choice.make(1, None), FAMILIES[signal.family].family(signal.parameter)
    options = problem.data.options | {"plus": sv.Lasso(problem.sparsity) if choice.sparse else None}

    def score(lams: Array) -> sv.Selection:
        return method(problem.data.values, *model, lams=lams, progress=work.report, **options)

    return _over_the_grid(signal, method.__name__, score)


def _over_the_grid(signal: Signal, name: str, compute: Callable[[Array], Result]) -> Result:
    problem = problem_of(signal)
    data = problem.data
    if not PENALTIES[signal.penalty].steps and data.values.size > MOST_SOLVED_DIRECTLY:
        raise sv.RefusalError(
            f"For a trend filter this takes up to {MOST_SOLVED_DIRECTLY:,} points."
        )
    problem.solve(signal.family, signal.parameter)
    lams = np.geomspace(*span(data, signal.penalty), GRID_SIZE)
    key = data.key, signal.penalty, problem.sparsity, signal.family, signal.parameter, name

    def make() -> Result:
        fits = GRID_SIZE * (FOLDS if name == "cross_validate" else 1)
        work.expect(f"Fitting at {GRID_SIZE} values of λ", fits * problem.seconds(signal.family))
        return compute(lams)

    try:
        result: Result = results.remember(key, 8 * MOST_LINES**2, make)
    except sv.ConvergenceError as error:
        raise sv.RefusalError(f"One of the fits gave no answer: {error}") from None
    return result
