"""Whether a penalty and a family have a fit at all, and which points have an infinite theta there.

Both are questions about a cone of moves, which a least-squares projection answers.

Data at an end of the family's range gain from any move outwards. They escape if some such move
leaves the other observed points where they are and costs no penalty. A point escapes only along a
move that has been checked against the penalty itself. If a move is missed, the general method must
certify a finite theta instead, so neither kind of error can give a wrong fit.
"""

import numpy as np

from solver import _algorithms
from solver._base.arrays import Bools, Floats
from solver._base.progress import portion
from solver._problem.intervals import Coordinates, Differences, Rows, stack
from solver._problem.sample import Sample
from solver._problem.structure import Structure
from solver._problem.term import Term
from solver.errors import RefusalError
from solver.families.family import Family
from solver.families.separable import Gaussian

# An entry below this fraction of the point's size is a zero, but for the method's error.
NEGLIGIBLE = 1e-10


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
    return bool(_widest_move(constraints, down, still=np.zeros(n, bool)).all())


def require_feasible_mean(whole: Rows, sample: Sample, family: Family) -> None:
    """Refuse if it is certain that no point of x - Z lies in the family's closed range."""
    if whole.holds_zero():
        return
    # Z is one point plus a set that holds 0. That set and the residuals must cancel the point.
    nearest = whole.project(np.zeros(whole.count))
    needed, weights = -(whole.rows.T @ nearest), sample.full_weights
    room = np.subtract.outer(family.mean_range, sample.x)
    least, most = weights * np.where(weights > 0, room, 0.0)
    if ((least <= needed) & (needed <= most)).all():
        return
    centred = Rows(whole.n, whole.lower - nearest, whole.upper - nearest, whole.rows)
    with portion(0, 0):
        left = _residual(needed, stack([centred, Coordinates(whole.n, least, most)], whole.n))
    if left is not None and left.any():
        raise no_feasible_mean(family)


def escape_directions(structure: Structure, sample: Sample, family: Family) -> Floats:
    """-1 or 1 for the points whose theta is infinite at the optimum, and 0 for the rest."""
    low, high = family.mean_range
    observed, n = sample.full_weights > 0, sample.x.size
    outwards = np.where(observed & (sample.x == low), -1.0, observed & (sample.x == high))
    still = observed & (outwards == 0)
    if not outwards.any():
        return outwards
    for trend in structure.trends:
        if trend.charges_every_bend:
            move = _separating_polynomial(trend, outwards, still)
            rest = [term for term in structure.terms if term is not trend]
            if not move.any() or _allows(_free_moves(rest, n), move):
                return np.sign(move)
    return _widest_move(_free_moves(structure.terms, n), outwards, still)


def _widest_move(cone: Rows, outwards: Floats, still: Bools) -> Floats:
    """The signs of a move in the cone that takes the most points outwards, and none inwards.

    Projecting `outwards` onto such moves gives zero only if there is none. Otherwise what it has
    moved is out of the way, and the next round tries for the points that remain.
    """
    signs, start = np.zeros(cone.n), 0.0
    while (remaining := np.where(signs == 0, outwards, 0.0)).any():
        never_inwards = Coordinates(cone.n, *_forbidding(remaining > 0, remaining < 0))
        whole = stack([cone, never_inwards], cone.n)
        with portion(start, start := (1 + start) / 2):
            move = _project(remaining, whole, still)
        if not _allows(whole, move):
            with portion(start, start):
                move = _polished(move, whole)
        if not ((move * remaining).any() and _allows(whole, move)):
            break
        signs = np.where(signs == 0, np.sign(move), signs)
        cone = cone.select(cone.jumps(move) == 0)
    return signs


def _free_moves(terms: list[Term], n: int) -> Rows:
    """The cone of moves that cost nothing. Only an end of exactly 0 makes a jump free."""
    whole = stack(terms, n)
    lower, upper = whole.bounds()
    return Rows(n, *_forbidding(lower < 0, upper > 0), whole.rows)


def _forbidding(falls: Bools, rises: Bools) -> tuple[Floats, Floats]:
    return np.where(falls, -np.inf, 0.0), np.where(rises, np.inf, 0.0)


def _allows(cone: Rows, move: Floats) -> bool:
    return cone.support(move) == 0


def _project(point: Floats, cone: Rows, still: Bools) -> Floats:
    """The nearest move in the cone that is zero on `still`, or no move if that is uncertified."""
    moving = Rows(int((~still).sum()), cone.lower, cone.upper, cone.rows[:, ~still])
    binds = (np.diff(moving.rows.indptr) > 0) & ~cone.fixed()
    move, found = np.zeros(cone.n), _residual(point[~still], moving.select(binds))
    if found is not None:
        move[~still] = found
    return move


def _polished(move: Floats, cone: Rows) -> Floats:
    """The move with its negligible jumps closed to rounding, beyond what one solve achieves."""
    closed = abs(cone.rows @ move) <= NEGLIGIBLE * (abs(cone.rows) @ abs(move))
    return _project(move, Rows(cone.n, *_forbidding(closed, closed), cone.rows), move == 0)


def _separating_polynomial(trend: Differences, outwards: Floats, still: Bools) -> Floats:
    """A polynomial of the trend's order that moves every point at an end outwards, or else zero.

    Only polynomials are free of charge. One needs a root at each still point, and then one at each
    change of sign. If those are too many, even holding some points at zero saves no root.
    """
    t, nowhere = trend.positions, np.zeros(trend.n)

    def with_roots(roots: Floats) -> Floats:
        return np.asarray(np.prod((t - roots[:, None]) / (t[-1] - t[0]), axis=0))

    spare = trend.order - np.count_nonzero(still)
    if spare < 0:
        return nowhere
    pinned, ends = with_roots(t[still]), np.flatnonzero(outwards)
    signs = np.sign(pinned[ends]) * outwards[ends]
    changes = ends[1:][signs[1:] != signs[:-1]]
    if changes.size > spare:
        return nowhere
    return np.asarray(signs[-1] * pinned * with_roots((t[changes - 1] + t[changes]) / 2))


def sparse_system(term: Rows) -> "_algorithms.newton.NewtonSystem":
    units = term.normalised()
    return _algorithms.sparse_system.SparseSystem(units.rows, *units.bounds())


def _residual(point: Floats, term: Rows) -> Floats | None:
    """The minimum-norm point of `point` - Z, or None if it cannot be certified.

    Where each end of every interval is 0 or infinite, that is the projection onto the cone of moves
    that cost nothing. It comes from the general method, so it shares that method's cost, its
    indifference to the rows' lengths, and its checkpoints.
    """
    if term.count == 0:
        return point
    system, weights = sparse_system(term), np.ones(term.n)
    with np.errstate(all="ignore"):
        found = _algorithms.path_following.interior_point(point, weights, Gaussian(), system)
    if found is None:
        return None
    return np.where(abs(found.theta) > NEGLIGIBLE * abs(point).max(), found.theta, 0.0)
