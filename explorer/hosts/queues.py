"""Where slow work waits its turn, so that light work never waits for it.

Brief and long jobs have a thread each. One at a time bounds the memory, and a job that is asked for
by many pages is done once: the others then find its result in the cache.
"""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Generic, Self

from explorer.work import Job, OverAllowanceError, Value
from solver import RefusalError

MAX_WAITING = 100
"""In each queue."""
BRIEF_SECONDS = 0.5
REPORT_SECONDS = 0.3
"""How often a page hears how far its job is."""


class _Queue:
    def __init__(self, allowance: float) -> None:
        self.allowance = allowance
        self.thread = ThreadPoolExecutor(1, "work")
        self.jobs: list[Job] = []
        """The one that runs, and then those that wait."""

    def remove(self, job: Job, _result: object) -> None:
        with _lock:
            self.jobs.remove(job)


_QUEUES = _Queue(BRIEF_SECONDS), _Queue(math.inf)
_lock = threading.Lock()


class Ticket(Generic[Value]):
    """A job's place in a queue. Leaving its `with` block abandons it.

    Its result may be another `OverAllowanceError`, if the job came upon longer work.
    """

    def __init__(self, work: Callable[[], Value], need: OverAllowanceError) -> None:
        self._queue = queue = next(queue for queue in _QUEUES if need.seconds <= queue.allowance)
        # The first attempt's frames would hold on to its data while the job waits.
        need.with_traceback(None)
        self.job = Job(queue.allowance, need.activity)
        with _lock:
            if len(queue.jobs) > MAX_WAITING:
                raise RefusalError("The server has too much heavy work waiting. Try again shortly.")
            queue.jobs.append(self.job)
            self.result: Future[Value] = queue.thread.submit(self.job.run, work)
        # A callback that held the ticket would make a cycle, and keep the result in memory.
        self.result.add_done_callback(partial(queue.remove, self.job))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.abandon()

    def abandon(self) -> None:
        self.job.abandoned = True
        self.result.cancel()

    @property
    def progress(self) -> str:
        with _lock:
            ahead = self._queue.jobs.index(self.job) if self.job in self._queue.jobs else 0
        activity, done = self.job.activity, self.job.done
        if ahead:
            return f"{activity}: waiting for the server, with {ahead} ahead"
        return f"{activity}: {done:.0%}" if done else f"{activity}…"
