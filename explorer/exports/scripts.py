"""A Python script that computes a fit again. No text of the user's goes into it."""

from dataclasses import fields
from typing import Any

import solver as sv


def script(fit: sv.Fit, model: str, setup: str, x: str, options: list[str]) -> str:
    """It reads fit.csv into `table`. `setup` must define `graph` if the penalty has one."""
    penalty = " + ".join(map(_constructor, fit.penalty.parts))
    return f'''"""Reproduces fit.csv, from the same folder, with Solar Explorer's solver.

The model: {model}.
"""

from pathlib import Path

import pandas as pd

import solver as sv

folder = Path(__file__).parent
table = pd.read_csv(folder / "fit.csv")
{setup}
fit = sv.fit({", ".join([x, penalty, _constructor(fit.family), *options])})
print(fit)
print("Largest difference from fit.csv:", abs(fit.mean.ravel() - table["mean"]).max())
'''


def _constructor(value: Any) -> str:
    """The call that makes a penalty or family, less the arguments that are at their defaults."""
    arguments = (
        f"{field.name}={'graph' if isinstance(given, sv.Graph) else repr(given)}"
        for field in fields(value)
        if (given := getattr(value, field.name)) != field.default
    )
    return f"sv.{type(value).__name__}({', '.join(arguments)})"
