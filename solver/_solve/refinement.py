"""The one least-squares solve, chosen by the base's structure, and its refinement."""

import math
from functools import cached_property

import numpy as np

from solver._base.arrays import Floats
from solver._problem.intervals import Coordinates
from solver._problem.sample import Sample
from solver._problem.solution import Certificate, Solution
from solver._problem.structure import Structure
from solver._solve.direct import solve_directly
from solver._solve.existence import no_feasible_mean
from solver._solve.pairwise import fit_pairs
from solver.families.family import Family
from solver.families.gaussian import Gaussian


class LeastSquares:
    """Solves on first use, and then serves every family for which refinement is exact."""

    def __init__(self, sample: Sample, structure: Structure) -> None:
        self.sample, self.structure = sample, structure
        self.solves = 0
        self._solution: Solution | None = None

    def refine(self, family: Family) -> Solution:
        nodes = self.structure.nodes
        if self.structure.others or (nodes is None):
            return self._solve()
        if self.structure.pairs and any(map(_partly_infinite, (nodes.lower, nodes.upper))):
            # No kernel takes an infinite pull at only some nodes.
            self.solves += 1
            return solve_directly(self.sample, self.structure, family)

        # Where theta > 0 the term in e_i is linear, with slope `upper`; where theta < 0, with
        # slope `lower`. A fit's level sets are found separately, so the two can be spliced.
        above, below = self._linear_fits
        centre = mean_at_zero(family)

        def splice(high: Floats, low: Floats) -> Floats:
            return np.where(low < centre, low, np.maximum(high, centre))

        mean = splice(above.mean, below.mean)
        if np.isinf(mean).any() and (centre < math.inf or mean.min() < 0):
            raise no_feasible_mean(family)
        return Solution(
            mean, lambda: Certificate(splice(above.certify().mean, below.certify().mean))
        )

    def _solve(self) -> Solution:
        if self._solution is None:
            if self.structure.others:
                solution = solve_directly(self.sample, self.structure, Gaussian())
            else:
                solution = fit_pairs(self.sample, self.structure.pairs)
                if self.sample.weights is not None and np.isinf(solution.mean).any():
                    raise no_feasible_mean(Gaussian())
            self._solution = solution
            self.solves += 1
        return self._solution

    @cached_property
    def _linear_fits(self) -> tuple[Solution, Solution]:
        nodes = self.structure.nodes
        assert isinstance(nodes, Coordinates)
        if self.structure.pairs is None:
            self.solves += 1
        return self._with_slope(nodes.upper), self._with_slope(nodes.lower)

    def _with_slope(self, slope: float | Floats) -> Solution:
        sample, pairs = self.sample, self.structure.pairs
        slopes = np.full(sample.x.size, slope)
        if pairs is None:
            return fit_pairs(sample, None, slopes)
        if np.isinf(slope).all():
            return Solution(-slopes, lambda: Certificate(-slopes))
        weights = np.ones(1) if sample.weights is None else sample.weights
        if np.ptp(slope) == 0 and np.ptp(weights) == 0:
            # The same pull on equal weights only moves the fit.
            plain, shift = self._solve(), slopes[0] / weights[0]
            return Solution(plain.mean - shift, lambda: Certificate(plain.certify().mean - shift))
        self.solves += 1
        return fit_pairs(sample, pairs, slopes)


def _partly_infinite(ends: float | Floats) -> bool:
    return bool(np.isinf(ends).any() and not np.isinf(ends).all())


def mean_at_zero(family: Family) -> float:
    return math.inf if family.negative_natural else float(family.mean(np.zeros(1))[0])
