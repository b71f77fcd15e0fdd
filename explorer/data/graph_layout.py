"""Places for the nodes of a graph that came without any."""

import numpy as np
import scipy
from numpy.typing import NDArray

from explorer import work
from explorer.arrays import Array

# Up to this size every pair of nodes is considered, in each of so many rounds.
SMALL = 300
ROUNDS = 150
PIVOTS = 50
# The first drops the Laplacian's zero, and the second a node's zero distance to itself.
NULL_EIGENVALUE, LEAST_DISTANCE = 1e-12, 1e-9
SECONDS = 0.2


def arrange(count: int, edges: NDArray[np.int64]) -> Array:
    """Points whose distances imitate the numbers of edges between nodes.

    Classical scaling of the distances to some pivots gives the outline. In a small graph, stress
    majorization then parts the nodes that it leaves on top of each other.
    """
    work.expect("Arranging the graph", SECONDS * min(count / SMALL, 1) ** 2)
    rng = np.random.default_rng(0)
    pivots = np.arange(count) if count <= SMALL else rng.choice(count, PIVOTS, replace=False)
    links = scipy.sparse.csr_array((np.ones(len(edges)), tuple(edges.T)), shape=(count, count))
    hops = scipy.sparse.csgraph.dijkstra(links, directed=False, indices=pivots).T
    # Separate components stand clear of each other without leaving most of the picture empty.
    hops[np.isinf(hops)] = 0.6 * hops[np.isfinite(hops)].max() + 1

    squares = hops**2 - (hops**2).mean(axis=0)
    vectors, sizes, _ = np.linalg.svd(squares - squares.mean(axis=1)[:, None], full_matrices=False)
    outline = vectors[:, :2] * np.sqrt(sizes[:2])
    places = outline * hops.max() / (np.ptp(outline) or 1) + rng.normal(0, 0.1, (count, 2))
    return _relaxed(places, hops) if 1 < count <= SMALL else places


def _relaxed(places: Array, hops: Array) -> Array:
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    laplacian = np.diag(weights.sum(axis=1)) - weights
    inverse = np.linalg.pinv(laplacian, NULL_EIGENVALUE, hermitian=True)
    for _ in range(ROUNDS):
        distances = scipy.spatial.distance.cdist(places, places)
        ratios = weights * hops / np.maximum(distances, LEAST_DISTANCE)
        places = inverse @ (ratios.sum(axis=1)[:, None] * places - ratios @ places)
    return places
