"""Several families' fits side by side, from as few solves as the theory allows."""

import numpy as np

import solver as sv
from explorer.boards.shared.fitting import require_checkable
from explorer.boards.signal import captions
from explorer.boards.signal.families import compared_families
from explorer.boards.signal.panels import DrawContext
from explorer.boards.signal.readout import point_at
from explorer.catalogue import FAMILIES
from explorer.drawing import Box, plot
from explorer.words import count, listed, number


def draw_families(context: DrawContext, box: Box) -> captions.Summary:
    signal, canvas = context.signal, context.canvas
    if context.problem.direct:
        require_checkable(context.problem.data)
    names, narrow = compared_families(signal), box.width < 34 * canvas.em
    cells = (box.rows if narrow else box.columns)(*[1.0] * len(names))
    fits, panels = [], []
    for name, cell in zip(names, cells, strict=True):
        choice = FAMILIES[name]
        try:
            fit, before = context.fits(name)
        except sv.RefusalError as error:
            canvas.paragraph(cell.inset(*[canvas.em] * 4), f"{choice.title}. {error}", "muted")
            continue
        first, second = cell.columns(1, 1) if narrow else cell.rows(1.25, 1)
        means = context.data_panel(first, before.mean, x_labels=narrow)
        context.curve(means, fit.mean, canvas.style("fit", 3))
        how = "mean" if fit.refined else "mean, own solve"
        plot.title(canvas, means, (choice.title, "ink"), (how, "fit"))
        theta = context.natural_panel(second, fit, before)
        plot.title(canvas, theta, (choice.link, "base"))
        context.mark_changes(fit, means, theta)
        fits.append(fit)
        panels.append(means)
    if not fits:
        return captions.Summary("None of these families has a fit with this penalty.")
    point_at(context, panels[0], fits[0])

    direct = [fit for fit in fits if not fit.refined]
    solves = len(direct) + max((fit.solves for fit in fits if fit.refined), default=0)
    difference = float(np.ptp([fit.mean[context.observed] for fit in fits], axis=0).max())
    caption = f"{count(len(fits), 'family', 'families')} from {count(solves, 'solve')}. "
    caption += _agreement(fits, difference, context.choice.pointwise)
    facts = {"difference": difference, "families": len(fits)}
    return captions.Summary(caption, fits[0], solves, facts=facts)


def _agreement(fits: list[sv.Fit], difference: float, pointwise: bool) -> str:
    if failing := [fit.family.name for fit in fits if not fit.verdict.refines]:
        return f"No refinement gives {listed(failing)}: this penalty’s group changes the generator."
    if not all(fit.refined for fit in fits):
        return f"Solved separately, their means differ by at most {number(difference, 2)}."
    if difference:
        return (
            "This penalty acts at θ = 0, which is another mean in each family, or none. So the "
            f"means differ by up to {number(difference, 2)}, yet least squares still gives each."
        )
    if len(fits) == 1:
        return "Choose another family to compare it with."
    shared = f" and {count(fits[0].pieces - 1, 'change point')}" if not pointwise else ""
    return f"They share the same means{shared}; only the link from the mean to θ differs."
