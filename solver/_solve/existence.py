"""Whether a penalty and a family have a fit at all."""

import numpy as np

from solver._base.progress import portion
from solver._problem.intervals import Coordinates, Rows, stack
from solver._problem.sample import Sample
from solver._problem.structure import Structure
from solver._solve.escapes import widest_move
from solver._solve.projection import residual
from solver.errors import RefusalError
from solver.families.family import Family


def no_feasible_mean(family: Family) -> RefusalError:
    return RefusalError(
        f"x has no {family.name} fit with this penalty: its intervals leave out 0 and push a mean "
        "out of the family's range, or push a missing value without bound"
    )


def allows_negative(structure: Structure) -> bool:
    """Whether the penalty is finite at some theta with every entry negative."""
    if structure.nodes and np.isneginf(structure.nodes.lower).any():
        return False
    if structure.only_nodes_and_pairs or structure.ignores_constants():
        return True
    n = structure.terms[0].n
    down = np.full(n, -1.0)
    if all(term.support(down) < np.inf for term in structure.others):
        return True
    whole = stack(structure.terms, n)
    lower, upper = (np.where(np.isinf(ends), ends, 0.0) for ends in whole.bounds())
    constraints = Rows(n, lower, upper, whole.rows)
    return bool(widest_move(constraints, down, still=np.zeros(n, bool)).all())


def require_feasible_mean(whole: Rows, sample: Sample, family: Family) -> None:
    """Refuse if it is certain that no point of x - Z lies in the family's closed range."""
    if whole.holds_zero():
        return
    # Z is one point plus a set that holds 0. That set and the residuals must cancel the point.
    nearest = whole.project(np.zeros(whole.count))
    needed, weights = -(whole.rows.T @ nearest), sample.full_weights
    least, most = (
        weights * np.where(weights > 0, end - sample.x, 0.0) for end in family.mean_range
    )
    if ((least <= needed) & (needed <= most)).all():
        return
    centred = Rows(whole.n, whole.lower - nearest, whole.upper - nearest, whole.rows)
    with portion(0, 0):
        left = residual(needed, stack([centred, Coordinates(whole.n, least, most)], whole.n))
    if left is not None and left.any():
        raise no_feasible_mean(family)
