"""Newton's method for the optimality conditions of a penalised fit.

With jumps u = D theta and a dual point alpha, the conditions are

    w * (mean(theta) - x) + D' alpha = 0,
    alpha_j at the upper end of its interval where u_j > 0, and at the lower end where u_j < 0.

D' alpha is a point of Z, and at a solution a subgradient of the penalty. Each caller replaces the
second condition by a linear law, du = target + dual_hessian * dalpha.
"""

from typing import NamedTuple, Protocol

import numpy as np

from solver._base.arrays import Floats
from solver._base.progress import checkpoint, portion
from solver.families.family import Family
from solver.families.separable import Gaussian

# A step may change any variance by this factor before its linear model is distrusted.
TRUSTED_RATIO = 12.0
# A variance below this share of the first one counts as none, so that theta can run far out.
NEGLIGIBLE_VARIANCE = 1e-5
# This share of |theta| . |gradient| is added to the objective's size, to cover rounding in theta.
THETA_ROUNDING = 1e-4
# A step that must be cut shorter than this to be trusted is not taken.
SHORTEST_STEP = 1e-12
# Each solve is reported as one part in this many of the work that is left.
USUAL_SOLVES = 50


class Step(NamedTuple):
    theta: Floats
    jumps: Floats
    dual: Floats


class NewtonSystem(Protocol):
    """The linear algebra for one kind of D."""

    lower: Floats
    upper: Floats

    def jump_sizes(self, sizes: Floats) -> float | Floats:
        """The least jumps that can move theta by about these amounts."""

    def jumps_of(self, theta: Floats, carried: Floats) -> Floats:
        """D theta, or the sum of the steps' jumps if that is more accurate."""

    def factor(self, hessian: Floats, dual_hessian: Floats) -> None: ...

    def solve(self, gradient: Floats, dual: Floats, target: Floats) -> Step:
        """Solve H dtheta + D'(dual + dalpha) = -gradient with the linear law for du = D dtheta."""

    def into_intervals(self, dual: Floats, subgradient: Floats) -> tuple[Floats, Floats]:
        """Move a nearly feasible dual point inside, and with it its subgradient D' dual."""


class Newton:
    """An iterate, and steps from it. Arrays are replaced, not changed, so a copy is a snapshot."""

    def __init__(self, x: Floats, weights: Floats, family: Family, system: NewtonSystem) -> None:
        self.x, self.weights, self.family, self.system = x, weights, family, system
        self.quadratic = isinstance(family, Gaussian)
        self.theta = family.natural(np.full(x.size, _typical_mean(x, weights, family)))
        # A coupled family has no missing points, but those that escaped are at minus infinity.
        self._absent = self.theta[0] if family.separable else -np.inf
        self.dual = np.zeros_like(system.upper)
        self.jumps = system.jumps_of(self.theta, self.dual)
        self.hessian = weights * family.curvature(self._observed(self.theta))
        self.gradient = weights * (family.mean(self._observed(self.theta)) - x)
        self._negligible = NEGLIGIBLE_VARIANCE * self.hessian + np.finfo(float).tiny
        self._flattest = NEGLIGIBLE_VARIANCE * self.hessian.mean()
        self.progress = 0.0
        """How far the whole solve is thought to be, which each step reports."""

    def possible_fall(self, gradient: Floats) -> float:
        """How far the loss could fall if this were its gradient, by its quadratic model."""
        return float(np.sum(gradient**2 / (self.hessian + self._flattest))) / 2

    def size(self) -> float:
        """The objective's size: the loss and the penalty, with no cancellation between them."""
        rounding = THETA_ROUNDING * float(abs(self.theta) @ abs(self.gradient))
        return self.possible_fall(self.gradient) + abs(float(self.dual @ self.jumps)) + rounding

    def factor(self, dual_hessian: Floats) -> None:
        with portion(self.progress, self.progress):
            self.system.factor(self.hessian, dual_hessian)

    def solve(self, target: Floats) -> Step:
        self.progress += (1 - self.progress) / USUAL_SOLVES
        checkpoint(self.progress)
        step = self.system.solve(self.gradient, self.dual, target)
        if coupling := self.family.coupling(self.theta):
            # Sherman and Morrison's formula, for the Hessian's rank-one part.
            strength, vector = coupling
            response = self.system.solve(vector, np.zeros_like(target), np.zeros_like(target))
            share = strength * (vector @ step.theta) / (1 - strength * (vector @ response.theta))
            step = Step(*(own + share * added for own, added in zip(step, response, strict=True)))
        return step

    def subgradient_after(self, step: Step) -> Floats:
        """D'(dual + step.dual), read off the linear model rather than by differencing."""
        subgradient = -self.gradient - self.hessian * step.theta
        if coupling := self.family.coupling(self.theta):
            strength, vector = coupling
            subgradient -= strength * (vector @ step.theta) * vector
        return subgradient

    def advance(self, step: Step, length: float) -> float:
        """Go as much of `length` along the step as can be trusted, and return how much."""
        theta = self.theta + length * step.theta
        while not (self.quadratic or self._trust(theta)):
            length /= 2
            if not length > SHORTEST_STEP:
                return 0.0
            theta = self.theta + length * step.theta
        self.theta = theta
        self.jumps = self.system.jumps_of(theta, self.jumps + length * step.jumps)
        self.dual = self.dual + length * step.dual
        mean = theta if self.quadratic else self.family.mean(self._observed(theta))
        self.gradient = self.weights * (mean - self.x)
        return length

    def _observed(self, theta: Floats) -> Floats:
        """A missing point has no loss, so its theta may leave the generator's domain."""
        return np.where(self.weights > 0, theta, self._absent)

    def _trust(self, theta: Floats) -> bool:
        theta = self._observed(theta)
        if self.family.negative_natural and not theta.max() < 0:
            return False
        hessian = self.weights * self.family.curvature(theta)
        ratio = (hessian + self._negligible) / (self.hessian + self._negligible)
        if not (ratio.max() < TRUSTED_RATIO and ratio.min() > 1 / TRUSTED_RATIO):
            return False
        self.hessian = hessian
        return True


def _typical_mean(x: Floats, weights: Floats, family: Family) -> float:
    """A constant mean to start from, strictly inside the range and with positive variance."""
    low, high = family.mean_range
    level = float(weights @ x / weights.sum())
    if not family.separable and low == -np.inf:
        level = float(np.copysign(np.sqrt(np.mean(x**2)), level)) or 1.0
    if low < level < high:
        return level
    inset = min(1.0, (high - low) / 2)
    return low + inset if level <= low else high - inset
