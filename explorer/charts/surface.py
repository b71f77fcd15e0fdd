"""A table's estimate as a surface, with the data floating about it."""

from typing import Any

import numpy as np

from explorer.arrays import Array, Point
from explorer.charts.style import Figure, Palette, figure
from explorer.drawing.markup import escape
from explorer.drawing.palette import RAMP

MAX_TICKS = 10


def surface_chart(
    estimate: Array,
    data: Array,
    span: Point,
    levels: tuple[list[str], list[str]],
    titles: list[str],
    palette: Palette,
) -> Figure:
    """`levels` names the columns and the rows. Each cell is a flat tile, since nothing is
    estimated between cells."""
    rows, columns = (np.add.outer(np.arange(n), (-0.48, 0.48)).ravel() for n in estimate.shape)
    tiles = {
        "type": "surface",
        "x": columns.tolist(),
        "y": rows.tolist(),
        "z": estimate.repeat(2, axis=0).repeat(2, axis=1).tolist(),
        "colorscale": [[k / (len(RAMP) - 1), f"rgb{colour}"] for k, colour in enumerate(RAMP)],
        "cmin": span[0],
        "cmax": span[1],
        "showscale": False,
        "opacity": 0.88,
        "hovertemplate": "estimate %{z:.4g}<extra></extra>",
    }
    y, x = np.nonzero(~np.isnan(data))
    points = {
        "type": "scatter3d",
        "mode": "markers",
        "x": x.tolist(),
        "y": y.tolist(),
        "z": data[y, x].tolist(),
        "marker": {"color": palette["data"], "size": 4 if x.size < 200 else 2},
        "hovertemplate": "data %{z:.4g}<extra></extra>",
    }
    chart = figure([tiles, points], 480, {}, {})
    chart["layout"]["scene"] = {
        "xaxis": _axis(titles[0], palette) | _ticks(levels[0]),
        "yaxis": _axis(titles[1], palette) | _ticks(levels[1]),
        "zaxis": _axis(titles[2], palette),
        "aspectratio": {"x": 1.2, "y": 1.2, "z": 0.8},
        "camera": {"eye": {"x": -1.3, "y": -1.7, "z": 0.7}, "center": {"z": -0.3}},
        # Keeps the user's camera when the table changes.
        "uirevision": "table",
    }
    return chart


def _axis(title: str, palette: Palette) -> dict[str, Any]:
    return {"title": {"text": escape(title)}, "gridcolor": palette["faint"], "zeroline": False}


def _ticks(names: list[str]) -> dict[str, Any]:
    places = list(range(0, len(names), -(-len(names) // MAX_TICKS)))
    return {"tickvals": places, "ticktext": [escape(names[place][:20]) for place in places]}
