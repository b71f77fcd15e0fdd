"""The data beside one estimate, under a button for each estimator."""

from explorer.boards.core.board import Picture, Viewport, clamp
from explorer.boards.core.notice import or_notice
from explorer.boards.shared.model import or_least_squares
from explorer.boards.table import captions, heat_map
from explorer.boards.table.cells import Cells, cells_of
from explorer.boards.table.fitted import FittedTable, fitted_table
from explorer.boards.table.state import ESTIMATORS, TableState
from explorer.boards.table.update import held_value, value_step
from explorer.drawing import Axes, Box, Controls, Point, padded
from explorer.drawing.raster import colour_bar
from explorer.words import number


@or_notice
@or_least_squares
def draw(state: TableState, viewport: Viewport, before: TableState) -> Picture:
    canvas, controls = viewport.canvas()
    fitted, em = fitted_table(state), canvas.em
    cells, span = fitted.cells, cells_of(before).span
    whole = canvas.box.inset(0.2 * em, 0.2 * em, 0.2 * em)
    _draw_estimators(controls, whole._replace(height=2.7 * em), state, fitted)
    body = whole.inset(top=2.9 * em, bottom=1.7 * em)
    left, right = body.columns(1, 1) if viewport.width > viewport.height else body.rows(1, 1)

    across, up, quantity = cells.titles
    title = f"Data, ◤ edited: {quantity}" if cells.edited else f"Data: {quantity}"
    data = heat_map.draw_frame(canvas, left, cells, title, "data")
    heat_map.draw_cells(canvas, data, cells.values, span, cells.weights if cells.weighted else None)
    heat_map.mark_edits(canvas, data, cells.edited)
    estimate = heat_map.draw_frame(canvas, right, cells, ESTIMATORS[state.estimator], "fit")
    heat_map.draw_cells(canvas, estimate, fitted.estimates[state.estimator], span)
    for axes in (data, estimate):
        heat_map.outline(canvas, axes, fitted.regions)
        heat_map.mark(canvas, axes, cells.chosen)
    _draw_surfaces(controls, data, estimate, cells)

    key, bar = whole.inset(top=whole.height - 1.7 * em).columns(1, 1)
    directions = f"→ {across}\N{EM SPACE}↑ {up}"
    size = clamp(key.width / canvas.text_width(directions), 0.75, 1)
    words = canvas.shortened(directions, key.width, size)
    canvas.text((key.left, key.centre[1]), words, "muted", size=size)
    _draw_value(controls, bar.inset(0.5 * em, 0.55 * em, 0.5 * em, 0.55 * em), state, cells, span)

    caption = captions.caption(state, fitted)
    formula = captions.formula(state, fitted)
    return Picture(canvas.svg(caption), caption, formula, facts=captions.facts(fitted))


def _draw_estimators(controls: Controls, box: Box, state: TableState, fitted: FittedTable) -> None:
    """Each button shows its estimate of the chosen cell."""
    canvas, em = controls.canvas, controls.canvas.em
    buttons = box.columns(1, 1, 1, 1, gap=0.4 * em)
    size = min(0.9, 0.95 * buttons[0].width / canvas.text_width(ESTIMATORS["least-squares"]))
    for (name, title), button in zip(ESTIMATORS.items(), buttons, strict=True):
        shown, (x, y) = name == state.estimator, button.centre
        style = canvas.style("ink", 2, fill="shade") if shown else canvas.style("faint", 1.2)
        value = number(fitted.estimates[name][fitted.cells.chosen])
        with controls.button(name, button, f"{title} {value}", current=shown):
            canvas.rectangle(button, style, 6)
            canvas.text((x, y - 0.6 * em), title, "ink" if shown else "muted", "middle", size=size)
            canvas.text((x, y + 0.55 * em), value, "ink", "middle", size=1.1, bold=True)


def _draw_surfaces(controls: Controls, data: Axes, estimate: Axes, cells: Cells) -> None:
    # A pointer is held within its axes, so these reach above and below what can be pressed.
    box, height = data.box, len(cells.rows)
    tall = box._replace(top=box.top - box.height, height=3 * box.height)
    with controls.canvas.clipped(box):
        controls.surface("data", Axes(tall, data.xs, (-height, 2 * height)), touch="tap")
    controls.surface("estimate", estimate, touch="tap")
    row, column = cells.chosen
    description = f"Chosen cell: {cells.rows[row]}, {cells.columns[column]}"
    at = column + 0.5, row + 0.5
    controls.handle("cell", estimate, at, "muted", description, step=(1, 1), radius=5)


def _draw_value(controls: Controls, box: Box, state: TableState, cells: Cells, span: Point) -> None:
    """The key to the colours, on which the chosen cell's value can be dragged."""
    canvas, value = controls.canvas, held_value(cells, cells.chosen)
    bar = colour_bar(canvas, box, span)
    if controls.shown:
        wide = bar._replace(left=bar.left - bar.width, width=3 * bar.width)
        axes, step = Axes(wide, padded(*span, 1), (0, 1)), value_step(state, cells, cells.chosen)
        pixel = axes.at((clamp(value, *span), 0.5))
        filled = bool(cells.weights[cells.chosen])
        canvas.dot(pixel, "data" if filled else "faint", 7)
        description = f"Value of the chosen cell, {number(value) if filled else 'empty'}"
        controls.handle(
            "value", axes, (value, 0.5), "data", description, step=(step, 0), pixel=pixel
        )
