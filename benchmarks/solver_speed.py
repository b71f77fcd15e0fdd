"""Time the solver beside its peers, and print Markdown tables.

python benchmarks/solver_speed.py              # everything
python benchmarks/solver_speed.py fused trend  # some sections
"""

import argparse
import os
import platform
from importlib.metadata import version

import solver_alone
import solver_races

SECTIONS = {
    section.__name__: section
    for section in (
        solver_races.fused,
        solver_races.isotonic,
        solver_races.small,
        solver_races.trend,
        solver_races.graphs,
        solver_races.images,
        solver_races.poisson,
        solver_alone.scaling,
        solver_alone.awkward,
        solver_alone.accuracy,
        solver_alone.rest,
    )
}
PACKAGES = ["numpy", "scipy", "numba", "cvxpy", "clarabel", "prox-tv-sdist", "tvdcondat2013"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(SECTIONS)}")
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(names) - set(SECTIONS):
        parser.error(f"there is no section called {unknown.pop()}")
    versions = ", ".join(f"{package} {version(package)}" for package in PACKAGES)
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}.")
    print(f"{versions}.")
    print("Times are medians over rounds, each with newly drawn data.")
    for name in names:
        SECTIONS[name]()


if __name__ == "__main__":
    main()
