"""Compilation where nothing can be cached."""

from solver.algorithms.jit import kernel


def test_a_kernel_with_nowhere_to_be_cached_still_runs():
    namespace = {}
    exec("def double(value): return 2 * value", namespace)  # It has no file, so no cache folder.
    assert kernel(namespace["double"])(21) == 42
