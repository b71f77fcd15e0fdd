"""Charts against lambda. Their markers can be clicked."""

import math
from typing import Any

import numpy as np

import solver as sv
from explorer.arrays import Array
from explorer.charts.style import Figure, Palette, figure

HEIGHT = 220


def path_chart(lams: Array, means: Array, lam: float, palette: Palette) -> Figure:
    """One line for each of some points; `means` has a row for each lambda."""
    lines = np.vstack([means, np.full(means.shape[1], np.nan)])
    trace = {
        "x": [*lams.tolist(), None] * means.shape[1],
        "y": lines.T.ravel().tolist(),
        "mode": "lines+markers",
        "line": {"color": palette["fit"], "width": 1},
        "marker": {"opacity": 0},
        "type": "scatter",
    }
    return _against_lambda(trace, "fitted means", {"now": lam}, palette)


def score_chart(scores: sv.Selection, title: str, lam: float, palette: Palette) -> Figure:
    trace: dict[str, Any] = {"x": scores.lams.tolist(), "y": scores.scores.tolist()}
    trace |= {"mode": "lines+markers", "line": {"color": palette["data"]}, "marker": {"size": 5}}
    marks = {"now": lam, "best": scores.best}
    if isinstance(scores, sv.CrossValidation):
        trace["error_y"] = {"array": scores.errors.tolist(), "color": palette["faint"], "width": 0}
        marks["1 SE"] = scores.one_standard_error
    return _against_lambda(trace, title, marks, palette)


def _against_lambda(
    trace: dict[str, Any], title: str, marks: dict[str, float], palette: Palette
) -> Figure:
    trace |= {"hovertemplate": "λ = %{x:.3g}: %{y:.4g}<extra></extra>"}
    trace["unselected"] = {"marker": {"opacity": trace["marker"].get("opacity", 1)}}
    decades = math.log10(max(filter(None, trace["x"])) / trace["x"][0])
    scale = {"type": "log", "exponentformat": "power", "dtick": max(round(decades / 5), 1)}
    x = {"title": {"text": "λ (click to choose)"}, **scale}
    chart = figure([trace], HEIGHT, x, {"title": {"text": title}})
    shapes, labels = [], []
    for index, (name, lam) in enumerate(marks.items()):
        if lam > 0:
            colour, top = palette["muted" if index else "support"], 1 - 0.12 * index
            place = {"x0": lam, "x1": lam, "y0": 0, "y1": top, "yref": "paper"}
            shapes.append({"type": "line", "line": {"color": colour, "dash": "dot"}, **place})
            # Unlike a shape, a note is placed on a logarithmic axis by its logarithm.
            note = {"x": math.log10(lam), "y": top, "yref": "paper", "yanchor": "top"}
            look = {"showarrow": False, "font": {"color": colour}, "bgcolor": palette["paper"]}
            labels.append({"text": name, **note, **look})
    chart["layout"] |= {"hoverdistance": -1, "shapes": shapes, "annotations": labels}
    return chart
