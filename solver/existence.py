"""Linear programmes that say whether a fit exists, and whether it is finite."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import scipy

from solver.arrays import Bools, Floats
from solver.families.family import Family
from solver.penalties.structure import Structure
from solver.penalties.terms import Differences, Rows, Term, stack
from solver.sample import Sample
from solver.symmetry import Symmetry

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def no_feasible_mean(family: Family) -> ValueError:
    return ValueError(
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
    if ((lower <= 0) & (upper >= 0)).all():
        return True
    weights = sample.full_weights
    most, least = (
        weights * np.where(weights > 0, sample.x - end, 0.0) for end in family.mean_range
    )
    return _feasible(whole.rows.T.tocsr(), least, most, lower, upper)


def escaping(term: Term, sample: Sample, side: Floats, ends: Floats) -> Bools:
    """Which points can run off to infinity together while the objective never rises.

    `side` is -1 or 1 for the points whose means are all but at the end of the range given in
    `ends`, and 0 for the rest, which must stay where they are unless they are missing.
    """
    weights, candidate = sample.full_weights, side.astype(bool)
    still = ~candidate & (weights > 0)
    sparse = scipy.sparse
    if isinstance(term, Differences):
        # Only a polynomial is free of charge, and it has at most `order` zeros.
        if still.sum() > term.order:
            return np.zeros_like(candidate)
        unit = np.interp(term.positions, term.positions[[0, -1]], [-1, 1])
        moves = sparse.csr_array(np.polynomial.legendre.legvander(unit, term.order))
        term = stack([], term.n)
    else:
        moves = sparse.eye_array(term.n, format="csr")

    # Unknowns: the move's coefficients; each jump's rise and fall; each candidate's progress.
    lower, upper = term.bounds()
    jumps, progress = sparse.eye_array(term.count), sparse.eye_array(int(candidate.sum()))
    prices = [np.where(np.isinf(end), 0.0, end)[None] for end in (upper, -lower)]
    loss_slope = np.where(candidate, weights * (ends - sample.x), 0.0)
    outwards = sparse.diags_array(side[candidate]) @ moves[candidate]
    constraints = sparse.block_array(
        [
            [term.matrix() @ moves, -jumps, jumps, None],
            [moves[still], None, None, None],
            [(loss_slope @ moves)[None], *prices, None],
            [-outwards, None, None, progress],
        ]
    )
    equalities, count = term.count + int(still.sum()), progress.shape[0]
    least = np.r_[np.zeros(equalities), np.full(1 + count, -np.inf)]
    free = np.full(moves.shape[1], np.inf)
    room = np.where(np.isinf(np.r_[upper, lower]), 0, np.inf)
    best = scipy.optimize.milp(
        np.r_[np.zeros(free.size + room.size), -np.ones(count)],
        constraints=(constraints, least, 0),
        bounds=scipy.optimize.Bounds(
            np.r_[-free, np.zeros(room.size + count)], np.r_[free, room, np.ones(count)]
        ),
    )
    escapes = np.zeros_like(candidate)
    if best.x is not None:
        escapes[candidate] = best.x[-count:] > 0.5
    return escapes


def _feasible(
    rows: csr_array, least: Floats, most: Floats, lower: float | Floats, upper: float | Floats
) -> bool:
    """Whether some v between lower and upper has least <= rows @ v <= most."""
    nothing = np.zeros(rows.shape[1])
    found = scipy.optimize.milp(
        nothing, constraints=(rows, least, most), bounds=scipy.optimize.Bounds(lower, upper)
    )
    return bool(found.success)
