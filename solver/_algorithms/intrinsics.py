"""Two things that LLVM does well and that Numba has no words for. They work only in kernels."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic

REGISTERS = 16


def _larger(typing_context: Any, best: Any, value: Any) -> tuple[Any, Callable[..., Any]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        double = ir.DoubleType()
        kind = ir.FunctionType(double, [double, double])
        maxnum = builder.module.declare_intrinsic("llvm.maxnum", [double], kind)
        return builder.call(maxnum, arguments, fastmath=("nnan", "nsz"))

    return numba.float64(numba.float64, numba.float64), generate


def _registers(typing_context: Any) -> tuple[Any, Callable[..., Any]]:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        space = cgutils.alloca_once(builder, ir.DoubleType(), size=REGISTERS)
        cgutils.memset(builder, space, context.get_constant(numba.intp, 8 * REGISTERS), 0)
        return space

    return numba.types.CPointer(numba.float64)(), generate


larger = intrinsic(_larger)
"""The maximum of two numbers that are not NaN. Unlike `max`, it lets a loop be vectorised."""

registers = intrinsic(_registers)
"""Zeros for a small `numba.carray`. Unlike np.zeros, they need not live in memory."""
