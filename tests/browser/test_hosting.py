"""Restarts, lost sockets, several tabs and a reverse proxy."""

import re

import numpy as np
import pandas as pd
from app import Board, Server
from nginx import nginx
from playwright.sync_api import expect


def test_the_page_carries_on_after_a_restart_in_mid_drag(new_page):
    with Server() as server:
        plane = Board(new_page(), server.url)
        plane.page.get_by_text("Layers and order").click()
        old_widget = plane.page.get_by_text("Orbitopes", exact=True).element_handle()
        plane.page.mouse.move(*plane.place("x"))
        plane.page.mouse.down()
        plane.page.mouse.move(*plane.pixel("x", (0, 3)))
        server.stop()
        plane.page.mouse.move(*plane.pixel("x", (2, 3)))
        plane.page.mouse.up()
        expect(plane.root.locator(".busy span")).to_have_text("Reconnecting…")
        server.start()
        plane.settle()
        assert plane.link["x"] == "2,3"
        plane.page.wait_for_function("widget => !widget.isConnected", arg=old_widget)
        plane.after(plane.page.get_by_text("Orbitopes", exact=True).click)
        assert plane.link == {"v": "1", "x": "2,3", "orbitopes": "1"}


def test_an_idle_page_renews_its_widgets_after_a_restart(new_page):
    with Server() as server:
        plane = Board(new_page(), f"{server.url}/?x=2,3")
        plane.page.get_by_text("Layers and order").click()
        plane.rest()
        old_widget = plane.page.get_by_text("Orbitopes", exact=True).element_handle()
        server.stop()
        server.start()
        plane.page.wait_for_function("widget => !widget.isConnected", arg=old_widget)
        plane.after(plane.page.get_by_text("Orbitopes", exact=True).click)
        assert plane.link == {"v": "1", "x": "2,3", "orbitopes": "1"}


def test_with_no_socket_a_drag_goes_through_streamlit(new_page, server):
    page = new_page()
    page.add_init_script(
        """const Real = WebSocket;
        window.WebSocket = class extends Real {
            constructor(url, ...rest) { super(url.replace("api/live", "api/none"), ...rest); }
        };"""
    )
    plane = Board(page, server.url)
    plane.drag("x", (2, 3))
    assert plane.link["x"] == "2,3"


def test_two_tabs_keep_their_own_pictures(visit, server):
    first = visit("/")
    second = Board(first.page.context.new_page(), server.url)
    second.drag("x", (2, 3))
    first.page.bring_to_front()
    first.drag("r2", (0.5, 0.87))
    assert (first.link.keys(), second.link.keys()) == ({"v", "vectors"}, {"v", "x"})


def test_a_widget_changes_the_picture_while_it_plays(visit):
    plane = visit("/")
    plane.page.get_by_text("Layers and order").click()
    plane.root.get_by_label("Speed").select_option("0.5")
    plane.press("Play")
    plane.after(plane.page.get_by_text("Orbitopes", exact=True).click)
    expect(plane.root.get_by_role("button", name="Pause")).to_be_visible()


def test_it_works_behind_nginx_as_the_manual_says_with_the_longest_link(new_page, tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).random((150, 3)), columns=["time", "y", "weight"])
    server = Server("--base-path", "solar", "--allow-host", "class.example", base="/solar")
    with server, nginx(tmp_path, server) as port:
        page, sockets = new_page(), []
        page.on("websocket", lambda socket: sockets.append(socket))
        signal = Board(page, f"http://127.0.0.1:{port}/solar/signal")
        signal.upload("mine.csv", table.sort_values("time").to_csv(index=False).encode())
        assert any(s.url.endswith("/solar/api/live") and not s.is_closed() for s in sockets)
        assert len(page.url) > 8192
        again = Board(new_page(), page.url)
        assert (again.link, again.caption.inner_text()) == (
            signal.link,
            signal.caption.inner_text(),
        )
        again.rest()
        assert again.link == signal.link
        expect(again.page.get_by_role("combobox", name="Data")).to_have_value("Your data")

        for name, status in {"class.example": 200, "other.example": 421}.items():
            asked = page.request.get(f"http://127.0.0.1:{port}/solar/", headers={"Host": name})
            assert asked.status == status


def test_one_lesson_link_opens_on_either_of_two_replicas(new_page, tmp_path):
    lesson = tmp_path / "lesson.toml"
    lesson.write_text(
        'version = 1\n[[scene]]\ntitle = "Mine"\nboard = "signal"\ntext = "{{shape}}"\n'
        'state = { source = "own", upload = "mine", lam = 1 }\n'
        f"[data.mine]\nvalues = {[1.0] * 100 + [9.0] * 100}\n"
    )
    first, second = (Server(str(lesson), "--base-path", "solar", base="/solar") for _ in "12")
    with first, second, nginx(tmp_path, first, second) as port:
        lecture = Board(new_page(), f"http://127.0.0.1:{port}/solar/lecture")
        lecture.drag("lambda", (2.7, 0.5))
        expect(lecture.root.locator(".commentary")).to_have_text("The fit is flat, at 5.")
        assert re.fullmatch(r"lam=\d+", lecture.link["picture"])
        for away in (first, second):
            away.stop()
            again = Board(new_page(), lecture.page.url)
            expect(again.root.locator(".commentary")).to_have_text("The fit is flat, at 5.")
            away.start()
