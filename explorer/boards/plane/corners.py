"""What stands in the picture's corners: the group's name, a key, and the layers' own controls."""

import math

from explorer.boards.plane.geometry import PlaneGeometry
from explorer.boards.plane.state import Plane
from explorer.boards.shared.heading import heading, write_corner
from explorer.drawing import Axes, Box, Controls
from explorer.words import number, subscript


def draw_corners(controls: Controls, plane: Plane, geometry: PlaneGeometry) -> None:
    canvas, em = controls.canvas, controls.canvas.em
    lines = [*heading(geometry.group)] if plane.mirrors else []
    if plane.contours:
        ray = any(math.isinf(end) for vector in plane.vectors for end in vector[1:])
        lines.append("dotted: equal penalty")
        if ray:
            lines.append("grey: forbidden by a ray")
    write_corner(canvas, *lines, titled=plane.mirrors)
    # Each step's sentence has the last two lines.
    foot = Box(0.6 * em, canvas.box.height - 5 * em, 9 * em, 1.9 * em)
    if plane.contest:
        _draw_skew_slider(controls, foot, plane.skew)
        foot = foot._replace(top=foot.top - 3.4 * em)
    if plane.order == "picked" and plane.descent and controls.shown:
        _draw_picker(controls, foot, plane, geometry.path.converged)


def _draw_picker(controls: Controls, box: Box, plane: Plane, arrived: bool) -> None:
    """Buttons with which the user chooses the next step."""
    canvas, em = controls.canvas, controls.canvas.em
    choices = [(f"pick{k}", f"r{subscript(k)}") for k in range(1, len(plane.vectors) + 1)]
    title = "Arrived" if arrived else "Next step"
    canvas.text((box.left, box.top - 0.7 * em), title, "ink", bold=True, halo=True)
    canvas.taken.append(Box(box.left, box.top - 1.3 * em, 5 * em, 1.3 * em))
    for slot, (name, words) in enumerate([*choices, ("unpick", "↺")]):
        place = Box(box.left + 2.3 * slot * em, box.top, 2 * em, box.height)
        description = "Start again" if name == "unpick" else f"Step along {words}"
        unused = name == "unpick" and not plane.picks
        colour = "muted" if unused or (arrived and name != "unpick") else "base"
        controls.text_button(name, place, words, colour, description, disabled=unused)
        canvas.taken.append(place)


def _draw_skew_slider(controls: Controls, box: Box, skew: float) -> None:
    canvas, em = controls.canvas, controls.canvas.em
    canvas.text((box.left, box.top - 0.4 * em), f"Skew {number(skew)}", bold=True, halo=True)
    track = Axes(box.inset(left=0.4 * em, right=0.6 * em), (-1, 1), (0, 1))
    controls.slider("skew", track, skew, "ink", f"Skew of one objective, {skew:g}")
    canvas.taken.append(box.inset(top=-em))
