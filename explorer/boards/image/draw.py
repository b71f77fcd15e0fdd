"""The picture, its noisy data and their fit, side by side."""

import math
from typing import NamedTuple

import numpy as np

import solver as sv
from explorer import work
from explorer.boards.core.board import Facts, Picture, Viewport
from explorer.boards.core.notice import or_notice
from explorer.boards.image.noise import NoisyImage, noisy_image
from explorer.boards.image.paint import BRUSHES
from explorer.boards.image.state import ImageState
from explorer.boards.shared.fitting import DRAWING, verdict_sentence
from explorer.boards.shared.model import or_least_squares
from explorer.catalogue import FAMILIES, PENALTIES, objective
from explorer.data.images import WHITE
from explorer.drawing import Array, Axes, Box, Canvas, Controls, Point
from explorer.drawing.raster import COLOURS, colour_bar, raster, shades
from explorer.words import count, number

# A larger image is fitted when a drag ends, rather than at each move.
MAX_LIVE_PIXELS = 128**2
# Above and below each image, in ems.
TITLE, KEY = 1.5, 1.4

_DATA = {"none": "no noise", "gaussian": "noisy", "photons": "photon counts", "binary": "0 or 1"}


class Panel(NamedTuple):
    title: str
    colour: str
    values: Array
    span: Point
    key: Point | None = None
    """What the ends of the span stand for, if not for themselves."""


@or_notice
@or_least_squares
def draw(state: ImageState, viewport: Viewport, before: ImageState) -> Picture:
    canvas, controls = viewport.canvas()
    image, em = noisy_image(state), canvas.em
    work.expect("Drawing the image", DRAWING * image.truth.size)
    waiting = viewport.dragging and image.truth.size > MAX_LIVE_PIXELS
    fitted = before if waiting else state
    fit = noisy_image(fitted).problem(fitted).solve(fitted.family, fitted.parameter)

    foot = canvas.box.inset(0.4 * em, canvas.box.height - 2 * em)
    span = image.usual_lam / 100, image.usual_lam * 100
    controls.log_slider("lambda", foot, "λ", image.problem(state).lam, span)
    if controls.shown:
        foot = foot._replace(top=foot.top - 2 * em)
        _draw_brushes(controls, foot, state)
    panels = _panels(state, image, fit, controls.shown)
    room = Box(0, 0, canvas.box.width, foot.top)
    boxes = _arrange(room, len(panels), image.truth.shape, em)
    for panel, box in zip(panels, boxes, strict=True):
        _draw_panel(canvas, box, panel)
    controls.surface("picture", Axes(boxes[0], (0, 1), (0, 1)), touch="any")
    for box in boxes[2:] if waiting else []:
        canvas.rectangle(box, canvas.style(fill="paper", tint=0.75))
        canvas.text(box.centre, "Let go to fit", anchor="middle", bold=True)

    facts = _facts(image, fit)
    size = " × ".join(map(str, image.truth.shape[::-1]))
    caption = (
        f"The fit has {count(fit.pieces, 'flat region')} on {size} pixels, and an RMS error of "
        f"{facts['error']} against the data’s {facts['noise']}. {facts['verdict']}"
    )
    if waiting:
        caption = f"An image of {size} pixels is fitted when you let go."
    formula = objective(PENALTIES[state.penalty], FAMILIES[state.family], False, state.parameter)
    return Picture(canvas.svg(caption), caption, formula, facts=facts)


def _facts(image: NoisyImage, fit: sv.Fit) -> Facts:
    error, noise = (
        number(math.sqrt(np.mean((greys - image.truth) ** 2)), 2)
        for greys in (fit.mean, image.data.values)
    )
    return {"pieces": fit.pieces, "error": error, "noise": noise, "verdict": verdict_sentence(fit)}


def _panels(state: ImageState, image: NoisyImage, fit: sv.Fit, paintable: bool) -> list[Panel]:
    span = 0.0, image.white
    panels = [
        Panel("Truth: paint here" if paintable else "Truth", "ink", image.truth, span),
        Panel(f"Data: {_DATA[state.noise]}", "data", image.data.values, span),
        Panel("Least-squares fit", "fit", fit.mean, span),
    ]
    if state.family != "gaussian":
        panels.append(_natural_panel(FAMILIES[state.family].link, fit.natural))
    return panels


def _natural_panel(title: str, theta: Array) -> Panel:
    """An infinite value takes the end of the ramp, set apart from the finite ones."""
    finite = theta[np.isfinite(theta)]
    low, high = (finite.min(), finite.max()) if finite.size else (0.0, 0.0)
    if low == high:
        low, high = low - 1, high + 1
    key, room = (min(low, theta.min()), max(high, theta.max())), (high - low) / 4
    span = low - room * math.isinf(key[0]), high + room * math.isinf(key[1])
    return Panel(title, "fit", theta, span, key)


def _arrange(room: Box, panels: int, shape: tuple[int, ...], em: float) -> list[Box]:
    """The images' boxes, in as many columns as makes them largest."""
    aspect, margins = shape[1] / shape[0], (TITLE + KEY) * em

    def in_columns(columns: int) -> list[Box]:
        rows = math.ceil(panels / columns)
        height = min(room.height, rows * (room.width / columns / aspect + margins))
        block = room.inset(top=(room.height - height) / 2)._replace(height=height)
        cells = [cell for row in block.rows(*[1] * rows) for cell in row.columns(*[1] * columns)]
        inner = (cell.inset(0.4 * em, TITLE * em, 0.4 * em, KEY * em) for cell in cells[:panels])
        return [box.fitted(aspect) for box in inner]

    return max(map(in_columns, (panels, 2, 1)), key=lambda boxes: boxes[0].width)


def _draw_panel(canvas: Canvas, box: Box, panel: Panel) -> None:
    em, x = canvas.em, box.centre[0]
    width = max(box.width, min(7 * em, canvas.box.width / 4.5))
    size = min(1, width / canvas.text_width(panel.title))
    canvas.text((x, box.top - 0.7 * em), panel.title, panel.colour, "middle", size=size, bold=True)
    raster(canvas, box, shades(panel.values, panel.span))
    colour_bar(
        canvas, Box(x - width / 2, box.bottom + 0.45 * em, width, 0.5 * em), panel.key or panel.span
    )


def _draw_brushes(controls: Controls, box: Box, state: ImageState) -> None:
    canvas, em = controls.canvas, controls.canvas.em
    canvas.text((box.left, box.centre[1]), "Brush", "muted")
    for brush, shade in enumerate(shades(np.array(BRUSHES, float), (0, WHITE)).tolist(), 1):
        swatch = Box(box.left + (1.1 + 2.1 * brush) * em, box.top + 0.2 * em, 1.7 * em, 1.6 * em)
        outline = canvas.style(*(("fit", 3.5) if brush == state.brush else ("muted", 1)))
        description = f"Brush {brush}, from dark to light"
        with controls.button(f"brush{brush}", swatch, description, current=brush == state.brush):
            canvas.rectangle(swatch, f'{outline} fill="{COLOURS[shade]}"', 5)
    if state.paint:
        button = swatch._replace(left=swatch.right + em, width=6 * em)
        controls.text_button("wipe", button, "Wipe paint", "muted")
