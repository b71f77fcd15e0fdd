"""The script that Streamlit reruns: navigation, and the page chosen."""

from importlib import import_module

import streamlit as st

from explorer import frontend
from explorer.pages.board_proxy import is_bare
from explorer.pages.dialogs import make_room_for_dialog
from explorer.pages.draft import keep_draft
from explorer.pages.waiting import abandon_unwanted


def _page(name: str) -> st.Page:
    def show() -> None:
        # Imported on the first visit, so that the Plane does not wait for the other pages.
        import_module(f"explorer.pages.{name}").show()

    return st.Page(show, title=name.capitalize(), url_path=name, default=name == "plane")


st.set_page_config(page_icon=frontend.text("sun.svg"), layout="wide")
st.html(frontend.FOLDER / "page.css")
pages = {name: _page(name) for name in ("plane", "signal", "groups", "graphs", "lecture")}
st.session_state["pages"] = pages
chosen = st.navigation(list(pages.values()), position="hidden" if is_bare() else "top")
st.session_state["page"] = chosen.url_path
st.set_page_config(page_title=f"{chosen.title} · Solar Explorer")
if is_bare() or chosen is pages["lecture"]:
    st.html(frontend.FOLDER / "bare.css")
else:
    st.logo(frontend.FOLDER / "sun.svg")
make_room_for_dialog()
keeper = st.container(key="keeper")
chosen.run()
with keeper:
    keep_draft()
abandon_unwanted()
