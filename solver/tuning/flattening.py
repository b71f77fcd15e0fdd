"""The least multiple of a penalty beyond which the fit no longer changes.

The flattest fit leaves weighted residuals r. It is optimal at lam just when r lies in lam * Z, so
the answer is the gauge of Z at r. Some terms give that in closed form; the rest need a search.
"""

import math

import numpy as np

from solver._base.arrays import Floats
from solver._base.progress import checkpoint, portion
from solver._problem.sample import Sample, weighted_residuals
from solver._problem.structure import analyse
from solver.errors import RefusalError
from solver.families.family import Family
from solver.fitting import GAUSSIAN, fit_sample
from solver.penalties.penalty import Penalty
from solver.result import Fit

MAX_FITS = 100
# For reporting progress: each fit leaves about this share of the work to do.
SHARE_LEFT = 0.75
# Residuals below this share of the data are rounding: the data are flat already.
FLAT_DATA = 1e-13
# A fit whose residuals are within this share of the flattest one's is that fit.
SAME_FIT = 1e-10
# Each step of the search raises lambda by at least this factor, so that rounding cannot stall it.
LEAST_RISE = 1 + 1e-12
# Stands in for an infinite theta: e^-40 is below the rounding of 1.
LARGE_THETA = 40.0
# Rounding can leave lambda short, the more so the longer the sums. One of these raises it.
MARGINS = (0.0, 1e-13, 1e-10, 1e-7)


def flattening_lambda(sample: Sample, penalty: Penalty, family: Family) -> float:
    structure = analyse(penalty.terms(sample.layout))
    terms, signs_decide = structure.terms, structure.only_nodes_and_pairs
    if not all(term.holds_zero() for term in terms):
        raise RefusalError("penalty must have 0 in every interval, or no lam flattens its fit")
    if only_pairs := signs_decide and structure.nodes is None:
        family.check(sample.rows)
        family = GAUSSIAN  # Every family has the same means.
    with portion(0, 1 - SHARE_LEFT):
        flat = fit_sample(sample, penalty * math.inf, family)
    target = _residuals(sample, flat)
    largest = abs(target).max()
    data = sample.x if sample.weights is None else sample.weights * sample.x
    if largest <= FLAT_DATA * abs(data).max():
        return 0.0

    def rounded_up(lam: float, fit: Fit | None = None) -> float:
        """Raise lam until its fit, which may be given, has no sliver of a step left."""
        for margin in MARGINS:
            raised = float(lam * (1 + margin))
            if margin or fit is None:
                fit = fit_sample(sample, penalty * raised, family)
            if np.array_equal(fit.mean, flat.mean):
                return raised
            # For any other base the degrees of freedom are a rank, which is costly.
            if fit.pieces <= flat.pieces and (not signs_decide or fit.df <= flat.df):
                return raised
        return float(lam)

    if len(terms) == 1 and (gauge := terms[0].gauge(target)) is not None:
        with portion(1 - SHARE_LEFT, 1):
            return rounded_up(gauge)

    # Dinkelbach's iteration: every theta bounds the answer below by the ratio of <r, theta> to
    # penalty(theta), and a fit from the last stretch of the path attains it.
    lam, rising = largest / (max(term.radii().max(initial=0) for term in terms) or 1.0), False
    for done in range(1, MAX_FITS + 1):
        with portion(1 - SHARE_LEFT**done, 1 - SHARE_LEFT ** (done + 1)):
            checkpoint(0)
            fit = fit_sample(sample, penalty * lam, family)
        residuals = _residuals(sample, fit)
        if abs(residuals - target).max() <= SAME_FIT * largest:
            if rising:
                with portion(1 - SHARE_LEFT ** (done + 1), 1):
                    return rounded_up(lam, fit)
            lam /= 10
            continue
        theta = np.nan_to_num(sample.per_node(fit.natural), posinf=LARGE_THETA, neginf=-LARGE_THETA)
        if only_pairs:
            theta = theta - theta.mean()
        lam, rising = lam * max((target @ theta) / (residuals @ theta), LEAST_RISE), True
    return float(lam) if rising else 0.0


def _residuals(sample: Sample, fit: Fit) -> Floats:
    return weighted_residuals(sample.x, sample.weights, sample.per_node(fit.mean))
