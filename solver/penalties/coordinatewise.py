"""Penalties on each value alone. Their group is that of sign changes."""

import math

from numpy.typing import ArrayLike

from solver.checks import as_lambda
from solver.penalties.layout import Layout
from solver.penalties.penalty import Penalty, one_lambda_each
from solver.penalties.terms import Coordinates, Term


class Lasso(Penalty):
    """lam * sum |theta_i|."""

    def __init__(self, lam: ArrayLike) -> None:
        self.lam = as_lambda(lam)

    def terms(self, layout: Layout) -> list[Term]:
        return [one_lambda_each(Coordinates(layout.n, -self.lam, self.lam), "value")]


class Nonnegative(Penalty):
    """lam * sum max(-theta_i, 0); by default the constraint theta >= 0."""

    def __init__(self, lam: ArrayLike = math.inf) -> None:
        self.lam = as_lambda(lam)

    def terms(self, layout: Layout) -> list[Term]:
        return [one_lambda_each(Coordinates(layout.n, -self.lam, 0.0), "value")]
