"""How a long call says how far it is, and how its caller abandons it."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

Callback: TypeAlias = Callable[[float], object]
Item = TypeVar("Item")

INTERVAL = 0.1
"""The seconds between reports, where the work has no steps of a known cost."""

_callback: ContextVar[Callback | None] = ContextVar("callback", default=None)


@contextmanager
def watching(callback: Callback | None) -> Iterator[None]:
    """Within this block, long calls report to `callback` about twice a second or more often.

    A short call may never report. Only this thread or task is watched, by its innermost block.

    Parameters
    ----------
    callback : callable or None
        Given an estimate, from 0 to 1, of how far the current solve is. Whatever it raises
        abandons the call, and leaves every object fit for use. None leaves the block unwatched.

    Examples
    --------
    >>> import solver as sv
    >>> fractions = []
    >>> with sv.watching(fractions.append):
    ...     fit = sv.fit([[0, 12], [24, 0]], sv.Isotonic())
    >>> all(0 <= fraction <= 1 for fraction in fractions)
    True
    """
    token = _callback.set(callback)
    try:
        yield
    finally:
        _callback.reset(token)


def checkpoint(fraction: float) -> None:
    """Report how far the current solve is. This may raise anything, so store no half-done work."""
    callback = _callback.get()
    if callback is not None:
        with watching(None):  # The callback may use the solver itself.
            callback(min(max(float(fraction), 0.0), 1.0))


def portion(start: float, stop: float) -> AbstractContextManager[None]:
    """Count the work in this block as the stretch from `start` to `stop` of the work around it."""
    whole = _callback.get()
    if whole is None:
        return watching(None)
    return watching(lambda fraction: whole(min(start + fraction * (stop - start), stop)))


def paced(items: Collection[Item]) -> Iterable[Item]:
    """The items of a loop in Python, which reports the share of them that it has taken."""
    return paced_by(items, lambda taken: taken / len(items))


def paced_by(items: Iterable[Item], fraction: Callable[[int], float]) -> Iterable[Item]:
    """The items of a loop in Python, which reports `fraction` of the number that it has taken."""

    def reporting() -> Iterator[Item]:
        due = time.monotonic() + INTERVAL
        for taken, item in enumerate(items):
            if time.monotonic() >= due:
                checkpoint(fraction(taken))
                due = time.monotonic() + INTERVAL
            yield item

    return items if _callback.get() is None else reporting()


@contextmanager
def step(done: int, total: int) -> Iterator[None]:
    """Count the block as the next of so many equal parts of the work, however short it is."""
    with portion(done / total, (done + 1) / total):
        checkpoint(0)
        yield
