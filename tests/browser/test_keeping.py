"""No work is lost: to a restart, another tab, another view or a double click."""

import io
import re
import tomllib

import pytest
from app import Board, Server
from PIL import Image
from playwright.sync_api import expect

STEP = ("depth\n" + "1\n" * 100 + "9\n" * 100).encode()


def photograph():
    file = io.BytesIO()
    Image.linear_gradient("L").save(file, "PNG")
    return file.getvalue()


def edit_signal(board):
    board.choose("Family", "Poisson")
    board.drag("lambda", (1, 0.5))
    board.drag("point", (80, 5))


def edit_graph(board):
    board.choose("Family", "Poisson")
    board.drag("lambda", (0.5, 0.5))


def edit_image(board):
    board.choose("Noise", "Photon counts")
    board.stroke(*(board.pixel("picture", at) for at in ((0.2, 0.2), (0.8, 0.8))))


def edit_table(board):
    board.choose("Family", "Poisson")
    board.handle("value").press("ArrowRight")


UPLOADS = {
    "/signal": ([STEP], edit_signal, "edits"),
    "/graphs": ([b"name,value\na,0\nb,3\nc,7\n", b"from,to\na,b\nb,c\n"], edit_graph, "lam"),
    "/graphs?board=image": ([photograph()], edit_image, "paint"),
    "/graphs?board=table": ([b"dose,age,cases\n1,1,3\n2,1,1\n2,2,4\n"], edit_table, "edits"),
}


def test_after_a_restart_the_same_file_brings_back_every_setting_and_edit(new_page):
    with Server() as server:
        left = {}
        for path, (files, edit, field) in UPLOADS.items():
            board = Board(new_page(), server.url + path)
            board.upload("mine", *files)
            edit(board)
            board.rest()
            assert board.link["family"] == "poisson"
            assert field in board.link
            left[path] = board.page.url, board.caption.inner_text()
            board.page.close()
        server.stop()
        server.start()
        for path, (url, caption) in left.items():
            board = Board(new_page(), url)
            expect(board.caption).to_contain_text("again")
            board.upload("mine", *UPLOADS[path][0])
            assert (board.page.url, board.caption.inner_text()) == (url, caption)


def test_a_draft_and_its_data_outlast_the_server_and_so_does_its_presentation(new_page):
    with Server() as server:
        board = Board(new_page(), f"{server.url}/signal")
        board.upload("mine.csv", STEP)
        board.add_scene("Mine")
        board.page.get_by_role("button", name="Present your lesson").click()
        expect(board.root.locator("h1")).to_have_text("Mine")
        board.settle()
        context, url = board.page.context, board.page.url
        board.page.close()
        server.stop()
        server.start()

        lecture = Board(context.new_page(), url)
        expect(lecture.root.locator(".commentary")).to_contain_text("1 rise, after 100")
        plane = Board(context.new_page(), server.url)
        plane.add_scene("Mirrors")
        lesson = saved_lesson(plane)
        assert [scene["title"] for scene in lesson["scene"]] == ["Mine", "Mirrors"]
        assert lesson["data"]["table1"]["values"] == [1] * 100 + [9] * 100


def saved_lesson(board):
    file = board.download(board.page.get_by_role("button", name="Save as TOML").click)
    return tomllib.loads(file.read_text(encoding="utf-8"))


def scenes(board):
    return board.page.get_by_role("dialog").get_by_text(re.compile(r"^\d\. "))


def test_a_dialog_left_open_follows_another_tab_and_deletes_nothing_of_it(visit, server):
    first = visit("/")
    first.add_scene("A")
    first.add_scene("B")
    second = Board(first.page.context.new_page(), server.url)
    second.add_scene("C")
    first.page.bring_to_front()
    first.page.get_by_role("button", name="Remove").first.click()
    for board in (first, second):
        expect(scenes(board)).to_have_text(["1. B", "2. C"])


def test_every_name_is_saved_even_if_it_was_not_entered(visit):
    plane = visit("/")
    plane.add_scene("A")
    for name in ("First", "Second", "Third"):
        plane.page.get_by_role("textbox", name="Your lesson").fill(name)
        assert saved_lesson(plane)["title"] == name


@pytest.mark.parametrize("pause", [0, 300])
def test_a_double_click_removes_one(visit, pause):
    def double_click(label):
        buttons = plane.page.get_by_role("button", name=label)
        plane.rest()
        buttons.first.hover()
        for count in (1, 2):
            plane.page.mouse.down(click_count=count)
            plane.page.mouse.up(click_count=count)
            plane.page.wait_for_timeout(pause)
        expect(buttons).not_to_have_count(3)
        plane.page.wait_for_timeout(1000)
        plane.rest()

    plane = visit("/?vectors=0,-1,1;60,-1,1;120,-1,1")
    plane.page.get_by_text("Base vectors", exact=True).click()
    double_click("Delete")
    assert plane.link["vectors"] == "60,-1,1;120,-1,1"
    for title in "ABC":
        plane.add_scene(title)
    double_click("Remove")
    expect(scenes(plane)).to_have_text(["1. B", "2. C"])
    plane.page.get_by_role("button", name="Put back").click()
    expect(scenes(plane)).to_have_text(["1. A", "2. B", "3. C"])


def test_a_control_keeps_its_place_while_its_section_opens(visit):
    page = visit("/").page
    animations = page.context.new_cdp_session(page)
    animations.send("Animation.setPlaybackRate", {"playbackRate": 0.05})
    page.get_by_text("Base vectors", exact=True).click()
    before, after = page.get_by_role("button", name="Add a vector").evaluate(
        """(button) => {
            const before = button.getBoundingClientRect().top;
            button.focus();
            return [before, button.getBoundingClientRect().top];
        }"""
    )
    assert after == before


def test_each_view_keeps_its_work_and_history_through_a_switch_and_a_reload(visit):
    def switch(title, name):
        board.page.get_by_role("radio", name=title).click()
        expect(board.root).to_have_attribute("data-board", name)
        Board(board.page).rest()

    board = visit("/groups")
    board.drag("bar3", (3, 2))
    switch("Coxeter", "coxeter")
    board.page.reload()
    Board(board.page).rest()
    switch("Robin Hood", "robin_hood")
    assert board.link["values"] == "1,3,2"
    board.press("Undo")
    assert "values" not in board.link


@pytest.mark.parametrize(
    ("path", "menu", "example"),
    [("/signal", "Data", "US GDP"), ("/graphs?board=image", "Start from a picture", "Sun")],
)
def test_your_data_stay_on_offer_after_an_example_and_a_reload(visit, path, menu, example):
    board, (files, edit, _) = visit(path), UPLOADS[path]
    board.upload("mine", *files)
    edit(board)
    board.rest()
    mine = board.link
    board.choose(menu, example)
    assert "upload" not in board.link
    board.page.reload()
    Board(board.page).rest()
    board.choose(menu, "Your data")
    assert board.link == mine


def test_undo_works_after_a_switch_and_after_a_list_and_a_sketch(visit):
    plane = visit("/")
    plane.page.get_by_text("Layers and order").click()
    plane.after(plane.page.get_by_text("Orbitopes", exact=True).click)
    plane.after(lambda: plane.page.keyboard.press("Control+z"))
    assert plane.link == {"v": "1"}

    signal = visit("/signal")
    signal.choose("Data", "Sketch your own")
    signal.stroke(*(signal.pixel("points", point) for point in [(5, 8), (25, 0)]))
    signal.after(lambda: signal.page.keyboard.press("Control+z"))
    assert (signal.link["source"], "edits" in signal.link) == ("sketch", False)
