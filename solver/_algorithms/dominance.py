"""The covering pairs of points under the coordinatewise order: its transitive reduction.

In lexicographic order, whatever lies below a point comes before it. Walk back from each point j. A
point below j is covered by it unless it is also below one of the covers already found. The points
below each point are kept as a row of bits, so that a cover strikes out all of its own at once.

Time is O(d n^2 + m n / 64) for m pairs, and memory is n^2 / 8 bytes.
"""

import numpy as np

from solver._algorithms.jit import SLICE, kernel, read_only
from solver._base.arrays import Floats, Ints
from solver._base.progress import checkpoint
from solver.errors import RefusalError

MAX_PAIRS = 5_000_000


def covering_pairs(points: Floats) -> Ints:
    """The pairs (i, j) with points[i] <= points[j] in every coordinate and no point between.

    The points are distinct and sorted lexicographically. Raises RefusalError past MAX_PAIRS pairs.
    """
    n = len(points)
    pairs = np.empty((min(n * n // 4, MAX_PAIRS), 2), np.int64)
    coordinates = read_only(np.ascontiguousarray(points.T))
    below = np.zeros((n, n // 64 + 1), np.int64)
    done = count = 0
    while done < n:
        checkpoint((done / n) ** 2)  # Each point looks at all before it.
        done, count = _find_covers(coordinates, below, pairs, done, count, SLICE)
    if count > len(pairs):
        raise RefusalError(
            f"ordering these {n:,} points takes more than {MAX_PAIRS:,} constraints; "
            "use fewer predictors, or round them"
        )
    return pairs[:count].copy()


@kernel
def _find_covers(
    coordinates: Floats, below: Ints, pairs: Ints, done: int, count: int, steps: int
) -> tuple[int, int]:
    """Take about so many steps. Returns the points done, and the pairs or one more than fit."""
    n = coordinates.shape[1]
    dominated = np.empty(n, np.bool_)
    for j in range(done, n):
        if steps <= 0:
            return j, count
        steps -= j * len(coordinates)
        dominated[:j] = True
        for coordinate in coordinates[1:]:  # Sorting has seen to the first.
            limit = coordinate[j]
            for i in range(j):
                dominated[i] &= coordinate[i] <= limit
        row = below[j]
        for i in range(j - 1, -1, -1):
            word, bit = i >> 6, 1 << (i & 63)
            if dominated[i] & (row[word] & bit == 0):
                if count == len(pairs):
                    return n, count + 1
                pairs[count, 0], pairs[count, 1] = i, j
                count += 1
                row[word] |= bit
                struck = below[i]
                for k in range(word + 1):
                    row[k] |= struck[k]
                steps -= word
    return n, count
