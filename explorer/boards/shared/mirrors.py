"""Mirrors and chambers."""

import math

import numpy as np

import solver as sv
from explorer.drawing import Array, Axes, Canvas, Point
from explorer.drawing.canvas import path_data
from explorer.drawing.layers import remembered
from explorer.words import subscript

# Enough of an endless family of mirrors to show that it fills the plane.
SAMPLE_OF_MIRRORS = 45
MOST_MIRRORS_DRAWN = 90
LONGEST_WORD = 8


def _rim(axes: Axes, angles: Array) -> Array:
    """Pixels in these directions, far enough out for a chord to clear the picture."""
    radius = 3 * max(map(abs, (*axes.xs, *axes.ys)))
    return axes.pixels(radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def lines(axes: Axes, angles: Array) -> Array:
    """The two ends of the line through the origin at each angle."""
    return _rim(axes, (angles[:, None] + [0, np.pi]).ravel())


def _wedges(axes: Axes, starts: Array, width: float) -> str:
    origin = "L{:.1f} {:.1f}".format(*axes.at((0, 0)))
    arcs = _rim(axes, (starts[:, None] + [0, width / 2, width]).ravel())
    return path_data(arcs, "M%.0f %.0fL%.0f %.0fL%.0f %.0f" + origin + "Z")


@remembered
def draw_mirrors(
    canvas: Canvas, axes: Axes, group: sv.ReflectionGroup, base: tuple[float, ...]
) -> None:
    """`base` holds the angles of the base vectors, whose own mirrors stand out."""
    own = np.array(base) + np.pi / 2
    if group.finite:
        angles = group.mirror_angles
        if count := len(angles):
            starts = angles[0] + 2 * np.pi * np.arange(count) / count
            # Mirrors cover the chambers' edges, which then need no costly smoothing.
            edges = ' shape-rendering="optimizeSpeed"' if count <= MOST_MIRRORS_DRAWN else ""
            canvas.path(_wedges(axes, starts, np.pi / count), canvas.style(fill="shade") + edges)
    else:
        # Reflecting two mirrors in each other, again and again, steps round by their angle.
        turns = np.arange(SAMPLE_OF_MIRRORS // (len(own) - 1))[:, None] * (own[1:] - own[0])
        angles = (own[0] + turns).ravel()
    if len(angles) <= MOST_MIRRORS_DRAWN:
        canvas.segments(lines(axes, angles), canvas.style("faint", 1.3 if group.finite else 1))
    canvas.segments(lines(axes, own), canvas.style("base", 1.4, dash=7, opacity=0.6))


def name_chamber(canvas: Canvas, axes: Axes, group: sv.ReflectionGroup, point: Point) -> None:
    """Light the chamber under the pointer, and spell the reflections that reach it."""
    if not group.finite or group.order == 1:
        return
    angles = group.mirror_angles
    width = math.pi / len(angles)

    def chamber(x: float, y: float) -> Array:
        return np.array([angles[0] + width * ((math.atan2(y, x) - angles[0]) // width)])

    home = group.representative((math.cos(angles[0] + width / 2), math.sin(angles[0] + width / 2)))
    canvas.path(_wedges(axes, chamber(*home), width), canvas.style(fill="muted", tint=0.16))
    canvas.path(_wedges(axes, chamber(*point), width), canvas.style(fill="base", tint=0.2))
    # The first reflection applied is written last.
    letters = [f"S{subscript(index + 1)}" for index in reversed(group.word(point))]
    word = " ".join(letters) or "identity: the starting chamber"
    if len(letters) > LONGEST_WORD:
        word = f"{' '.join(letters[:4])} … {' '.join(letters[-2:])} ({len(letters)} reflections)"
    canvas.label(axes.at(point), word, "base")
