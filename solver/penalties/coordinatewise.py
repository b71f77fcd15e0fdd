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
    """lam * sum |theta_i|."""

    lam: float | Floats

    def __init__(self, lam: ArrayLike) -> None:
        self._store(lam=as_lambda(lam))

    def terms(self, layout: Layout) -> list[Term]:
        return [one_lambda_each(Coordinates(layout.n, -self.lam, self.lam), "value")]


@frozen
class Nonnegative(Penalty):
    """lam * sum max(-theta_i, 0); by default the constraint theta >= 0."""

    lam: float | Floats = math.inf

    def __init__(self, lam: ArrayLike = math.inf) -> None:
        self._store(lam=as_lambda(lam))

    def terms(self, layout: Layout) -> list[Term]:
        return [one_lambda_each(Coordinates(layout.n, -self.lam, 0.0), "value")]
