"""Deciding whether an irreducible base of rank three or more is finite, by making it simple."""

import numpy as np

from solver._base.arrays import Floats
from solver._base.progress import checkpoint
from solver.geometry.groups.limits import ANGLE_TOLERANCE

# Mirrors of such a finite group meet at these angles and no others.
_COSINES = np.sin(np.radians(90 - np.array([90, 72, 60, 45, 36, 0])))
_COS_72 = _COSINES[1]
# An eigenvalue or singular value of exact unit roots below this is a zero.
_ROUNDING = 1e-10


def exact_cosines(cosines: Floats) -> Floats | None:
    """Snap cosines to those of a finite group, or return None if one of them is too far off."""
    nearest = _COSINES[np.searchsorted((_COSINES[:-1] + _COSINES[1:]) / 2, np.abs(cosines))]
    exact: Floats = np.copysign(nearest, cosines)
    return exact if (np.abs(exact - cosines) <= ANGLE_TOLERANCE).all() else None


def nearest_roots(base: Floats) -> Floats | None:
    """Unit vectors beside the base whose angles are exact, so that errors cannot compound."""
    gram = exact_cosines(base @ base.T)
    if gram is None:
        return None
    values, vectors = np.linalg.eigh(gram)
    positive = values > _ROUNDING
    shape = vectors[:, positive] * np.sqrt(values[positive])
    # Turn that shape onto the base: the orthogonal Procrustes problem.
    left, _, right = np.linalg.svd(shape.T @ base, full_matrices=False)
    roots: Floats = shape @ left @ right
    return roots if np.linalg.norm(roots - base, axis=1).max() <= ANGLE_TOLERANCE else None


def simple_system(roots: Floats) -> Floats | None:
    """Simple roots of the group that `roots` generate, or None if it is infinite.

    This is Euclid's algorithm on mirrors. Fix a point on none of them, and keep trading a mirror
    for a nearer one that it generates with a mirror nearer still. The group never changes. Either
    an angle turns up that no finite group has, or the mirrors left are the walls of a chamber.
    """
    # Positive heights make a base that is already simple keep its own chamber.
    generic_heights = np.random.default_rng(0).uniform(1, 2, len(roots))
    point = np.linalg.lstsq(roots, generic_heights, rcond=_ROUNDING)[0]
    while True:
        checkpoint(0)  # Nothing shows how many trades are left.
        roots = roots * np.sign(roots @ point)[:, np.newaxis]
        heights = roots @ point
        gram = exact_cosines(roots @ roots.T)
        if gram is None:
            return None
        repeated = np.tril(gram == 1, -1).any(axis=1)
        if repeated.any():
            roots = roots[~repeated]
            continue
        # At an acute angle, trade r for its reflection r - 2 <r, s> s. Mirrors 72 degrees apart
        # are no neighbours either: trade r for their bisector r - s.
        multiples = np.where(gram == -_COS_72, 1, 2 * np.maximum(gram, 0))
        multiples[heights[:, np.newaxis] <= heights] = 0
        if not multiples.any():
            return roots
        traded_heights = np.abs(heights[:, np.newaxis] - multiples * heights)
        partners = np.where(multiples > 0, traded_heights, np.inf).argmin(axis=1)
        roots = roots - multiples[np.arange(len(roots)), partners, np.newaxis] * roots[partners]
        roots /= np.linalg.norm(roots, axis=1, keepdims=True)
