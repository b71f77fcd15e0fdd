"""What there is to say about a base's group, at any size."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import solver as sv
from explorer import work
from explorer.catalogue import PENALTIES

# A named penalty's diagram repeats itself between its ends, so this many values show both ends.
DIAGRAM_VALUES = 101
# Of a sparse base. A named group's is dense, and its roots must be listed.
SECONDS_A_VALUE = 3e-6


class Survey(NamedTuple):
    group: sv.ReflectionGroup
    vectors: int
    angles: dict[float, int]
    """How many pairs of the base's mirrors meet at each angle, in degrees."""
    bonds: NDArray[np.int64] | None
    """The Coxeter matrix of a finite group, with the middle left out if it is long."""


@lru_cache(maxsize=16)
def survey(penalty_name: str, n: int, named: str) -> Survey:
    penalty = PENALTIES[penalty_name].penalty(1, 1)
    if named:
        penalty = sv.SolarPenalty.from_group(named)
        n = penalty.size
    work.expect("Finding the group", SECONDS_A_VALUE * (n**2.5 if named else n))
    base = penalty.base(n)
    group = sv.reflection_group(base.vectors)
    shortened = group if n <= DIAGRAM_VALUES else penalty.group(DIAGRAM_VALUES)
    bonds = shortened.coxeter_matrix if group.finite else None
    return Survey(group, len(base.intervals), _angles(base), bonds)


def _angles(base: sv.Base) -> dict[float, int]:
    gram = (base.vectors @ base.vectors.T).tocoo()
    cosines = abs(gram.data[gram.row < gram.col]).clip(max=1)
    degrees, pairs = np.unique(np.degrees(np.arccos(cosines)).round(6), return_counts=True)
    angles = dict(zip(degrees.tolist(), pairs.tolist(), strict=True))
    # A sparse product leaves out the perpendicular pairs.
    if unlisted := math.comb(len(base.intervals), 2) - cosines.size:
        angles[90.0] = angles.get(90.0, 0) + unlisted
    return angles
