"""Penalties on each value alone. Their group is that of sign changes."""

import math

from numpy.typing import ArrayLike

from solver.arrays import Floats
from solver.checks import as_lambda
from solver.penalties.layout import Layout
from solver.penalties.penalty import Penalty, one_lambda_each
from solver.penalties.terms import Coordinates, Term
from solver.values import frozen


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
