"""The bars beside their chambers, or beside their Lorenz curves."""

from explorer.boards.core.board import Facts, Picture, Viewport
from explorer.boards.robin_hood import descent
from explorer.boards.robin_hood.bars import draw_bars
from explorer.boards.robin_hood.chambers import draw_chambers
from explorer.boards.robin_hood.lorenz import draw_lorenz
from explorer.boards.robin_hood.state import LAMBDAS, RobinHood
from explorer.drawing import Box, Timeline
from explorer.words import point

FORMULA = "minimise ½ Σ ({data:x_{i}} − θ_{i})² + {support:λ} Σ |θ_{i+1} − θ_{i}|"


def draw(bars: RobinHood, viewport: Viewport, before: RobinHood) -> Picture:
    canvas, controls = viewport.canvas()
    path, em = descent.descent_of(bars), canvas.em
    timeline = Timeline(len(path.weights), viewport.plays)
    # Below the panels are the slider and each step's sentence, which wraps on a narrow screen.
    wide = canvas.box.width > 37 * em
    foot = (3.4 if wide else 4.7) * em
    panels = canvas.box.inset(bottom=foot)
    first, second = (panels.columns if wide else panels.rows)(1, 1.15, gap=0.6 * em)
    ceiling = max(bars.ceiling, before.ceiling)

    draw_bars(controls, first, path, ceiling, timeline)
    if len(bars.values) == 3:
        draw_chambers(controls, second, path, ceiling, timeline)
    else:
        draw_lorenz(canvas, second, path, timeline)
    slider = Box(0.6 * em, canvas.box.height - foot, first.width - 0.6 * em, 2 * em)
    controls.log_slider("lambda", slider, "λ", bars.lam, LAMBDAS)
    strip = canvas.box.inset(0.6 * em, slider.bottom)
    timeline.narrate(canvas, strip, descent.sentences(path), "path")

    caption = descent.caption(path)
    facts: Facts = {
        "steps": timeline.steps,
        "bars": len(bars.values),
        "start": point(bars.values),
        "end": point(path.target),
    }
    return Picture(canvas.svg(caption), caption, FORMULA, timeline.steps, facts)
