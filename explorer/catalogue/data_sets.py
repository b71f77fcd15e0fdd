"""The data sets that ship with the app. Each file's opening comment gives its source and terms."""

import csv
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_SETS = Path(__file__).parent / "sets"


@cache
def _lines(name: str) -> list[str]:
    return (_SETS / f"{name}.csv").read_text(encoding="utf-8").splitlines()


def credit(name: str) -> str:
    return " ".join(line.removeprefix("# ") for line in _lines(name) if line.startswith("#"))


@cache
def columns(name: str) -> dict[str, NDArray[Any]]:
    """Read-only arrays, of numbers wherever a whole column is numbers."""
    rows = csv.reader(line for line in _lines(name) if not line.startswith("#"))
    found = {}
    for heading, *cells in zip(*rows, strict=True):
        column = np.array(cells)
        with suppress(ValueError):
            column = column.astype(float)
        column.flags.writeable = False
        found[heading] = column
    return found
