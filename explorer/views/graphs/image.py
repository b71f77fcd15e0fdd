"""The controls beside the image."""

import streamlit as st

from explorer.boards.image.scene import scene_of
from explorer.boards.image.state import Photo
from explorer.data.images import GENERATED
from explorer.views import model, widgets
from explorer.views.desk import Desk
from explorer.views.dialogs import dialog_button
from explorer.views.files import take_away
from explorer.views.graphs.own_data import own_image

SIDES = {side: f"{side} px" for side in (32, 64, 128, 256, 512)}
NOISES = {"none": "None", "gaussian": "Gaussian", "photons": "Photon counts", "binary": "Binary"}
PICTURES = {
    title: {"picture": name, "upload": "", "paint": ""} for name, (title, _) in GENERATED.items()
}


def image_controls(desk: Desk[Photo]) -> None:
    photo = desk.state
    widgets.presets(desk, "Start from a picture", PICTURES)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        widgets.choice(desk, "side", "Longer side", SIDES | {photo.side: f"{photo.side} px"})
        dialog_button("Own image", "Own image", lambda: own_image(desk))
    widgets.choice(desk, "noise", "Noise", NOISES)
    with st.container(horizontal=True, wrap=False):
        if photo.noise == "gaussian":
            widgets.typed_number(desk, "sigma", "Standard deviation", photo.sigma)
        if photo.noise == "photons":
            widgets.whole_number(desk, "photons", "Photons at white")
        if photo.noise != "none":
            widgets.whole_number(desk, "seed", "Seed")
    model.choose_fit(desk, lambda: scene_of(photo).problem(photo))
    take_away(desk)
