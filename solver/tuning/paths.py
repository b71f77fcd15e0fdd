"""Fits as the penalty is multiplied by lambda."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats
from solver._base.checks import as_count, as_point, require
from solver._base.progress import checkpoint, portion, step
from solver._problem.intervals import Differences, holds_zero, stacked_bounds
from solver._problem.sample import Sample, prepare
from solver._problem.structure import analyse
from solver.errors import RefusalError
from solver.families.family import Family, as_family
from solver.fitting import GAUSSIAN, fit_sample
from solver.penalties.penalty import Penalty, as_penalty
from solver.result import Fit
from solver.tuning.dispersion import noise_level

GRID_SIZE = 40
# The search for the lambda that flattens takes several fits. Each leaves about this much to do.
SHARE_LEFT = 0.75
# Rounding can leave that lambda short, the more so the longer the sums. One of these raises it.
MARGINS = (0.0, 1e-13, 1e-10, 1e-7)


@dataclass(frozen=True)
class Path:
    lams: Floats
    fits: list[Fit]

    @property
    def means(self) -> Floats:
        """One row for each lambda."""
        return np.array([fit.mean for fit in self.fits])


def fit_path(
    x: ArrayLike,
    penalty: Penalty,
    family: Family = GAUSSIAN,
    *,
    lams: ArrayLike | None = None,
    plus: Penalty | None = None,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
) -> Path:
    """Fit lam * penalty + plus for each lam, by default over `lambda_grid`.

    Each fit is solved by itself, so it is exactly what `fit` returns.
    """
    sample = prepare(x, weights, positions)
    grid, fits = as_grid(lams, sample, penalty), []
    for done, lam in enumerate(grid):
        with step(done, grid.size):
            fits.append(fit_sample(sample, scaled(penalty, lam, plus), family))
    return Path(grid, fits)


def lambda_max(
    x: ArrayLike,
    penalty: Penalty,
    family: Family = GAUSSIAN,
    *,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
) -> float:
    """The smallest lam at which lam * penalty flattens the fit: beyond it, nothing changes.

    >>> import solver as sv
    >>> sv.lambda_max([1000, 3000, 2000, 8000, 9000, 7000], sv.FusedLasso(1))
    9000.0
    """
    return _flattening(prepare(x, weights, positions), as_penalty(penalty), as_family(family))


def lambda_grid(
    x: ArrayLike,
    penalty: Penalty,
    *,
    size: int = GRID_SIZE,
    weights: ArrayLike | None = None,
    positions: ArrayLike | None = None,
) -> Floats:
    """Multiples of the penalty, in equal ratios from barely smoothing to flat in least squares."""
    return _grid(prepare(x, weights, positions), as_penalty(penalty), as_count("size", size, 2))


def scaled(penalty: Penalty, lam: float, plus: Penalty | None) -> Penalty:
    return penalty * lam if plus is None else penalty * lam + as_penalty(plus, "plus")


def as_grid(lams: ArrayLike | None, sample: Sample, penalty: Penalty) -> Floats:
    penalty = as_penalty(penalty)
    if lams is None:
        # How many solves the grid needs is not known, and they are few beside those that follow.
        with portion(0, 0):
            return _grid(sample, penalty, GRID_SIZE)
    grid = as_point("lams", lams)
    require("lams", grid, grid >= 0, "be zero or more")
    return grid


def _grid(sample: Sample, penalty: Penalty, size: int) -> Floats:
    terms = penalty.terms(sample.layout)
    prices = abs(np.concatenate(stacked_bounds(terms)))
    prices = prices[np.isfinite(prices) & (prices > 0)]
    if prices.size == 0:
        raise RefusalError(f"penalty has no price to tune on these data: {penalty!r}")
    faint = 0.05 * noise_level(sample) * np.sqrt(sample.full_weights.mean()) / np.median(prices)
    for term in terms:
        if isinstance(term, Differences):
            faint *= np.mean(term.spans()[0]) ** term.order
    top = _flattening(sample, penalty, GAUSSIAN) or 100 * faint
    return np.geomspace(np.clip(faint, top * 1e-24, top / 100), top, size)


def _flattening(sample: Sample, penalty: Penalty, family: Family) -> float:
    structure = analyse(penalty.terms(sample.layout))
    lower, upper = stacked_bounds(structure.terms)
    if not holds_zero(lower, upper):
        raise RefusalError("penalty must have 0 in every interval, or no lam flattens its fit")
    if structure.nodes is None and not structure.others:
        family.check(sample.rows)
        family = GAUSSIAN
    with portion(0, 1 - SHARE_LEFT):
        flat = fit_sample(sample, penalty * math.inf, family)
    force = _force(sample, flat)
    if abs(force).max() <= 1e-13 * abs(sample.full_weights * sample.x).max():
        return 0.0

    def rounded_up(lam: float, fit: Fit | None = None) -> float:
        """Raise lam until its fit, which may be given, has no sliver of a step left."""
        for margin in MARGINS:
            raised = float(lam * (1 + margin))
            if margin or fit is None:
                fit = fit_sample(sample, penalty * raised, family)
            # For any other base the degrees of freedom are a rank, which is costly.
            if fit.pieces <= flat.pieces and (structure.others or fit.df <= flat.df):
                return raised
        return float(lam)

    if len(structure.terms) == 1 and (dual := structure.terms[0].balance(force)) is not None:
        end = np.where(dual > 0, upper, lower)
        with portion(1 - SHARE_LEFT, 1):
            return rounded_up(np.max(dual[end != 0] / end[end != 0], initial=0.0))

    # Dinkelbach's iteration: every theta bounds the answer below by the ratio of <force, theta> to
    # penalty(theta), and a fit from the last stretch of the path attains it.
    ends = abs(np.r_[lower, upper])
    lam = abs(force).max() / ends[np.isfinite(ends)].max(initial=1e-300)
    rising = False
    for done in range(1, 101):
        with portion(1 - SHARE_LEFT**done, 1 - SHARE_LEFT ** (done + 1)):
            checkpoint(0)
            fit = fit_sample(sample, penalty * lam, family)
        own_force = _force(sample, fit)
        if abs(own_force - force).max() <= 1e-10 * abs(force).max():
            if rising:
                with portion(1 - SHARE_LEFT ** (done + 1), 1):
                    return rounded_up(lam, fit)
            lam /= 10
            continue
        theta = np.nan_to_num(sample.per_node(fit.natural), posinf=40.0, neginf=-40.0)
        if structure.nodes is None and not structure.others:
            theta = theta - theta.mean()
        lam, rising = lam * max((force @ theta) / (own_force @ theta), 1 + 1e-12), True
    return float(lam) if rising else 0.0


def _force(sample: Sample, fit: Fit) -> Floats:
    weights = sample.full_weights
    return weights * np.where(weights > 0, sample.x - sample.per_node(fit.mean), 0.0)
