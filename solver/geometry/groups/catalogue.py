"""The irreducible reflection groups: their names, sizes and Coxeter diagrams."""

import math
import re
from typing import NamedTuple

import numpy as np
import scipy

from solver._base.arrays import Floats, Ints
from solver._base.matrices import gram
from solver.errors import RefusalError
from solver.geometry.groups.limits import MAX_MIRRORS

MAX_NAMED_RANK = 100

# The order and the number of mirrors.
_EXCEPTIONAL = {
    "E6": (51_840, 36),
    "E7": (2_903_040, 63),
    "E8": (696_729_600, 120),
    "F4": (1_152, 24),
    "H3": (120, 15),
    "H4": (14_400, 60),
}
_LEAST_RANK = {"A": 1, "B": 2, "D": 4}
_TERM = re.compile(r"(?:([A-H])(\d{1,9})|I2\((\d{1,9})\))(?:\^([1-9]\d{0,8}))?")


class Kind(NamedTuple):
    """A Coxeter type such as B3, or the letter O for a whole orthogonal group."""

    letter: str
    rank: int
    sides: int = 0  # the m of I2(m)

    @property
    def name(self) -> str:
        if self.letter == "O":
            return f"O({self.rank})"
        return f"I2({self.sides})" if self.letter == "I" else f"{self.letter}{self.rank}"

    @property
    def finite(self) -> bool:
        return self.letter != "O"

    @property
    def order(self) -> int:
        multiplier, permuted, _ = self._sizes()
        return multiplier * math.factorial(permuted)

    @property
    def log10_order(self) -> float:
        multiplier, permuted, _ = self._sizes()
        return math.log10(multiplier) + math.lgamma(permuted + 1) / math.log(10)

    @property
    def mirror_count(self) -> int:
        return self._sizes()[2]

    def _sizes(self) -> tuple[int, int, int]:
        """(c, p, mirrors) of a finite kind. Its order c * p! is costly to multiply out."""
        k = self.rank
        match self.letter:
            case "A":
                return 1, k + 1, k * (k + 1) // 2
            case "B":
                return 1 << k, k, k * k
            case "D":
                return 1 << (k - 1), k, k * (k - 1)
            case "I":
                return 2 * self.sides, 0, self.sides
        order, mirrors = _EXCEPTIONAL[self.name]
        return order, 0, mirrors

    def coxeter_matrix(self) -> Ints:
        """Nodes run along the diagram's longest path; a node off that path comes last."""
        last = self.rank - 1
        bonds = np.full((self.rank, self.rank), 2)
        parents = list(range(last))
        if self.letter in "DE":
            parents[-1] = last - 2 if self.letter == "D" else 2
        labels = [3] * last
        special = {"B": (-1, 4), "F": (1, 4), "H": (0, 5), "I": (0, self.sides)}
        if self.letter in special:
            position, label = special[self.letter]
            labels[position] = label
        children = range(1, self.rank)
        bonds[parents, children] = bonds[children, parents] = labels
        np.fill_diagonal(bonds, 1)
        return bonds


def lettered_kinds(rank: int) -> list[Kind]:
    """The finite kinds of this rank that a letter and a number name."""
    classical = [Kind(letter, rank) for letter, least in _LEAST_RANK.items() if rank >= least]
    return classical + [Kind(letter, rank) for letter in "EFH" if f"{letter}{rank}" in _EXCEPTIONAL]


def simple_roots(name: str) -> Floats:
    """Unit simple roots of a named finite group, one a row, in as many dimensions as its rank.

    Parameters
    ----------
    name : str
        A Coxeter type such as "B3" or "I2(5)", or a product of them, of rank up to 100.

    Examples
    --------
    >>> import solver as sv
    >>> sv.simple_roots("H3 x A1^2").shape
    (5, 5)
    """
    terms = [_parse(term.strip()) for term in str(name).split("x")]
    known = [term for term in terms if term]
    if known != terms or sum(kind.rank * power for kind, power in known) > MAX_NAMED_RANK:
        raise RefusalError(
            "name must be An, Bn (n >= 2), Dn (n >= 4), E6, E7, E8, F4, G2, H3, H4, "
            f"I2(m) (2 <= m <= {MAX_MIRRORS}) or a product such as 'B2 x A1^3', "
            f"of rank at most {MAX_NAMED_RANK}, but it is {name!r}"
        )
    bonds = [kind.coxeter_matrix() for kind, power in known for _ in range(power)]
    # This is -cos(pi / m), written so that m = 2 gives an exact zero.
    grams = [np.sin(np.pi / matrix - np.pi / 2) for matrix in bonds]
    return np.linalg.cholesky(scipy.linalg.block_diag(*grams)).astype(np.float64)


def _parse(term: str) -> tuple[Kind, int] | None:
    """The kind and the power of a term such as "A1^3"."""
    match = _TERM.fullmatch(term.replace("G2", "I2(6)"))
    if not match:
        return None
    letter, rank, sides, power = match.groups()
    kind = Kind("I", 2, int(sides)) if sides else Kind(letter, int(rank))
    exists = 2 <= kind.sides <= MAX_MIRRORS or kind in lettered_kinds(kind.rank)
    return (kind, int(power or 1)) if exists else None


def coxeter_matrix(simple_roots: Floats) -> Ints:
    """Entry (i, j) is m where the two mirrors meet at pi / m."""
    angles = np.arccos(np.clip(-gram(simple_roots), -1, 1))
    return np.asarray(np.rint(np.pi / angles).astype(np.int64))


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
