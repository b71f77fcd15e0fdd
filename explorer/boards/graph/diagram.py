"""The nodes and edges themselves, coloured by the fit."""

import math
from typing import NamedTuple

import numpy as np

from explorer.boards.core.board import clamp
from explorer.boards.graph.fitted import FittedGraph
from explorer.boards.graph.state import MAX_NODES, SIDE, GraphState
from explorer.drawing import Array, Axes, Box, Canvas, Controls, Point, padded
from explorer.drawing.canvas import path_data
from explorer.drawing.raster import COLOURS, Shades, write_on
from explorer.words import number

# Two arrows between the same nodes stand this far apart, as a share of a node's radius.
LANE = 0.3


class Sheet(NamedTuple):
    """Where the nodes are on the screen."""

    axes: Axes
    centres: Array
    radius: float

    def centre(self, node: int) -> Point:
        x, y = self.centres[node].tolist()
        return x, y


def lay_out(canvas: Canvas, box: Box, places: Array, stretched: bool) -> Sheet:
    xs, ys = (padded(along.min(), along.max(), 0.01) for along in places.T)
    used = box if stretched else box.fitted(clamp((xs[1] - xs[0]) / (ys[1] - ys[0]), 0.25, 4))
    room = math.sqrt(used.width * used.height / len(places))
    radius = min(canvas.em * (1.15 if stretched else 0.7), 0.19 * room)
    inner = box.inset(*[1.6 * radius] * 4)
    if stretched:
        # The axes cover the whole box, so that a click anywhere in it is heard.
        x, y = (1.6 * radius * SIDE / length for length in inner[2:])
        axes = Axes(box, (-x, SIDE + x), (-y, SIDE + y))
    else:
        axes = Axes.equal(inner, xs, ys)
    return Sheet(axes, axes.pixels(places), max(radius, 1.2))


def draw_pieces(canvas: Canvas, sheet: Sheet, fitted: FittedGraph) -> None:
    """A band along each edge whose ends share a value, so that each piece is one blob."""
    ends = fitted.network.edges[fitted.level].ravel()
    with canvas.group('opacity="0.3"'):
        width = 1.3 * sheet.radius / canvas.weight
        canvas.segments(sheet.centres[ends], canvas.style("fit", width))
        canvas.dots(sheet.centres[np.unique(ends)], "fit", width * 1.05)


def draw_edges(canvas: Canvas, sheet: Sheet, fitted: FittedGraph, directed: bool) -> None:
    ends = _edge_ends(sheet, fitted, directed)
    width = min(sheet.radius / canvas.weight / 7, 2.2)
    kinds = (
        (~fitted.violated, "muted", 0),
        (fitted.violated & ~fitted.still_violated, "data", 5),
        (fitted.still_violated, "support", 2),
    )
    for kind, colour, dash in kinds:
        canvas.segments(ends[kind].reshape(-1, 2), canvas.style(colour, width, dash=dash))
        if directed:
            heads = _arrowheads(ends[kind], 0.65 * sheet.radius)
            data = path_data(heads, "M%.1f %.1fL%.1f %.1fL%.1f %.1fZ")
            canvas.path(data, canvas.style(fill=colour))


def _edge_ends(sheet: Sheet, fitted: FittedGraph, directed: bool) -> Array:
    """From rim to rim, with shape (edges, 2, 2)."""
    edges = fitted.network.edges
    tails, heads = sheet.centres[edges.T]
    along = sheet.radius * _unit(heads - tails)
    ends = np.stack([tails + along, heads - along], axis=1)
    if directed:
        count = len(sheet.centres)
        two_way = np.isin(edges @ (count, 1), edges @ (1, count))
        ends[two_way] += LANE * (along[two_way, None, ::-1] * (-1, 1))
    return ends


def _unit(vectors: Array) -> Array:
    lengths: Array = np.hypot(*vectors.T)
    return vectors / np.where(lengths > 0, lengths, 1)[:, None]


def _arrowheads(ends: Array, size: float) -> Array:
    tips = ends[:, 1]
    back = size * _unit(ends[:, 0] - tips)
    aside = 0.45 * back[:, ::-1] * (-1, 1)
    return np.stack([tips, tips + back + aside, tips + back - aside], axis=1)


def draw_disc(canvas: Canvas, sheet: Sheet, node: int, shade: int, name: str) -> None:
    style = f'{canvas.style("ink", 1)} fill="{COLOURS[shade]}"'
    canvas.circle(sheet.centre(node), sheet.radius, style)
    write_on(canvas, sheet.centre(node), name, shade, sheet.radius / canvas.em)


def draw_dots(canvas: Canvas, sheet: Sheet, levels: Shades) -> None:
    """Nameless nodes, as one path for each colour."""
    canvas.dots(sheet.centres, "muted", (sheet.radius + 0.7) / canvas.weight)
    for shade in np.unique(levels).tolist():
        style = f'stroke="{COLOURS[shade]}" stroke-width="{2 * sheet.radius:.1f}"'
        data = path_data(sheet.centres[levels == shade], "M%.1f %.1fh.01")
        canvas.path(data, f'{style} stroke-linecap="round"')


def label_nodes(canvas: Canvas, sheet: Sheet, fitted: FittedGraph) -> None:
    """Name the nodes of a small uploaded graph, where there is room."""
    if len(sheet.centres) <= 2 * MAX_NODES:
        for node in range(len(sheet.centres)):
            canvas.reserve(sheet.centre(node), sheet.radius)
        for node, name in enumerate(fitted.network.names):
            words = canvas.shortened(name, 8 * canvas.em)
            canvas.label(sheet.centre(node), words, "ink", size=0.85)


def draw_ring(canvas: Canvas, sheet: Sheet, node: int) -> None:
    canvas.circle(sheet.centre(node), sheet.radius + 4 * canvas.weight, canvas.style("base", 3))


def draw_handles(controls: Controls, sheet: Sheet, fitted: FittedGraph, state: GraphState) -> None:
    canvas, names = controls.canvas, fitted.network.names
    controls.surface("paper", sheet.axes, touch="tap")
    lines = _edge_ends(sheet, fitted, state.directed).tolist()
    for (tail, head), line in zip(fitted.network.edges.tolist(), lines, strict=True):
        (x0, y0), (x1, y1) = line
        ends, middle = (names[tail], names[head]), Box((x0 + x1) / 2 - 9, (y0 + y1) / 2 - 9, 18, 18)
        with controls.button("edge" + "".join(ends), middle, f"Cut the edge {' to '.join(ends)}"):
            canvas.line(line, 'stroke-width="14" pointer-events="stroke"')
    for node, (x, y, _) in enumerate(state.nodes):
        description = f"Node {names[node]}, fitted as {number(fitted.fit.mean[node])}"
        radius = 1.2 * sheet.radius / canvas.weight
        controls.handle(
            f"node{node + 1}", sheet.axes, (x, y), "muted", description, step=(2, 2), radius=radius
        )
