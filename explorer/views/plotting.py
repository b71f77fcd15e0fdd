"""Showing a Plotly figure in the page's theme."""

from typing import Any

import streamlit as st

from explorer.charts.style import Figure, Palette
from explorer.drawing.palette import colours


def palette() -> Palette:
    return colours(st.context.theme.type == "dark")


def plot(figure: Figure, key: str, description: str, **options: Any) -> None:
    height = figure["layout"]["height"]
    config = {"displayModeBar": False}
    st.plotly_chart(figure, height=height, key=key, config=config, alt=description, **options)
