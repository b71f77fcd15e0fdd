"""The part of a penalty that never binds where theta is known only up to a constant.

Adding a large enough constant to theta meets theta >= 0, and changes no multinomial mean. So such a
family is fitted without those base vectors, and its theta is shifted afterwards.
"""

from dataclasses import dataclass

import numpy as np

from solver._base.arrays import Floats
from solver._problem.intervals import Rows, stack
from solver._problem.structure import Structure, analyse
from solver.families.family import Family, Symmetry

# exp(-UNDERFLOW) is exactly 0 in floating point.
UNDERFLOW = 750.0


@dataclass(frozen=True, slots=True)
class FreeShift:
    direction: float
    """1 or -1: the way in which a shift of theta makes `vectors` cost nothing."""
    vectors: Rows
    rest: Structure
    """The other base vectors, which no shift affects."""

    def applied_to(self, theta: Floats) -> Floats:
        """The least shift of theta at which the vectors cost nothing.

        No shift lifts minus infinity, so it becomes a number low enough to give the same mean.
        """
        theta = np.maximum(theta, theta[np.isfinite(theta)].min() - UNDERFLOW)
        lags = -(self.vectors.rows @ theta) / (self.direction * self.vectors.totals())
        return np.asarray(theta + self.direction * lags.max(initial=0.0))


def free_shift(structure: Structure, family: Family) -> FreeShift | None:
    """The shift, if the family allows one that frees every base vector that it affects."""
    if not family.ignores_shifts or structure.ignores_constants():
        return None
    unaffected = [term for term in structure.terms if term.symmetry() in Symmetry.CONTRASTS]
    others = [term for term in structure.terms if term.symmetry() not in Symmetry.CONTRASTS]
    ones = np.ones(others[0].n)
    if any(term.support(ones) and term.support(-ones) for term in others):
        return None
    mixed = stack(others, ones.size)
    affected = mixed.totals() != 0
    vectors = mixed.select(affected)
    for direction in (1.0, -1.0):
        if not np.where(direction * vectors.totals() > 0, vectors.upper, vectors.lower).any():
            return FreeShift(direction, vectors, analyse([*unaffected, mixed.select(~affected)]))
    return None
