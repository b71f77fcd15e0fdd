"""A fit, and all that follows from it, computed when first asked for."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Floats, Ints
from solver._base.values import lazy
from solver._problem.layout import measured_from
from solver._problem.pattern import Pattern
from solver._problem.solution import Certificate, uncertified
from solver._solve.certificate import Duality, within_range
from solver._solve.free_shift import FreeShift, free_shift
from solver._solve.refinement import LeastSquares
from solver.errors import RefusalError
from solver.families.family import Family, as_family
from solver.families.separable import Gaussian
from solver.penalties.penalty import Penalty
from solver.verdicts import Verdict, judge


class TautString(NamedTuple):
    """A fit on a line, seen through its cumulative sum (the paper's Section 6.2).

    Each field has n + 1 entries. The string is the shortest path through the tube.
    """

    distance: Floats
    """The cumulative weight."""
    centre: Floats
    """The cumulative sum of the data."""
    lower: Floats
    """The tube's floor. Both ends are pinned to the centre; a constraint has one wall only."""
    upper: Floats
    """The tube's ceiling."""
    string: Floats
    """The cumulative sum of the fit."""


class Fit:
    """The result of `fit`. Its arrays have the shape and row order of x, and are read-only.

    All but the means are computed when first asked for.

    Attributes
    ----------
    mean : ndarray
        The fitted means, on the scale of x.
    penalty, family
        Those that were fitted.
    refined : bool
        Whether it came from least squares rather than from a solve of its own.

    Examples
    --------
    >>> import solver as sv
    >>> fit = sv.fit([1, 2, 9, 8], sv.FusedLasso(2))
    >>> fit.mean.tolist(), fit.knots.tolist(), fit.df, fit.converged
    ([2.5, 2.5, 7.5, 7.5], [2.0], 2, True)
    """

    def __init__(
        self, least_squares: LeastSquares, penalty: Penalty, family: Family, *, direct: bool = False
    ) -> None:
        self._whole = self._least_squares = least_squares
        self._sample = least_squares.sample
        self._shift: FreeShift | None = None
        self.penalty, self.family = penalty, family
        self.refined = not direct
        if type(family) is not Gaussian:
            as_family(family).check(self._sample.rows)
            if not self.verdict.has_fit:
                raise RefusalError(self.verdict.reason)
            self.family = family.given(self._sample.x)
            self.refined &= self.verdict.refines
            self._shift = free_shift(least_squares.structure, family)
            if self._shift:
                least_squares = self._least_squares = LeastSquares(self._sample, self._shift.rest)
        method, structure = least_squares.method, least_squares.structure
        if self.refined:
            self._solution = least_squares.refine(self.family)
        else:
            self._solution = method.solve_directly(self._sample, structure, self.family)
        self._mean = within_range(self._solution.mean, self._sample, self.family)
        self.mean: Floats = self._sample.per_row(self._mean)
        if not (self.refined or self.converged):
            raise uncertified(family.name, self._mean.size)

    def refine(self, family: Family) -> "Fit":
        """The fit in another family, from the same least-squares solve wherever that is exact.

        Elsewhere it is solved directly. It raises what `fit` would for that family.
        """
        return Fit(self._whole, self.penalty, family)

    def predict(self, positions: ArrayLike) -> Floats:
        """The mean at new positions: steps from the left, or a trend filter's polynomials.

        Without fitted positions, the points lie at 0, 1, 2, ... Scattered points give the least
        monotone extension, and a graph or grid raises RefusalError.
        """
        new = measured_from(self._sample.origin, positions)
        return self._least_squares.method.predict(self._pattern, new)

    def taut_string(self) -> TautString:
        """The string whose slopes are this fit, for a fused or isotonic penalty on a line."""
        sample, structure = self._sample, self._least_squares.structure
        if structure.chain is None or len(structure.terms) > 1:
            raise RefusalError("penalty must be fused or isotonic on a line to have a taut string")
        sums = (np.cumsum(sample.full_weights * values) for values in (1.0, sample.x, self._mean))
        distance, centre, string = (np.r_[0.0, running] for running in sums)
        lower, upper = (centre + np.r_[0.0, ends, 0.0] for ends in structure.chain.bounds())
        return TautString(distance, centre, lower, upper, string)

    @lazy
    def verdict(self) -> Verdict:
        """Whether, and why, least squares gives this family's fit."""
        return judge(self._whole.structure, self.family, self._sample.weights)

    @property
    def solves(self) -> int:
        """The solves behind this fit: those that all its refinements share, or else its own."""
        return self._least_squares.solves if self.refined else 1

    @lazy
    def natural(self) -> Floats:
        """Theta, which is infinite where the mean is at an end of its range."""
        theta = self._shift.applied_to(self._natural) if self._shift else self._natural
        return self._sample.per_row(theta)

    @property
    def objective(self) -> float:
        """The value minimised, or its infimum if theta is infinite."""
        return self._duality.objective

    @property
    def gap(self) -> float:
        """The duality gap: no theta has an objective lower than this one's by more."""
        return self._duality.gap

    @property
    def converged(self) -> bool:
        """Whether the gap is negligible beside the terms of the objective."""
        return self._duality.converged

    @lazy
    def df(self) -> int:
        """Degrees of freedom: the dimension of the space in which the fit is free to move."""
        return self._least_squares.method.df(self._pattern)

    @property
    def pieces(self) -> int:
        """The number of constant pieces, or of polynomial ones for a trend filter."""
        return int(self._labels.max()) + 1

    @lazy
    def labels(self) -> Ints:
        """The piece that each value belongs to, counted from 0."""
        return self._sample.per_row(self._labels)

    @property
    def knots(self) -> Floats:
        """On a line, the position at which each piece after the first begins."""
        layout = self._sample.layout
        if not layout.is_line:
            raise RefusalError("knots exist only on a line; see labels for the pieces of a graph")
        starts = np.flatnonzero(np.diff(self._labels)) + 1
        return layout.coordinates[starts] + float(self._sample.origin[0])

    def __repr__(self) -> str:
        how = "refined from least squares" if self.refined else "solved directly"
        return (
            f"Fit({self.penalty!r}, {self.family!r}: {self.mean.size} values, "
            f"pieces={self.pieces}, objective={self.objective:.6g}, gap={self.gap:.1g}, "
            f"{self.verdict.kind}, {how})"
        )

    @lazy
    def _natural(self) -> Floats:
        if self.refined or self._solution.natural is None:
            with np.errstate(all="ignore"):
                return self.family.natural(self._mean)
        return self._solution.natural

    @lazy
    def _duality(self) -> Duality:
        dual_mean, slackness = self._solution.certify()
        if self.refined and slackness:
            # Where the theorem applies, the link stretches every jump of theta alike.
            slackness *= np.ptp(self._natural) / (np.ptp(self._mean) or 1.0)
        certificate = Certificate(dual_mean, slackness)
        return Duality(self._sample, self.family, self._mean, self._natural, certificate)

    @lazy
    def _labels(self) -> Ints:
        return self._least_squares.method.pieces(self._pattern)

    @lazy
    def _pattern(self) -> Pattern:
        structure = self._least_squares.structure
        active = self._solution.active
        return Pattern(self._sample, structure, self.family, self._mean, self._natural, active)
