"""How kernels are compiled, and the few operations that Numba lacks for them."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib import resources
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

from solver._base.arrays import OneOrEach

Function = TypeVar("Function", bound=Callable[..., Any])
Scalar = TypeVar("Scalar", bound=np.generic)

SLICE = 2**21
"""A long kernel returns to Python after about so many steps, to report and to be interrupted."""
REGISTERS = 16  # how many numbers `registers` holds


def kernel(function: Function, **options: Any) -> Function:
    """Compile on first use: without the GIL, with IEEE division, and cached where possible."""
    options |= {"nogil": True, "error_model": "numpy"}
    # Numba files a kernel's code under its name, and watches only the file that defines it. But the
    # code includes steps and constants from other files, so the name must change with any of them.
    function.__qualname__ += f"_{_source_digest()}"
    try:
        return cast(Function, numba.njit(function, cache=True, **options))
    except RuntimeError:  # No cache folder is writable.
        return cast(Function, numba.njit(function, **options))


@cache
def _source_digest() -> str:
    """A fingerprint of this package, which holds all that kernels are compiled from."""
    files = (file for file in resources.files(__package__).iterdir() if file.name.endswith(".py"))
    return hashlib.sha256(b"".join(sorted(file.read_bytes() for file in files))).hexdigest()[:12]


def fused_kernel(function: Function) -> Function:
    """A kernel that may multiply and add in one instruction, with one rounding."""
    return kernel(function, fastmath={"contract"})


def inline(function: Function) -> Function:
    """Compile a step of a kernel into its callers. It may not allocate or return an array.

    In exchange it counts no references to its arguments, which would cost more than the step.
    """
    register = register_jitable(forceinline=True, error_model="numpy", _nrt=False)
    return cast(Function, register(function))


def add(total: float, term: float) -> float:
    """Add a term to a sum whose order does not matter, which lets a kernel vectorise the loop."""
    return total + term


register_jitable(forceinline=True, fastmath={"reassoc"})(add)


def read_only(array: NDArray[Scalar]) -> NDArray[Scalar]:
    """A read-only view, so that one compilation serves writable and read-only input."""
    view = array.view()
    view.setflags(write=False)
    return view


def at(values: OneOrEach, index: int) -> float:
    """An entry of an array, or the number that stands for all of them. Free inside a kernel."""
    return values[index] if isinstance(values, np.ndarray) else values


def _compile_at(values: Any, index: Any) -> Callable[[Any, Any], Any]:
    if isinstance(values, numba.types.Array):
        # An unsigned index spares the test for counting from the end.
        return lambda values, index: values[np.uint64(index)]
    return lambda values, index: values


overload(at, strict=False)(_compile_at)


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
