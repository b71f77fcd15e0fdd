"""Keeping Plotly's camera. Streamlit mounts each changed figure anew, which defeats uirevision."""

from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from explorer.charts.space import Camera


def kept_camera(subject: object) -> Camera | None:
    """Where the user had left the camera when the chart's subject last changed, if they moved it.

    Following it at every turn would change the figure, and so mount it anew under the pointer.
    """
    reported = _watcher()(key="space-camera", on_camera_change=lambda: None).get("camera")
    if st.session_state.get("space-subject") != subject:
        st.session_state.update({"space-subject": subject, "space-view": reported})
    camera: Camera | None = st.session_state["space-view"]
    return camera


@st.cache_resource(show_spinner=False)
def _watcher() -> ComponentRenderer:
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return st.components.v2.component("camera", js=script)
