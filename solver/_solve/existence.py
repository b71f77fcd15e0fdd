"""Whether a penalty and a family have a fit at all."""

import numpy as np

from solver._problem.intervals import Coordinates, Rows, holds_zero, stack
from solver._problem.sample import Sample
from solver._problem.structure import Structure
from solver._solve.escapes import widest_move
from solver._solve.projection import residual
from solver.errors import RefusalError
from solver.families.family import Family
from solver.families.symmetry import Symmetry


def no_feasible_mean(family: Family) -> RefusalError:
    return RefusalError(
        f"x has no {family.name} fit with this penalty: its intervals leave out 0 and push a mean "
        "out of the family's range, or push a missing value without bound"
    )


def allows_negative(structure: Structure) -> bool:
    """Whether the penalty is finite at some theta with every entry negative."""
    if structure.nodes and np.isneginf(structure.nodes.lower).any():
        return False
    if all(term.symmetry() in Symmetry.CONTRASTS for term in structure.others):
        return True
    n = structure.others[0].n
    whole, down = stack(structure.terms, n), np.full(n, -1.0)
    lower, upper = (np.where(np.isinf(ends), ends, 0.0) for ends in whole.bounds())
    constraints = Rows(n, lower, upper, whole.rows)
    if constraints.charge(down) == 0:
        return True
    return bool(widest_move(constraints, down, still=np.zeros(n, bool)).all())


def has_feasible_mean(whole: Rows, sample: Sample, family: Family) -> bool:
    """Whether some point of x - Z may lie in the family's closed range: False is certified."""
    lower, upper = whole.bounds()
    if holds_zero(lower, upper):
        return True
    # Z is a constant force plus a set that holds 0. That set and the data must absorb the force.
    nearest, weights = np.clip(0.0, lower, upper), sample.full_weights
    force = whole.rows.T @ nearest
    least, most = (
        weights * np.where(weights > 0, end - sample.x, 0.0) for end in family.mean_range
    )
    if ((least <= -force) & (-force <= most)).all():
        return True
    centred = Rows(whole.n, lower - nearest, upper - nearest, whole.rows)
    left = residual(-force, stack([centred, Coordinates(whole.n, least, most)], whole.n))
    return left is None or not left.any()
