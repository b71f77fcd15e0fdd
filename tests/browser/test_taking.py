"""What is taken away is what is on screen."""

import re
from xml.etree import ElementTree

import pandas as pd
import pytest
from app import Board
from playwright.sync_api import expect

import solver as sv

SLOW_SOCKET = """const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        const slow = window.slow && this.url.endsWith("api/live");
        slow ? setTimeout(() => send.call(this, message), 1000) : send.call(this, message);
    };"""
SAFARI = """const replace = history.replaceState.bind(history), calls = [];
    history.replaceState = (...given) => {
        calls.push(performance.now());
        if (calls.filter((time) => time > performance.now() - 30_000).length > 100) {
            throw new DOMException("More than 100 calls in 30 s", "SecurityError");
        }
        replace(...given);
    };"""
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def take(board, label):
    return board.download(board.page.get_by_role("button", name=label).click)


def open_files(board):
    board.page.get_by_text(re.compile("[tT]ake away")).click()
    expect(board.page.get_by_role("button", name="Fit as CSV")).to_be_visible()
    board.rest()


@pytest.mark.parametrize("path", ["/signal", "/graphs", "/graphs?board=image"])
def test_a_lambda_that_was_typed_and_not_entered_is_in_the_download(visit, path):
    board = visit(path, viewport={"width": 1280, "height": 1000})
    open_files(board)
    box = board.page.get_by_role("textbox", name="λ")
    for lam in (0.25, 7):
        box.fill(str(lam))
        assert set(pd.read_csv(take(board, "Fit as CSV"))["lambda"]) == {lam}
        board.rest()
    box.fill("3.5")
    assert "FusedLasso(lam=3.5" in take(board, "Python script").read_text(encoding="utf-8")
    expect(board.message).to_have_text("Saved fit.py: Gaussian, fused lasso, λ = 3.5.")


def test_over_a_slow_socket_a_download_and_a_link_wait_for_the_drag(new_page, server):
    page = new_page(**CLIPBOARD)
    page.add_init_script(SLOW_SOCKET)
    signal = Board(page, f"{server.url}/signal")
    open_files(signal)
    page.evaluate("window.slow = true")

    def drag_and_hurry(place):
        page.mouse.move(*signal.place("lambda"))
        page.mouse.down()
        page.mouse.move(*signal.pixel("lambda", (place, 0.5)))
        page.mouse.up()

    drag_and_hurry(3.3)
    table = pd.read_csv(take(signal, "Fit as CSV"))
    assert table["lambda"][0] == float(signal.link["lam"]) == pytest.approx(2000, rel=0.05)
    expected = sv.fit(table["value"], sv.FusedLasso(table["lambda"][0])).mean
    assert table["mean"].to_numpy() == pytest.approx(expected)

    drag_and_hurry(2)
    signal.share("Copy link")
    expect(signal.message).to_contain_text("Link copied.")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    assert float(signal.link["lam"]) == pytest.approx(100, rel=0.05)


def test_share_brings_an_entry_that_was_typed_and_not_entered(visit):
    signal = visit("/signal", **CLIPBOARD)
    signal.page.get_by_role("textbox", name="λ").fill("77")
    signal.share("Copy link")
    expect(signal.message).to_contain_text("Link copied.")
    assert signal.page.evaluate("navigator.clipboard.readText()").endswith("lam=77")


def test_a_denied_clipboard_shows_the_link_and_says_who_can_open_it(visit):
    plane = visit("/?v=1&x=1,3")
    plane.page.evaluate("() => { navigator.clipboard.write = () => Promise.reject(new Error()); }")
    plane.share("Copy link")
    dialog = plane.root.locator("dialog")
    expect(dialog).to_contain_text(plane.page.url)
    expect(dialog).to_contain_text(re.compile("would not copy.*--host 0.0.0.0"))


def test_a_held_key_stays_within_safaris_limit_and_the_address_catches_up(new_page, server):
    page = new_page()
    page.add_init_script(SAFARI)
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket.url))
    plane = Board(page, server.url)
    plane.handle("x").focus()
    for frame in range(plane.frame, plane.frame + 120):
        page.keyboard.press("Alt+ArrowRight")
        expect(plane.root).not_to_have_attribute("data-frame", str(frame))
    plane.rest()
    assert plane.link["x"] == "0.7,2.5"
    # However fast its commits come, the board is never mounted anew.
    assert sum(url.endswith("api/live") for url in sockets) == 1


def test_a_picture_saved_while_paused_shows_that_step(visit):
    plane = visit("/")

    def saved_words():
        svg = ElementTree.parse(plane.download(lambda: plane.share("Save as SVG")))
        return set(re.findall(r"Step \d", "".join(svg.getroot().itertext())))

    assert saved_words() == set()
    plane.root.get_by_label("Step", exact=True).fill("2.5")
    assert saved_words() == {"Step 3"}


def test_the_share_menu_closes_on_escape_and_on_a_click_outside(visit):
    plane = visit("/")
    entry = plane.root.get_by_role("button", name="Save as SVG")
    for close in (lambda: plane.page.keyboard.press("Escape"), plane.caption.click):
        plane.root.get_by_text("Share", exact=True).click()
        expect(entry).to_be_visible()
        close()
        expect(entry).to_be_hidden()
