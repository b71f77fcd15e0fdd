import re

import pytest
from app import Board, Server
from playwright.sync_api import expect

from explorer.lecture.library import TOUR, lesson_named

MARKUP = '<img src="x" onerror="window.broken = 1"> **bold**'
FAULTS = """root => {
    const box = (element) => element.getBoundingClientRect();
    const texts = [...root.querySelectorAll(".stage text")].filter((text) => text.textContent);
    const scale = root.querySelector(".stage svg").getScreenCTM().a;
    const size = (element) => parseFloat(getComputedStyle(element).fontSize);
    const words = [...root.querySelectorAll(".heading, .commentary")];
    const page = document.querySelector("[data-testid=stMain]");
    return [
        ...texts.filter((text) => size(text) * scale < 23.9).map((t) => `small: ${t.textContent}`),
        ...texts.filter((t) => box(t).left < 0 || box(t).right > innerWidth)
            .map((t) => t.innerHTML),
        ...words.filter((part) => size(part) < 24).map((part) => `small: ${part.innerText}`),
        ...[...words, page].filter((part) => part.scrollHeight > part.clientHeight + 3)
            .map((part) => `scrolls: ${part.innerText}`),
    ];
}"""


def press(board, key):
    board.page.keyboard.press(key)
    board.settle()


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)], ids=str)
def test_the_whole_lecture_is_walked_by_keyboard_and_fits(visit, size):
    lecture = visit("/lecture", viewport={"width": size[0], "height": size[1]})
    faults = []
    for number, scene in enumerate(lesson_named(TOUR).scenes, 1):
        for reveal in range(len(scene.reveals)):
            link = lecture.link
            assert (int(link.get("scene", 1)), int(link.get("reveal", 0))) == (number, reveal)
            expect(lecture.root.locator("h1")).to_have_text(scene.title)
            faults += [(number, fault) for fault in lecture.root.evaluate(FAULTS)]
            press(lecture, "ArrowRight" if reveal % 2 else "PageDown")
    assert not faults


def test_an_answer_is_hidden_until_the_next_press_and_has_its_own_link(visit):
    lecture = visit("/lecture?reveal=1")
    expect(lecture.root).not_to_contain_text("differ by at most")
    press(lecture, "PageDown")
    lecture.page.reload()
    expect(Board(lecture.page).root).to_contain_text("differ by at most")


def test_a_scene_is_dragged_and_reset_and_a_held_handle_keeps_the_arrows(visit):
    lecture = visit("/lecture?scene=15")
    lecture.drag("r2", (0.81, 0.59))
    expect(lecture.root.locator(".done")).to_contain_text("ten chambers")
    press(lecture, "ArrowRight")
    assert lecture.link["scene"] == "15"
    press(lecture, "r")
    assert lecture.link == {"v": "1", "scene": "15"}


def test_the_overview_the_keys_the_blank_screen_and_full_screen(visit):
    lecture = visit("/lecture")
    press(lecture, "o")
    lecture.press("9 Robin Hood")
    expect(lecture.root.locator("h1")).to_have_text("Robin Hood")
    press(lecture, "?")
    expect(lecture.root).to_contain_text("Blank screen")
    press(lecture, "b")
    expect(lecture.root.locator(".blank")).to_have_css("height", "720px")
    press(lecture, "PageDown")
    assert lecture.link == {"v": "1", "scene": "9"}
    press(lecture, "f")
    lecture.page.wait_for_function("document.fullscreenElement")


def test_a_newcomer_is_led_to_the_tour(visit):
    plane = visit("/")
    plane.page.get_by_role("link", name="guided tour").click()
    expect(plane.root.locator("h1")).to_have_text("The trick")


def saved(page, label, path):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    download.value.save_as(path)
    return path


def test_a_caption_with_a_mistake_is_refused_and_kept(visit):
    plane = visit("/")
    plane.open_dialog("Add to a lesson")
    page = plane.page
    page.get_by_label("Caption").fill("{{chamber}}")
    page.get_by_role("button", name="Add scene").click()
    expect(page.get_by_text("no fact is called")).to_be_visible()
    expect(page.get_by_label("Caption")).to_have_value("{{chamber}}")


def test_a_lesson_is_built_saved_opened_presented_and_exported(visit, new_page, server, tmp_path):
    board = visit("/signal")
    board.upload("mine.csv", ("depth\n" + "1\n" * 100 + "9\n" * 100).encode())
    page = board.page
    Board(page).add_scene("My data", "")
    page.goto(f"{server.url}/?x=1,3")
    Board(page).add_scene("Mirrors", MARKUP)
    toml = saved(page, "Save as TOML", tmp_path / "lesson.toml")
    html = saved(page, "Save as a web page", tmp_path / "lesson.html")
    page.get_by_role("button", name="Present your lesson").click()
    expect(board.root.locator("h1")).to_have_text("My data")

    with Server(str(toml)) as elsewhere:
        lecture = Board(new_page(), f"{elsewhere.url}/lecture")
        expect(lecture.root.locator(".commentary")).to_contain_text("1 rise, after 100")
        press(lecture, "PageDown")
        expect(lecture.root.locator(".commentary")).to_have_text(MARKUP)

    other = visit("/lecture?overlay=lessons")
    other.rest()
    other.page.locator("input[type=file]").set_input_files(toml)
    other.page.get_by_role("button", name="Open it").click()
    other.page.get_by_role("button", name="Present your lesson").click()
    expect(other.root.locator("h1")).to_have_text("My data")

    offline = new_page(offline=True)
    offline.goto(html.as_uri())
    offline.keyboard.press("PageDown")
    expect(offline.locator(".current .commentary")).to_have_text(MARKUP)
    offline.keyboard.press("Space")
    expect(offline.get_by_text("Step 1:").first).to_be_visible()
    assert len(re.findall(rb"/Type\s*/Page\b", offline.pdf(prefer_css_page_size=True))) == 2


def test_the_lessons_dialog_can_be_used_in_full_screen(visit):
    lecture = visit("/lecture")
    press(lecture, "f")
    lecture.page.wait_for_function("document.fullscreenElement")
    press(lecture, "o")
    lecture.press("Lessons")
    dialog = lecture.page.get_by_role("dialog")
    assert dialog.evaluate("dialog => document.fullscreenElement.contains(dialog)")
    file = lecture.download(dialog.get_by_role("button", name="This lecture as TOML").click)
    assert "The trick" in file.read_text(encoding="utf-8")
