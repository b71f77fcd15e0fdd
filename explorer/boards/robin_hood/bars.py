"""The bars: where they start, where they end, and each swap and transfer between."""

import numpy as np

import solver as sv
from explorer.boards.shared.descent_steps import ARRIVED, CHOSEN, JOINED, OVER, REFLECTED
from explorer.drawing import HIDDEN, Array, Axes, Box, Controls, Timeline, plot
from explorer.drawing.canvas import path_data
from explorer.words import number

HALF_WIDTH = 0.34


def draw_bars(
    controls: Controls, box: Box, path: sv.Descent, ceiling: float, timeline: Timeline
) -> None:
    canvas, start = controls.canvas, path.points[0]
    places = np.arange(1.0, len(start) + 1)
    axes = Axes(plot.plot_area(canvas, box), (0.5, len(start) + 0.5), (0, 1.04 * ceiling))
    plot.frame(canvas, axes, x_labels=False)
    plot.title(canvas, axes, ("x", "data"), ("on the way", "path"), ("fit", "fit"))
    for place in places[:: 1 if axes.x_scale > 1.2 * canvas.em else 2].tolist():
        at = axes.x(place), axes.box.bottom + 0.9 * canvas.em
        canvas.text(at, f"{place:g}", "muted", "middle", size=plot.TICK_SIZE)

    shown = path.points if timeline.animated else path.points[-1:]
    shapes = [_outline(axes, places, heights) for heights in shown]
    motion = timeline.morph(shapes, JOINED, ARRIVED)
    canvas.path(shapes[-1], canvas.style(fill="path", tint=0.35), motion)
    canvas.path(_outline(axes, places, start), canvas.style("data", 2))
    canvas.segments(_tops(axes, places, path.target, 0.45), canvas.style("fit", 3.5))
    if timeline.animated:
        _animate_swaps(controls, axes, path, timeline)

    controls.surface("bars", axes)
    radius = min(12, axes.x_scale / 2 / canvas.weight)
    canvas.dots(axes.pixels(np.column_stack([places, start])), "data", radius / 2)
    for place, height in enumerate(start.tolist(), 1):
        description = f"Bar {place}, of height {number(round(height, 9))}"
        step = (0, ceiling / 50)
        controls.handle(
            f"bar{place}", axes, (place, height), "data", description, step=step, radius=radius
        )


def _tops(axes: Axes, places: Array, heights: Array, half_width: float) -> Array:
    sides = (places[:, None] + [-half_width, half_width]).ravel()
    return axes.pixels(np.column_stack([sides, heights.repeat(2)]))


def _outline(axes: Axes, places: Array, heights: Array) -> str:
    floor = f"{axes.box.bottom:.0f}"
    tops = _tops(axes, places, heights, HALF_WIDTH)
    return path_data(tops, f"M%.0f {floor}V%.1fL%.0f %.1fV{floor}")


def _animate_swaps(controls: Controls, axes: Axes, path: sv.Descent, timeline: Timeline) -> None:
    """Ghosts of the two bars change places, which is the reflection."""
    canvas, times, shapes = controls.canvas, list[float](), []
    for step, index in enumerate(path.indices.tolist()):
        pair, heights = index + np.array([1.0, 2.0]), path.points[step, index : index + 2]
        times += [step + phase for phase in (0, CHOSEN, REFLECTED, OVER)]
        shapes += [_outline(axes, pair, heights)] * 2 + [_outline(axes, pair[::-1], heights)] * 2
    swaps = timeline.track("d", [*times, timeline.steps], [*shapes, shapes[-1]])
    with canvas.group(HIDDEN, timeline.shown_during(0, timeline.steps)):
        canvas.path(shapes[0], canvas.style("path", 2.5, dash=5), swaps)
