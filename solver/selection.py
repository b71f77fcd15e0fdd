"""Choosing lambda from the data."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from solver.arrays import Floats
from solver.checks import as_count, as_positive
from solver.families.family import Family
from solver.families.gaussian import Gaussian
from solver.fitting import GAUSSIAN, fit_sample
from solver.paths import as_grid, noise_level, scaled
from solver.penalties.penalty import Penalty
from solver.sample import Sample, prepare

Progress = Callable[[float], object]


@dataclass(frozen=True)
class Selection:
    lams: Floats
    scores: Floats
    """Lower is better."""

    @property
    def best(self) -> float:
        """The lambda with the lowest score; of equals, the largest."""
        return self._largest_within(0.0)

    def _largest_within(self, margin: float) -> float:
        least = self.scores.min()
        return float(self.lams[self.scores <= least + margin + 1e-12 * abs(least)].max())


@dataclass(frozen=True)
class CrossValidation(Selection):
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
    progress: Progress | None = None,
) -> CrossValidation:
    """Score lam * penalty + plus by the mean deviance of values that were held out as missing.

    On a line, fold k holds out every `folds`-th point from the k-th, so that each keeps its
    neighbours; elsewhere the folds are a fixed shuffle. `progress` hears the fraction done.
    """
    sample = prepare(x, weights, positions)
    grid, masses = as_grid(lams, sample, penalty), sample.full_weights
    observed = np.flatnonzero(masses)
    if as_count("folds", folds, 2) > observed.size:
        raise ValueError(f"folds must be at most the {observed.size} observed points, not {folds}")
    if not sample.layout.is_line:
        observed = np.random.default_rng(0).permutation(observed)

    losses = np.empty((folds, grid.size))
    for fold in range(folds):
        held_out = observed[fold::folds]
        training = replace(sample, weights=masses.copy())
        training.full_weights[held_out] = 0.0
        for column, lam in enumerate(grid):
            fit = fit_sample(training, scaled(penalty, lam, plus), family)
            guess = sample.per_node(fit.mean)[held_out]
            loss = family.divergence(*_off_the_ends(sample, family, sample.x[held_out], guess))
            losses[fold, column] = 2 * np.average(loss, weights=masses[held_out])
            if progress:
                progress((fold * grid.size + column + 1) / losses.size)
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
    progress: Progress | None = None,
) -> Selection:
    """Score lam * penalty + plus by deviance / dispersion + log(n) * df.

    The dispersion defaults to 1, and for the Gaussian to the variance that differences between
    neighbours suggest.
    """
    sample = prepare(x, weights, positions)
    grid, masses = as_grid(lams, sample, penalty), sample.full_weights
    if dispersion is None:
        dispersion = noise_level(sample) ** 2 if isinstance(family, Gaussian) else 1.0
    dispersion = as_positive("dispersion", dispersion)
    observed = masses > 0
    scores = np.empty(grid.size)
    for column, lam in enumerate(grid):
        fit = fit_sample(sample, scaled(penalty, lam, plus), family)
        x_and_mean = sample.x[observed], sample.per_node(fit.mean)[observed]
        deviance = (
            2
            * masses[observed]
            @ fit.family.divergence(*_off_the_ends(sample, family, *x_and_mean))
        )
        scores[column] = deviance / dispersion + np.log(observed.sum()) * fit.df
        if progress:
            progress((column + 1) / grid.size)
    return Selection(grid, scores)


def _off_the_ends(sample: Sample, family: Family, x: Floats, mean: Floats) -> tuple[Floats, Floats]:
    """One waiting time of 0, or one count where 0 was predicted, must not score infinitely."""
    low, high = family.mean_range
    inset = 1e-6 * float(abs(sample.x).mean()) or 1e-6
    return x.clip(low + inset, high - inset), mean.clip(low + inset, high - inset)
