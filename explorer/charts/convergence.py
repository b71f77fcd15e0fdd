import numpy as np

import solver as sv
from explorer.charts.style import Figure, Palette, figure

# A distance of exactly 0 has no place on a logarithmic axis.
ZERO = 1e-12


def convergence_chart(path: sv.Descent, palette: Palette) -> Figure:
    """The distance to the minimum-norm point after each step."""
    distances = np.linalg.norm(path.points - path.target, axis=1)
    exact = distances.min() < ZERO
    trace = {
        "y": np.where(distances < ZERO, 0.0, distances).tolist(),
        "mode": "lines+markers" if len(distances) <= 40 else "lines",
        "cliponaxis": False,
        "line": {"color": palette["path"]},
        "hovertemplate": "step %{x}: %{y:.3g}<extra></extra>",
    }
    y = {"title": {"text": "distance to U(x)"}, "type": "linear" if exact else "log"}
    x = {"title": {"text": "step"}, "tickformat": "d", "dtick": 1 if len(distances) < 8 else None}
    return figure([trace], 190, x, y | {"exponentformat": "power", "rangemode": "tozero"})
