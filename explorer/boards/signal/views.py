"""The ways to look at a signal, and what each needs."""

from collections.abc import Callable
from typing import NamedTuple

from explorer.catalogue import PENALTIES, PenaltyChoice
from explorer.data.series import Series

MOST_STEPPED = 250


class SignalView(NamedTuple):
    title: str
    needs: Callable[[PenaltyChoice], bool] = lambda _: True
    """Whether it can show a penalty."""
    stepped: bool = False

    def suits(self, penalty: str) -> bool:
        return self.needs(PENALTIES[penalty])

    def objection(self, penalty: str, series: Series) -> str:
        if not self.suits(penalty):
            kind = "an isotonic" if self.stepped else "a fused or isotonic"
            return f"This view needs {kind} penalty, so the plain fit is shown."
        rows = series.values.size
        if self.stepped and (rows > MOST_STEPPED or series.missing or series.nodes.size < rows):
            return (
                f"Steps are played on up to {MOST_STEPPED} points with none missing or tied, "
                "so the plain fit is shown."
            )
        return ""


VIEWS = {
    "fit": SignalView("The fit"),
    "families": SignalView("Families side by side"),
    "string": SignalView("Taut string", lambda choice: choice.pairwise),
    "pooling": SignalView("Pooling, step by step", lambda choice: choice.monotone, stepped=True),
    "descent": SignalView("Descent, step by step", stepped=True),
}
