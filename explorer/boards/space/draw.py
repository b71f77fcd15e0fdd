"""The scene projected flat, for lessons and exports. The Groups page shows it in Plotly instead."""

import math

import numpy as np

from explorer.boards.board import Picture, View
from explorer.boards.plane.corners import write_corner
from explorer.boards.plane.telling import heading, journey
from explorer.boards.space.scene import Scene, scene_of
from explorer.boards.space.state import Space
from explorer.drawing.axes import Array, Axes, Box, padded
from explorer.drawing.canvas import Canvas
from explorer.drawing.solids import Shape, outline
from explorer.drawing.words import point

FORMULA = "penalty(θ) = {support:λ} Σ |⟨{base:r_{j}}, θ⟩|"


def camera_frame(longitude: float, latitude: float) -> Array:
    """Rows that point to the right, up the screen, and at the viewer."""
    a, b = math.radians(longitude), math.radians(latitude)
    right = np.array([-math.sin(a), math.cos(a), 0])
    towards = np.array([math.cos(a) * math.cos(b), math.sin(a) * math.cos(b), math.sin(b)])
    return np.array([right, np.cross(towards, right), towards])


def draw(space: Space, view: View, before: Space) -> Picture:
    canvas, controls = view.canvas()
    scene, frame, em = scene_of(space), camera_frame(*space.camera), canvas.em
    room = canvas.box.inset(top=3 * em * (view.width < view.height))
    axes = _axes(room, scene, camera_frame(*before.camera))
    controls.surface("camera", Axes(canvas.box, (0, 240), (0, 140)))

    for shape in scene.shapes:
        _draw_shape(canvas, axes, frame, shape)
    if space.descent:
        canvas.line(axes.pixels(scene.path.points @ frame[:2].T), canvas.style("path", 3.5))
    name, mirrors = heading(scene.group)
    write_corner(canvas, name, mirrors, titled=True)
    places = [axes.at(tuple(frame[:2] @ mark.at)) for mark in scene.marks]
    for mark, place in zip(scene.marks, places, strict=True):
        canvas.dot(place, mark.colour, mark.radius)
        canvas.reserve(place, mark.radius * canvas.weight)
    for mark, place in zip(scene.marks, places, strict=True):
        if mark.name:
            canvas.label(place, mark.name, mark.colour, 90 * mark.side)

    caption = _caption(space, scene)
    facts: dict[str, float | str] = {
        "group": name,
        "mirrors": mirrors,
        "chambers": scene.group.order,
        "steps": len(scene.path.weights),
        "x": point(space.x),
        "fit": point(scene.path.target),
    }
    return Picture(canvas.svg(caption), caption, FORMULA, facts=facts)


def _axes(box: Box, scene: Scene, frame: Array) -> Axes:
    ends = [shape.solid.edges.reshape(-1, 3) for shape in scene.shapes]
    points = np.vstack([*ends, *(mark.at for mark in scene.marks)]) @ frame[:2].T
    radius = math.hypot(*scene.path.points[0]) or 1.0
    xs, ys = (padded(min(v.min(), -radius), max(v.max(), radius), 0.03) for v in points.T)
    return Axes.equal(box, xs, ys)


def _draw_shape(canvas: Canvas, axes: Axes, frame: Array, shape: Shape) -> None:
    """A convex solid is its shadow and its edges, which are fainter behind its middle."""
    corners, _, edges = shape.solid
    if len(corners):
        shadow = outline(corners @ frame[:2].T)
        style = canvas.style(shape.colour, shape.width, fill=shape.colour, tint=shape.tint)
        canvas.polygon(axes.pixels(shadow), style)
    middle = corners.mean(axis=0) if len(corners) else np.zeros(3)
    behind = (edges.mean(axis=1) - middle) @ frame[2] < -1e-9
    for part, opacity in ((edges[behind], 0.35), (edges[~behind], 1)):
        style = canvas.style(shape.colour, shape.width, opacity=opacity)
        canvas.segments(axes.pixels(part.reshape(-1, 3) @ frame[:2].T), style)


def _caption(space: Space, scene: Scene) -> str:
    fit = f"The fit U(x) = {point(scene.path.target)} is the point of x − Z nearest the origin"
    inside = ", and lies in the orbitope of x" * space.orbitope
    return f"{fit}{inside}. {journey(scene.path) * space.descent}".rstrip()
