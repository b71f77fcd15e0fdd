import gc
import threading
import weakref
from concurrent.futures import wait
from contextlib import ExitStack

import numpy as np
import pytest

import solver as sv
from explorer import work
from explorer.boards.core.board import Viewport
from explorer.boards.core.codec import decode
from explorer.hosts import exchange
from explorer.hosts.exchange import NAMES, Answer, board_named
from explorer.hosts.queues import BRIEF_SECONDS, MAX_WAITING, Ticket
from explorer.work import AbandonedError, Job, OverAllowanceError

LONG, BRIEF = OverAllowanceError("Fitting", 60), OverAllowanceError("Drawing", 0.1)


@pytest.fixture
def busy():
    """A long job that runs until it is abandoned."""
    started = threading.Event()

    def forever():
        while True:
            work.report(0.25)
            started.set()
            threading.Event().wait(0.01)

    with Ticket(forever, LONG) as ticket:
        assert started.wait(60)
        yield ticket
    with pytest.raises(AbandonedError):
        ticket.result.result(60)


def test_brief_work_passes_a_long_job_and_long_work_is_told_its_place(busy):
    assert Ticket(lambda: 1, BRIEF).result.result(60) == 1
    with Ticket(lambda: 2, LONG) as second:
        assert busy.progress == "Fitting: 25%"
        assert second.progress == "Fitting: waiting for the server, with 1 ahead"
    assert second.result.cancelled()


def test_a_full_queue_refuses_and_has_room_again_once_pages_leave(busy):
    with ExitStack() as pages:
        for _ in range(MAX_WAITING):
            pages.enter_context(Ticket(int, LONG))
        with pytest.raises(sv.RefusalError, match="too much heavy work"):
            Ticket(int, LONG)
    with Ticket(int, LONG) as ticket:
        assert "1 ahead" in ticket.progress


@pytest.mark.parametrize("abandoned", [False, True])
def test_a_jobs_data_are_freed_without_the_garbage_collector(abandoned):
    made = []

    def compute():
        data = np.zeros(9)
        made.append(weakref.ref(data))
        if abandoned:
            raise AbandonedError
        return data

    gc.disable()
    try:
        wait([Ticket(compute, LONG).result])
        # The thread lets go of one job when it takes the next.
        Ticket(int, LONG).result.result(60)
        assert made[0]() is None
    finally:
        gc.enable()


def test_thirty_pages_on_one_link_share_one_solve(monkeypatch):
    solves, fit = [], sv.fit
    monkeypatch.setattr(sv, "fit", lambda *given, **named: solves.append(1) or fit(*given, **named))
    request = exchange.Request("signal", "source=kink&penalty=linear&size=30011&lam=900")
    tickets = [Ticket(lambda: exchange.answer(request), LONG) for _ in range(30)]
    wait([ticket.result for ticket in tickets])
    assert (len(solves), len({ticket.result.result() for ticket in tickets})) == (1, 1)


@pytest.mark.parametrize("name", NAMES)
def test_every_board_opens_as_light_work(name):
    board = board_named(name)
    assert Job().run(lambda: board.picture(board.state(), Viewport())).markup


@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("signal", "source=blocks&size=1000000&seed=71"),
        ("signal", "source=kink&penalty=linear&noise=binomial&family=binomial&size=15000&seed=71"),
        ("signal", "source=blocks&size=20000&view=families&direct=1&lam=5&seed=71"),
        ("image", "side=512&seed=71"),
        ("coxeter", "n=99971"),
    ],
)
def test_heavy_work_is_announced_before_it_is_done(name, link):
    board = board_named(name)
    with pytest.raises(OverAllowanceError):
        Job().run(lambda: board.picture(decode(board.state, link)[0], Viewport()))


def test_no_solve_of_a_long_trend_runs_among_the_brief_jobs(monkeypatch):
    for name in ("fit", "lambda_grid", "bic"):
        monkeypatch.setattr(sv, name, lambda *_, **__: pytest.fail("It began to solve"))
    request = exchange.Request("signal", "source=kink&penalty=linear&size=150000&seed=72")
    with pytest.raises(OverAllowanceError):
        Job(BRIEF_SECONDS).run(lambda: exchange.answer(request))


def test_a_bugs_value_error_is_logged_and_is_no_caption(monkeypatch, caplog):
    monkeypatch.setattr(sv, "fit", lambda *_, **__: int("a bug"))
    reply = Answer(exchange.Request("signal", "lam=71.71")).work()
    assert ("went wrong" in reply, "a bug" in reply, "a bug" in caplog.text) == (True, False, True)
