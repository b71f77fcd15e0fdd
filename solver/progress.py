"""How a long call says how far it is, and how its caller abandons it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeAlias

Callback: TypeAlias = Callable[[float], object]

_callback: ContextVar[Callback | None] = ContextVar("callback", default=None)


def watching(callback: Callback) -> AbstractContextManager[None]:
    """Within this block, long calls report to `callback` about twice a second or more often.

    It is given an estimate, from 0 to 1, of how far the current solve is. Whatever it raises
    abandons the call, and leaves every object fit for use. A short call may never report. Only
    this thread or task is watched, and only by the innermost block.

    >>> import solver as sv
    >>> fractions = []
    >>> with sv.watching(fractions.append):
    ...     fit = sv.fit([[0, 12], [24, 0]], sv.Isotonic())
    >>> all(0 <= fraction <= 1 for fraction in fractions)
    True
    """
    return _reporting_to(callback)


def checkpoint(fraction: float) -> None:
    """Report how far the current solve is. This may raise anything, so store no half-done work."""
    callback = _callback.get()
    if callback is not None:
        with _reporting_to(None):  # The callback may use the solver itself.
            callback(min(max(float(fraction), 0.0), 1.0))


def portion(start: float, stop: float) -> AbstractContextManager[None]:
    """Count the work in this block as the stretch from `start` to `stop` of the work around it."""
    whole = _callback.get()
    if whole is None:
        return _reporting_to(None)
    return _reporting_to(lambda fraction: whole(min(start + fraction * (stop - start), stop)))


@contextmanager
def _reporting_to(callback: Callback | None) -> Iterator[None]:
    token = _callback.set(callback)
    try:
        yield
    finally:
        _callback.reset(token)
