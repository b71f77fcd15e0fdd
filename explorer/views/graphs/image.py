"""The controls beside the image."""

import streamlit as st

from explorer.boards.image.scene import scene_of
from explorer.boards.image.state import MAX_PHOTONS, Photo
from explorer.boards.image.takeaway import files
from explorer.data.images import GENERATED
from explorer.views import model, widgets
from explorer.views.desk import Desk
from explorer.views.dialogs import dialog_button
from explorer.views.graphs.own_data import own_image
from explorer.views.graphs.taking import take_away
from solver import RefusalError

SIDES = {side: f"{side} px" for side in (32, 64, 128, 256, 512)}
NOISES = {"none": "None", "gaussian": "Gaussian", "photons": "Photon counts", "binary": "Binary"}
PICTURES = {title: name for name, (title, _) in GENERATED.items()}


def image_controls(desk: Desk[Photo]) -> None:
    photo = desk.state

    def start_from(title: str) -> None:
        desk.set(picture=PICTURES[title], upload="", paint="")

    widgets.menu(desk, "picture", "Start from a picture", PICTURES, start_from)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        widgets.choice(desk, "side", "Longer side", SIDES | {photo.side: f"{photo.side} px"})
        dialog_button("Own image", "Own image", lambda: own_image(desk))
    widgets.choice(desk, "noise", "Noise", NOISES)
    with st.container(horizontal=True, wrap=False):
        if photo.noise == "gaussian":
            widgets.typed_number(desk, "sigma", "Standard deviation", photo.sigma)
        if photo.noise == "photons":
            widgets.whole_number(desk, "photons", "Photons at white", 1, MAX_PHOTONS)
        if photo.noise != "none":
            widgets.whole_number(desk, "seed", "Seed", 0, 999_999)
    try:
        problem = scene_of(photo).problem(photo)
    except RefusalError:
        return
    model.choose_family(desk, problem.data)
    model.type_lambdas(desk, problem.lam)
    take_away(lambda: files(photo))
