"""Solving a family's own problem, with no use of symmetry: the general method.

Each entry point writes the penalty as one term, with the Newton system that suits it, and checks
that a fit exists. `_solve` then sets aside the points whose theta is infinite, and hands the rest
to the interior-point method.
"""

import numpy as np

from solver import _algorithms
from solver._base.arrays import Bools, Floats
from solver._base.progress import portion
from solver._problem.intervals import Intervals, stack
from solver._problem.sample import Sample, weighted_residuals
from solver._problem.solution import Certificate, Solution, uncertified
from solver._problem.structure import Structure
from solver._solve.existence import escape_directions, require_feasible_mean, sparse_system
from solver.families.family import Family
from solver.families.separable import Gaussian

# A least-squares value below this fraction of the data's size is a zero, but for rounding.
ZERO = 1e-13
# About this much of the work goes on finding the points that escape, where any might.
ESCAPES_SHARE = 0.3


def solve_trend(sample: Sample, structure: Structure, family: Family) -> Solution:
    """A trend filter by itself, whose Newton system is solved without differencing."""
    (trend,) = structure.trends
    if _is_free_constant(sample.x[sample.observed], structure, family):
        return _constant(sample, trend)
    system = _algorithms.trend_system.TrendSystem(trend.spans(), trend.bounds()[1])
    escapes = escape_directions(structure, sample, family)
    return _solve(sample, structure, family, trend, system, escapes)


def solve_rows(sample: Sample, structure: Structure, family: Family) -> Solution:
    """Any solar penalty, as one sparse matrix."""
    whole = stack(structure.terms, sample.x.size)
    if whole.fixed().all():
        require_feasible_mean(whole, sample, family)
        return _unpenalised(sample, whole, interpolate=not structure.only_nodes_and_pairs)
    if _is_free_constant(sample.x[sample.observed], structure, family):
        return _constant(sample, whole)
    system = sparse_system(whole)
    require_feasible_mean(whole, sample, family)
    share = ESCAPES_SHARE if np.isin(sample.x, family.mean_range).any() else 0
    with portion(0, share):
        escapes = escape_directions(structure, sample, family)
    with portion(share, 1):
        return _solve(sample, structure, family, whole, system, escapes)


def solve_chain(sample: Sample, structure: Structure, family: Family) -> Solution:
    """As `solve_rows`, but a missing point takes the value before it, as in least squares."""
    solution, chain = solve_rows(sample, structure, family), structure.chain
    assert chain is not None
    assert solution.active is not None
    # With other intervals, that value need not be optimal.
    if structure.nodes or np.ndim(chain.upper - chain.lower) or not chain.holds_zero():
        return solution
    source = sample.observed[sample.last_observed]

    def certify() -> Certificate:
        dual_mean, slackness = solution.certify()
        return Certificate(dual_mean[source], slackness)

    natural = None if solution.natural is None else solution.natural[source]
    steps = np.diff(chain.pieces(solution.active)[source]) > 0
    return Solution(solution.mean[source], certify, natural, steps)


@np.errstate(all="ignore")
def _solve(
    sample: Sample,
    structure: Structure,
    family: Family,
    whole: Intervals,
    system: "_algorithms.newton.NewtonSystem",
    escapes: Floats,
) -> Solution:
    # A point whose theta runs off to infinity is fitted perfectly, and holds the others no longer.
    weights = np.where(escapes == 0, sample.full_weights, 0.0)
    # Digits that all the data share would be lost to rounding, if the penalty ignores them anyway.
    centred = isinstance(family, Gaussian) and structure.ignores_constants()
    offset = float(weights @ sample.x / weights.sum()) if centred else 0.0
    x, active = sample.x - offset, whole.fixed().copy()
    theta, subgradient, slackness = np.zeros(x.size), np.zeros(x.size), 0.0
    staying = x[weights > 0]
    if staying.size and _is_free_constant(staying, structure, family):
        theta[:] = family.natural(staying)[0]
    elif staying.size:
        found = _algorithms.path_following.interior_point(x, weights, family, system)
        if found is None:
            raise uncertified(family.name, x.size)
        theta, subgradient, slackness, active[~active] = found
    if isinstance(family, Gaussian) and not centred:
        theta = np.where(abs(theta) > ZERO * abs(x).max(), theta, 0.0)
    if escapes.any():
        theta = np.where(escapes == 0, theta, escapes * np.inf)
        active = _active_at_infinity(whole, escapes, active)
    mean = family.limiting_mean(theta)

    def certify() -> Certificate:
        imbalance = weighted_residuals(x, weights, mean) - subgradient
        return Certificate(mean + offset + imbalance / sample.certifying_weights, slackness)

    return Solution(mean + offset, certify, theta + offset, active)


def _is_free_constant(observed: Floats, structure: Structure, family: Family) -> bool:
    """Constant data that cost nothing are their own fit, and would give the method no scale."""
    if (observed != observed[0]).any() or not all(term.holds_zero() for term in structure.terms):
        return False
    with np.errstate(all="ignore"):
        return structure.ignores_constants() or not family.natural(observed).any()


def _constant(sample: Sample, whole: Intervals) -> Solution:
    mean = np.full(sample.x.size, sample.x[sample.observed[0]])
    return Solution(mean, lambda: Certificate(mean), active=whole.fixed())


def _unpenalised(sample: Sample, whole: Intervals, *, interpolate: bool) -> Solution:
    """When Z is one point, so is x - Z, and a missing value may be anything.

    It is interpolated, as a faint trend filter would have it, or else keeps the overall mean.
    """
    observed, mean = sample.observed, sample.x.copy()
    z = whole.matrix().T @ whole.bounds()[0]
    mean[observed] -= z[observed] / sample.full_weights[observed]
    if interpolate:
        mean = np.interp(np.arange(mean.size), observed, mean[observed])
    return Solution(mean, lambda: Certificate(mean), active=whole.fixed())


def _active_at_infinity(whole: Intervals, escapes: Floats, active: Bools) -> Bools:
    """Where a jump is free, points that escape together are one piece, apart from the rest."""
    free = (whole.lower >= 0) | (whole.upper <= 0)
    if not np.any(free):
        return active
    touched = abs(whole.matrix()) @ abs(escapes) > 0
    return np.where(free & touched, whole.jumps(escapes) != 0, active)
