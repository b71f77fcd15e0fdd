"""The files that hold a fit. They are made from the picture's own state, and name their model."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

import solver as sv
from explorer import work
from explorer.boards.core.board import AnyState
from explorer.boards.shared.fitting import Problem
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.exports.downloads import File
from explorer.exports.scripts import script
from explorer.exports.tables import csv_file
from explorer.storage.uploads import Arrays

SECONDS_A_ROW = 2e-6


class Result(NamedTuple):
    """The fit that a picture shows."""

    problem: Problem
    family: str
    parameter: float | None
    names: Arrays
    """The columns that say which row is which."""
    rivals: Arrays = MappingProxyType({})
    """The other estimates in the picture."""

    @property
    def fit(self) -> sv.Fit:
        return self.problem.solve(self.family, self.parameter)

    @property
    def model(self) -> str:
        return self.problem.describe(self.family, self.parameter)

    @property
    def given(self) -> Arrays:
        data = self.problem.data
        optional = {"position": data.positions, "weight": data.weights}
        return {name: column for name, column in optional.items() if column is not None}


def fit_files(
    result_of: Callable[[AnyState], Result], setup: str = ""
) -> Mapping[str, Callable[[AnyState], File]]:
    """`setup` is what the script must do before it fits."""
    return {
        "Fit as CSV": lambda state: _table(result_of(state)),
        "Python script": lambda state: _script(result_of(state), setup),
    }


def _table(result: Result) -> File:
    fit, values = result.fit, result.problem.data.values
    work.expect("Writing the table", SECONDS_A_ROW * values.size)
    fitted = {"mean": fit.mean, "natural": fit.natural, "piece": fit.labels + 1}
    columns = {**result.names, **result.given, "value": values, **fitted, **result.rivals}
    flat = {name: np.ravel(column) for name, column in columns.items()}
    return File("fit.csv", csv_file(flat, _model_columns(result)), result.model)


def _model_columns(result: Result) -> dict[str, str | float]:
    problem, choice = result.problem, PENALTIES[result.problem.penalty_name]
    family = FAMILIES[result.family].described(result.parameter)
    columns: dict[str, str | float] = {"family": family, "penalty": choice.title}
    if choice.tuned:
        columns["lambda"] = problem.lam
    if choice.sparse:
        columns["lambda1"] = problem.sparsity
    return columns


def _script(result: Result, setup: str) -> File:
    values = result.problem.data.values
    shaped = f".to_numpy().reshape{values.shape}" if values.ndim > 1 else ""
    options = [f'{name}s=table["{name}"]{shaped}' for name in result.given]
    code = script(result.fit, result.model, setup, f'table["value"]{shaped}', options)
    return File("fit.py", code.encode(), result.model)
