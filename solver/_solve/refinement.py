"""The one least-squares solve, and its refinement to each family."""

import math

import numpy as np

from solver._base.arrays import Floats, OneOrEach
from solver._base.values import lazy
from solver._problem.intervals import Coordinates
from solver._problem.sample import Sample
from solver._problem.solution import Certificate, Solution
from solver._problem.structure import Structure
from solver._solve.existence import no_feasible_mean
from solver._solve.methods import method_for
from solver.families.family import Family, mean_at_zero
from solver.families.separable import Gaussian


class LeastSquares:
    """Solves on first use, and then serves every family for which refinement is exact."""

    def __init__(self, sample: Sample, structure: Structure) -> None:
        self.sample, self.structure, self.method = sample, structure, method_for(structure)
        self.solves = 0
        self._solution: Solution | None = None

    def refine(self, family: Family) -> Solution:
        """The family's means. Only a term in e_i makes them differ from those of least squares."""
        nodes = self.structure.nodes
        if nodes is None or not self.structure.only_nodes_and_pairs:
            return self._solve_once(self.structure)
        infinite = map(np.isinf, (nodes.lower, nodes.upper))
        if self.structure.pairs and any(ends.any() and not ends.all() for ends in infinite):
            # No kernel takes a linear term that is infinite at only some nodes.
            self.solves += 1
            return self.method.solve_directly(self.sample, self.structure, family)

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

    def _solve_once(self, structure: Structure) -> Solution:
        if self._solution is None:
            solution = self.method.solve_least_squares(self.sample, structure)
            if self.sample.weights is not None and np.isinf(solution.mean).any():
                raise no_feasible_mean(Gaussian())
            self._solution = solution
            self.solves += 1
        return self._solution

    @lazy
    def _linear_fits(self) -> tuple[Solution, Solution]:
        nodes = self.structure.nodes
        assert nodes is not None
        if self.structure.pairs is None:
            self.solves += 1
        return self._with_slope(nodes.upper), self._with_slope(nodes.lower)

    def _with_slope(self, slope: OneOrEach) -> Solution:
        """Least squares with the term in e_i replaced by a linear one."""
        sample, structure, n = self.sample, self.structure, self.sample.x.size
        if structure.pairs:
            if np.isinf(slope).all():
                mean = np.full(n, -slope)
                return Solution(mean, lambda: Certificate(mean))
            weights = sample.weights
            if _is_constant(slope) and (weights is None or _is_constant(weights)):
                # One slope on equal weights only moves the fit.
                plain = self._solve_once(Structure(None, structure.chain, structure.edges))
                shift = slope if weights is None else slope / weights[0]
                mean = plain.mean - shift
                return Solution(mean, lambda: Certificate(plain.certify().mean - shift))
            self.solves += 1
        linear = Structure(Coordinates(n, slope, slope), structure.chain, structure.edges)
        return self.method.solve_least_squares(sample, linear)


def _is_constant(values: OneOrEach) -> bool:
    return isinstance(values, float) or bool(np.ptp(values) == 0)
