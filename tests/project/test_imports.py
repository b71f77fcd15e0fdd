"""Imports point one way."""

import ast
import subprocess
import sys

import pytest
from app import ROOT

import solver

BELOW_VIEWS = {"streamlit", "starlette", "explorer.views"}
BELOW_BOARDS = BELOW_VIEWS | {"explorer.boards", "explorer.charts", "explorer.lessons", "plotly"}
FORBIDDEN = {
    "solver": {"explorer", "streamlit", "plotly", "pandas", "cvxpy"},
    "explorer/drawing": BELOW_BOARDS | {"explorer.data", "pandas"},
    "explorer/data": BELOW_BOARDS,
    "explorer/boards": BELOW_VIEWS | {"explorer.charts", "plotly", "pandas"},
    "explorer/lessons": BELOW_VIEWS | {"explorer.charts"},
    "explorer/charts": BELOW_VIEWS,
}


def nodes(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path, node


def imports(folder):
    for path, node in nodes(folder):
        if isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from ((path, package + alias.name) for alias in node.names)


@pytest.mark.parametrize("folder", FORBIDDEN)
def test_no_layer_imports_one_above_it(folder):
    above = tuple(f"{name}." for name in FORBIDDEN[folder])
    assert [(path, name) for path, name in imports(folder) if f"{name}.".startswith(above)] == []


def test_the_app_uses_only_the_solvers_public_names():
    imported = {name for _, name in imports("explorer") if name.startswith("solver")}
    assert imported <= {"solver", *(f"solver.{name}" for name in solver.__all__)}
    attributes = (node for _, node in nodes("explorer") if isinstance(node, ast.Attribute))
    used = {node.attr for node in attributes if getattr(node.value, "id", "") == "sv"}
    assert used <= set(solver.__all__)


def test_the_plane_opens_without_numba_or_pandas():
    code = (
        "import sys, explorer.views.plane as page; from explorer.boards.board import View;"
        "page.BOARD.picture(page.Plane(), View()); print({'numba', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
