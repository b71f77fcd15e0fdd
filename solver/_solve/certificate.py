"""Judging a solution by its duality gap, whichever method found it."""

import math
from dataclasses import dataclass

import numpy as np

from solver._base.arrays import Floats
from solver._base.values import lazy
from solver._problem.sample import Sample
from solver._problem.solution import Certificate
from solver._solve.existence import no_feasible_mean
from solver.families.family import Family, is_bounded

# The largest gap of a converged fit, beside the terms of its objective.
RELATIVE_GAP = 1e-8
# A discrepancy below this fraction of the data's size is rounding.
ROUNDING = 1e-11


def within_range(mean: Floats, sample: Sample, family: Family) -> Floats:
    """The mean, clipped if only rounding took it out of the family's range, and else refused."""
    low, high = family.mean_range
    if (low == -math.inf or mean.min() >= low) and (high == math.inf or mean.max() <= high):
        return mean
    clipped = mean.clip(low, high)
    outside = clipped != mean
    if (abs(clipped[outside] - mean[outside]) > ROUNDING * abs(sample.x).max()).any():
        raise no_feasible_mean(family)
    return clipped


@dataclass
class Duality:
    """A fit beside its certificate, a feasible point of the dual problem."""

    sample: Sample
    family: Family
    mean: Floats
    natural: Floats
    certificate: Certificate

    @lazy
    def gap(self) -> float:
        with np.errstate(invalid="ignore"):
            excess = self.family.divergence(self._dual_mean, self.mean)
        total = float(np.sum(self.sample.certifying_weights * excess))
        return max(total + self.certificate.slackness, 0.0)

    @lazy
    def objective(self) -> float:
        # Primal = dual + gap holds at infinite theta too, and differences no rounded values.
        return self.gap - self._total(self.family.conjugate(self._dual_mean))

    @lazy
    def converged(self) -> bool:
        with np.errstate(all="ignore"):
            size = abs(self.family.generator(self.natural)) + abs(self.sample.x * self.natural)
            misfit = abs(self.family.divergence(self.sample.x, self.mean))
        terms = np.nan_to_num([size, misfit], posinf=0.0).sum(axis=0)
        return self.gap <= RELATIVE_GAP * self._total(terms)

    @lazy
    def _dual_mean(self) -> Floats:
        """At an end of the family's range, rounding alone would make the gap infinite."""
        dual_mean, mean = self.certificate.mean, self.mean
        if not is_bounded(self.family):
            return dual_mean
        low, high = self.family.mean_range
        # A penalty can lift the means far above the data, which may all be 0.
        rounding = ROUNDING * max(abs(self.sample.x).max(), abs(mean[self.sample.observed]).max())
        with np.errstate(invalid="ignore"):
            at_end = np.minimum(mean - low, high - mean) <= rounding
            agrees = ~(abs(dual_mean - mean) > rounding * mean.size)
        return np.where(at_end & agrees, mean, dual_mean.clip(low, high))

    def _total(self, values: Floats) -> float:
        weights = self.sample.weights
        if weights is not None:
            values = weights * np.where(weights > 0, values, 0.0)
        return float(values.sum())
