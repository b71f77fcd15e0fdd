"""Solving a family's own problem, with no use of symmetry: the general method."""

import numpy as np

from solver import algorithms
from solver.arrays import Bools, Floats
from solver.existence import escaping, has_feasible_mean, no_feasible_mean
from solver.families.family import Family
from solver.families.gaussian import Gaussian
from solver.pairwise_fit import certifying_weights
from solver.penalties.structure import Structure
from solver.penalties.terms import Differences, Rows, Term, stack
from solver.sample import Sample
from solver.solution import Certificate, ConvergenceError, Solution
from solver.symmetry import Symmetry

# A mean this near an end of its range, relative to the data, may be on its way there.
NEAR_THE_END = 1e-7


def solve_directly(sample: Sample, structure: Structure, family: Family) -> Solution:
    term = _single_term(structure, sample.x.size)
    if isinstance(term, Rows) and not has_feasible_mean(term, sample, family):
        raise no_feasible_mean(family)
    lower, upper = term.bounds()
    active = lower == upper
    if active.all():
        return _unpenalised(sample, term)

    x, weights = sample.x, sample.full_weights
    # Digits that all the data share would be lost to rounding, if the penalty ignores them anyway.
    centred = isinstance(family, Gaussian) and structure.symmetry() in Symmetry.CONTRASTS
    offset = float(np.average(x, weights=weights)) if centred else 0.0
    system: algorithms.NewtonSystem
    if isinstance(term, Differences):
        system = algorithms.TrendSystem(term.spans(), upper)
    else:
        system = algorithms.SparseSystem(term.matrix(), lower, upper)
    with np.errstate(all="ignore"):
        found = algorithms.interior_point(x - offset, weights, family, system)
        if found is None:
            raise ConvergenceError(
                f"The {family.name} fit of these {x.size:,} values could not be certified: the "
                "problem is too ill-conditioned. Try a smaller lam, a lower order or fewer points."
            )
        natural = found.theta + offset
        mean = family.limiting_mean(natural)
        residual = np.where(weights > 0, x - offset - family.mean(found.theta), 0.0)
        dual_mean = mean + (weights * residual - found.force) / certifying_weights(sample)
        for end, escapes in _at_the_ends(term, sample, family, mean):
            mean[escapes] = dual_mean[escapes] = end
            natural[escapes] = family.natural(np.full(1, end))
    active[lower < upper] = found.active
    return Solution(mean, lambda: Certificate(dual_mean, found.slackness), natural, active)


def _single_term(structure: Structure, n: int) -> Term:
    match structure.terms:
        case [Differences() as trend] if np.min(trend.upper) > 0:
            return trend
        case terms:
            return stack(terms, n)


def _unpenalised(sample: Sample, term: Term) -> Solution:
    """When Z is one point, so is x - Z, and a missing value may be anything."""
    weights, observed = sample.full_weights, np.flatnonzero(sample.full_weights)
    force = term.matrix().T @ term.bounds()[0]
    values = sample.x[observed] - force[observed] / weights[observed]
    mean = np.interp(np.arange(weights.size), observed, values)
    return Solution(mean, lambda: Certificate(mean), active=np.ones(term.count, bool))


def _at_the_ends(
    term: Term, sample: Sample, family: Family, mean: Floats
) -> list[tuple[float, Bools]]:
    """The points whose theta is infinite, for each end of the range that has any."""
    low, high = family.mean_range
    margin = NEAR_THE_END * (abs(sample.x).max() or 1.0)
    side = (mean > high - margin).astype(float) - (mean < low + margin)
    if not side.any():
        return []
    escapes = escaping(term, sample, side, np.select([side < 0, side > 0], [low, high]))
    return [(low, escapes & (side < 0)), (high, escapes & (side > 0))]
