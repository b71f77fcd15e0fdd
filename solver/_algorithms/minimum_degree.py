"""An order of elimination that keeps a symmetric matrix sparse, and the pattern that it leaves.

Eliminating an unknown joins all its neighbours into a clique, which is its column of the factor.
Each step takes an unknown with the fewest neighbours. Only a lower bound on each degree is kept.
An unknown's neighbours are counted when its bound is the least, so a hub is seldom looked at.
"""

from typing import NamedTuple

import numpy as np

from solver._algorithms.jit import inline, kernel
from solver._base.arrays import Bools, Ints
from solver._base.progress import checkpoint
from solver.errors import RefusalError

# Once every unknown meets this share of the rest, dense arithmetic is the quicker.
DENSE_SHARE = 0.3
# The dense block is one call that cannot be interrupted, of about half a second at this size.
MOST_DENSE = 2_500
MOST_ENTRIES, MOST_MULTIPLICATIONS = 10_000_000, 1_000_000_000
LOOKS_PER_CHECKPOINT = 10_000_000


class _Cliques(NamedTuple):
    """The k-th unknown to go is order[k], and its clique is members[starts[k] : starts[k + 1]]."""

    order: Ints
    starts: Ints
    members: Ints
    absorbed: Bools  # whether a later clique holds all that is left of this one
    owner: Ints  # for each place in `members`, its clique
    earlier: Ints  # for each place, the same unknown's place before it, or -1


class _Unknowns(NamedTuple):
    eliminated: Bools
    latest: Ints  # the last place in `members`, or -1
    seen: Ints  # the last count of neighbours that met it
    bound: Ints
    before: Ints
    after: Ints  # The unknowns whose bound is d lie on a ring through the extra node n + d.


def eliminate(starts: Ints, neighbours: Ints) -> tuple[Ints, Ints, Ints]:
    """Eliminate until what is left is a small, dense block, or refuse if that costs too much.

    Returns the unknowns eliminated, in order; where each one's clique starts; and their members.
    """
    n = starts.size - 1
    members, owner, earlier = np.empty((3, min(MOST_ENTRIES, n * n) + 2 * n), np.int64)
    order, clique_starts = np.zeros((2, n + 1), np.int64)
    cliques = _Cliques(order, clique_starts, members, np.zeros(n, bool), owner, earlier)
    latest, seen, rings = np.full(n, -1), np.zeros(n, np.int64), np.tile(np.arange(2 * n), (2, 1))
    unknowns = _Unknowns(np.zeros(n, bool), latest, seen, np.diff(starts), *rings)
    _fill_rings(unknowns)

    links, done, dense = (starts, neighbours), 0, False
    while not dense:
        checkpoint(0)
        done, least, dense = _eliminate_some(links, cliques, unknowns, done, LOOKS_PER_CHECKPOINT)
        sizes = np.diff(clique_starts[: done + 1])
        # Each link that is left will be an entry too, so a hopeless pattern shows itself early.
        entries = sizes.sum() + max(n - done - MOST_DENSE, 0) * least // 2
        if entries > MOST_ENTRIES or sizes @ sizes // 2 > MOST_MULTIPLICATIONS:
            raise RefusalError(
                "penalty links its values too widely for the general method: each step would need "
                f"over {MOST_ENTRIES:,} entries or {MOST_MULTIPLICATIONS:,} multiplications"
            )
    return order[:done], clique_starts[: done + 1], members[: clique_starts[done]]


@kernel
def _fill_rings(unknowns: _Unknowns) -> None:
    for node, bound in enumerate(unknowns.bound):
        _move_after(unknowns.before, unknowns.after, node, unknowns.bound.size + bound)


@kernel
def _eliminate_some(
    links: tuple[Ints, Ints], cliques: _Cliques, unknowns: _Unknowns, done: int, most_looks: int
) -> tuple[int, int, bool]:
    """Returns how many are gone, a bound on the least degree left, and if the rest are dense."""
    link_starts, neighbours = links
    order, starts, members, absorbed, owner, earlier = cliques
    eliminated, latest, seen, bound, before, after = unknowns
    n, least, looks, visit = bound.size, 0, 0, seen.max()
    while looks < most_looks and starts[done] <= MOST_ENTRIES:
        while after[n + least] == n + least:
            least += 1
        node, first = after[n + least], starts[done]
        seen[node] = visit = visit + 1
        start, stop = link_starts[node], link_starts[node + 1]
        end = _gather(neighbours, start, stop, unknowns, visit, members, first)
        looks += 1 + stop - start
        place, latest[node] = latest[node], -1
        while place >= 0:  # The chain of places is rebuilt without the absorbed cliques.
            clique, following = owner[place], earlier[place]
            if not absorbed[clique]:
                start, stop = starts[clique], starts[clique + 1]
                end = _gather(members, start, stop, unknowns, visit, members, end)
                looks += stop - start
                earlier[place], latest[node] = latest[node], place
            place = following

        degree = bound[node] = end - first
        if degree > least:
            _move_after(before, after, node, n + degree)
            continue
        if n - done <= MOST_DENSE and degree + 1 >= DENSE_SHARE * (n - done):
            return done, degree, True

        order[done], starts[done + 1], eliminated[node] = node, end, True
        _unlink(before, after, node)
        place = latest[node]
        while place >= 0:
            absorbed[owner[place]], place = True, earlier[place]
        for place in range(first, end):
            member = members[place]
            owner[place], earlier[place], latest[member] = done, latest[member], place
            bound[member] = max(bound[member], degree) - 1
            _move_after(before, after, member, n + bound[member])
        done, least = done + 1, max(degree - 1, 0)
    return done, least, False


@inline
def _gather(
    source: Ints, start: int, stop: int, unknowns: _Unknowns, visit: int, members: Ints, end: int
) -> int:
    """Append the unknowns of source[start:stop] that are new to this visit, and return the end."""
    for place in range(start, stop):
        node = source[place]
        if unknowns.seen[node] != visit and not unknowns.eliminated[node]:
            unknowns.seen[node], members[end] = visit, node
            end += 1
    return end


@inline
def _unlink(before: Ints, after: Ints, node: int) -> None:
    after[before[node]], before[after[node]] = after[node], before[node]


@inline
def _move_after(before: Ints, after: Ints, node: int, anchor: int) -> None:
    _unlink(before, after, node)
    before[node], after[node] = anchor, after[anchor]
    before[after[node]] = after[anchor] = node
