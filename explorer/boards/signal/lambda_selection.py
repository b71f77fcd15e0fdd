"""Fits and scores over the whole range of lambda, kept for as long as the data stay."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

import solver as sv
from explorer import work
from explorer.arrays import Array
from explorer.boards.shared.fitting import Problem
from explorer.boards.signal.lambda_range import problem_of, span
from explorer.boards.signal.state import Signal
from explorer.catalogue import PENALTIES
from explorer.storage.cache import cached

GRID_SIZE = 36
FOLDS = 5
MOST_LINES = 120
# Beyond this many points, the fits that need the general method would take minutes.
MOST_SOLVED_DIRECTLY = 20_000


def solution_path(signal: Signal) -> tuple[Array, Array]:
    """Lambdas, and at each the means of some evenly chosen points."""
    return _path(*_without_lambda(signal))


def scores_of(signal: Signal, method: Callable[..., sv.Selection]) -> sv.Selection:
    return _scores(*_without_lambda(signal), method)


def _without_lambda(signal: Signal) -> tuple[Problem, sv.Family]:
    problem = problem_of(signal)
    if not PENALTIES[signal.penalty].steps and problem.data.values.size > MOST_SOLVED_DIRECTLY:
        raise sv.RefusalError(
            f"For a trend filter this takes up to {MOST_SOLVED_DIRECTLY:,} points."
        )
    family = problem.solve(signal.family, signal.parameter).family
    return Problem(problem.data, signal.penalty, sparsity=problem.sparsity), family


@cached(lambda path: path[1].nbytes)
def _path(problem: Problem, family: sv.Family) -> tuple[Array, Array]:
    data = problem.data
    rows = np.unique(np.linspace(0, data.values.size - 1, MOST_LINES).astype(int))
    with _over_the_grid(problem, fits=1) as lams:
        if isinstance(problem.penalty, sv.FusedLasso) and rows.size == data.values.size:
            exact = sv.FusedPath(data.values, **data.options)
            lams = np.union1d(lams, exact.knots[exact.knots > lams[0]])
            return lams, np.array([exact.at(lam) for lam in lams])
        # `sv.fit_path` would hold every fit whole, which for a million points takes gigabytes.
        means: list[Array] = []
        for lam in lams.tolist():
            work.report(len(means) / lams.size)
            with sv.watching(lambda done: work.report((len(means) + done) / lams.size)):
                penalty = replace(problem, lam=lam).penalty
                means.append(sv.fit(data.values, penalty, family, **data.options).mean[rows])
        return lams, np.array(means)


@cached()
def _scores(
    problem: Problem, family: sv.Family, method: Callable[..., sv.Selection]
) -> sv.Selection:
    data, choice = problem.data, PENALTIES[problem.penalty_name]
    plus = sv.Lasso(problem.sparsity) if choice.sparse else None
    options: dict[str, Any] = data.options | {"plus": plus}
    if method is sv.cross_validate:
        options["folds"] = FOLDS
    with _over_the_grid(problem, options.get("folds", 1)) as lams:
        unit = choice.make(1, None)
        return method(data.values, unit, family, lams=lams, progress=work.report, **options)


@contextmanager
def _over_the_grid(problem: Problem, fits: int) -> Iterator[Array]:
    """Yields the lambdas, at each of which so many fits are to be made."""
    lams = np.geomspace(*span(problem.data, problem.penalty_name), GRID_SIZE)
    work.expect(f"Fitting at {GRID_SIZE} values of λ", GRID_SIZE * fits * problem.seconds())
    try:
        yield lams
    except sv.ConvergenceError as error:
        raise sv.RefusalError(f"One of the fits gave no answer: {error}") from None
