"""The general method: a primal-dual interior point, finished exactly.

Mehrotra's predictor and corrector follow the central path until it shows which ends bind.
`active_set` then solves for that pattern and verifies it. Each iteration costs one factorisation,
and about twenty are needed. Only a point whose duality gap has been measured is returned.
"""

import copy
import math
from typing import NamedTuple

import numpy as np

from solver._algorithms import barrier
from solver._algorithms.active_set import finish, jump_noise
from solver._algorithms.newton import Newton, NewtonSystem, Step
from solver._base.arrays import Bools, Floats
from solver.families.family import Family

MAX_ITERATIONS = 300
# Gaps, relative to the objective: when to try finishing, when to stop, and what may be returned.
NEARLY_THERE, EXHAUSTED, ACCEPTABLE = 1e-8, 1e-15, 1e-9
# The objective's size is costly, so it is measured again only once the gap is below this share.
REMEASURE = 1e-4
# A perfect fit has no size. These shares of the first gap and of the data stand in for one.
LEAST_SIZE, DATA_ROUNDING = 1e-12, 1e-9
# A step goes this share of the way to the nearest end, to stay strictly inside.
TO_THE_BOUNDARY = 0.99
# For reporting progress: how the gap usually falls before the finish, and that part of the work.
USUAL_FALL, PATH_SHARE = 1e-10, 0.85


class Optimum(NamedTuple):
    theta: Floats
    subgradient: Floats
    """D' alpha for a feasible alpha."""
    slackness: float
    active: Bools


def interior_point(
    x: Floats, weights: Floats, family: Family, system: NewtonSystem
) -> Optimum | None:
    """Minimise sum(w * (f(theta) - x * theta)) + h(D theta), or return None if uncertified."""
    newton = Newton(x, weights, family, system)
    slack, multiplier = _start(newton)
    aim = np.empty_like(multiplier)
    gap = first_gap = float(np.sum(slack * multiplier, where=multiplier > 0))
    next_attempt, size = NEARLY_THERE, gap
    rounding = newton.possible_fall(DATA_ROUNDING * weights * x)
    floor = newton.size() + rounding
    fallback: Optimum | None = None

    for _ in range(MAX_ITERATIONS):
        newton.progress = max(newton.progress, _progress(gap, first_gap))
        dual_hessian, target = barrier.linearise(slack, multiplier, newton.jumps)
        newton.factor(dual_hessian)
        predictor = newton.solve(target)

        if gap <= REMEASURE * size:
            size = newton.size() + LEAST_SIZE * first_gap
        if gap <= next_attempt * size:
            binding = barrier.binding_ends(slack, predictor.dual)
            if gap <= ACCEPTABLE * size:
                fallback = _certified(newton, predictor, binding, rounding) or fallback
            trial = copy.copy(newton)
            last_step = finish(trial, binding, dual_hessian)
            if last_step and (exact := _certified(trial, last_step, None, floor)):
                return exact
            if gap <= EXHAUSTED * size:
                break
            next_attempt, newton.progress = gap / size / 20, trial.progress
            newton.factor(dual_hessian)

        barrier.correct(slack, multiplier, predictor.dual, aim, target)
        step = newton.solve(target)
        longest = barrier.multiplier_step(slack, multiplier, aim, step.dual)
        length = newton.advance(step, min(1.0, TO_THE_BOUNDARY * longest))
        gap = barrier.advance(slack, multiplier, step.dual, aim, length)
        if not (length > 0 and np.isfinite(gap)):
            break
    return fallback


def _progress(gap: float, first_gap: float) -> float:
    """How far the solve is, by the digits of the gap that have closed."""
    left = gap / first_gap if 0 < USUAL_FALL * first_gap < gap else USUAL_FALL
    return PATH_SHARE * math.log(left) / math.log(USUAL_FALL)


def _start(newton: Newton) -> tuple[Floats, Floats]:
    """Put the dual point inside its intervals, near 0, with every slack * multiplier the same."""
    lower, upper = newton.system.lower, newton.system.upper
    scale = newton.hessian.mean()
    typical = np.sqrt(np.mean(newton.gradient**2)) + scale * abs(newton.jumps).max()
    typical = typical or scale * (abs(newton.theta).max() or 1.0)
    inset = np.minimum((upper - lower) / 2, typical)
    newton.dual = np.clip(0.0, lower + inset, np.maximum(upper - inset, lower + inset))
    slack = np.maximum([newton.dual - lower, upper - newton.dual], inset)
    product = (typical + abs(newton.dual).max()) * typical / scale
    return slack, product / slack


def _certified(newton: Newton, step: Step, binding: Floats | None, floor: float) -> Optimum | None:
    """The iterate, with the dual point that `step` leads to, if the gap between them is small."""
    system, jumps = newton.system, newton.jumps
    reached = newton.dual + step.dual
    dual, subgradient = system.into_intervals(reached, newton.subgradient_after(step))
    real = abs(jumps) > jump_noise(newton)
    room = np.where(jumps > 0, system.upper - dual, dual - system.lower)
    # Undoing a jump that is only rounding costs about its dual times its size, whatever lam is.
    slackness = float(np.where(real, room, np.minimum(room, abs(dual))) @ abs(jumps))
    gap = slackness + newton.possible_fall(newton.gradient + subgradient)
    if not gap < ACCEPTABLE * (newton.size() + floor):
        return None
    if binding is not None:
        # Short of the optimum every jump is a little open. One that is free of charge is truly so.
        real &= (binding != 0) | ((system.upper - system.lower) * abs(jumps) < floor)
    else:
        # A jump whose dual only just reaches its end is still closing, by the step not taken.
        real &= np.sign(jumps) * (jumps + step.jumps) > jump_noise(newton)
    return Optimum(newton.theta, subgradient, slackness, real)
