"""When compiled code is reused, and when it must not be."""

import shutil
import subprocess
import sys
from pathlib import Path

import solver
from solver._algorithms.jit import kernel

CALLER = """
from solver._algorithms.jit import kernel
from solver._algorithms.step import step

@kernel
def caller():
    return step()
"""
STEP = """
from solver._algorithms.jit import inline

@inline
def step():
    return {}
"""
REPORT = (
    "from solver._algorithms.caller import caller; print(caller(), len(caller.stats.cache_hits))"
)


def test_cached_code_is_reused_until_a_step_in_another_file_changes(tmp_path):
    bytecode = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(solver.__file__).parent, tmp_path / "solver", ignore=bytecode)
    algorithms = tmp_path / "solver" / "_algorithms"
    (algorithms / "caller.py").write_text(CALLER)

    def answer_and_cache_hits(value):
        (algorithms / "step.py").write_text(STEP.format(value))
        output = subprocess.check_output([sys.executable, "-B", "-c", REPORT], cwd=tmp_path)
        return tuple(map(int, output.split()))

    assert [answer_and_cache_hits(value) for value in (1, 1, 2)] == [(1, 0), (1, 1), (2, 0)]


def test_a_kernel_with_nowhere_to_be_cached_still_runs():
    namespace = {}
    exec("def double(value): return 2 * value", namespace)  # It has no file, so no cache folder.
    assert kernel(namespace["double"])(21) == 42
