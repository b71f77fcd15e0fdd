"""Restarts, lost sockets, several tabs and a reverse proxy."""

import re
import subprocess

from app import ROOT, Board, Server, free_port, program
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


def test_it_works_behind_nginx_as_the_manual_says(new_page, tmp_path):
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    port, kinds = free_port(), ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    with Server("--base-path", "solar", base="/solar") as server:
        (tmp_path / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
            + "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
            + f"server {{ listen 127.0.0.1:{port};"
            + location.replace("8501", str(server.port))
            + "} }"
        )
        command = [program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
        with subprocess.Popen(command) as nginx:
            try:
                page, sockets = new_page(), []
                page.on("websocket", lambda socket: sockets.append(socket))
                signal = Board(page, f"http://127.0.0.1:{port}/solar/signal")
                signal.upload("mine.csv", b"y\n1\n2\n9\n")
                assert signal.link["values"] == "1,2,9"
                assert any(s.url.endswith("/solar/api/live") and not s.is_closed() for s in sockets)
            finally:
                nginx.terminate()
