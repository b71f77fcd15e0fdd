"""Penalties on each value alone. Their group is that of sign changes."""

import math

from numpy.typing import ArrayLike

from solver._base.arrays import Floats
from solver._base.checks import as_lambda
from solver._base.values import frozen
from solver._problem.intervals import Coordinates
from solver._problem.layout import Layout
from solver._problem.term import Term
from solver.penalties.penalty import Penalty, one_lambda_each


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
