"""Choosing lambda from the data."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats, Ints
from solver._base.checks import as_count, as_positive
from solver._base.progress import Callback, step
from solver._problem.sample import Sample, prepare
from solver._problem.structure import analyse
from solver.errors import ConvergenceError, RefusalError
from solver.families.family import Family, as_family, is_bounded
from solver.fitting import GAUSSIAN, fit_sample
from solver.penalties.penalty import Penalty
from solver.result import Fit
from solver.tuning.dispersion import estimate_dispersion
from solver.tuning.paths import as_grid, scaled

# Scores within this share of each other are equal, but for rounding.
TIED = 1e-12
# Values are scored this share of the data's size inside the family's range, so that one waiting
# time of 0, or one prediction of 0 or infinity, does not make a score infinite.
INSET = 1e-6


@dataclass(frozen=True)
class Selection:
    """The result of `bic`: one of `scores` for each of `lams`."""

    lams: Floats
    scores: Floats
    """Lower is better; infinite for a lambda whose fit could not be certified."""

    def __post_init__(self) -> None:
        if not np.isfinite(self.scores).any():
            raise ConvergenceError("No lambda gave a certified fit with a finite score.")

    @property
    def best(self) -> float:
        """The lambda with the lowest score; of equals, the largest."""
        return self._largest_within(0.0)

    def _largest_within(self, margin: float) -> float:
        least = self.scores.min()
        return float(self.lams[self.scores <= least + margin + TIED * abs(least)].max())


@dataclass(frozen=True)
class CrossValidation(Selection):
    """The result of `cross_validate`: mean held-out deviances, with their standard errors."""

    errors: Floats
    """The standard error of each score, over folds."""

    @property
    def one_standard_error(self) -> float:
        """The largest lambda whose score is within one standard error of the best."""
        return self._largest_within(float(self.errors[self.scores.argmin()]))


def cross_validate(
    x: ArrayLike,
    penalty: Penalty,
    family: Family = GAUSSIAN,
    *,
    folds: int = 5,
    lams: ArrayLike | None = None,
    plus: Penalty | None = None,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
    progress: Callback | None = None,
) -> CrossValidation:
    """Score lam * penalty + plus by the mean deviance of values that were held out as missing.

    Parameters
    ----------
    x, penalty, family, lams, plus, weights, positions
        As in `fit_path`.
    folds : int, optional
        On a line, fold k holds out every `folds`-th point from the k-th, so that each keeps its
        neighbours. Elsewhere the folds are a fixed shuffle.
    progress : callable, optional
        Called with the fraction done after each fit.

    Returns
    -------
    CrossValidation

    Raises
    ------
    RefusalError
        As `fit` does.
    ConvergenceError
        If no lambda has a certified fit.

    Examples
    --------
    >>> import solver as sv
    >>> sv.cross_validate([0] * 10 + [9] * 10, sv.FusedLasso(1), lams=[1, 100]).best
    1.0
    """
    sample = prepare(x, weights, positions)
    grid, observed = as_grid(lams, sample, penalty), sample.observed
    if as_count("folds", folds, 2) > (most := observed.size):
        raise RefusalError(f"folds must be at most the {most} observed points, not {folds}")
    if not sample.layout.is_line:
        observed = np.random.default_rng(0).permutation(observed)
    masses = sample.full_weights
    training = lru_cache(maxsize=1)(lambda fold: sample.without(observed[fold::folds]))

    def loss(task: int) -> float:
        fold, column = divmod(task, grid.size)
        held_out = observed[fold::folds]
        fit = fit_sample(training(fold), scaled(penalty, grid[column], plus), family)
        return _deviance(sample, fit, held_out) / float(masses[held_out].sum())

    losses = _scores(loss, folds * grid.size, progress).reshape(folds, grid.size)
    with np.errstate(invalid="ignore"):
        errors = np.nan_to_num(losses.std(axis=0, ddof=1)) / np.sqrt(folds)
    return CrossValidation(grid, losses.mean(axis=0), errors)


def bic(
    x: ArrayLike,
    penalty: Penalty,
    family: Family = GAUSSIAN,
    *,
    dispersion: float | None = None,
    lams: ArrayLike | None = None,
    plus: Penalty | None = None,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
    progress: Callback | None = None,
) -> Selection:
    """Score lam * penalty + plus by deviance / dispersion + log(n) * df.

    Parameters
    ----------
    x, penalty, family, lams, plus, weights, positions, progress
        As in `cross_validate`.
    dispersion : float, optional
        The data's variance as a multiple of the family's. By default it is estimated from
        differences between neighbours, leaving out jumps; 1 takes the family's own variance.

    Returns
    -------
    Selection

    Raises
    ------
    RefusalError, ConvergenceError
        As `cross_validate` does.

    Examples
    --------
    >>> import solver as sv
    >>> sv.bic([0, 1, 0, 9, 8, 9], sv.FusedLasso(1), dispersion=1, lams=[0, 1, 20]).best
    1.0
    """
    sample = prepare(x, weights, positions)
    grid = as_grid(lams, sample, penalty)
    if dispersion is None:
        graph = analyse(penalty.terms(sample.layout)).edges
        dispersion = estimate_dispersion(sample, as_family(family), graph)
    variance, observed = as_positive("dispersion", dispersion), sample.observed

    def criterion(column: int) -> float:
        fit = fit_sample(sample, scaled(penalty, grid[column], plus), family)
        return _deviance(sample, fit, observed) / variance + math.log(observed.size) * fit.df

    return Selection(grid, _scores(criterion, grid.size, progress))


def _scores(score: Callable[[int], float], count: int, progress: Callback | None) -> Floats:
    """The score of each of so many fits, or infinity where one cannot be certified."""
    if progress is not None and not callable(progress):
        raise RefusalError(f"progress must be a function of the fraction done, not {progress!r}")
    scores = np.full(count, math.inf)
    for done in range(count):
        with step(done, count), suppress(ConvergenceError):
            scores[done] = score(done)
        if progress:
            progress((done + 1) / count)
    return scores


def _deviance(sample: Sample, fit: Fit, nodes: Ints) -> float:
    x, mean = sample.x[nodes], sample.per_node(fit.mean)[nodes]
    if is_bounded(fit.family):
        low, high = fit.family.mean_range
        size = float(abs(sample.x).mean()) or 1.0
        inside = low + INSET * size, min(high - INSET * size, size * x.size / INSET)
        x, mean = x.clip(*inside), mean.clip(*inside)
    return 2 * float(sample.full_weights[nodes] @ fit.family.divergence(x, mean))
