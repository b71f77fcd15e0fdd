"""Sorting a penalty's terms by what their vectors are, however the penalty was written."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Any

from solver._problem.intervals import Chain, Coordinates, Differences, Edges, Pairs, join_pairs
from solver._problem.term import Term
from solver.families.family import Symmetry


@dataclass(slots=True)
class Structure:
    """All e_i as one term, all e_j - e_i as either a chain or edges, and whatever is left."""

    nodes: Coordinates | None = None
    chain: Chain | None = None
    edges: Edges | None = None
    trends: Sequence[Differences] = ()
    others: Sequence[Term] = ()
    pairs: Pairs | None = field(init=False)
    terms: list[Term] = field(init=False)

    def __post_init__(self) -> None:
        self.pairs = self.chain or self.edges
        self.terms = [*filter(None, (self.nodes, self.pairs)), *self.trends, *self.others]

    @property
    def only_nodes_and_pairs(self) -> bool:
        """Whether optimality depends only on the signs of theta and of its differences."""
        return not (self.trends or self.others)

    def symmetry(self) -> Symmetry:
        needed = [term.symmetry() for term in self.terms]
        return reduce(or_, needed) if needed else Symmetry.NONE

    def ignores_constants(self) -> bool:
        """Whether adding a constant to theta leaves the penalty unchanged."""
        return self.symmetry() in Symmetry.CONTRASTS


def analyse(terms: Sequence[Term]) -> Structure:
    if len(terms) == 1 and type(line := terms[0]) is Chain and line.n > 1:
        return Structure(None, line)  # The commonest fit is quicker than sorting its one term.
    by_kind: dict[type, list[Any]] = {}
    for whole in terms:
        for term in whole.simplified():
            if term.count:
                by_kind.setdefault(type(term), []).append(term)
    nodes, chains = by_kind.pop(Coordinates, ()), by_kind.pop(Chain, ())
    if len(chains) > 1 or Edges in by_kind:
        chain, edges = join_pairs([*chains, *by_kind.pop(Edges, ())])
    else:
        chain, edges = chains[0] if chains else None, None
    trends = by_kind.pop(Differences, ())
    others = [*itertools.chain(*by_kind.values())]
    return Structure(reduce(_add, nodes) if nodes else None, chain, edges, trends, others)


def _add(first: Coordinates, second: Coordinates) -> Coordinates:
    return Coordinates(first.n, first.lower + second.lower, first.upper + second.upper)
