"""The same problems written out for cvxpy, sharing no code with the solver."""

import warnings

import cvxpy as cp
import numpy as np

import solver as sv


def differences(n, order=0, positions=None):
    t = np.arange(n, dtype=float) if positions is None else np.asarray(positions, float)
    rows = np.diff(np.eye(n), axis=0)
    for k in range(1, order + 1):
        rows = np.diff(rows * (k / (t[k:] - t[:-k]))[:, None], axis=0)
    return rows


def incidence(n, edges):
    return np.array([np.eye(n)[j] - np.eye(n)[i] for i, j in edges]).reshape(-1, n)


def generator(family, theta, weights, x):
    match family:
        case sv.Gaussian():
            return weights @ cp.square(theta) / 2
        case sv.Binomial():
            return weights @ cp.logistic(theta)
        case sv.Poisson():
            return weights @ cp.exp(theta)
        case sv.Gamma():
            return -family.shape * weights @ cp.log(-theta)
        case sv.NegativeBinomial():
            return -family.size * weights @ cp.log(1 - cp.exp(theta))
        case sv.InverseGaussian():
            return -weights @ cp.sqrt(-2 * family.shape * theta)
        case sv.Multinomial():
            return x.sum() * cp.log_sum_exp(theta)
        case sv.CorrelatedGaussian():
            rho = family.rho
            return ((1 - rho) * cp.sum_squares(theta) + rho * cp.square(cp.sum(theta))) / 2
        case sv.NormPower():
            return cp.norm(theta) ** family.p / family.p


def solve(x, blocks, family=None, weights=None):
    """Return (mean, objective). Each block is (rows, lower, upper)."""
    family = family or sv.Gaussian()
    x = np.asarray(x, float).ravel()
    weights = np.ones(x.size) if weights is None else np.asarray(weights, float).ravel()
    observed = np.flatnonzero((weights > 0) & ~np.isnan(x))
    theta = cp.Variable(x.size)
    seen, w = theta[observed], weights[observed]
    objective = generator(family, seen, w, x) - (w * x[observed]) @ seen
    constraints = []
    for rows, lower, upper in blocks:
        lower, upper = np.broadcast_arrays(lower, upper, np.zeros(len(rows)))[:2]
        for sign, ends in ((1, upper), (-1, lower)):
            if np.isinf(ends).any():
                constraints.append(sign * rows[np.isinf(ends)] @ theta <= 0)
        top = np.where(np.isinf(upper), np.where(np.isinf(lower), 0, lower), upper)
        bottom = np.where(np.isinf(lower), top, lower)
        jumps = rows @ theta
        objective += (top - bottom) @ cp.pos(jumps) + bottom @ jumps
    problem = cp.Problem(cp.Minimize(objective), constraints)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            problem.solve(cp.CLARABEL, tol_gap_abs=1e-11, tol_gap_rel=1e-11, tol_feas=1e-11)
        except cp.SolverError:  # Clarabel stalls on the odd power cone.
            problem.solve(cp.SCS, eps=1e-11, max_iters=1_000_000)
    with np.errstate(all="ignore"):
        return family.given(x).mean(theta.value), problem.value
