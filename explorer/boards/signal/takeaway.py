"""A signal's fit as a table, and as a script that computes the table again."""

from typing import Any

from numpy.typing import NDArray

import solver as sv
from explorer.data.series import Series
from explorer.data.takeaway import csv_file, script


def fit_table(series: Series, fit: sv.Fit) -> bytes:
    columns: dict[str, NDArray[Any]] = {}
    if series.dates:
        columns["date"] = (series.positions * 86_400).round().astype("datetime64[s]")
    columns |= {"position": series.positions, "value": series.values}
    if series.weights is not None:
        columns["weight"] = series.weights
    return csv_file(columns | {"mean": fit.mean, "natural": fit.natural, "piece": fit.labels + 1})


def fit_script(series: Series, fit: sv.Fit) -> str:
    weights = ', weights=table["weight"]' * (series.weights is not None)
    return script(fit, options=f'positions=table["position"]{weights}')
