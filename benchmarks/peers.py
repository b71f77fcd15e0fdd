"""The same problems, put to other packages. Install them with `pip install -e '.[bench]'`."""

from functools import partial

import cvxpy as cp
import numpy as np
import prox_tv
import TVDCondat2013
from scipy.optimize import isotonic_regression
from timing import Call

from solver._base.arrays import Floats, Ints


def fused(lam: float, *, rescanning: bool = True) -> dict[str, Call]:
    """Condat's 2013 method rescans, which takes quadratic time on smooth data."""
    methods = ["dp", "condattautstring", "kolmogorov"]
    methods += ["condat", "hybridtautstring"] * rescanning
    calls: dict[str, Call] = {
        f"prox_tv {method}": partial(prox_tv.tv1_1d, w=lam, method=method) for method in methods
    }
    calls["Condat 2017"] = lambda x: TVDCondat2013.tvd_2017(x, lam)
    if rescanning:
        calls["Condat 2013"] = lambda x: TVDCondat2013.tvd_2013(x, lam)
    return calls


def isotonic() -> dict[str, Call]:
    return {"SciPy": lambda x: isotonic_regression(x).x}


def image(lam: float, method: str, iterations: int = 0) -> Call:
    """Approximate. With 0 iterations, the method's own default."""
    return partial(prox_tv.tv1_2d, w=lam, method=method, max_iters=iterations)


def trend(lam: float) -> dict[str, Call]:
    def solve(x: Floats) -> Floats:
        theta = cp.Variable(x.size)
        return _clarabel(theta, cp.sum_squares(theta - x) / 2 + lam * cp.norm1(cp.diff(theta, 2)))

    return {"Clarabel": solve}


def graph(lam: float | None, edges: Ints) -> dict[str, Call]:
    """The fused lasso, or without a lam, isotonic regression."""

    def solve(x: Floats) -> Floats:
        theta = cp.Variable(x.size)
        loss, jumps = cp.sum_squares(theta - x.ravel()) / 2, theta[edges[:, 1]] - theta[edges[:, 0]]
        if lam is None:
            return _clarabel(theta, loss, jumps >= 0).reshape(x.shape)
        return _clarabel(theta, loss + lam * cp.norm1(jumps)).reshape(x.shape)

    return {"Clarabel": solve}


def poisson_fused(lam: float) -> dict[str, Call]:
    def solve(x: Floats) -> Floats:
        theta = cp.Variable(x.size)
        loss = cp.sum(cp.exp(theta)) - x @ theta
        return np.exp(_clarabel(theta, loss + lam * cp.norm1(cp.diff(theta))))

    return {"Clarabel": solve}


def _clarabel(theta: cp.Variable, objective: cp.Expression, *constraints: cp.Constraint) -> Floats:
    cp.Problem(cp.Minimize(objective), list(constraints)).solve(cp.CLARABEL)
    return np.asarray(theta.value)
