"""Newton's equations for trend filtering, solved by a Riccati recursion in linear time.

Differences of order k + 1 across L points without a knot have condition number L^(k+1), which
defeats a banded factorisation. So theta is never differenced. It is carried as a state of its value
and first k derivatives; a step to the next point adds each derivative, times its span, to the one
before, and a jump adds to the last. Sweeping backwards keeps the cost of the remaining points as a
quadratic in that state, as a Kalman smoother does.
"""

import numpy as np
from numba import carray

from solver._algorithms.jit import fused_kernel, kernel, registers
from solver._algorithms.newton import Step
from solver._base.arrays import Floats

# A knot before a missing point cancels the cost to nothing. Rounding must not make it negative.
ROUND_UP = 1 + 2e-15
# A pivot that elimination has cut to this share of its diagonal entry is a zero.
SINGULAR = 1e-14


class TrendSystem:
    def __init__(self, spans: list[Floats], lam: Floats) -> None:
        self.lower, self.upper = -lam, lam
        self._unit = float(spans[0].sum()) ** -len(spans)
        n = spans[0].size + 1
        # As a tuple, so that the kernels are compiled for each order with their loops unrolled.
        self._spans = tuple(np.append(span, np.zeros(n - span.size)) for span in spans)
        self._gains = np.empty((lam.size, len(spans) + 2))
        self._first = np.empty((len(spans) + 1, len(spans) + 1))

    def jump_sizes(self, sizes: Floats) -> float:
        return self._unit * float(sizes.max())

    def jumps_of(self, theta: Floats, carried: Floats) -> Floats:
        return carried

    def factor(self, hessian: Floats, dual_hessian: Floats) -> None:
        self._dual_hessian = dual_hessian
        _sweep_curvature(self._spans, hessian, dual_hessian, self._gains, self._first)

    def solve(self, gradient: Floats, dual: Floats, target: Floats) -> Step:
        factors = self._spans, self._gains, self._first, self._dual_hessian
        return Step(*_sweep_step(*factors, gradient, dual, target))

    def into_intervals(self, dual: Floats, subgradient: Floats) -> tuple[Floats, Floats]:
        # Clipping one entry would be magnified by differencing; shrinking them all is not.
        excess = max(1.0, float(np.max(abs(dual) / self.upper)))
        return dual / excess, subgradient / excess


@fused_kernel
def _sweep_curvature(
    spans: tuple[Floats, ...], hessian: Floats, dual_hessian: Floats, gains: Floats, first: Floats
) -> None:
    """Invariant: `cost` is the Hessian, in the state at point i, of the best cost from i on.

    Row i of `gains` gets the dual step's response to each entry of the state, then to the slope.
    """
    top = len(spans)
    cost = carray(registers(), (top + 1, top + 1))
    for i in range(hessian.size - 1, -1, -1):
        if i < dual_hessian.size:
            kept = 1 / (1 + dual_hessian[i] * max(cost[top, top], 0.0))
            gains[i, top + 1] = kept
            for row in range(top + 1):
                gains[i, row] = kept * cost[row, top]
            for row in range(top):
                cost[row, row] *= ROUND_UP
                for column in range(top):
                    cost[row, column] -= dual_hessian[i] * cost[row, top] * cost[column, top] * kept
            for row in range(top + 1):
                cost[row, top] = cost[top, row] = kept * cost[row, top]
        for row in range(top, 0, -1):
            for column in range(top + 1):
                cost[row, column] += spans[row - 1][i] * cost[row - 1, column]
        for column in range(top, 0, -1):
            for row in range(top + 1):
                cost[row, column] += spans[column - 1][i] * cost[row, column - 1]
        for row in range(top):
            for column in range(row + 1, top + 1):
                cost[column, row] = cost[row, column]
        cost[0, 0] += hessian[i]
    for row in range(top + 1):
        for column in range(top + 1):
            first[row, column] = cost[row, column]


@fused_kernel
def _sweep_step(
    spans: tuple[Floats, ...],
    gains: Floats,
    first: Floats,
    dual_hessian: Floats,
    gradient: Floats,
    dual: Floats,
    target: Floats,
) -> tuple[Floats, Floats, Floats]:
    """Sweep the cost's slope backwards, choose the first state, and run the states forwards.

    Products are grouped so that few of them must wait for the previous point's result.
    """
    top = len(spans)
    theta_step = np.empty(gradient.size)
    jump_step, dual_step = np.empty(dual.size), np.empty(dual.size)

    slope = carray(registers(), top + 1)
    for i in range(gradient.size - 1, -1, -1):
        if i < dual.size:
            kept, push = gains[i, top + 1], target[i] - dual_hessian[i] * dual[i]
            dual_step[i] = -kept * (slope[top] + dual[i]) - gains[i, top] * target[i]
            for row in range(top):
                slope[row] += gains[i, row] * push
                slope[row] -= dual_hessian[i] * gains[i, row] * slope[top]
            slope[top] = gains[i, top] * push + kept * slope[top]
        for row in range(top, 0, -1):
            slope[row] += spans[row - 1][i] * slope[row - 1]
        slope[0] += gradient[i]

    first_slope = np.empty(top + 1)
    for row in range(top + 1):
        first_slope[row] = slope[row]
    best = _minimiser(first, first_slope)
    state = carray(registers(), top + 1)
    for row in range(top + 1):
        state[row] = best[row]
    for i in range(gradient.size):
        theta_step[i] = state[0]
        for row in range(top):
            state[row] += spans[row][i] * state[row + 1]
        if i < dual.size:
            change = dual_step[i] - gains[i, top] * state[top]
            jump = target[i] + dual_hessian[i] * dual_step[i]
            jump -= dual_hessian[i] * gains[i, top] * state[top]
            for row in range(top):
                change -= gains[i, row] * state[row]
                jump -= dual_hessian[i] * gains[i, row] * state[row]
            dual_step[i], jump_step[i] = change, jump
            state[top] += jump
    return theta_step, jump_step, dual_step


@kernel
def _minimiser(curvature: Floats, slope: Floats) -> Floats:
    """Minimise a small quadratic by elimination, leaving at 0 what too few points determine."""
    size = slope.size
    reduced = curvature.copy()
    for pivot in range(size):
        if not reduced[pivot, pivot] > SINGULAR * curvature[pivot, pivot]:
            reduced[pivot, pivot] = np.inf
        for row in range(pivot + 1, size):
            share = reduced[row, pivot] / reduced[pivot, pivot]
            slope[row] -= share * slope[pivot]
            for column in range(pivot + 1, size):
                reduced[row, column] -= share * reduced[pivot, column]
    best = np.zeros(size)
    for row in range(size - 1, -1, -1):
        total = slope[row]
        for column in range(row + 1, size):
            total += reduced[row, column] * best[column]
        best[row] = -total / reduced[row, row]
    return best
