"""Shapes in three dimensions, and a descent among them that Plotly's own frames play."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.charts.style import Figure, Palette
from explorer.drawing.axes import Array
from explorer.drawing.canvas import FONTS
from explorer.drawing.palette import colours
from explorer.drawing.solids import Mark, Shape

Trace = dict[str, Any]
Camera = dict[str, dict[str, float]]

FRAME_MS = 600
# From the origin, in widths of the scene.
EYE_DISTANCE = 1.1
NOTE_CHARACTERS = 44


def looking_from(direction: Array) -> Camera:
    return {"eye": dict(zip("xyz", (EYE_DISTANCE * direction).tolist(), strict=True))}


def space_chart(
    heading: tuple[str, str],
    fixed: Sequence[Shape],
    marks: Sequence[Mark],
    moments: Sequence[Sequence[Shape]],
    reach: float,
    camera: Camera,
    palette: Palette,
) -> Figure:
    """`moments` holds the shapes that change, at each step. The figure rests on the last."""
    frames = [_traces(shapes, palette) for shapes in moments]
    moving = frames[-1] if frames else []
    axis = {"visible": False, "range": [-1.05 * reach, 1.05 * reach]}
    scene = {f"{name}axis": axis for name in "xyz"} | {
        "aspectmode": "cube",
        "camera": camera,
        "annotations": [_label(mark, palette) for mark in marks if mark.name],
    }
    layout = {
        "scene": scene,
        "annotations": [_corner(*heading, palette)],
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "paper_bgcolor": palette["paper"],
        "font": {"family": FONTS, "color": palette["ink"], "size": 14},
        "showlegend": False,
        "hovermode": False,
        "template": "none",
    }
    figure: Figure = {
        "data": [*moving, *_traces(fixed, palette), _marks(marks, palette)],
        "layout": layout,
    }
    if len(frames) > 1:
        figure["frames"] = [{"name": str(k), "data": data} for k, data in enumerate(frames)]
        figure["layout"] |= _player(len(frames), palette)
    return figure


def _corner(title: str, note: str, palette: Palette) -> dict[str, Any]:
    return {
        "text": "<br>".join([f"<b>{title}</b>", *textwrap.wrap(note, NOTE_CHARACTERS)]),
        "font": {"size": 17},
        "align": "left",
        "showarrow": False,
        "xref": "paper",
        "yref": "paper",
        "x": 0,
        "y": 1,
    }


def _coordinates(points: Array) -> Trace:
    return dict(zip("xyz", points.T.astype(np.float32), strict=True))


def _traces(shapes: Sequence[Shape], palette: Palette) -> list[Trace]:
    traces = []
    for (corners, triangles, edges), colour, tint, width in shapes:
        # A missing point lifts the pen between edges.
        strokes = np.pad(edges, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 3)
        line = {"color": palette[colour], "width": 2 * width}
        traces.append({"type": "scatter3d", "mode": "lines", "line": line} | _coordinates(strokes))
        if tint:
            look = {"color": palette[colour], "opacity": tint, "lighting": {"ambient": 1}}
            faces = dict(zip("ijk", triangles.T, strict=True))
            traces.append({"type": "mesh3d"} | look | faces | _coordinates(corners))
    return traces


def _marks(marks: Sequence[Mark], palette: Palette) -> Trace:
    inks, sizes = [palette[m.colour] for m in marks], [2 * m.radius for m in marks]
    dots = {"type": "scatter3d", "mode": "markers"} | _coordinates(np.array([m.at for m in marks]))
    return dots | {"marker": {"color": inks, "size": sizes, "opacity": 1}}


def _label(mark: Mark, palette: Palette) -> dict[str, Any]:
    """An annotation, unlike a trace's text, stays in front of the solids."""
    halo = ", ".join([f"0 0 3px {palette['paper']}"] * 4)
    return dict(zip("xyz", mark.at.tolist(), strict=True)) | {
        "text": f"<b>{mark.name}</b>",
        "font": {"color": palette[mark.colour], "size": 18, "shadow": halo},
        "showarrow": False,
        "yshift": 20 * mark.side,
    }


def _player(count: int, palette: Palette) -> dict[str, Any]:
    def show(frames: list[str | None] | None, milliseconds: int) -> dict[str, Any]:
        timing = {"frame": {"duration": milliseconds}, "transition": {"duration": 0}}
        return {"method": "animate", "args": [frames, {"mode": "immediate", **timing}]}

    look = {"y": 0, "yanchor": "bottom", "xanchor": "left", "pad": {"b": 10}}
    buttons = [{"label": "Play", **show(None, FRAME_MS)}, {"label": "Pause", **show([None], 0)}]
    menu = {
        "type": "buttons",
        "x": 0,
        "direction": "right",
        "showactive": False,
        "buttons": buttons,
    }
    # Plotly lights a hovered button in near-white, whatever the theme.
    light = colours(dark=False)
    menu |= {"bgcolor": light["shade"], "font": {"color": light["ink"]}}
    slider = {
        "steps": [{"label": str(k), **show([str(k)], 0)} for k in range(count)],
        "active": count - 1,
        "currentvalue": {"visible": False},
        "bgcolor": palette["path"],
        "x": 0.4,
        "len": 0.6,
    }
    return {"updatemenus": [look | menu], "sliders": [look | slider]}
