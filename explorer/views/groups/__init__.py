"""The Groups page: four views of what a penalty's reflections do."""

from explorer.boards import coxeter, robin_hood, space, verdicts
from explorer.views.groups import controls
from explorer.views.layout import page_of_boards


def show() -> None:
    page_of_boards(
        "groups",
        [
            (robin_hood.BOARD, controls.robin_hood),
            (space.BOARD, controls.space),
            (coxeter.BOARD, controls.coxeter),
            (verdicts.BOARD, controls.verdicts),
        ],
    )
