"""The base vectors and their intervals, as things to take hold of."""

import math

from explorer.boards.plane.state import Plane, Vector
from explorer.boards.plane.update import reach
from explorer.drawing import Axes, Canvas, Controls
from explorer.drawing.layers import remembered
from explorer.words import number, subscript

# An end's handle stands this far to one side, so that it never hides a vector's tip or the origin.
STALK = 24


@remembered
def draw_vectors(canvas: Canvas, axes: Axes, vectors: tuple[Vector, ...], handles: bool) -> None:
    controls, origin = Controls(canvas, handles), axes.at((0, 0))
    for index, vector in enumerate(vectors, 1):
        _draw_interval(controls, axes, vector, index)
    for index, vector in enumerate(vectors, 1):
        canvas.arrow(origin, axes.at(vector.unit), "base")
        description = f"Base vector {index}, at {number(vector.angle)} degrees"
        controls.handle(f"r{index}", axes, vector.unit, "base", description)
    canvas.dot(origin, "ink", 3.5)
    controls.handle("origin", axes, (0, 0), "base", "Origin: drag or press for a new base vector")


def label_vectors(controls: Controls, axes: Axes, plane: Plane) -> None:
    for index, vector in enumerate(plane.vectors, 1):
        name = f"r{subscript(index)}"
        controls.canvas.label(axes.at(vector.unit), name, "base", vector.angle - 80)


def _draw_interval(controls: Controls, axes: Axes, vector: Vector, index: int) -> None:
    canvas, (ux, uy) = controls.canvas, vector.unit
    least, most = -reach((-ux, -uy)), reach((ux, uy))
    places = [min(max(end, least), most) for end in vector[1:]]
    pixels = [axes.at((place * ux, place * uy)) for place in places]
    canvas.line(pixels, canvas.style("support", 3, opacity=0.75))
    ends = zip(("lower", "upper"), (-1, 1), vector[1:], places, pixels, strict=True)
    for end, side, value, place, (x, y) in ends:
        stalk = side * STALK * canvas.weight
        knob = x - stalk * uy, y - stalk * ux
        if math.isinf(value):
            beyond = axes.at(((place + side * 0.3) * ux, (place + side * 0.3) * uy))
            canvas.arrow((x, y), beyond, "support")
        if controls.shown:
            canvas.line([(x, y), knob], canvas.style("support", 1.2))
            canvas.dot(knob, "support", 4.5)
            description = f"{end.capitalize()} end of interval {index}, at {number(value)}"
            at = place * ux, place * uy
            controls.handle(
                f"{end}{index}", axes, at, "support", description, pixel=knob, radius=10
            )
        if value != place:
            canvas.label(knob, number(value), "support", vector.angle + side * 90)
