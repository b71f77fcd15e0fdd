"""The named penalties: on each value, on differences between neighbours, and on higher ones.

Their groups are, in turn, sign changes, permutations, and infinite.
"""

import math

from numpy.typing import ArrayLike

from solver import _algorithms
from solver._base.arrays import Floats
from solver._base.checks import as_count, as_flag, as_lambda
from solver._base.values import frozen
from solver._problem.intervals import Chain, Coordinates, Differences, Edges
from solver._problem.layout import Layout
from solver._problem.term import Term
from solver.errors import RefusalError
from solver.penalties.graph import Graph, grid_edges
from solver.penalties.penalty import Penalty, one_lambda_each, require_size

MAX_SCATTERED = 50_000
HIGHEST_ORDER = 3


@frozen
class Lasso(Penalty):
    """The penalty lam * sum |theta_i|, which sets values to zero.

    Parameters
    ----------
    lam : float or array_like
        Zero or more: one number, or one for each value.

    Examples
    --------
    >>> import solver as sv
    >>> sv.fit([3, -2, 0.5], sv.Lasso(1)).mean.tolist()
    [2.0, -1.0, 0.0]
    """

    lam: float | Floats

    def __init__(self, lam: ArrayLike) -> None:
        self._store(lam=as_lambda(lam))

    def terms(self, layout: Layout) -> list[Term]:
        return [one_lambda_each(Coordinates(layout.n, -self.lam, self.lam), "value")]


@frozen
class Nonnegative(Penalty):
    """The penalty lam * sum max(-theta_i, 0); by default the constraint theta >= 0.

    Parameters
    ----------
    lam : float or array_like, optional
        Zero or more: one number, or one for each value.
    """

    lam: float | Floats = math.inf

    def __init__(self, lam: ArrayLike = math.inf) -> None:
        self._store(lam=as_lambda(lam))

    def terms(self, layout: Layout) -> list[Term]:
        return [one_lambda_each(Coordinates(layout.n, -self.lam, 0.0), "value")]


class _Pairwise(Penalty):
    """Neighbours are those of `graph`, or else of the line, grid or points that the data lie on."""

    graph: Graph | None

    @property
    def size(self) -> int | None:
        return self.graph.n if self.graph else None

    def _neighbours(self, layout: Layout, lower: float | Floats, upper: float | Floats) -> Term:
        n, points = layout.n, layout.positions
        if self.graph:
            if points is not None:
                raise RefusalError("positions cannot be used with a graph, which names neighbours")
            require_size(self.graph.n, layout, "the graph")
            edges = self.graph.edges
        elif layout.shape:
            edges = grid_edges(layout.shape)
        elif points is None or points.ndim == 1:
            return one_lambda_each(Chain(n, lower, upper), "edge")
        elif n > MAX_SCATTERED:
            raise RefusalError(f"positions may hold {MAX_SCATTERED:,} scattered points, not {n:,}")
        else:
            edges = _algorithms.dominance.covering_pairs(points)
        return one_lambda_each(Edges(n, lower, upper, edges), "edge")


def _as_graph(graph: Graph | None) -> Graph | None:
    if graph is None or isinstance(graph, Graph):
        return graph
    raise RefusalError(f"graph must be a Graph(n, edges), not a {type(graph).__name__}")


@frozen
class FusedLasso(_Pairwise):
    """Total variation, lam * sum |theta_j - theta_i| over edges (the paper's equation 1.1).

    Parameters
    ----------
    lam : float or array_like
        Zero or more: one number, or one for each edge. Infinity forbids a step.
    graph : Graph, optional
        The edges. By default they join neighbours on the line or grid of the data.

    Examples
    --------
    >>> import solver as sv
    >>> sv.fit([0, 3], sv.FusedLasso(1)).mean.tolist()
    [1.0, 2.0]
    """

    lam: float | Floats
    graph: Graph | None = None

    def __init__(self, lam: ArrayLike, graph: Graph | None = None) -> None:
        self._store(lam=as_lambda(lam), graph=_as_graph(graph))

    def terms(self, layout: Layout) -> list[Term]:
        if not (layout.is_line or layout.shape or self.graph):
            raise RefusalError("positions with several columns have no neighbours: give a graph")
        return [self._neighbours(layout, -self.lam, self.lam)]


@frozen
class NearlyIsotonic(_Pairwise):
    """The penalty lam * sum max(theta_i - theta_j, 0) over edges (i, j): on steps the wrong way.

    Parameters
    ----------
    lam : float or array_like
        Zero or more: one number, or one for each edge.
    increasing, graph
        As in `Isotonic`.
    """

    lam: float | Floats
    increasing: bool = True
    graph: Graph | None = None

    def __init__(self, lam: ArrayLike, increasing: bool = True, graph: Graph | None = None) -> None:
        self._store(lam=as_lambda(lam), increasing=as_flag("increasing", increasing))
        self._store(graph=_as_graph(graph))

    def terms(self, layout: Layout) -> list[Term]:
        lower, upper = (-self.lam, 0.0) if self.increasing else (0.0, self.lam)
        return [self._neighbours(layout, lower, upper)]


@frozen
class Isotonic(_Pairwise):
    """The constraint theta_i <= theta_j for each edge (i, j): isotonic regression.

    Parameters
    ----------
    increasing : bool, optional
        False reverses every inequality.
    graph : Graph, optional
        The edges. By default the fit rises along the line, each axis or each predictor.

    Examples
    --------
    >>> import solver as sv
    >>> sv.fit([1, 3, 2], sv.Isotonic()).mean.tolist()
    [1.0, 2.5, 2.5]
    """

    increasing: bool = True
    graph: Graph | None = None

    def __post_init__(self) -> None:
        self._store(increasing=as_flag("increasing", self.increasing), graph=_as_graph(self.graph))

    def terms(self, layout: Layout) -> list[Term]:
        lower, upper = (-math.inf, 0.0) if self.increasing else (0.0, math.inf)
        return [self._neighbours(layout, lower, upper)]


@frozen
class TrendFilter(Penalty):
    """The penalty lam * sum |jumps in a derivative|, whose fits are piecewise polynomials.

    Derivatives are divided differences over the positions: plain differences at unit spacing.

    Parameters
    ----------
    lam : float or array_like
        Zero or more: one number, or one for each of the n - order - 1 differences.
    order : int, optional
        The degree of the pieces, from 0, which is the fused lasso, to 3.

    Examples
    --------
    >>> import solver as sv
    >>> sv.fit([0, 4, 0], sv.TrendFilter(0.5)).mean.round(6).tolist()
    [0.5, 3.0, 0.5]
    """

    lam: float | Floats
    order: int = 1

    def __init__(self, lam: ArrayLike, order: int = 1) -> None:
        self._store(lam=as_lambda(lam), order=as_count("order", order, 0))
        if order > HIGHEST_ORDER:
            raise RefusalError(f"order must be at most {HIGHEST_ORDER}, but it is {order}")

    def terms(self, layout: Layout) -> list[Term]:
        if not layout.is_line:
            raise RefusalError("x and positions must be one-dimensional for trend filtering")
        n, lam = layout.n, self.lam
        if self.order == 0:
            return [one_lambda_each(Chain(n, -lam, lam), "edge")]
        term = Differences(n, -lam, lam, self.order, layout.coordinates)
        return [term] if one_lambda_each(term, "difference").count else []
