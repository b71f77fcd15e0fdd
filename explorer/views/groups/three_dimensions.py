"""The three-dimensional view: Plotly's chart, laid over the picture of the board that owns it."""

from pathlib import Path

import streamlit as st

from explorer.boards.plane.telling import heading
from explorer.boards.space.bases import BASES
from explorer.boards.space.draw import camera_frame
from explorer.boards.space.scene import moments, scene_of
from explorer.boards.space.state import TYPED, Space
from explorer.charts.space import looking_from, space_chart
from explorer.views import widgets
from explorer.views.desk import Desk
from explorer.views.groups.camera import kept_camera
from explorer.views.groups.controls import numbers_in, typed_numbers, written
from explorer.views.plane import layers_and_order
from explorer.views.plotting import palette

LAYERS = {
    "mirrors": "The base’s mirrors",
    "chambers": "Chambers on the sphere",
    "feasible": "x − Z",
    "orbitope": "Orbitopes",
    "descent": "Descent path",
}


def controls(desk: Desk[Space]) -> None:
    def send_vectors(text: str) -> None:
        desk.set(vectors=[numbers_in(row) for row in text.split(";") if row.strip()])

    st.caption("Drag to turn the picture, and scroll to zoom.")
    titles = {name: title for name, (title, _) in BASES.items()}
    widgets.choice(desk, "base", "Base", titles | {TYPED: "Vectors that I type"})
    if desk.state.base == TYPED:
        shown = "; ".join(map(written, desk.state.vectors))
        widgets.typed(desk, "vectors", "Vectors, with ; between them", shown, send_vectors)
    typed_numbers(desk, "x", "Data point x")
    widgets.typed_number(desk, "lam", "λ", desk.state.lam)
    layers_and_order(desk, LAYERS)


def chart(desk: Desk[Space]) -> None:
    space, scene, colours = desk.state, scene_of(desk.state), palette()
    figure = space_chart(
        heading(scene.group),
        scene.shapes,
        scene.marks,
        moments(space) if space.descent else [],
        scene.reach,
        kept_camera((space, colours)) or looking_from(camera_frame(*space.camera)[2]),
        colours,
    )
    st.html(Path(__file__).with_name("overlay.css"))
    with st.container(key="space-overlay"):
        st.plotly_chart(
            figure,
            height="stretch",
            key="space-chart",
            theme=None,
            config={"displayModeBar": False},
            alt="Mirrors, x − Z, the orbitope and the descent, in three dimensions",
        )
