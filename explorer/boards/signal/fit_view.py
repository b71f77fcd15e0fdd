"""One family's fit, with the counterexample beside it where refinement fails."""

import numpy as np

import solver as sv
from explorer.boards.fitted import verdict_sentence
from explorer.boards.signal import telling
from explorer.boards.signal.panels import Stage
from explorer.boards.signal.pointing import point_at
from explorer.data.families import FAMILIES
from explorer.drawing import plot
from explorer.drawing.axes import Box
from explorer.drawing.words import number


def draw_fit(stage: Stage, box: Box) -> telling.Told:
    signal, series, canvas = stage.signal, stage.series, stage.canvas
    fit, before = (p.solve(signal.family, signal.parameter) for p in (stage.problem, stage.before))
    plain = isinstance(fit.family, sv.Gaussian)
    upper, *lower = [box] if plain else box.rows(1.7, 1)
    naive = [stage.before.solve().mean] * (not fit.refined)
    axes = stage.data_panel(upper, before.mean, *naive, x_labels=plain)

    key = [("fitted mean", "fit")]
    if series.truth is not None:
        stage.curve(axes, series.truth, canvas.style("ink", 1.5, dash=2), steps=False)
        key.append(("truth, dotted", "ink"))
    sentences = [telling.shape(stage, fit), verdict_sentence(fit)]
    difference = 0.0
    if not fit.refined:
        wrong = stage.problem.solve().mean
        difference = float(abs(wrong[stage.observed] - fit.mean[stage.observed]).max())
        stage.curve(axes, wrong, canvas.style("path", 2.5, dash=6))
        key.append(("naive, dashed", "path"))
        sentences[0] = f"The naive refinement, a counterexample, is off by {number(difference, 2)}."
        if difference <= 1e-6 * (stage.ys[1] - stage.ys[0]):
            sentences[0] = "The naive refinement happens to agree here, which proves nothing."
    stage.curve(axes, fit.mean, canvas.style("fit", 3))
    if not stage.steps:
        knots = stage.changes(fit)
        heights = np.interp(knots, series.positions, fit.mean)
        canvas.dots(axes.pixels(np.column_stack([knots, heights])), "fit", 5)
    plot.title(canvas, axes, (series.title, "data"), *key)

    for panel in lower:
        theta = stage.natural_panel(panel, fit, before)
        choice = FAMILIES[signal.family]
        plot.title(canvas, theta, (f"{choice.title}: {choice.link}", "base"))
        stage.mark_changes(fit, axes, theta)
    point_at(stage, axes, fit)
    return telling.Told(" ".join(sentences), fit, fit.solves, facts={"difference": difference})
