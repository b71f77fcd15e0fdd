"""Our own components. Each runs a module of the front end, which the server sends as it is."""

from typing import Any

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from explorer import frontend


def show_component(module: str, key: str, data: dict[str, Any], **callbacks: Any) -> None:
    place = {"module": module, "page": st.session_state["page"]}
    _registered(module)(key=key, data=data | place, **callbacks)


def sent_by(key: str, name: str) -> Any:
    """The latest value of this name that a component has sent."""
    return st.session_state.get(key, {}).get(name)


def rerun() -> None:
    """A callback for values that need only the rerun itself."""


@st.cache_resource(show_spinner=False)
def _registered(module: str) -> ComponentRenderer:
    html, css = (frontend.shell(), frontend.styles()) if module == "board" else (None, None)
    return st.components.v2.component(module, html=html, css=css, js=frontend.text("entry.js"))
