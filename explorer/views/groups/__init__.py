"""The Groups page: four views of what a penalty's reflections do."""

import streamlit as st

from explorer.boards import coxeter, robin_hood, space, verdicts
from explorer.views.groups import controls, three_dimensions
from explorer.views.layout import page_of_boards


def show() -> None:
    with st.container(key="groups"):
        page_of_boards(
            "groups",
            [
                (robin_hood.BOARD, controls.robin_hood),
                (space.BOARD, three_dimensions.controls),
                (coxeter.BOARD, controls.coxeter),
                (verdicts.BOARD, controls.verdicts),
            ],
            {space.BOARD.name: three_dimensions.chart},
        )
