"""Families down the side, penalties along the top, and a verdict in each cell."""

import textwrap

from explorer.boards.shared.fitting import verdict_of
from explorer.boards.verdicts.state import Verdicts, cell_name, columns
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.drawing import Box, Controls

COLOURS = {"theorem": "base", "extension": "data", "fails": "fit", "undefined": "muted"}
# In ems. Text shrinks where a box is smaller than the table.
NAMES_WIDTH, COLUMN_WIDTH, HEAD_HEIGHT, ROW_HEIGHT = 9.6, 5.8, 4.4, 1.5
HEAD_CHARACTERS = 12


def column_widths() -> list[float]:
    return [NAMES_WIDTH, *[COLUMN_WIDTH] * len(columns())]


def draw_table(controls: Controls, box: Box, table: Verdicts) -> None:
    canvas = controls.canvas
    widths = column_widths()
    heights = HEAD_HEIGHT, *[ROW_HEIGHT] * len(FAMILIES)
    size = min(1, box.width / sum(widths) / canvas.em, box.height / sum(heights) / canvas.em)
    head, *rows = box.rows(*heights)
    shown = [table.penalty if table.penalty in column else column[0] for column in columns()]
    for column, penalty, cell in zip(columns(), shown, head.columns(*widths)[1:], strict=True):
        _draw_head(controls, cell, column, penalty, penalty == table.penalty, size)
    for (family, choice), row in zip(FAMILIES.items(), rows, strict=True):
        side, *cells = row.columns(*widths)
        at = side.right - 0.4 * canvas.em, side.centre[1]
        canvas.text(at, choice.title, "ink", "end", size=size, bold=family == table.family)
        for penalty, cell in zip(shown, cells, strict=True):
            _draw_cell(controls, cell.inset(2, 2, 2, 2), table, penalty, family, size)


def _draw_head(
    controls: Controls, box: Box, column: list[str], penalty: str, chosen: bool, size: float
) -> None:
    canvas, title = controls.canvas, PENALTIES[penalty].title
    lines = [(words, "ink") for words in textwrap.wrap(title, HEAD_CHARACTERS)]
    lines += [(f"+ {len(column) - 1} alike", "muted")] if len(column) > 1 else []
    shown = " ".join(words for words, _ in lines)
    with controls.button(column[0], box, f"{shown}: press for the next penalty of this column"):
        for row, (words, colour) in enumerate(lines, 1 - len(lines)):
            at = box.centre[0], box.bottom - (0.7 - 1.03 * row) * size * canvas.em
            bold = chosen and colour == "ink"
            canvas.text(at, words, colour, "middle", size=0.9 * size, bold=bold)


def _draw_cell(
    controls: Controls, box: Box, table: Verdicts, penalty: str, family: str, size: float
) -> None:
    canvas, name = controls.canvas, cell_name(penalty, family)
    chosen = (penalty, family) == (table.penalty, table.family)
    known = chosen or not table.hidden or name in table.seen
    kind = verdict_of(penalty, family).kind if known else "?"
    colour = COLOURS.get(kind, "muted")
    description = f"{PENALTIES[penalty].title}, {FAMILIES[family].title}: {kind}"
    with controls.button(name, box, description, current=chosen):
        canvas.rectangle(box, canvas.style(fill=colour, tint=1 if chosen else 0.1), 5)
        ink = "paper" if chosen else colour
        canvas.text(box.centre, kind, ink, "middle", size=0.95 * size, bold=chosen)
