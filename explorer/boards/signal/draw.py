"""The frame around every view: the overview strip, the sliders and the figures."""

from dataclasses import replace

from explorer import work
from explorer.boards.board import Picture, View
from explorer.boards.fitted import DRAWING
from explorer.boards.notice import or_notice
from explorer.boards.signal import telling, zooming
from explorer.boards.signal.comparing import shown_families, shown_view
from explorer.boards.signal.families_view import draw_families
from explorer.boards.signal.fit_view import draw_fit
from explorer.boards.signal.lambdas import problem_of, span
from explorer.boards.signal.panels import Stage
from explorer.boards.signal.sources import series_of
from explorer.boards.signal.state import Signal
from explorer.boards.signal.stepped_views import draw_descent, draw_pooling
from explorer.boards.signal.string_view import draw_string
from explorer.boards.signal.views import VIEWS
from explorer.data.families import FAMILIES
from explorer.data.penalties import PENALTIES, objective
from explorer.drawing import plot
from explorer.drawing.axes import Box
from explorer.drawing.words import count, number
from solver import RefusalError

_DRAWERS = {
    "fit": draw_fit,
    "families": draw_families,
    "string": draw_string,
    "pooling": draw_pooling,
    "descent": draw_descent,
}


@or_notice
def draw(signal: Signal, view: View, before: Signal) -> Picture:
    canvas, controls = view.canvas()
    em, choice = canvas.em, PENALTIES[signal.penalty]
    series, still = series_of(signal), series_of(before)
    # A brush only marks its range until it is let go; a pan moves the axis as it goes.
    xs, was = zooming.window(signal, series), zooming.window(before, still)
    brushing = xs[1] - xs[0] < 0.999 * (was[1] - was[0])
    problems = problem_of(signal), problem_of(before)
    work.expect(f"Drawing {count(series.values.size, 'point')}", DRAWING * series.values.size)
    stage = Stage(signal, series, *problems, view, controls, was if brushing else xs, still.extent)

    narrow = canvas.box.width < 36 * em
    rows = choice.sparse + (1 + choice.tuned if narrow else 1)
    box = canvas.box.inset(bottom=2.1 * em * rows)
    foot = Box(0.8 * em, box.bottom, box.width - 1.7 * em, 2.1 * em * rows).rows(*[1.0] * rows)
    if view.controls and (signal.zoom or zooming.is_crowded(series, zooming.whole(series))):
        box = box.inset(bottom=2.4 * em)
        strip = Box(0, box.bottom + 0.3 * em, box.width, 2 * em)
        zooming.draw_overview(controls, strip, signal, series)

    objection = VIEWS[signal.view].objection(signal.penalty, series)
    shown = shown_view(signal)
    told = _draw_view(stage, shown, box)
    figures = telling.figures(stage, told)
    canvas.text((foot[-1].right, foot[-1].centre[1]), figures, "muted", "end", size=0.9)
    _draw_sliders(stage, [row.inset(right=0 if narrow else 17.5 * em) for row in foot])

    caption = f"{objection} {told.caption}".strip()
    formula = _formula(stage, shown)
    facts: dict[str, float | str] = {"lam": number(stage.problem.lam), "caption": caption}
    if told.fit:
        facts |= {"pieces": told.fit.pieces, "shape": telling.shape(stage, told.fit)}
        facts |= {"solves": told.solves, "kind": told.fit.verdict.kind, **told.facts}
    return Picture(
        canvas.svg(caption), caption, formula, told.steps, facts, refused=told.fit is None
    )


def _formula(stage: Stage, view: str) -> str:
    signal, weighted = stage.signal, stage.series.weights is not None
    choice = PENALTIES[signal.penalty]
    compared = [FAMILIES[name] for name in shown_families(signal)]
    if view != "families":
        return objective(choice, compared[0], weighted, signal.parameter)
    widest = min(compared, key=lambda family: family.family().separable)
    generator = "f(θ_{i})" if widest.family().separable else "f(θ)"
    unnamed = replace(widest, generator=generator, parameter=None)
    return f"{objective(choice, unnamed, weighted)},  for each family’s f"


def _draw_view(stage: Stage, name: str, box: Box) -> telling.Told:
    """Where there is no fit, the data stay, with the reason."""
    drawn = len(stage.canvas.parts)
    try:
        return _DRAWERS[name](stage, box)
    except RefusalError as error:
        del stage.canvas.parts[drawn:]
        axes = stage.data_panel(box)
        plot.title(stage.canvas, axes, (stage.series.title, "data"), ("no fit", "fit"))
        return telling.Told(str(error))


def _draw_sliders(stage: Stage, rows: list[Box]) -> None:
    problem, data, choice = stage.problem, stage.before.data, PENALTIES[stage.signal.penalty]
    if choice.tuned:
        extent = span(data, problem.penalty_name)
        stage.controls.log_slider("lambda", rows[0], "λ", problem.lam, extent)
    if choice.sparse:
        stage.controls.log_slider("lambda1", rows[1], "λ₁", problem.sparsity, span(data, "lasso"))
