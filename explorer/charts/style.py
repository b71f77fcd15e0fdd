"""What every chart shares."""

from typing import Any

# Plain dictionaries: Plotly's own classes take far longer to build than the charts take to compute.
Figure = dict[str, Any]
Palette = dict[str, str]


def figure(
    traces: list[dict[str, Any]], height: int, x: dict[str, Any], y: dict[str, Any]
) -> Figure:
    layout = {
        "height": height,
        "margin": {"l": 0, "r": 8, "t": 8, "b": 0},
        "xaxis": x,
        "yaxis": y,
        "showlegend": False,
        "template": "none",
    }
    return {"data": traces, "layout": layout}
