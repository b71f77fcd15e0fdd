"""Linear programmes that say whether a fit exists, and whether it is finite."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import scipy

from solver.arrays import Floats
from solver.errors import RefusalError
from solver.families.family import Family
from solver.penalties.structure import Structure
from solver.penalties.terms import Differences, Rows, Term, holds_zero, stack
from solver.sample import Sample
from solver.symmetry import Symmetry

if TYPE_CHECKING:
    from scipy.sparse import csr_array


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
    whole = stack(structure.terms, structure.others[0].n)
    least = np.where(np.isinf(whole.lower), 0, -np.inf)
    most = np.where(np.isinf(whole.upper), 0, np.inf)
    return _feasible(whole.rows, least, most, -np.inf, -1.0)


def has_feasible_mean(whole: Rows, sample: Sample, family: Family) -> bool:
    """Whether some point of x - Z lies in the family's closed range."""
    lower, upper = whole.bounds()
    if holds_zero(lower, upper):
        return True
    weights = sample.full_weights
    most, least = (
        weights * np.where(weights > 0, sample.x - end, 0.0) for end in family.mean_range
    )
    return _feasible(whole.rows.T.tocsr(), least, most, lower, upper)


def escape_directions(term: Term, sample: Sample, family: Family) -> Floats:
    """-1 or 1 for the points whose theta is infinite at the optimum, and 0 for the rest.

    Data at an end of the family's range gain from any move outwards. They escape if some such move
    leaves the other observed points where they are and costs no penalty.
    """
    low, high = family.mean_range
    observed, nowhere = sample.full_weights > 0, np.zeros(term.n)
    side = np.where(observed & (sample.x == low), -1.0, observed & (sample.x == high))
    candidate, still = np.flatnonzero(side), np.flatnonzero(observed & (side == 0))
    # A trend filter leaves only polynomials free of charge, and they have at most `order` zeros.
    if candidate.size == 0 or (isinstance(term, Differences) and still.size > term.order):
        return nowhere
    if isinstance(term, Differences):
        unit = np.interp(term.positions, term.positions[[0, -1]], [-1, 1])
        moves = scipy.sparse.csr_array(np.polynomial.legendre.legvander(unit, term.order))
        term = stack([], term.n)
    else:
        moves = scipy.sparse.eye_array(term.n, format="csr")
    outwards = scipy.sparse.csr_array(moves[candidate].multiply(side[candidate, None]))
    best = _freest_move(term.matrix() @ moves, *term.bounds(), moves[still], outwards)
    move = np.asarray(moves @ best)
    return np.where(abs(move) > 1e-6, np.sign(move), 0.0)


def _freest_move(
    jumps: csr_array, lower: Floats, upper: Floats, still: csr_array, outwards: csr_array
) -> Floats:
    """A c whose jumps are free and with still @ c = 0, making most of outwards @ c at least 1."""
    (count, size), candidates = jumps.shape, outwards.shape[0]
    each = scipy.sparse.eye_array(count)
    prices = np.nan_to_num(np.r_[upper, -lower], posinf=0.0)[None]
    if holds_zero(lower, upper):
        prices = np.sign(prices)  # However small a price is, it is not within a tolerance of free.
    # The unknowns are all nonnegative, so that c stays at 0 where it can: the two signs of c, each
    # jump's rise and fall, and each candidate's progress.
    blocks: list[list[Any]] = [
        [jumps, -jumps, -each, each, None],
        [still, -still, None, None, None],
        [None, None, prices[:, :count], prices[:, count:], None],
        [-outwards, outwards, None, None, scipy.sparse.eye_array(candidates)],
    ]
    least = np.r_[np.zeros(count + still.shape[0]), np.full(1 + candidates, -np.inf)]
    allowed = np.where(np.isinf(np.r_[upper, lower]), 0, np.inf)
    most = np.r_[np.full(2 * size, np.inf), allowed, np.ones(candidates)]
    best = scipy.optimize.milp(
        np.r_[np.zeros(most.size - candidates), -np.ones(candidates)],
        constraints=(scipy.sparse.block_array(blocks), least, 0),
        bounds=scipy.optimize.Bounds(0, most),
    )
    if best.x is None or not best.x[-candidates:].max() > 0.5:
        return np.zeros(size)
    return best.x[:size] - best.x[size : 2 * size]


def _feasible(
    rows: csr_array, least: Floats, most: Floats, lower: float | Floats, upper: float | Floats
) -> bool:
    """Whether some v between lower and upper has least <= rows @ v <= most."""
    nothing = np.zeros(rows.shape[1])
    found = scipy.optimize.milp(
        nothing, constraints=(rows, least, most), bounds=scipy.optimize.Bounds(lower, upper)
    )
    return bool(found.success)
