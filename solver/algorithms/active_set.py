"""Solving exactly once it is known which ends bind, and checking that they do."""

import numpy as np

from solver.algorithms.newton import Newton, Step
from solver.arrays import Floats

MAX_GUESSES = 4
MAX_STEPS = 80
TOLERANCE = 1e-11


def finish(newton: Newton, binding: Floats, compliance: Floats) -> Step | None:
    """Move `newton` to the optimum and return its last, negligible step; None on a wrong guess.

    `binding` is -1 or 1 where the dual point is held at that end, leaving the jump free, and 0
    where the jump is held at zero, leaving the dual point free.
    """
    lower, upper = newton.system.lower, newton.system.upper
    # Not infinite, so that what the data leave undecided stays where it is.
    loose = max(compliance.max(), 1e8 * newton.system.jump_unit**2 / newton.hessian.mean())
    for _ in range(MAX_GUESSES):
        step = _solve_pattern(newton, binding, loose)
        if step is None:
            return None
        dual, jumps = newton.dual + step.dual, np.where(binding != 0, newton.jumps, 0.0)
        forces = abs(dual).max() + abs(newton.weights * newton.x).max()
        dual_noise, noise = TOLERANCE * np.minimum(forces, upper - lower), jump_noise(newton)
        beyond = (dual > upper + dual_noise).astype(float) - (dual < lower - dual_noise)
        backwards = jumps * binding < -noise
        if not (beyond.any() or backwards.any()):
            newton.jumps = np.where(abs(jumps) > noise, jumps, 0.0)
            return step
        binding = np.where(backwards, 0.0, np.where(binding != 0, binding, beyond))
    return None


def _solve_pattern(newton: Newton, binding: Floats, loose: float) -> Step | None:
    free = binding != 0
    ends = np.where(binding > 0, newton.system.upper, newton.system.lower)
    force_noise = TOLERANCE * abs(newton.weights * newton.x).max()
    previous = np.inf
    for count in range(MAX_STEPS):
        if count == 0 or not newton.quadratic:
            newton.factor(np.where(free, loose, 0.0))
        newton.dual = np.where(free, ends, newton.dual)
        step = newton.solve(np.where(free, 0.0, -newton.jumps))
        change = abs(newton.hessian * step.theta).max()
        noise = force_noise + TOLERANCE * abs(newton.gradient).max() or TOLERANCE
        # Steps that stop shrinking are rounding, which a long polynomial piece magnifies.
        stalled = change > 0.9 * previous
        if count and (change <= noise or (stalled and change <= 1e3 * noise)):
            held = abs(newton.jumps[~free]).max(initial=0.0)
            return step if held <= jump_noise(newton) else None
        if (stalled and count > 5) or not newton.advance(step, 1.0) > 0 or np.isnan(change):
            return None
        previous = change
    return None


def jump_noise(newton: Newton) -> float:
    """A jump that is negligible beside theta, or beside a change that moves a mean by the data."""
    weights = newton.weights
    data = abs(weights * newton.x).max() / newton.hessian.max()
    size = abs(newton.theta).max(where=weights > 0, initial=data)
    return TOLERANCE * newton.system.jump_unit * float(size)
