"""Each node's datum and fit against one axis, which is also the key to the colours."""

import numpy as np

from explorer.boards.graph.fitted import FittedGraph
from explorer.boards.graph.network import Network
from explorer.boards.graph.state import GraphState
from explorer.catalogue import FAMILIES
from explorer.drawing import Axes, Box, Canvas, Controls, Point, padded, plot
from explorer.drawing.raster import raster, shades
from explorer.words import number


def colour_span(network: Network, editable: bool) -> Point:
    """In a large graph, one wild value must not take the whole ramp."""
    values = network.data.values
    if editable:
        return min(values.min(), 0), max(values.max(), values.min() + 1, 0)
    low, high = np.nanpercentile(values, (5, 95)).tolist()
    return (low, high) if low < high else padded(np.nanmin(values), np.nanmax(values))


def draw_axes(canvas: Canvas, box: Box, network: Network, span: Point, editable: bool) -> Axes:
    values, em = network.data.values, canvas.em
    # A drawing has room to drag a value beyond the others.
    ys = padded(*span, 0.14) if editable else padded(np.nanmin(values), np.nanmax(values))
    area = plot.plot_area(canvas, box, editable)
    axes = Axes(area, (-0.5 - values.size * 0.8 * em / area.width, values.size - 0.5), ys)
    plot.frame(canvas, axes, x_labels=False)
    ramp = shades(np.linspace(ys[1], ys[0], 48)[:, None], span)
    raster(canvas, area._replace(width=0.55 * em), ramp)
    if editable:
        plot.title(canvas, axes, ("data x", "data"), ("fitted mean", "fit"))
        size = min(1, 1.3 * axes.x_scale / em)
        for node, name in enumerate(network.names):
            canvas.text((axes.x(node), area.bottom + 0.9 * em), name, "ink", "middle", size=size)
    else:
        plot.title(canvas, axes, ("data", "data"), ("fit, in rising order", "fit"))
    return axes


def draw_fit(canvas: Canvas, axes: Axes, fitted: FittedGraph) -> None:
    """A bar for each node's fit, tied to its datum."""
    values, mean = fitted.network.data.values, fitted.fit.mean
    nodes = np.arange(values.size)
    ties = np.column_stack([nodes, values, nodes, mean]).reshape(-1, 2)
    bars = np.column_stack([nodes - 0.5, mean, nodes + 0.5, mean]).reshape(-1, 2)
    with canvas.clipped(axes.box):
        canvas.segments(axes.pixels(ties), canvas.style("muted", 1))
        canvas.segments(axes.pixels(bars), canvas.style("fit", 4))


def draw_data(controls: Controls, axes: Axes, fitted: FittedGraph, state: GraphState) -> None:
    canvas, step = controls.canvas, 1 if FAMILIES[state.kind_of_data].whole else 0.5
    for node, (name, (*_, value)) in enumerate(zip(fitted.network.names, state.nodes, strict=True)):
        at, description = (node, value), f"Value of {name}, {number(value)}"
        canvas.dot(axes.at(at), "data", 5.5)
        controls.handle(
            f"value{node + 1}", axes, at, "data", description, step=(0, step), radius=10
        )


def draw_sorted(canvas: Canvas, axes: Axes, fitted: FittedGraph, marked: int | None) -> None:
    values, mean = fitted.network.data.values, fitted.fit.mean
    order, ranks = np.argsort(mean, kind="stable"), np.arange(mean.size, dtype=float)
    with canvas.clipped(axes.box):
        plot.series(canvas, axes, ranks, values[order], "data")
        canvas.path(plot.curve_data(axes, ranks, mean[order], steps=True), canvas.style("fit", 3))
    if marked is not None:
        x = axes.x(float((order == marked).argmax()))
        canvas.line([(x, axes.box.top), (x, axes.box.bottom)], canvas.style("base", 1.5))
