"""Trend filtering, whose reflection group is infinite."""

from numpy.typing import ArrayLike

from solver._base.arrays import Floats
from solver._base.checks import as_count, as_lambda
from solver._base.values import frozen
from solver._problem.intervals import Chain, Differences
from solver._problem.layout import Layout
from solver._problem.term import Term
from solver.errors import RefusalError
from solver.penalties.penalty import Penalty, one_lambda_each

HIGHEST_ORDER = 3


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
