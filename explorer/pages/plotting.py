"""Showing a Plotly figure in the page's theme."""

from typing import Any

import streamlit as st

from explorer.charts.style import Figure, Palette
from explorer.drawing.palette import colours
from explorer.pages.board_proxy import visitor


def palette() -> Palette:
    return colours(st.context.theme.type == "dark")


def plot(figure: Figure, key: str, description: str, **options: Any) -> None:
    height = figure["layout"]["height"]
    if not visitor():
        # Loading Plotly holds the browser for a second, so the board goes first.
        st.container(height=height, border=False).empty()
        return
    config = {"displayModeBar": False}
    st.plotly_chart(figure, height=height, key=key, config=config, alt=description, **options)
