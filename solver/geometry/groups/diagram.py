"""Reading a group's kind off the Coxeter diagram of its simple roots."""

import numpy as np
import scipy

from solver._base.arrays import Floats, Ints
from solver._base.matrices import gram
from solver.geometry.groups.catalogue import Kind, lettered_kinds


def coxeter_matrix(simple_roots: Floats) -> Ints:
    """Entry (i, j) is m where the two mirrors meet at pi / m."""
    angles = np.arccos(np.clip(-gram(simple_roots), -1, 1))
    matrix: Ints = np.rint(np.pi / angles).astype(np.int64)
    return matrix


def identify(bonds: Ints) -> tuple[Kind, Ints]:
    """The kind of a connected diagram, and its nodes in the catalogue's order."""
    if len(bonds) == 2:
        return Kind("I", 2, int(bonds[0, 1])), np.arange(2)
    distance = scipy.sparse.csgraph.dijkstra(bonds > 2, unweighted=True)
    first, last = divmod(int(distance.argmax()), len(bonds))
    on_longest_path = distance[first] + distance[last] == distance[first, last]
    readings = [np.lexsort((distance[end], ~on_longest_path)) for end in (first, last)]
    return next(
        (kind, nodes)
        for kind in lettered_kinds(len(bonds))
        for nodes in readings
        if np.array_equal(bonds[np.ix_(nodes, nodes)], kind.coxeter_matrix())
    )


def component_kinds(bonds: Ints) -> list[Kind]:
    count, labels = scipy.sparse.csgraph.connected_components(bonds > 2)
    components = [labels == label for label in range(count)]
    return [identify(bonds[np.ix_(nodes, nodes)])[0] for nodes in components]
