"""The bases on offer in three dimensions."""

import math

import numpy as np

import solver as sv
from explorer.arrays import Array

_HALF = math.sqrt(0.5)
_DIFFERENCES = np.diff(np.eye(3), axis=0)

# Titles and rows. The named penalties' rows are those of equation 1.1.
BASES: dict[str, tuple[str, Array]] = {
    "lasso": ("Lasso", np.eye(3)),
    "fused": ("Fused lasso", _DIFFERENCES),
    "sparse-fused": ("Sparse fused lasso", np.vstack([_DIFFERENCES, np.eye(3)])),
    "trend": ("Trend filter", np.diff(np.eye(3), 2, axis=0)),
    "A3": ("A₃, the tetrahedron", sv.simple_roots("A3")),
    "B3": ("B₃, the cube", sv.simple_roots("B3")),
    "H3": ("H₃, the icosahedron", sv.simple_roots("H3")),
    "endless": (
        "Three vectors at 45°",
        np.array([[1, 0, 0], [_HALF, _HALF, 0], [_HALF, 1 - _HALF, math.sqrt(2 * _HALF - 1)]]),
    ),
}
