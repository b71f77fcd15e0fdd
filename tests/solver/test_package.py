"""The examples in the docs, what importing costs, and the solver as a package of its own."""

import doctest
import importlib
import inspect
import subprocess
import sys
import zipfile
from functools import cached_property
from pathlib import Path

import pytest

import solver as sv

PROPERTIES = property, cached_property
ROOT = Path(__file__).parents[2]
SOURCES = sorted(path.relative_to(ROOT) for path in (ROOT / "solver").rglob("*.py"))
WITH_EXAMPLES = [path for path in SOURCES if ">>>" in (ROOT / path).read_text(encoding="utf-8")]


def run(*arguments, cwd=ROOT):
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("path", WITH_EXAMPLES, ids=str)
def test_docstring_examples(path):
    failed, attempted = doctest.testmod(
        importlib.import_module(".".join(path.with_suffix("").parts))
    )
    assert failed == 0 < attempted


@pytest.mark.parametrize("page", ["solver.md", "mathematics.md"])
def test_the_docs_examples(page):
    # A closing fence would be read as part of the output before it.
    text = (ROOT / "docs" / page).read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


def test_the_plane_never_imports_numba():
    script = """
import sys
import solver as sv
penalty = sv.SolarPenalty([[1, 0], [1, 1]], (-1, 1))
sv.descend([3, 1], penalty).target, sv.descend([3, 1], penalty, start=[2.5, 1])
sv.reflection_group(penalty.vectors).orbit([3, 1]), sv.verdict(sv.Lasso(1), sv.Poisson())
print(sorted({"numba", "pandas", "cvxpy", "explorer"} & set(sys.modules)))
"""
    assert run("-c", script) == "[]"


def test_the_solver_builds_a_wheel_of_its_own(tmp_path):
    run("-m", "hatchling", "build", "-t", "wheel", "-d", str(tmp_path), cwd=ROOT / "solver")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {path.as_posix() for path in SOURCES} | {"solver/py.typed"} <= set(wheel.namelist())
        wheel.extractall(tmp_path)
    script = "import solver as sv; print(sv.fit([3], sv.Lasso(1)).mean, sv.__file__)"
    assert run("-c", script, cwd=tmp_path) == f"[2.] {tmp_path / 'solver' / '__init__.py'}"


@pytest.mark.parametrize("name", sv.__all__)
def test_every_public_name_and_method_has_a_docstring(name):
    public = getattr(sv, name)
    assert public.__doc__
    assert not public.__doc__.startswith(f"{name}(")  # What a dataclass writes for itself.
    for key, member in vars(public).items():
        if key[0] != "_" and (inspect.isfunction(member) or isinstance(member, PROPERTIES)):
            assert inspect.getdoc(getattr(public, key)), key
