"""The controls beside the image."""

import streamlit as st

from explorer.boards.image.noise import noisy_image
from explorer.boards.image.state import ImageState
from explorer.catalogue.images import GENERATED
from explorer.pages import model, widgets
from explorer.pages.board_proxy import BoardProxy
from explorer.pages.dialogs import dialog_button
from explorer.pages.downloads import take_away
from explorer.pages.graphs.own_data import own_image

SIDES = {side: f"{side} px" for side in (32, 64, 128, 256, 512)}
NOISES = {"none": "None", "gaussian": "Gaussian", "photons": "Photon counts", "binary": "Binary"}
PICTURES = {
    title: {"picture": name, "upload": "", "paint": ""} for name, (title, _) in GENERATED.items()
}


def image_controls(board: BoardProxy[ImageState]) -> None:
    state = board.state
    widgets.presets(board, "Start from a picture", PICTURES)
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        widgets.choice(board, "side", "Longer side", SIDES | {state.side: f"{state.side} px"})
        dialog_button("Own image", "Own image", lambda: own_image(board))
    widgets.choice(board, "noise", "Noise", NOISES)
    with st.container(horizontal=True, wrap=False):
        if state.noise == "gaussian":
            widgets.typed_number(board, "sigma", "Standard deviation", state.sigma)
        if state.noise == "photons":
            widgets.whole_number(board, "photons", "Photons at white")
        if state.noise != "none":
            widgets.whole_number(board, "seed", "Seed")
    model.choose_fit(board, lambda: noisy_image(state).problem(state))
    take_away(board)
