import pytest
import streamlit as st

from explorer.boards.plane import BOARD
from explorer.pages import widgets
from explorer.pages.board_proxy import BoardProxy, setting


@pytest.fixture
def rerun(monkeypatch):
    """Show a text box, with no callback run: as after a rerun that was cut short."""
    keys, sent = [], []
    monkeypatch.setattr(st, "session_state", {})
    monkeypatch.setattr(st, "text_input", lambda *_, key: keys.append(key))

    def send(text):
        sent.append(text)
        return setting()

    def show(text):
        widgets.typed(BoardProxy(BOARD), "value", "Value", text, send)
        return keys[-1], sent

    return show


def test_a_stale_copy_from_the_browser_is_not_an_edit(rerun):
    (old, _), (new, _) = rerun("0"), rerun("12")
    st.session_state[old] = "0"
    assert rerun("12") == (new, [])
    assert new != old


def test_an_edit_and_its_reversal_each_count_once_and_keep_the_widget(rerun):
    key, sent = rerun("0")
    for text in ("5", "5", "0"):
        st.session_state[key] = text
        assert rerun(text)[0] == key
    assert sent == ["5", "0"]
