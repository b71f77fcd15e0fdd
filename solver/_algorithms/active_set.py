"""Solving exactly once it is known which ends bind, and checking that they do."""

import numpy as np

from solver._algorithms.newton import Newton, Step
from solver._base.arrays import Floats

MAX_GUESSES = 4
MAX_STEPS = 80
# Relative to the data, a gradient or a jump below this is rounding.
TOLERANCE = 1e-11
# A free jump's dual Hessian, beside the data's scale. Were it infinite, a theta that the data leave
# undecided would not stay where it is.
NEARLY_FREE = 1e8
# A step above this share of the last has stalled. That is rounding, which a long polynomial piece
# magnifies, if the step is within so many tolerances.
STALLED, MAGNIFIED = 0.9, 1e3


def finish(newton: Newton, binding: Floats, dual_hessian: Floats) -> Step | None:
    """Move `newton` to the optimum and return its last, negligible step; None on a wrong guess.

    `binding` is -1 or 1 where the dual point is held at that end, leaving the jump free, and 0
    where the jump is held at zero, leaving the dual point free.
    """
    lower, upper = newton.system.lower, newton.system.upper
    unit = float(np.max(newton.system.jump_sizes(np.ones_like(newton.theta))))
    loose = max(dual_hessian.max(), NEARLY_FREE * unit**2 / newton.hessian.mean())
    for _ in range(MAX_GUESSES):
        step = _solve_pattern(newton, binding, loose)
        if step is None:
            return None
        dual = newton.dual + step.dual
        dual_size = abs(dual).max() + abs(newton.weights * newton.x).max()
        dual_noise = TOLERANCE * np.minimum(dual_size, upper - lower)
        beyond = (dual > upper + dual_noise).astype(float) - (dual < lower - dual_noise)
        backwards = newton.jumps * binding < -jump_noise(newton)
        if not (beyond.any() or backwards.any()):
            return step
        binding = np.where(backwards, 0.0, np.where(binding != 0, binding, beyond))
    return None


def _solve_pattern(newton: Newton, binding: Floats, loose: float) -> Step | None:
    free = binding != 0
    ends = np.where(binding > 0, newton.system.upper, newton.system.lower)
    gradient_noise = TOLERANCE * abs(newton.weights * newton.x).max()
    previous = np.inf
    for count in range(MAX_STEPS):
        if count == 0 or not newton.quadratic:
            newton.factor(np.where(free, loose, 0.0))
        newton.dual = np.where(free, ends, newton.dual)
        step = newton.solve(np.where(free, 0.0, -newton.jumps))
        change = abs(newton.hessian * step.theta).max()
        noise = gradient_noise + TOLERANCE * abs(newton.gradient).max() or TOLERANCE
        stalled = change > STALLED * previous
        if count and (change <= noise or (stalled and change <= MAGNIFIED * noise)):
            return step if (free | (abs(newton.jumps) <= jump_noise(newton))).all() else None
        length = newton.advance(step, 1.0)
        if (stalled and count > 5) or length == 0 or np.isnan(change):
            return None
        previous = change if length == 1 else np.inf
    return None


def jump_noise(newton: Newton) -> float | Floats:
    """A jump that is negligible beside theta, or beside a change that moves a mean by the data."""
    data = (abs(newton.weights * newton.x) + abs(newton.gradient)).max() / newton.hessian.max()
    return TOLERANCE * newton.system.jump_sizes(abs(newton.theta) + data)
