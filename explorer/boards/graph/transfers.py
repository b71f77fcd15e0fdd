"""The descent, played as transfers along edges."""

from collections.abc import Iterator

import numpy as np

import solver as sv
from explorer.boards.graph.diagram import Sheet, draw_disc
from explorer.drawing import HIDDEN, Axes, Canvas, Point, Timeline
from explorer.drawing.raster import shades
from explorer.words import number

# The moments within a step.
LEAVES, LANDS = 0.2, 0.8


def _ends(path: sv.Descent) -> list[tuple[int, int]]:
    """Who gives and who takes in each step. A lasso's step moves one node, which is both."""
    changes = np.diff(path.points, axis=0)
    alone = np.count_nonzero(changes, axis=1) == 1
    ends = np.where(alone, abs(changes).argmax(1), [changes.argmin(1), changes.argmax(1)])
    return list(zip(*ends.tolist(), strict=True))


def animate_nodes(
    canvas: Canvas,
    sheet: Sheet,
    path: sv.Descent,
    names: list[str],
    span: Point,
    timeline: Timeline,
) -> None:
    """Cover the fit's colours with the data's, and then each with its next."""
    levels, ends = shades(path.points, span).tolist(), _ends(path)
    changes = [(0.0, 0, range(len(names)))]
    later = [(step + LANDS, step + 1, pair) for step, pair in enumerate(ends)]
    for time, point, nodes in [*changes, *later]:
        with canvas.group(HIDDEN, timeline.shown_during(time, timeline.steps)):
            for node in nodes:
                draw_disc(canvas, sheet, node, levels[point][node], names[node])

    givers, takers = sheet.centres[np.array(ends).T]
    for step, pair in enumerate(ends):
        with canvas.group(HIDDEN, timeline.shown_during(step, step + 1)):
            for node in pair:
                canvas.circle(sheet.centre(node), 1.15 * sheet.radius, canvas.style("path", 3.5))
    with canvas.group(HIDDEN, timeline.shown_during(0, timeline.steps)):
        flight = timeline.moves(("cx", "cy"), (0, LEAVES, LANDS, 1), givers, givers, takers, takers)
        canvas.dot((0, 0), "path", 8, flight)


def animate_levels(canvas: Canvas, axes: Axes, path: sv.Descent, timeline: Timeline) -> None:
    """Bars that start at the data and close on the fit."""
    heights, half = axes.y(path.points), axes.x_scale / 2
    with canvas.group(HIDDEN, timeline.shown_during(0, timeline.steps)):
        for node, track in enumerate(heights.T):
            moving = np.flatnonzero(np.diff(track))
            times = [0, *np.add.outer(moving, (LEAVES, LANDS)).ravel().tolist(), timeline.steps]
            stops = track[np.r_[0, np.add.outer(moving, (0, 1)).ravel(), -1]]
            motion = timeline.track("y", times, [f"{y - 2:.1f}" for y in stops.tolist()])
            place = f'x="{axes.x(node) - half:.1f}" width="{2 * half:.1f}" height="4"'
            canvas.add(f"<rect {place} {canvas.style(fill='path')}>{motion}</rect>")


def sentences(path: sv.Descent, names: list[str]) -> Iterator[str]:
    amounts = abs(np.diff(path.points, axis=0)).max(axis=1).tolist()
    for step, ((giver, taker), amount) in enumerate(zip(_ends(path), amounts, strict=True)):
        if giver == taker:
            deed = f"the lasso moves {names[giver]} by {number(amount, 2)}"
        else:
            why = "all that this edge allows" if path.stopped_short[step] else "which levels them"
            deed = f"{names[giver]} gives {number(amount, 2)} to {names[taker]}, {why}"
        cut = step + 1 == len(amounts) and not path.converged
        ending = " Descent is cut short here." if cut else ""
        yield f"Step {step + 1}: {deed}.{ending}"
