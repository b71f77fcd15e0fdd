"""The group's name, over its diagram, over the angles between its base's mirrors."""

import math

import solver as sv
from explorer.boards.core.board import Facts, Picture, Viewport
from explorer.boards.coxeter.diagram import draw_diagram
from explorer.boards.coxeter.state import MOST_VALUES, Coxeter
from explorer.boards.coxeter.survey import Survey, survey
from explorer.catalogue import PENALTIES
from explorer.drawing import Axes, Box, Canvas, Controls
from explorer.words import capitalised, count, group_name, listed, number, superscript

MOST_ANGLES = 5
MOST_DIGITS = 15
# Angles are known to six decimals, so a share of 180° this near a whole number is one.
WHOLE_SHARE = 1e-5


def draw(choice: Coxeter, viewport: Viewport, before: Coxeter) -> Picture:
    canvas, controls = viewport.canvas()
    found = survey(choice.penalty, choice.n, choice.group)
    group, name = found.group, group_name(found.group.name)
    head, middle, angles, foot = canvas.box.inset(canvas.em, 0, canvas.em).rows(4.6, 5, 6, 2.2)

    size = min(2.2, head.width / canvas.text_width(name))
    canvas.text(head.rows(2, 1)[0].centre, name, "base", "middle", size=size, bold=True)
    canvas.text(head.rows(2, 1)[1].centre, _size(group), "ink", "middle", size=1.1)
    if found.bonds is not None and group.rank:
        draw_diagram(canvas, middle, found.bonds, group.rank)
    else:
        words = "No mirrors, so no diagram." if group.finite else "No chambers, so no diagram."
        canvas.text(middle.centre, words, "muted", "middle")
    _draw_angles(canvas, angles, found.angles)
    if not choice.named:
        _draw_slider(controls, foot, choice.n)

    caption = _caption(choice, found)
    facts: Facts = {
        "group": name,
        "order": _order(group),
        "description": group.description,
        "angles": listed([f"{number(angle)}°" for angle in found.angles]),
    }
    return Picture(canvas.svg(caption), caption, facts=facts)


def _order(group: sv.ReflectionGroup) -> str:
    if not group.finite:
        return "∞"
    if group.log10_order < MOST_DIGITS:
        return f"{group.order:,}"
    exponent, fraction = divmod(group.log10_order, 1)
    # Rounding can carry into the exponent.
    mantissa, carry = f"{10**fraction:.1e}".split("e")
    return f"about {mantissa}×10{superscript(int(exponent) + int(carry))}"


def _size(group: sv.ReflectionGroup) -> str:
    if not group.finite:
        return "an infinite group"
    return f"order {_order(group)}, {count(int(group.mirror_count), 'mirror')}"


def _caption(choice: Coxeter, found: Survey) -> str:
    owner = f"{PENALTIES[choice.penalty].title} on {count(choice.n, 'value')}"
    if choice.named:
        owner = f"the penalty built from {group_name(choice.group)}"
    vectors = count(found.vectors, "base vector")
    first = f"{capitalised(owner)}: {vectors}. Its group: {found.group.description}."
    if not (found.group.finite and found.group.rank):
        return first
    return (
        f"{first} Each node is a wall of a chamber. Two walls meet at 60° if joined, "
        "at 180°/m if joined under m, and otherwise at 90°."
    )


def _draw_angles(canvas: Canvas, box: Box, angles: dict[float, int]) -> None:
    """The narrowest angles, each as a pair of mirrors seen edge on."""
    em, shown = canvas.em, list(angles.items())[:MOST_ANGLES]
    if not shown:
        return
    others = f", and {len(angles) - len(shown)} more" if len(angles) > len(shown) else ""
    title = f"Angles between the base’s mirrors{others}"
    canvas.text((box.centre[0], box.top + 0.6 * em), title, "muted", "middle")
    margin = max(box.width - 10 * em * len(shown), 0) / 2
    cells = box.inset(margin, 1.8 * em, margin).columns(*[1] * len(shown))
    for (angle, pairs), cell in zip(shown, cells, strict=True):
        arm = max(min(cell.height - 2.9 * em, 0.6 * cell.width, 4 * em), 0.5 * em)
        x, y, turn = cell.centre[0] - arm / 2, cell.top + arm, math.radians(angle)
        tip = x + arm * math.cos(turn), y - arm * math.sin(turn)
        canvas.line([(x + arm, y), (x, y), tip], canvas.style("base", 2.5, round_ends=True))
        share = 180 / angle
        exact = math.isclose(share, round(share), rel_tol=WHOLE_SHARE)
        whole = f" = 180°/{round(share)}" if exact else ""
        lines = (f"{number(angle)}°{whole}", "ink"), (count(pairs, "pair"), "muted")
        for row, (words, colour) in enumerate(lines):
            at = cell.centre[0], y + (0.9 + 1.2 * row) * em
            size = min(1, cell.width / canvas.text_width(words))
            canvas.text(at, words, colour, "middle", size=size)


def _draw_slider(controls: Controls, box: Box, n: int) -> None:
    canvas = controls.canvas
    canvas.text((box.left, box.centre[1]), f"n = {n:,}", "data", size=1.1, bold=True)
    track = Axes(box.inset(left=7 * canvas.em), (0, math.log10(MOST_VALUES)), (0, 1))
    controls.slider("n", track, math.log10(n), "data", f"Number of values, {n}")
