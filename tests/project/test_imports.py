"""What import-linter's contracts, in pyproject.toml, cannot see."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from app import ROOT

import solver


def nodes(folder):
    for path in (ROOT / folder).rglob("*.py"):
        yield from ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_the_app_uses_only_the_solvers_public_names():
    used = set()
    for node in nodes("explorer"):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "sv":
            used.add(node.attr)
        elif isinstance(node, ast.ImportFrom) and node.module == "solver":
            used.update(alias.name for alias in node.names)
    assert {"fit", "RefusalError"} <= used <= set(solver.__all__)


@pytest.mark.parametrize(
    ("project", "folder"), [(".", "explorer"), (".", "solver"), ("solver",) * 2]
)
def test_every_imported_package_is_declared(project, folder):
    modules = {node.module for node in nodes(folder) if isinstance(node, ast.ImportFrom)}
    modules |= {
        a.name for node in nodes(folder) if isinstance(node, ast.Import) for a in node.names
    }
    packages = {module.partition(".")[0] for module in modules}
    outside = packages - {"explorer", "solver", *sys.stdlib_module_names}
    owners = packages_distributions()
    needed = {owners[package][0].lower().replace("_", "-") for package in outside}
    declared = tomllib.loads((ROOT / project / "pyproject.toml").read_text("utf-8"))["project"]
    assert needed <= {re.match(r"[\w-]+", line)[0] for line in declared["dependencies"]}


def test_the_plane_opens_without_numba_or_pandas():
    code = (
        "import sys, explorer.pages.plane as page; from explorer.boards.core.board import Viewport;"
        "page.BOARD.picture(page.Plane(), Viewport());"
        "print({'numba', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) == "set()\n"
