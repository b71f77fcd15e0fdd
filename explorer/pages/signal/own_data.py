"""The dialog that turns a table into a signal."""

from explorer.boards.signal.sources import fields_for
from explorer.boards.signal.state import Signal
from explorer.catalogue import FAMILIES
from explorer.data.series import Series
from explorer.pages.board_proxy import BoardProxy, visitor
from explorer.pages.columns import chosen_series
from explorer.pages.own_data import Reading, computed, offer
from explorer.pages.table_input import table_input
from explorer.words import count, listed


def own_data(board: BoardProxy[Signal]) -> None:
    if table := table_input("signal", "A CSV, TSV, text or xlsx file, of up to a million rows"):
        offer(board, lambda: _describe(chosen_series(table)))


def _describe(series: Series) -> Reading:
    def suited() -> list[str]:
        return [f.title for f in FAMILIES.values() if not f.objection(series.observed)]

    titles = computed("Checking the families", series.key, suited, series.values.size)
    size = f"{count(series.values.size, 'row')}, {series.missing:,} of them missing."
    families = f"Families that suit them: {listed(titles)}."
    return lambda: fields_for(series, visitor()), [size, families]
