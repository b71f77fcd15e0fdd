"""The scene, seen from the camera's angle."""

import math
from dataclasses import replace

import numpy as np

from explorer.boards.board import Picture, View
from explorer.boards.plane.corners import write_corner
from explorer.boards.plane.steps import ARRIVED, draw_path, sentences
from explorer.boards.plane.telling import heading, journey
from explorer.boards.space.scene import Scene, orbitopes_along, scene_of
from explorer.boards.space.state import Space
from explorer.drawing.axes import Array, Axes, Box, padded
from explorer.drawing.canvas import Canvas
from explorer.drawing.controls import Controls
from explorer.drawing.solids import Shape, facing, outline
from explorer.drawing.timeline import HIDDEN, Timeline
from explorer.drawing.words import point

FORMULA = "penalty(θ) = {support:λ} Σ |⟨{base:r_{j}}, θ⟩|"
# The degrees that a drag across the whole picture turns it, sideways and upwards.
TURN = (0, 240), (0, 140)


def camera_frame(longitude: float, latitude: float) -> Array:
    """Rows that point to the right, up the screen, and at the viewer."""
    a, b = math.radians(longitude), math.radians(latitude)
    right = np.array([-math.sin(a), math.cos(a), 0])
    towards = np.array([math.cos(a) * math.cos(b), math.sin(a) * math.cos(b), math.sin(b)])
    return np.array([right, np.cross(towards, right), towards])


def draw(space: Space, view: View, before: Space) -> Picture:
    canvas, controls = view.canvas()
    scene, frame, em = scene_of(space), camera_frame(*space.camera), canvas.em
    timeline = Timeline(len(scene.path.weights) * space.descent, view.plays)
    foot = (1.6 if view.width > 45 * em else 3) * em
    room = canvas.box.inset(top=3 * em * (view.width < view.height), bottom=foot)
    axes = _axes(room, scene, camera_frame(*before.camera))

    for shape in scene.shapes:
        _draw_shape(canvas, axes, frame, shape)
    if timeline.animated and space.orbitope:
        for step, shape in enumerate(orbitopes_along(space)):
            until = min(step + 1 + ARRIVED, timeline.steps)
            with canvas.group(HIDDEN, timeline.shown_during(step + ARRIVED, until)):
                _draw_shape(canvas, axes, frame, shape)
    if space.descent:
        draw_path(
            canvas, axes, replace(scene.path, points=scene.path.points @ frame[:2].T), timeline
        )
    name, mirrors = heading(scene.group)
    write_corner(canvas, name, mirrors, titled=True)
    _draw_marks(canvas, axes, frame, scene)
    _draw_turning(controls, space)
    strip = canvas.box.inset(0.6 * em, view.height - foot, 0.4 * em)
    timeline.narrate(canvas, strip, sentences(scene.path), "path")

    caption = _caption(space, scene)
    facts: dict[str, float | str] = {
        "group": name,
        "mirrors": mirrors,
        "chambers": scene.group.order,
        "steps": len(scene.path.weights),
        "x": point(space.x),
        "fit": point(scene.path.target),
    }
    return Picture(canvas.svg(caption), caption, FORMULA, timeline.steps, facts)


def _axes(box: Box, scene: Scene, frame: Array) -> Axes:
    ends = [shape.solid.edges.reshape(-1, 3) for shape in scene.shapes]
    points = np.vstack([*ends, *(mark.at for mark in scene.marks)]) @ frame[:2].T
    radius = math.hypot(*scene.path.points[0]) or 1.0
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


def _draw_marks(canvas: Canvas, axes: Axes, frame: Array, scene: Scene) -> None:
    places = [axes.at(tuple(frame[:2] @ mark.at)) for mark in scene.marks]
    for mark, place in zip(scene.marks, places, strict=True):
        canvas.dot(place, mark.colour, mark.radius)
        canvas.reserve(place, mark.radius * canvas.weight)
    for mark, place in zip(scene.marks, places, strict=True):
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


def _caption(space: Space, scene: Scene) -> str:
    fit = f"The fit U(x) = {point(scene.path.target)} is the point of x − Z nearest the origin"
    inside = ", and lies in the orbitope of x" * space.orbitope
    return f"{fit}{inside}. {journey(scene.path) * space.descent}".rstrip()
