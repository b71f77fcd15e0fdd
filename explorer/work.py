"""Work says how long it will take before it begins, so that slow work can wait its turn.

A job runs with an allowance. Work that expects to need more raises `OverAllowanceError` at next to
no cost, and whoever ran the job runs it again elsewhere. Outside a job, all work just runs.
"""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import solver as sv

Value = TypeVar("Value")

LIGHT_SECONDS = 0.02
"""What needs no more than this is never queued."""
STOP_SECONDS = 1.0
"""The longest that abandoned work should go on."""


class OverAllowanceError(Exception):
    def __init__(self, activity: str, seconds: float) -> None:
        self.activity, self.seconds = activity, seconds


class AbandonedError(Exception):
    """Nobody wants the job's result any more."""


@dataclass(eq=False)
class Job:
    allowance: float = LIGHT_SECONDS
    activity: str = "Working"
    done: float = 0.0
    """The share of the activity."""
    abandoned: bool = False

    def run(self, work: Callable[[], Value]) -> Value:
        token = _job.set(self)
        try:
            with sv.watching(self.report):
                return work()
        finally:
            _job.reset(token)

    def report(self, done: float) -> None:
        if self.abandoned:
            raise AbandonedError
        self.done = done


_job: ContextVar[Job | None] = ContextVar("job", default=None)


def expect(activity: str, seconds: float) -> None:
    """Announce work that will take about this long on one ordinary core."""
    if job := _job.get():
        if seconds > job.allowance:
            raise OverAllowanceError(activity, seconds)
        job.activity = activity
        job.report(0.0)


def report(done: float) -> None:
    """Say how far the activity is, which is also where it stops if it has been abandoned."""
    if job := _job.get():
        job.report(done)


def stoppable(activity: str, seconds: float, call: Callable[[], Value]) -> Value:
    """Announce and make a call that cannot `report`, such as to a library's parser.

    A long one gets a process of its own, to be ended with the job. Its progress is by the clock.
    """
    expect(activity, seconds)
    if seconds <= STOP_SECONDS or _job.get() is None:
        return call()
    # Unlike multiprocessing, it does not run Streamlit's page script again in the new process.
    from loky import ProcessPoolExecutor

    process, began = ProcessPoolExecutor(1), time.monotonic()
    try:
        outcome: Future[Value] = process.submit(call)
        while wait([outcome], STOP_SECONDS / 10).not_done:
            report(min((time.monotonic() - began) / seconds, 0.95))
        return outcome.result()
    finally:
        process.shutdown(kill_workers=True)
