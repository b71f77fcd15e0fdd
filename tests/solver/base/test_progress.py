"""Who hears of a solve's progress, and what they hear."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import solver as sv
from solver._base.progress import checkpoint, portion


def test_only_the_innermost_block_hears_and_only_while_it_is_open():
    outer, inner = [], []
    with sv.watching(outer.append):
        checkpoint(0.1)
        with sv.watching(inner.append):
            checkpoint(0.2)
        checkpoint(0.3)
    checkpoint(0.4)
    assert (outer, inner) == ([0.1, 0.3], [0.2])


def test_an_estimate_that_overshoots_is_kept_from_0_to_1():
    heard = []
    with sv.watching(heard.append):
        checkpoint(-0.5)
        checkpoint(1.5)
    assert heard == [0, 1]


def test_portions_nest():
    heard = []
    with sv.watching(heard.append), portion(0.5, 1):
        with portion(0, 0.5):
            checkpoint(0.5)
        checkpoint(1)
    assert heard == [0.625, 1]


def test_another_thread_is_not_heard():
    heard = []
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()  # A thread started within the block could inherit its context.
        with sv.watching(heard.append):
            pool.submit(checkpoint, 0.5).result()
    assert heard == []


def test_a_callback_does_not_hear_its_own_solves():
    heard = []

    def callback(fraction):
        heard.append(fraction)
        checkpoint(1)

    with sv.watching(callback):
        checkpoint(0.5)
    assert heard == [0.5]


def test_what_the_callback_raises_reaches_the_caller_and_ends_the_watch():
    with pytest.raises(ZeroDivisionError), sv.watching(lambda fraction: 1 / fraction):
        checkpoint(0)
    checkpoint(0)
