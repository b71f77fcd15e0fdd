"""The script that Streamlit reruns: navigation, and the page chosen."""

from importlib import import_module
from pathlib import Path

import streamlit as st

from explorer.views.desk import is_bare

_FRONTEND = Path(__file__).parents[1] / "frontend"


def _page(name: str) -> st.Page:
    def show() -> None:
        # Imported on the first visit, so that the Plane does not wait for the other pages.
        import_module(f"explorer.views.{name}").show()

    return st.Page(show, title=name.capitalize(), url_path=name, default=name == "plane")


st.set_page_config(page_icon=(_FRONTEND / "sun.svg").read_text(encoding="utf-8"), layout="wide")
st.html(_FRONTEND / "page.css")
pages = {name: _page(name) for name in ("plane", "signal", "groups", "graphs", "lecture")}
st.session_state["pages"] = pages
chosen = st.navigation(list(pages.values()), position="hidden" if is_bare() else "top")
st.set_page_config(page_title=f"{chosen.title} · Solar Explorer")
if is_bare() or chosen is pages["lecture"]:
    st.html(_FRONTEND / "bare.css")
else:
    st.logo(_FRONTEND / "sun.svg")
chosen.run()
