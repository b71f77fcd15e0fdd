"""Solving a family's own problem, with no use of symmetry: the general method."""

import numpy as np

from solver import _algorithms
from solver._base.arrays import Bools, Floats
from solver._base.progress import portion
from solver._problem.intervals import Chain, Differences, Rows, Term, holds_zero, stack
from solver._problem.sample import Sample
from solver._problem.solution import Certificate, Solution, uncertified
from solver._problem.structure import Structure
from solver._solve.escapes import escape_directions
from solver._solve.existence import has_feasible_mean, no_feasible_mean
from solver._solve.limits import require_within_limits
from solver._solve.projection import newton_system
from solver.families.family import Family
from solver.families.gaussian import Gaussian
from solver.families.symmetry import Symmetry

# A least-squares value below this fraction of the data's size is a zero, but for rounding.
ZERO = 1e-13
# About this much of the work goes on finding the points that escape, where any might.
ESCAPES_SHARE = 0.3


def solve_directly(sample: Sample, structure: Structure, family: Family) -> Solution:
    term = _single_term(structure, sample.x.size)
    fixed = np.equal(*term.bounds())
    if fixed.all():
        _require_feasible(term, sample, family)
        return _unpenalised(sample, term)
    ignores_constants = structure.symmetry() in Symmetry.CONTRASTS
    if _is_free_constant(sample.x[sample.full_weights > 0], term, family, ignores_constants):
        constant = np.full(sample.x.size, sample.x[sample.full_weights.argmax()])
        return Solution(constant, lambda: Certificate(constant), active=fixed)

    require_within_limits(structure, term)
    system = newton_system(term)
    _require_feasible(term, sample, family)
    searches = isinstance(term, Rows) and np.isin(sample.x, family.mean_range).any()
    with portion(0, share := ESCAPES_SHARE if searches else 0):
        escapes = escape_directions(structure, sample, family)
    with portion(share, 1), np.errstate(all="ignore"):
        solution = _solve(sample, term, system, family, escapes, ignores_constants)
    match structure.terms:
        case [Chain(lower=float(), upper=float())] if holds_zero(term.lower, term.upper):
            return _carried_over_gaps(solution, sample)
    return solution


def _solve(
    sample: Sample,
    term: Term,
    system: "_algorithms.NewtonSystem",
    family: Family,
    escapes: Floats,
    ignores_constants: bool,
) -> Solution:
    # A point whose theta runs off to infinity is fitted perfectly, and holds the others no longer.
    weights = np.where(escapes == 0, sample.full_weights, 0.0)
    # Digits that all the data share would be lost to rounding, if the penalty ignores them anyway.
    centred = isinstance(family, Gaussian) and ignores_constants
    offset = float(weights @ sample.x / weights.sum()) if centred else 0.0
    x, active = sample.x - offset, np.equal(*term.bounds())
    theta, force, slackness = np.zeros(x.size), np.zeros(x.size), 0.0
    staying = x[weights > 0]
    if staying.size and _is_free_constant(staying, term, family, ignores_constants):
        theta[:] = family.natural(staying)[0]
    elif staying.size:
        found = _algorithms.interior_point(x, weights, family, system)
        if found is None:
            raise uncertified(family.name, x.size)
        theta, force, slackness, active[~active] = found
    if isinstance(family, Gaussian) and not centred:
        theta = np.where(abs(theta) > ZERO * abs(x).max(), theta, 0.0)
    if escapes.any():
        theta = np.where(escapes == 0, theta, escapes * np.inf)
        active = _active_at_infinity(term, escapes, active)
    mean = family.limiting_mean(theta)

    def certify() -> Certificate:
        imbalance = weights * np.where(weights > 0, x - mean, 0.0) - force
        return Certificate(mean + offset + imbalance / sample.certifying_weights, slackness)

    return Solution(mean + offset, certify, theta + offset, active)


def _require_feasible(term: Term, sample: Sample, family: Family) -> None:
    with portion(0, 0):
        if isinstance(term, Rows) and not has_feasible_mean(term, sample, family):
            raise no_feasible_mean(family)


def _single_term(structure: Structure, n: int) -> Term:
    match structure.terms:
        case [Differences() as trend] if trend.charges_every_bend:
            return trend
        case terms:
            return stack(terms, n)


def _is_free_constant(
    observed: Floats, term: Term, family: Family, ignores_constants: bool
) -> bool:
    """Constant data that cost nothing are their own fit, and would give the method no scale."""
    if (observed != observed[0]).any() or not holds_zero(term.lower, term.upper):
        return False
    with np.errstate(all="ignore"):
        return ignores_constants or not family.natural(observed).any()


def _unpenalised(sample: Sample, term: Term) -> Solution:
    """When Z is one point, so is x - Z, and a missing value may be anything."""
    weights, observed = sample.full_weights, np.flatnonzero(sample.full_weights)
    force = term.matrix().T @ term.bounds()[0]
    values = sample.x[observed] - force[observed] / weights[observed]
    mean = np.interp(np.arange(weights.size), observed, values)
    return Solution(mean, lambda: Certificate(mean), active=np.ones(term.count, bool))


def _active_at_infinity(term: Term, escapes: Floats, active: Bools) -> Bools:
    """Where a jump is free, points that escape together are one piece, apart from the rest."""
    if not isinstance(term, Rows):
        return active
    free = (term.lower >= 0) | (term.upper <= 0)
    touched = abs(term.rows) @ abs(escapes) > 0
    return np.where(free & touched, term.jumps(escapes) != 0, active)


def _carried_over_gaps(solution: Solution, sample: Sample) -> Solution:
    """On a chain a missing point may take the value before it, as it does in least squares."""
    assert solution.natural is not None
    assert solution.active is not None
    source = np.flatnonzero(sample.full_weights)[sample.last_observed]
    pieces = np.r_[0, solution.active.cumsum()][source]

    def certify() -> Certificate:
        dual_mean, slackness = solution.certify()
        return Certificate(dual_mean[source], slackness)

    return Solution(solution.mean[source], certify, solution.natural[source], np.diff(pieces) > 0)
