"""The general method: a primal-dual interior point, finished exactly.

Mehrotra's predictor and corrector ("On the implementation of a primal-dual interior point method",
1992) follow the central path until it shows which ends bind. `active_set` then solves for that
pattern and verifies it. Each iteration costs one factorisation, and about twenty are needed.
"""

import copy
from typing import NamedTuple

import numpy as np

from solver.algorithms import barrier
from solver.algorithms.active_set import finish
from solver.algorithms.newton import Newton, NewtonSystem, Step
from solver.arrays import Bools, Floats
from solver.families.family import Family

MAX_ITERATIONS = 300
# Gaps, relative to the objective: when to try finishing, when to stop, and what may be returned.
NEARLY_THERE, EXHAUSTED, ACCEPTABLE = 1e-8, 1e-15, 1e-9
TO_THE_BOUNDARY = 0.99


class Optimum(NamedTuple):
    theta: Floats
    force: Floats
    """D' alpha for a feasible alpha."""
    slackness: float
    active: Bools


def interior_point(
    x: Floats, weights: Floats, family: Family, system: NewtonSystem
) -> Optimum | None:
    """Minimise sum(w * (f(theta) - x * theta)) + h(D theta), or return None if uncertified."""
    newton = Newton(x, weights, family, system)
    slack, price = _start(newton)
    ends = max(np.count_nonzero(price), 1)
    aim, change = np.zeros_like(price), np.zeros_like(price)
    target = np.empty_like(newton.jumps)
    gap = first_gap = float(np.sum(slack * price, where=price > 0))
    next_attempt, unbalanced = NEARLY_THERE, 1.0
    fallback: Optimum | None = None

    for _ in range(MAX_ITERATIONS):
        compliance = barrier.compliance_of(slack, price)
        newton.factor(compliance)
        aim.fill(0.0)
        predictor = newton.solve(-newton.jumps)

        if gap <= 1e-4 * first_gap:
            size = newton.misfit() + abs(newton.dual @ newton.jumps) + 1e-12 * first_gap
            if gap <= next_attempt * size:
                binding = barrier.binding_ends(slack, predictor.dual)
                trial = copy.copy(newton)
                if last_step := finish(trial, binding, compliance):
                    return _optimum(trial, last_step, trial.jumps != 0)
                decrement = newton.hessian @ predictor.theta**2
                if max(gap, decrement) <= ACCEPTABLE * size and unbalanced < ACCEPTABLE:
                    fallback = _optimum(newton, predictor, binding != 0)
                if gap <= EXHAUSTED * size:
                    break
                next_attempt = gap / size / 20
                newton.factor(compliance)

        length = min(1.0, barrier.price_step(slack, price, aim, predictor.dual, change))
        predicted = barrier.correct(slack, price, predictor.dual, change, length, aim)
        if length < 0.1:
            # The correction estimates the error of a full step, which is far from this one.
            aim *= length
        aim += (predicted / gap) ** 3 * gap / ends if gap else 0.0
        barrier.linear_law(slack, aim, newton.jumps, target)
        step = newton.solve(target)
        longest = barrier.price_step(slack, price, aim, step.dual, change)
        length = newton.advance(step, min(1.0, TO_THE_BOUNDARY * longest))
        gap = barrier.advance(slack, price, step.dual, change, length)
        unbalanced *= 1 - length
        if not (length > 0 and np.isfinite(gap)):
            break
    return fallback


def _start(newton: Newton) -> tuple[Floats, Floats]:
    """Put the dual point inside its intervals, near 0, with every slack * price the same."""
    lower, upper = newton.system.lower, newton.system.upper
    stiffness = newton.hessian.mean()
    pull = np.sqrt(np.mean(newton.gradient**2)) + stiffness * abs(newton.jumps).max()
    pull = pull or stiffness * (abs(newton.theta).max() or 1.0)
    inset = np.minimum((upper - lower) / 2, pull)
    newton.dual = np.clip(0.0, lower + inset, np.maximum(upper - inset, lower + inset))
    slack = np.maximum([newton.dual - lower, upper - newton.dual], inset)
    product = (pull + abs(newton.dual).max()) * pull / stiffness
    return slack, product / slack


def _optimum(newton: Newton, step: Step, active: Bools) -> Optimum:
    system = newton.system
    dual, force = system.into_intervals(newton.dual + step.dual, newton.force_after(step))
    end = np.where(newton.jumps > 0, system.upper, system.lower)
    priced = np.isfinite(end)
    slackness = float((end - dual)[priced] @ newton.jumps[priced])
    return Optimum(newton.theta, force, slackness, active)
