"""The files that hold a fit."""

from collections.abc import Callable

import solver as sv
from explorer.boards.fitted import Observed
from explorer.data.store import Arrays
from explorer.data.takeaway import csv_file, script

Files = dict[str, tuple[str, Callable[[], bytes | str]]]
"""For each label, the name of a file and what makes it."""


def fit_files(
    data: Observed, fit: sv.Fit, names: Arrays, rivals: Arrays | None = None, setup: str = ""
) -> Files:
    """One row for each value. `names` come first, and `rivals` to the fit last."""

    optional = {"position": data.positions, "weight": data.weights}
    given = {name: column for name, column in optional.items() if column is not None}

    def table() -> bytes:
        fitted = {"mean": fit.mean, "natural": fit.natural, "piece": fit.labels + 1}
        columns = {**names, **given, "value": data.values, **fitted, **(rivals or {})}
        return csv_file({name: column.ravel() for name, column in columns.items()})

    shaped = f".to_numpy().reshape{data.values.shape}" * (data.values.ndim > 1)
    options = [f'{name}s=table["{name}"]{shaped}' for name in given]
    code = script(fit, setup=setup, x=f'table["value"]{shaped}', options=", ".join(options))
    return {"Fit as CSV": ("fit.csv", table), "Python script": ("fit.py", lambda: code)}
