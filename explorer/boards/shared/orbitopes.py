"""The orbit of each point on the path and its convex hull. The hulls nest (Theorem 5.1)."""

import math

import solver as sv
from explorer.drawing import HIDDEN, Array, Axes, Canvas, Timeline

MOST_SHOWN = 9
# With more mirrors, an orbitope is within a pixel of its disc.
MOST_CORNERS = 120


def draw_orbitopes(
    canvas: Canvas, axes: Axes, group: sv.ReflectionGroup, path: sv.Descent, timeline: Timeline
) -> None:
    def draw(point: Array, style: str, orbit_radius: float = 0) -> None:
        if group.order > MOST_CORNERS:
            canvas.circle(axes.at((0, 0)), math.hypot(*point) * axes.x_scale, style)
            return
        orbit = axes.pixels(group.orbit(point))
        canvas.polygon(orbit, style)
        if orbit_radius:
            canvas.dots(orbit, "path", orbit_radius)

    steps = timeline.steps
    shown = sorted({round(steps * (k / (MOST_SHOWN - 1)) ** 1.5) for k in range(MOST_SHOWN)})
    if steps < MOST_SHOWN:
        shown = list(range(steps + 1))
    for step in shown:
        style = canvas.style("path", 1.2 if step else 2, fill="path", tint=0.05, opacity=0.8)
        with canvas.group("", timeline.hidden_before(step)):
            draw(path.points[step], style, 3.5 if step in (0, steps) else 0)
    if timeline.animated and steps * min(group.order, MOST_CORNERS) <= 4000:
        for step in range(steps):
            with canvas.group(HIDDEN, timeline.shown_during(step, step + 1)):
                draw(path.points[step], canvas.style("path", 2.5), 4.5)
