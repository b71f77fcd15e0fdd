"""A fit, and all that follows from it, computed when first asked for."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats, Ints
from solver._problem.intervals import Chain
from solver._problem.pattern import Pattern
from solver._problem.positions import measured_from
from solver._problem.prediction import predict
from solver._problem.solution import Certificate, uncertified
from solver._solve.direct import solve_directly
from solver._solve.existence import no_feasible_mean
from solver._solve.free_shift import FreeShift, free_shift
from solver._solve.refinement import LeastSquares
from solver.errors import RefusalError
from solver.families.family import Family, as_family
from solver.families.gaussian import Gaussian
from solver.geometry.taut_string import TautString, string_through
from solver.penalties.penalty import Penalty
from solver.verdicts import Verdict, judge

RELATIVE_GAP = 1e-8
# A discrepancy below this fraction of the data's size is rounding.
ROUNDING = 1e-11


class Fit:
    """The result of `fit`. Its arrays have the shape and row order of x, and are read-only."""

    def __init__(
        self, least_squares: LeastSquares, penalty: Penalty, family: Family, *, direct: bool = False
    ) -> None:
        self._whole = self._least_squares = least_squares
        self._sample = least_squares.sample
        self._shift: FreeShift | None = None
        self.penalty, self.family = penalty, family
        self.refined = not direct
        """Whether it came from least squares rather than from a solve of its own."""
        if type(family) is not Gaussian:
            self._admit(family)
            self.refined &= self.verdict.refines
            self._shift = free_shift(least_squares.structure, family)
            if self._shift:
                least_squares = self._least_squares = LeastSquares(self._sample, self._shift.rest)
        if self.refined:
            self._solution = least_squares.refine(self.family)
        else:
            self._solution = solve_directly(self._sample, least_squares.structure, self.family)
        self._mean = self._within_range(self._solution.mean)
        self.mean: Floats = self._sample.per_row(self._mean)
        if not (self.refined or self.converged):
            raise uncertified(family.name, self._mean.size)

    def refine(self, family: Family) -> Fit:
        """The fit in another family, from the same least-squares solve wherever that is exact."""
        return Fit(self._whole, self.penalty, family)

    def predict(self, positions: ArrayLike) -> Floats:
        """The mean at new positions; without fitted positions, the points lie at 0, 1, 2, ..."""
        structure = self._least_squares.structure
        new = measured_from(self._sample.origin, positions)
        return predict(self._sample, structure, self.family, self._mean, self._natural, new)

    def taut_string(self) -> TautString:
        """The string whose slopes are this fit, for a fused or isotonic penalty on a line."""
        match self._least_squares.structure.terms:
            case [Chain() as chain]:
                return string_through(self._sample.x, self._sample.full_weights, self._mean, chain)
        raise RefusalError("penalty must be fused or isotonic, on a line, to have a taut string")

    @cached_property
    def verdict(self) -> Verdict:
        return judge(self._whole.structure, self.family, self._sample.weights)

    @property
    def solves(self) -> int:
        """The solves behind this fit: those that all its refinements share, or else its own."""
        return self._least_squares.solves if self.refined else 1

    @cached_property
    def natural(self) -> Floats:
        """Theta, which is infinite where the mean is at an end of its range."""
        theta = self._shift.applied_to(self._natural) if self._shift else self._natural
        return self._sample.per_row(theta)

    @cached_property
    def objective(self) -> float:
        """The value minimised, or its infimum if theta is infinite."""
        # Primal = dual + gap holds at infinite theta too, and differences no rounded values.
        return self.gap - self._total(self.family.conjugate(self._certificate.mean))

    @cached_property
    def gap(self) -> float:
        """The duality gap: no theta has an objective lower than this one's by more."""
        dual_mean, slackness = self._certificate
        with np.errstate(invalid="ignore"):
            excess = self.family.divergence(dual_mean, self._mean)
        return max(float(np.sum(self._sample.certifying_weights * excess)) + slackness, 0.0)

    @cached_property
    def converged(self) -> bool:
        """Whether the gap is negligible beside the terms of the objective."""
        with np.errstate(all="ignore"):
            size = abs(self.family.generator(self._natural)) + abs(self._sample.x * self._natural)
            misfit = abs(self.family.divergence(self._sample.x, self._mean))
        terms = np.nan_to_num([size, misfit], posinf=0.0).sum(axis=0)
        return self.gap <= RELATIVE_GAP * self._total(terms)

    @property
    def df(self) -> int:
        """Degrees of freedom: the dimension of the space in which the fit is free to move."""
        return self._pattern.df

    @property
    def pieces(self) -> int:
        """The number of constant pieces, or of polynomial ones for a trend filter."""
        return int(self._pattern.labels.max()) + 1

    @cached_property
    def labels(self) -> Ints:
        """The piece that each value belongs to, counted from 0."""
        return self._sample.per_row(self._pattern.labels)

    @property
    def knots(self) -> Floats:
        """On a line, the position at which each piece after the first begins."""
        layout = self._sample.layout
        if not layout.is_line:
            raise RefusalError("knots exist only on a line; see labels for the pieces of a graph")
        starts = np.flatnonzero(np.diff(self._pattern.labels)) + 1
        if layout.positions is None:
            return starts.astype(float)
        return layout.positions[starts] + float(self._sample.origin[0])

    def __repr__(self) -> str:
        how = "refined from least squares" if self.refined else "solved directly"
        return (
            f"Fit({self.penalty!r}, {self.family!r}: {self.mean.size} values, "
            f"pieces={self.pieces}, objective={self.objective:.6g}, gap={self.gap:.1g}, "
            f"{self.verdict.kind}, {how})"
        )

    def _admit(self, family: Family) -> None:
        as_family(family).check(self._sample.rows)
        if not self.verdict.has_fit:
            raise RefusalError(self.verdict.reason)
        self.family = family.given(self._sample.x)

    def _within_range(self, mean: Floats) -> Floats:
        low, high = self.family.mean_range
        if (low == -math.inf or mean.min() >= low) and (high == math.inf or mean.max() <= high):
            return mean
        clipped = mean.clip(low, high)
        if (abs(clipped[clipped != mean] - mean[clipped != mean]) > self._rounding).any():
            raise no_feasible_mean(self.family)
        return clipped

    @property
    def _rounding(self) -> float:
        return ROUNDING * float(abs(self._sample.x).max())

    def _total(self, values: Floats) -> float:
        weights = self._sample.weights
        if weights is not None:
            values = weights * np.where(weights > 0, values, 0.0)
        return float(values.sum())

    @cached_property
    def _natural(self) -> Floats:
        if self.refined or self._solution.natural is None:
            with np.errstate(all="ignore"):
                return self.family.natural(self._mean)
        return self._solution.natural

    @cached_property
    def _certificate(self) -> Certificate:
        dual_mean, slackness = self._solution.certify()
        if self.refined and slackness:
            # Where the theorem applies, the link stretches every jump of theta alike.
            slackness *= np.ptp(self._natural) / (np.ptp(self._mean) or 1.0)
        low, high = self.family.mean_range
        if low > -math.inf or high < math.inf:
            # At an end of the range, rounding alone would make the gap infinite.
            # A penalty can lift the means far above the data, which may all be 0.
            sizes = abs(self._mean[self._sample.full_weights > 0])
            rounding = max(self._rounding, ROUNDING * float(sizes.max()))
            with np.errstate(invalid="ignore"):
                at_end = np.minimum(self._mean - low, high - self._mean) <= rounding
                agrees = ~(abs(dual_mean - self._mean) > rounding * dual_mean.size)
            dual_mean = np.where(at_end & agrees, self._mean, dual_mean.clip(low, high))
        return Certificate(dual_mean, slackness)

    @cached_property
    def _pattern(self) -> Pattern:
        structure = self._least_squares.structure
        active = self._solution.active
        return Pattern(self._sample, structure, self.family, self._mean, self._natural, active)
