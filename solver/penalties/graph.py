"""Graphs, whose edges say which pairs a penalty fuses or orders."""

import hashlib
import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from solver._base.arrays import Ints
from solver._base.checks import as_count, as_finite, require, wrong_shape
from solver._base.values import Value, frozen, lazy


@frozen
class Graph(Value):
    """Nodes and edges, which say what a penalty fuses or orders. Equal graphs have equal hashes.

    The fused lasso ignores an edge's direction. For the isotonic penalties, the edge (i, j) asks
    for fit[i] <= fit[j], so a cycle asks for equality. An edge given twice is charged twice.

    Parameters
    ----------
    n : int
        The number of nodes, counted from 0.
    edges : array_like, shape (m, 2)
        Pairs of different nodes.

    Examples
    --------
    >>> import solver as sv
    >>> sv.Graph(3, [(0, 1), (1, 2)]) == sv.Graph.grid(3)
    True
    """

    n: int
    edges: Ints

    def __init__(self, n: int, edges: ArrayLike) -> None:
        n = as_count("n", n, 1)
        ends = as_finite("edges", edges)
        if ends.size == 0:
            ends = ends.reshape(0, 2)
        if ends.shape[1:] != (2,):
            raise wrong_shape("edges", "be a list of pairs", ends.shape)
        known = (ends >= 0) & (ends < n) & (ends == ends.round())
        require("edges", ends, known, f"name nodes from 0 to {n - 1}")
        require("edges", ends, ends != ends[:, ::-1], "join two different nodes")
        self._store(n=n, edges=ends.astype(np.int64))

    @classmethod
    def grid(cls, *shape: int) -> Self:
        """The row-major lattice of any dimension, directed towards higher indices."""
        n = math.prod(as_count("shape", length, 1) for length in shape)
        return cls(n, grid_edges(shape))

    def __repr__(self) -> str:
        return f"Graph({self.n} nodes, {len(self.edges)} edges)"

    def _content(self) -> tuple[int, bytes]:
        return self.n, self._digest

    @lazy
    def _digest(self) -> bytes:
        return hashlib.sha256(self.edges.data).digest()


def grid_edges(shape: tuple[int, ...]) -> Ints:
    """Edges along the first axis, then the second, and so on, each in row-major order."""
    nodes = np.arange(math.prod(shape)).reshape(shape)
    tails = [np.delete(nodes, -1, axis).ravel() for axis in range(len(shape))]
    heads = [np.delete(nodes, 0, axis).ravel() for axis in range(len(shape))]
    return np.column_stack([np.concatenate(tails), np.concatenate(heads)])
