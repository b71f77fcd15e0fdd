"""The one table that says how each structure is solved, counted, extended and limited."""

from collections.abc import Callable, Set
from operator import attrgetter
from typing import NamedTuple

from solver._base.arrays import Floats, Ints
from solver._problem import pattern, prediction
from solver._problem.intervals import SOLAR_KINDS, Chain, Coordinates, Differences, Edges, Rows
from solver._problem.pattern import Pattern
from solver._problem.sample import Sample
from solver._problem.solution import Solution
from solver._problem.structure import Structure
from solver._solve import direct, limits, pairwise
from solver.errors import RefusalError
from solver.families.family import Family
from solver.families.separable import Gaussian


class Method(NamedTuple):
    kinds: Set[type]
    """The kinds of term that it takes. A subclass is another kind."""
    only_if: Callable[[Structure], bool] | None = None
    """A further condition for taking a structure."""
    least_squares: Callable[[Sample, Structure], Solution] | None = None
    """A special algorithm for least squares. Without one, `direct` serves."""
    direct: Callable[[Sample, Structure, Family], Solution] | None = None
    """A solve of any family's own problem. Without one, families can only be refined."""
    limit: Callable[[Structure], None] = limits.on_entries
    """Refuses what is too large for `direct`."""
    pieces: Callable[[Pattern], Ints] = attrgetter("level_sets")
    df: Callable[[Pattern], int] = pattern.df_by_pieces
    predict: Callable[[Pattern, Floats], Floats] = prediction.by_steps

    def solve_least_squares(self, sample: Sample, structure: Structure) -> Solution:
        if self.least_squares is None:
            return self.solve_directly(sample, structure, Gaussian())
        return self.least_squares(sample, structure)

    def solve_directly(self, sample: Sample, structure: Structure, family: Family) -> Solution:
        if self.direct is None:
            raise RefusalError("penalty has no direct solve; its fits come from least squares")
        self.limit(structure)
        return self.direct(sample, structure, family)


def _is_plain_trend(structure: Structure) -> bool:
    return len(structure.trends) == 1 and structure.trends[0].charges_every_bend


# The first row that takes a structure is its method, so special rows come before general ones.
METHODS = (
    Method({Coordinates}, least_squares=pairwise.fit_points, direct=direct.solve_rows),
    Method({Coordinates, Chain}, least_squares=pairwise.fit_chain, direct=direct.solve_chain),
    Method({Coordinates, Edges}, least_squares=pairwise.fit_graph, direct=direct.solve_rows),
    Method(
        {Differences},
        only_if=_is_plain_trend,
        direct=direct.solve_trend,
        limit=limits.on_trend_points,
        pieces=pattern.polynomial_pieces,
        df=pattern.df_by_knots,
        predict=prediction.by_polynomials,
    ),
    Method({Coordinates, Chain, Edges, Rows}, direct=direct.solve_rows, df=pattern.df_by_rank),
    Method(
        SOLAR_KINDS,
        direct=direct.solve_rows,
        limit=limits.on_trend_in_a_sum,
        pieces=pattern.polynomial_pieces,
        df=pattern.df_by_rank,
        predict=prediction.by_polynomials,
    ),
)


def method_for(structure: Structure) -> Method:
    kinds = set(map(type, structure.terms))
    for method in METHODS:
        if kinds <= method.kinds and (method.only_if is None or method.only_if(structure)):
            return method
    names = " and a ".join(sorted(kind.__name__ for kind in kinds - SOLAR_KINDS))
    raise RefusalError(
        f"penalty must be a sum of terms that one method can solve, but it has a {names}"
    )
