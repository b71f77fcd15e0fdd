import re

import numpy as np
import pytest
from app import PHONE, Board
from playwright.sync_api import expect


def scrolled(board):
    return board.page.get_by_test_id("stMain").evaluate("page => page.scrollTop")


def test_a_slipping_tap_chooses_a_cell_and_a_swipe_scrolls_and_neither_edits(visit):
    table = visit("/graphs?board=table", **PHONE)
    x, y = table.pixel("data", (0.5, 1.5))
    table.touch((x, y), (x + 3, y + 6))
    assert table.link == {"board": "table", "v": "1", "cell": "1,0"}
    table.touch(*np.linspace((x, y), (x + 150, y - 20), 8).tolist())
    table.touch(*np.linspace((x, y), (x, y - 120), 8).tolist())
    assert scrolled(table) > 50
    assert "edits" not in table.link


@pytest.mark.parametrize(
    ("path", "surface", "at"), [("/graphs", "paper", (50, 10)), ("/groups", "bars", (1, 7))]
)
def test_a_swipe_to_scroll_edits_nothing(visit, path, surface, at):
    board = visit(path, **PHONE)
    opening, (x, y) = board.link, board.pixel(surface, at)
    board.touch(*np.linspace((x, y), (x, y - 80), 8).tolist())
    assert (board.link, scrolled(board) > 20) == (opening, True)


def test_a_touch_takes_the_nearest_handle_and_not_the_last_drawn(visit):
    plane = visit("/?vectors=0,-2,2;20,-2,2&feasible=0", **PHONE)
    first, second = np.array([plane.place("r1"), plane.place("r2")])
    plane.touch((first + 0.3 * (second - first)).tolist(), plane.pixel("r1", (0, -2)))
    assert plane.link["vectors"].endswith(";20,-2,2")
    assert not plane.link["vectors"].startswith("0,")


def test_a_tap_reads_a_node(visit):
    graph = visit("/graphs?example=sids", **PHONE)
    graph.page.touchscreen.tap(*graph.pixel("nodes", (-65, 35.5)))
    expect(graph.root.locator(".picture")).to_contain_text(": data ")


def test_a_refused_entry_stays_with_its_reason_in_view(visit):
    signal = visit("/signal", **PHONE)
    box = signal.page.get_by_role("textbox", name="λ")
    for text, demand in {
        "ten": "a number.",
        "": "a number.",
        "-1": "a number of at least 0.",
    }.items():
        box.fill(text)
        box.press("Enter")
        reason = signal.page.get_by_role("alert")
        expect(reason).to_have_text(re.compile(f"^“λ” must be {demand}\\W*$"))
        expect(reason).to_be_in_viewport(ratio=1)
        expect(box).to_have_value(text)
    box.fill("20")
    signal.after(lambda: box.press("Enter"))
    expect(reason).to_be_hidden()


@pytest.mark.parametrize(("theme", "ink"), [("light", "27, 34, 48"), ("dark", "233, 237, 243")])
def test_a_browser_without_light_dark_or_full_screen_gets_colours_and_no_button(
    new_page, server, theme, ink
):
    page = new_page(**PHONE, color_scheme=theme)
    page.add_init_script("Object.defineProperty(document, 'fullscreenEnabled', { value: false })")
    lecture = Board(page, f"{server.url}/lecture")
    replaced = lecture.root.evaluate(
        """root => [...root.getRootNode().querySelectorAll("style")].filter((style) => {
            const was = style.textContent;
            return (style.textContent = was.replaceAll("light-dark(", "unknown(")) !== was;
        }).length"""
    )
    assert replaced
    expect(lecture.root).to_have_css("color", f"rgb({ink})")
    expect(lecture.root.get_by_role("button", name="Full screen")).to_be_hidden()


@pytest.mark.parametrize("path", ["/?bare=1", "/signal?bare=1"])
def test_a_small_frame_is_mostly_picture(visit, path):
    board = visit(path, viewport={"width": 640, "height": 400})
    assert board.root.locator(".picture").bounding_box()["height"] > 0.75 * 400
