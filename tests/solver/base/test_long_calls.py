"""Long calls work in slices, between which they report and can be stopped."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import solver as sv
from solver._algorithms import block_means, dominance, fusion_path, graph_cuts, taut_string
from solver._base import progress

X, WEIGHTS, PLACES = np.random.default_rng(0).uniform(1, 2, (3, 400))
TABLE, POINTS = X.reshape(20, 20), np.column_stack([WEIGHTS, PLACES])
CALLS = {
    "image": lambda: sv.fit(TABLE, sv.FusedLasso(0.1)).mean,
    "thin grid": lambda: sv.fit(np.sin(np.arange(4000) / 200).reshape(-1, 2), sv.Isotonic()).mean,
    "taut string": lambda: sv.fit(X, sv.FusedLasso(0.3), weights=WEIGHTS).mean,
    "blocks": lambda: sv.block_estimates(TABLE).mid_point,
    "dominance": lambda: dominance.covering_pairs(np.unique(POINTS, axis=0)),
    "exact path": lambda: sv.FusedPath(X).fusions,
    "pooling": lambda: sv.pooling_steps(X),
    "descent": lambda: sv.descend(X[:9], sv.FusedLasso(0.3)).points,
    "greedy descent": lambda: sv.descend(X[:9], sv.FusedLasso(0.3), order="greedy").points,
}


class CancelledError(Exception):
    pass


def cancel(fraction):
    raise CancelledError


def slice_finely(monkeypatch):
    for module in (block_means, dominance, fusion_path, graph_cuts, taut_string):
        monkeypatch.setattr(module, "SLICE", 7)
    monkeypatch.setattr(progress, "INTERVAL", 0)


@pytest.mark.parametrize("name", CALLS)
def test_slices_change_no_answer_and_report_steady_progress(name, monkeypatch):
    whole, heard = CALLS[name](), []
    slice_finely(monkeypatch)
    with sv.watching(heard.append):
        assert_array_equal(CALLS[name](), whole)
    assert len(set(heard)) > 10
    assert heard[0] < 0.1
    assert heard[-1] > 0.8
    assert (np.maximum.accumulate(heard) - heard).max() < 0.05


@pytest.mark.parametrize("name", CALLS)
def test_a_call_cancelled_half_way_can_be_made_again(name, monkeypatch):
    whole = CALLS[name]()
    slice_finely(monkeypatch)
    with pytest.raises(CancelledError), sv.watching(lambda done: done > 0.5 and cancel(done)):
        CALLS[name]()
    assert_array_equal(CALLS[name](), whole)


def test_a_cancelled_refinement_leaves_the_fit_whole():
    penalty, weights = sv.FusedLasso(0.1), WEIGHTS.reshape(20, 20)
    fit = sv.fit(TABLE, penalty, weights=weights, direct=True)
    with pytest.raises(CancelledError), sv.watching(cancel):
        fit.refine(sv.Poisson())
    again = fit.refine(sv.Poisson())
    assert_array_equal(again.mean, sv.fit(TABLE, penalty, sv.Poisson(), weights=weights).mean)
    assert again.solves == 1


def test_other_loops_can_be_cancelled(monkeypatch):
    roots = sv.simple_roots("H3")
    group, fit = sv.reflection_group(roots), sv.fit(X, sv.Isotonic(), positions=POINTS)
    slice_finely(monkeypatch)
    for call, argument in (
        (sv.reflection_group, roots),
        (group.orbit, [1, 2, 3]),
        (sv.SolarPenalty(POINTS, (-1, 1)).planar_set.nearest, (1e4, 0)),
        (fit.predict, POINTS),
    ):
        with pytest.raises(CancelledError), sv.watching(cancel):
            call(argument)


def test_a_dense_decomposition_is_cancelled_part_way_and_leaves_no_thread():
    x, threads = np.resize(X, 600), threading.active_count()
    group = sv.TrendFilter(1).group(x.size)
    with pytest.raises(CancelledError), sv.watching(lambda done: done > 0.5 and cancel(done)):
        group.representative(x)
    assert threading.active_count() == threads
    assert group.majorizes(x, group.representative(x))


INTERRUPTED = """
import signal
import numpy as np
import solver as sv

signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
rng, heard = np.random.default_rng(0), []
def listen(fraction):
    heard.append(fraction)
    if fraction > 0 and not any(heard[:-1]):
        print("under way", flush=True)

try:
    with sv.watching(listen):
        {}
except KeyboardInterrupt:
    print(max(heard))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
@pytest.mark.parametrize(
    "call",
    [
        "sv.fit(rng.normal(size=(1000, 1000)), sv.FusedLasso(0.5))",
        "sv.block_estimates(rng.normal(size=(200, 200)))",
        "sv.fit(rng.random(50_000), sv.Isotonic(), positions=rng.random((50_000, 3)))",
        "sv.FusedPath(rng.normal(size=3_000_000))",
        "sv.TrendFilter(1).group(1990).representative(rng.normal(size=1990))",
    ],
    ids=["cuts", "blocks", "dominance", "exact path", "dense span"],
)
def test_ctrl_c_stops_a_kernel_with_most_of_its_work_undone(call):
    command = [sys.executable, "-c", INTERRUPTED.format(call)]
    root = Path(sv.__file__).parents[1]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "under way\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(2) == 0
        assert 0 < float(process.stdout.read()) < 0.5
