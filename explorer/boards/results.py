"""The files that hold a fit on a graph or a grid."""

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

    def table() -> bytes:
        weights = {} if data.weights is None else {"weight": data.weights}
        fitted = {"mean": fit.mean, "natural": fit.natural, "piece": fit.labels + 1}
        columns = {**names, "value": data.values, **weights, **fitted, **(rivals or {})}
        return csv_file({name: column.ravel() for name, column in columns.items()})

    shaped = f".to_numpy().reshape{data.values.shape}" * (data.values.ndim > 1)
    options = f'weights=table["weight"]{shaped}' * (data.weights is not None)
    code = script(fit, setup=setup, x=f'table["value"]{shaped}', options=options)
    return {"Fit as CSV": ("fit.csv", table), "Python script": ("fit.py", lambda: code)}
