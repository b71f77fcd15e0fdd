"""The table beside the evidence for its chosen cell."""

import numpy as np

from explorer.boards.core.board import Facts, Picture, Viewport
from explorer.boards.shared.fitting import verdict_of
from explorer.boards.verdicts.evidence import Evidence, evidence_for
from explorer.boards.verdicts.state import Verdicts
from explorer.boards.verdicts.table import column_widths, draw_table
from explorer.catalogue import FAMILIES, PENALTIES, objective
from explorer.drawing import Axes, Box, Canvas, padded, plot
from explorer.drawing.canvas import PROJECTOR_TEXT
from explorer.words import number

# The least width, in ems, at which the evidence can be read.
LEAST_EVIDENCE = 10


def draw(table: Verdicts, viewport: Viewport, before: Verdicts) -> Picture:
    canvas, controls = viewport.canvas()
    verdict = verdict_of(table.penalty, table.family)
    evidence = evidence_for(table.penalty, table.family)
    first, second = _panels(canvas)
    draw_table(controls, first, table)
    if second and evidence:
        _draw_evidence(canvas, second, evidence, "refined" if verdict.refines else "naive")
    elif second:
        room = second.inset(canvas.em, 0.45 * second.height, canvas.em)
        canvas.paragraph(room, "There is no model, so there is nothing to fit.", "muted", "middle")

    caption = f"{verdict.reason} {_finding(evidence, verdict.refines)}".rstrip()
    facts: Facts = {
        "kind": verdict.kind,
        "reason": verdict.reason,
        "difference": float(f"{evidence.difference:.2g}") if evidence else "none",
    }
    formula = objective(PENALTIES[table.penalty], FAMILIES[table.family], weighted=False)
    return Picture(canvas.svg(caption), caption, formula, facts=facts)


def _panels(canvas: Canvas) -> tuple[Box, Box | None]:
    """On a projector the table's text cannot shrink, so the evidence gives way."""
    box, gap = canvas.box.inset(bottom=2), 0.4 * canvas.em
    if canvas.em < PROJECTOR_TEXT:
        table, evidence = box.halves(2, 1, gap=gap)
        return table, evidence
    width = max(sum(column_widths()) * canvas.em, 2 / 3 * box.width)
    if box.width - width < LEAST_EVIDENCE * canvas.em:
        return box, None
    return box._replace(width=width), box.inset(left=width + gap)


def _finding(evidence: Evidence | None, refines: bool) -> str:
    if evidence is None:
        return ""
    difference = number(evidence.difference, 2)
    if refines:
        return f"Here the fits differ by {difference}."
    return f"Here the naive means miss the true ones by up to {difference}."


def _draw_evidence(canvas: Canvas, box: Box, evidence: Evidence, refined_name: str) -> None:
    em, places = canvas.em, np.arange(1.0, evidence.data.size + 1)
    area = box.inset(2.9 * em, 1.7 * em, 0.4 * em, 2 * em)
    axes = Axes(area, padded(1, places[-1]), padded(np.min(evidence), np.max(evidence)))
    data, refined, direct = (axes.pixels(np.column_stack([places, means])) for means in evidence)
    plot.frame(canvas, axes, x_labels=False)
    plot.title(canvas, axes, ("x", "data"), (refined_name, "fit"), ("direct", "ink"))
    canvas.line(refined, canvas.style("fit", 6, opacity=0.75, round_ends=True))
    canvas.line(direct, canvas.style("ink", 2, dash=4))
    canvas.dots(data, "data", 3.5)
    words = f"difference {number(evidence.difference, 2)}"
    canvas.text((box.centre[0], area.bottom + 1.1 * em), words, "ink", "middle", bold=True)
