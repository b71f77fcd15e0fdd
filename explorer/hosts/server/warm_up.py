"""Compile the solver's kernels at low priority, in the order in which the pages need them."""

import numpy as np
import psutil

import solver as sv


def compile_kernels() -> None:
    x = np.sin(np.arange(36.0))
    for penalty in (sv.FusedLasso(1), sv.Isotonic(), sv.NearlyIsotonic(1), sv.TrendFilter(1)):
        for weights in (None, x + 2):
            sv.fit(x, penalty, weights=weights)
    sv.fit(x.reshape(6, 6), sv.FusedLasso(1))
    sv.block_estimates(x.reshape(6, 6))
    sv.FusedPath(x)
    for order in (2, 3):
        sv.fit(x, sv.TrendFilter(1, order))


if __name__ == "__main__":
    psutil.Process().nice(getattr(psutil, "IDLE_PRIORITY_CLASS", 19))
    compile_kernels()
