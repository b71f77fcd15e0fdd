import pytest
import streamlit as st

from explorer.boards.plane import BOARD
from explorer.views import widgets
from explorer.views.desk import Desk, setting


@pytest.fixture
def render(monkeypatch):
    """Show a text box as a rerun would if it were cut short before Streamlit kept the value."""
    boxes, sent = [], []
    monkeypatch.setattr(st, "session_state", {})
    monkeypatch.setattr(st, "text_input", lambda *_, **binding: boxes.append(binding))

    def show(text):
        widgets.typed(
            Desk(BOARD), "value", "Value", text, lambda new: sent.append(new) or setting()
        )
        return boxes[-1], sent

    return show


def report(box, text):
    st.session_state[box["key"]] = text
    box["on_change"]()


def test_a_stale_copy_from_the_browser_is_not_an_edit(render):
    (old, _), (new, sent) = render("0"), render("12")
    report(old, "0")
    assert new["key"] != old["key"]
    assert sent == []


def test_an_edit_and_its_reversal_both_count_and_keep_the_widget(render):
    box, sent = render("0")
    report(box, "5")
    report(box, "0")
    assert sent == ["5", "0"]
    assert render("0")[0]["key"] == box["key"]
