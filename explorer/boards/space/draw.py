"""The shapes, seen from the camera's angle."""

import math

import numpy as np

from explorer.boards.core.board import Picture, Viewport
from explorer.boards.shared.descent import mapped, outcome
from explorer.boards.shared.descent_steps import ARRIVED, draw_path, narration_box, sentences
from explorer.boards.shared.heading import descent_facts, heading, write_corner
from explorer.boards.space.geometry import SpaceGeometry, geometry_of, orbitopes_along
from explorer.boards.space.state import Space
from explorer.drawing import HIDDEN, Array, Axes, Box, Canvas, Controls, Timeline, padded
from explorer.drawing.solids import Shape, facing, outline
from explorer.words import point

FORMULA = "penalty(θ) = {support:λ} Σ |⟨{base:r_{j}}, θ⟩|"
# The degrees that a drag across the whole picture turns it, sideways and upwards.
TURN = (0, 240), (0, 140)


def camera_frame(longitude: float, latitude: float) -> Array:
    """Rows that point to the right, up the screen, and at the viewer."""
    a, b = math.radians(longitude), math.radians(latitude)
    right = np.array([-math.sin(a), math.cos(a), 0])
    towards = np.array([math.cos(a) * math.cos(b), math.sin(a) * math.cos(b), math.sin(b)])
    return np.array([right, np.cross(towards, right), towards])


def draw(space: Space, viewport: Viewport, before: Space) -> Picture:
    canvas, controls = viewport.canvas()
    geometry, frame, em = geometry_of(space), camera_frame(*space.camera), canvas.em
    timeline = Timeline(len(geometry.path.weights) if space.descent else 0, viewport.plays)
    strip = narration_box(canvas)
    top = 3 * em if viewport.width < viewport.height else 0
    room = canvas.box.inset(top=top, bottom=strip.height)
    axes = _axes(room, geometry, camera_frame(*before.camera))

    for shape in geometry.shapes:
        _draw_shape(canvas, axes, frame, shape)
    if timeline.animated and space.orbitope:
        for step, shape in enumerate(orbitopes_along(space)):
            until = min(step + 1 + ARRIVED, timeline.steps)
            with canvas.group(HIDDEN, timeline.shown_during(step + ARRIVED, until)):
                _draw_shape(canvas, axes, frame, shape)
    if space.descent:
        flat = mapped(geometry.path, lambda points: points @ frame[:2].T)
        draw_path(canvas, axes, flat, timeline)
    write_corner(canvas, *heading(geometry.group), titled=True)
    _draw_marks(canvas, axes, frame, geometry)
    _draw_turning(controls, space)
    timeline.narrate(canvas, strip, sentences(geometry.path), "path")

    caption = _caption(space, geometry)
    facts = descent_facts(geometry.group, space.x, geometry.path)
    return Picture(canvas.svg(caption), caption, FORMULA, timeline.steps, facts)


def _axes(box: Box, geometry: SpaceGeometry, frame: Array) -> Axes:
    ends = [shape.solid.edges.reshape(-1, 3) for shape in geometry.shapes]
    points = np.vstack([*ends, *(mark.at for mark in geometry.marks)]) @ frame[:2].T
    radius = math.hypot(*geometry.path.points[0]) or 1.0
    xs, ys = (padded(min(v.min(), -radius), max(v.max(), radius), 0.03) for v in points.T)
    return Axes.equal(box, xs, ys)


def _draw_shape(canvas: Canvas, axes: Axes, frame: Array, shape: Shape) -> None:
    """Its outline, and the edges on its near side."""
    if len(shape.solid.corners):
        style = canvas.style(shape.colour, shape.width, fill=shape.colour, tint=shape.tint)
        canvas.polygon(axes.pixels(outline(shape.solid.corners @ frame[:2].T)), style)
    near = shape.solid.edges[facing(shape.solid, frame[2])]
    style = canvas.style(shape.colour, shape.width, opacity=shape.opacity)
    canvas.segments(axes.pixels(near.reshape(-1, 3) @ frame[:2].T), style)


def _draw_marks(canvas: Canvas, axes: Axes, frame: Array, geometry: SpaceGeometry) -> None:
    places = [axes.at(tuple(frame[:2] @ mark.at)) for mark in geometry.marks]
    for mark, place in zip(geometry.marks, places, strict=True):
        canvas.dot(place, mark.colour, mark.radius)
        canvas.reserve(place, mark.radius * canvas.weight)
    for mark, place in zip(geometry.marks, places, strict=True):
        if mark.name:
            canvas.label(place, mark.name, mark.colour, 90 * mark.side)


def _draw_turning(controls: Controls, space: Space) -> None:
    """The whole picture turns under the pointer, and a handle in its corner takes the keys."""
    canvas, axes = controls.canvas, Axes(controls.canvas.box, *TURN)
    controls.surface("camera", axes)
    if controls.shown:
        pixel, middle = (canvas.box.right - 1.6 * canvas.em, 1.6 * canvas.em), (120, 70)
        canvas.text(pixel, "⟳", "muted", "middle", size=1.2)
        description = "Turn the picture, now seen from {:g}° and {:g}° up".format(*space.camera)
        controls.handle("camera", axes, middle, "muted", description, step=(5, 5), pixel=pixel)


def _caption(space: Space, geometry: SpaceGeometry) -> str:
    fit = f"The fit U(x) = {point(geometry.path.target)} is the point of x − Z nearest the origin"
    inside = ", and lies in the orbitope of x" if space.orbitope else ""
    ending = f" {outcome(geometry.path, 'it')}" if space.descent else ""
    return f"{fit}{inside}.{ending}"
