"""The frame around every view: the overview strip, the sliders and the figures."""

from dataclasses import replace

from explorer import work
from explorer.boards.core.board import Facts, Picture, Viewport
from explorer.boards.core.notice import or_notice
from explorer.boards.shared.fitting import DRAWING
from explorer.boards.signal import captions, zooming
from explorer.boards.signal.families import shown_families, shown_view
from explorer.boards.signal.families_view import draw_families
from explorer.boards.signal.fit_view import draw_fit
from explorer.boards.signal.lambda_range import problem_of, span
from explorer.boards.signal.panels import DrawContext
from explorer.boards.signal.sources import series_of
from explorer.boards.signal.state import Signal
from explorer.boards.signal.stepped_views import draw_descent, draw_pooling
from explorer.boards.signal.string_view import draw_string
from explorer.boards.signal.views import VIEWS
from explorer.catalogue import FAMILIES, PENALTIES, SPARSE_PART, objective
from explorer.drawing import Box, plot
from explorer.words import count, number
from solver import RefusalError

_DRAWERS = {
    "fit": draw_fit,
    "families": draw_families,
    "string": draw_string,
    "pooling": draw_pooling,
    "descent": draw_descent,
}


@or_notice
def draw(signal: Signal, viewport: Viewport, before: Signal) -> Picture:
    canvas, controls = viewport.canvas()
    em, choice = canvas.em, PENALTIES[signal.penalty]
    series, still = series_of(signal), series_of(before)
    # A brush only marks its range until it is let go; a pan moves the axis as it goes.
    xs, was = zooming.window(signal, series), zooming.window(before, still)
    brushing = xs[1] - xs[0] < 0.999 * (was[1] - was[0])
    problems = problem_of(signal), problem_of(before)
    work.expect(f"Drawing {count(series.values.size, 'point')}", DRAWING * series.values.size)
    xs = was if brushing else xs
    context = DrawContext(signal, series, *problems, viewport, controls, xs, still.extent)

    narrow = canvas.box.width < 36 * em
    rows = choice.sparse + (1 + choice.tuned if narrow else 1)
    box = canvas.box.inset(bottom=2.1 * em * rows)
    foot = Box(0.8 * em, box.bottom, box.width - 1.7 * em, 2.1 * em * rows).rows(*[1.0] * rows)
    if viewport.controls and (signal.zoom or zooming.is_crowded(series, zooming.whole(series))):
        box = box.inset(bottom=2.4 * em)
        strip = Box(0, box.bottom + 0.3 * em, box.width, 2 * em)
        zooming.draw_overview(controls, strip, signal, series)

    objection = VIEWS[signal.view].objection(signal.penalty, series)
    shown = shown_view(signal)
    summary = _draw_view(context, shown, box)
    figures = captions.figures(context, summary)
    canvas.text((foot[-1].right, foot[-1].centre[1]), figures, "muted", "end", size=0.9)
    _draw_sliders(context, [row.inset(right=0 if narrow else 17.5 * em) for row in foot])

    caption = f"{objection} {summary.caption}".strip()
    formula = _formula(context, shown)
    facts: Facts = {"lam": number(context.problem.lam), "caption": caption}
    if summary.fit:
        facts |= {"pieces": summary.fit.pieces, "shape": captions.shape(context, summary.fit)}
        facts |= {"solves": summary.solves, "kind": summary.fit.verdict.kind, **summary.facts}
    return Picture(canvas.svg(caption), caption, formula, summary.steps, facts, not summary.fit)


def _formula(context: DrawContext, view: str) -> str:
    signal, weighted = context.signal, context.series.weights is not None
    choice = PENALTIES[signal.penalty]
    compared = [FAMILIES[name] for name in shown_families(signal)]
    if view != "families":
        return objective(choice, compared[0], weighted, signal.parameter)
    widest = min(compared, key=lambda family: family.family().separable)
    generator = "f(θ_{i})" if widest.family().separable else "f(θ)"
    unnamed = replace(widest, generator=generator, parameter=None)
    return f"{objective(choice, unnamed, weighted)},  for each family’s f"


def _draw_view(context: DrawContext, name: str, box: Box) -> captions.Summary:
    """Where there is no fit, the data stay, with the reason."""
    drawn = len(context.canvas.parts)
    try:
        return _DRAWERS[name](context, box)
    except RefusalError as error:
        del context.canvas.parts[drawn:]
        axes = context.data_panel(box)
        plot.title(context.canvas, axes, (context.series.title, "data"), ("no fit", "fit"))
        return captions.Summary(str(error))


def _draw_sliders(context: DrawContext, rows: list[Box]) -> None:
    problem, data, choice = context.problem, context.before.data, context.choice
    if choice.tuned:
        extent = span(data, problem.penalty_name)
        context.controls.log_slider("lambda", rows[0], "λ", problem.lam, extent)
    if choice.sparse:
        extent = span(data, SPARSE_PART)
        context.controls.log_slider("lambda1", rows[1], "λ₁", problem.sparsity, extent)
