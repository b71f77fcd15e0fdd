"""One family's fit, with the counterexample beside it where refinement fails."""

import numpy as np

import solver as sv
from explorer.boards.shared.fitting import verdict_sentence
from explorer.boards.signal import captions
from explorer.boards.signal.panels import DrawContext
from explorer.boards.signal.readout import point_at
from explorer.catalogue import FAMILIES
from explorer.drawing import Box, plot
from explorer.words import number

# Of the data's range. Fits that differ by less agree as far as a direct solve can tell.
AGREEMENT = 1e-6


def draw_fit(context: DrawContext, box: Box) -> captions.Summary:
    signal, series, canvas = context.signal, context.series, context.canvas
    fit, before = context.fits(signal.family)
    plain = isinstance(fit.family, sv.Gaussian)
    upper, *lower = [box] if plain else box.rows(1.7, 1)
    naive = [context.before.solve().mean] if not fit.refined else []
    axes = context.data_panel(upper, before.mean, *naive, x_labels=plain)

    key = [("fitted mean", "fit")]
    if series.truth is not None:
        context.curve(axes, series.truth, canvas.style("ink", 1.5, dash=2), steps=False)
        key.append(("truth, dotted", "ink"))
    sentences = [captions.shape(context, fit), verdict_sentence(fit)]
    difference = 0.0
    if not fit.refined:
        wrong = context.problem.solve().mean
        difference = float(abs(wrong[context.observed] - fit.mean[context.observed]).max())
        context.curve(axes, wrong, canvas.style("path", 2.5, dash=6))
        key.append(("naive, dashed", "path"))
        sentences[0] = f"The naive refinement, a counterexample, is off by {number(difference, 2)}."
        if difference <= AGREEMENT * (context.ys[1] - context.ys[0]):
            sentences[0] = "The naive refinement happens to agree here, which proves nothing."
    context.curve(axes, fit.mean, canvas.style("fit", 3))
    if not context.choice.steps:
        knots = context.changes(fit)
        heights = np.interp(knots, series.positions, fit.mean)
        canvas.dots(axes.pixels(np.column_stack([knots, heights])), "fit", 5)
    plot.title(canvas, axes, (series.title, "data"), *key)

    for panel in lower:
        theta = context.natural_panel(panel, fit, before)
        choice = FAMILIES[signal.family]
        plot.title(canvas, theta, (f"{choice.title}: {choice.link}", "base"))
        context.mark_changes(fit, axes, theta)
    point_at(context, axes, fit)
    return captions.Summary(" ".join(sentences), fit, fit.solves, facts={"difference": difference})
