import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.boards.core.board import Event, Viewport
from explorer.boards.core.codec import build
from explorer.boards.plane.state import Plane
from explorer.boards.signal.sources import fields_for, series_of
from explorer.boards.signal.state import Signal
from explorer.data.series import own_series
from explorer.exports.handout import handout
from explorer.hosts.exchange import NAMES, board_named
from explorer.lecture.board import BOARD
from explorer.lecture.board.state import Lecture, place_of
from explorer.lecture.drafting import scene_of, with_scene, with_scene_earlier, without_scene
from explorer.lecture.files import read_lesson, read_outline, rehearse, write_lesson, write_toml
from explorer.lecture.lesson import Lesson, Scene
from explorer.lecture.library import TOUR, lesson_named, open_file, shelve
from explorer.storage.uploads import keep

HEAD = 'version = 1\n[[scene]]\ntitle = "A"\nboard = "plane"\n[[scene]]\ntitle = "B"\n'
MARKUP = '<img src=x onerror="alert(1)"></script> & ]]'


def pressed(lecture, *actions):
    for action in actions:
        lecture = BOARD.update(lecture, Event("press", f"lecture-{action}"))
    return lecture


def added(lesson, *picture):
    return with_scene(lesson, scene_of(*picture))


def saved_and_opened(lesson):
    return open_file(write_lesson(lesson).encode())


def test_the_tour_quotes_only_real_facts_and_survives_saving():
    rehearse(lesson_named(TOUR))
    assert saved_and_opened(lesson_named(TOUR)) == lesson_named(TOUR)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "lecture"])
def test_any_board_can_be_a_scene(name):
    state = board_named(name).state()
    lesson = saved_and_opened(added(Lesson(), name, state, "Title", ""))
    assert lesson.scenes[0].state_at(0) == state
    assert "<svg" in handout(lesson)


def test_a_lesson_embeds_its_upload_and_gets_the_same_keys_back():
    values = np.r_[np.nan, np.random.default_rng(0).normal(size=400)]
    signal = build(Signal, fields_for(own_series("y", values, None, None)))
    lesson = added(Lesson(), "signal", signal, "Mine", "")
    lesson = added(lesson, "plane", Plane(x=(1, 2)), "Next", "")
    assert signal.upload not in write_lesson(lesson)
    again = saved_and_opened(lesson).scenes[0].state_at(0)
    assert again.upload == signal.upload
    assert shelve(saved_and_opened(lesson)) == shelve(lesson)
    np.testing.assert_array_equal(series_of(again).values, values)
    assert not without_scene(lesson, lesson.scenes[0], 0).uploads


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("title = ", "not a TOML file.*"),
        ("version = 2", "version = 1"),
        ("version = 1", "needs a field called scene"),
        (HEAD, "Scene 2 .*B.*needs a field called board"),
        (HEAD + 'board = "plain"', "Scene 2 .*“board”.*no board called “plain”"),
        (HEAD + 'board = "lecture"', "Scene 2 .*no board called “lecture”"),
        (HEAD + 'board = "plane"\ntxet = ""', "Scene 2 .*no field called txet"),
        (HEAD + 'board = "plane"\nstate = {x = [1]}', "Scene 2 .*state: “x”"),
        (HEAD + 'board = "plane"\nreveal = [{state = {y = 1}}]', "Scene 2 .*reveal 1.*called y"),
        (HEAD + 'board = "plane"\nreveal = [{text = 3}]', "Scene 2 .*“reveal.text”"),
        (HEAD + 'board = "plane"\ntext = "{{stpes}}"', "Scene 2 .*“text”.*stpes.*steps"),
        (HEAD + 'board = "plane"\ngoal = {fact = "z"}', "Scene 2 .*“goal”"),
        (HEAD + 'board = "signal"\nstate = {upload = "theirs"}', "Scene 2 .*“upload”"),
        (HEAD + 'board = "plane"\n[data.mine]\nvalues = [1, [2]]', "Data “mine”"),
        pytest.param(
            HEAD + 'board = "plane"\n[data.mine]\nvalues = ["one"' + ", 1" * 10_000 + "]",
            "Data “mine”.*only numbers",
            id="a word among many numbers",
        ),
    ],
)
def test_a_mistake_is_reported_with_its_scene_and_field(text, complaint):
    with pytest.raises(ValueError, match=complaint):
        open_file(text.encode())


@given(st.data())
def test_a_damaged_file_is_read_or_refused_in_words(data):
    text = write_lesson(Lesson("T", tuple(lesson_named(TOUR).scenes[k] for k in (1, 9, 14))))
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.sampled_from(["", "[", "]", '"', "=", "\n", "nan", "-", "{}", "1e999"]))
    try:
        outcome = read_lesson(
            (text[:start] + patch + text[start + len(patch) + 1 :]).encode()
        ).scenes
    except ValueError as error:
        outcome = str(error)
    assert outcome


def test_markup_in_a_lesson_stays_text():
    lesson = saved_and_opened(added(Lesson(MARKUP), "plane", Plane(), MARKUP, MARKUP))
    lecture = Lecture(shelve(lesson), overlay="scenes")
    assert lesson.scenes[0].text == MARKUP
    for page in (handout(lesson), BOARD.picture(lecture, Viewport()).markup):
        assert "<img" not in page
        assert page.count("&lt;img") >= 3


def test_back_retraces_next_and_both_stop_at_the_ends():
    trail = [Lecture()]
    while (following := pressed(trail[-1], "next")) != trail[-1]:
        assert pressed(following, "back") == trail[-1]
        trail.append(following)
    assert len(trail) == sum(len(scene.reveals) for scene in lesson_named(TOUR).scenes)
    assert pressed(trail[0], "back") == trail[0]


def test_a_drag_lasts_through_a_reveal_and_reset_ends_it():
    moved = BOARD.update(Lecture(scene=7), Event("drag", "x", [(-0.5, 2.5), (1, 3)]))
    revealed = pressed(moved, "next")
    assert place_of(revealed).state.x == (1, 3)
    assert place_of(revealed).state.start
    assert pressed(revealed, "reset") == Lecture(scene=7, reveal=1)


@pytest.mark.parametrize(
    ("scene", "event"),
    [
        (15, Event("drag", "r2", [(0.7, 0.7), (0.809, 0.588)])),
        (16, Event("drag", "r2", [(0.7, 0.7), (0.866, 0.5)])),
        (17, Event("drag", "x", [(3.6, 1.9), (1, 1)])),
        (18, Event("press", "linear_poisson")),
    ],
)
def test_each_exercise_starts_unsolved_and_can_be_solved(scene, event):
    def is_done(lecture):
        return bool(re.search('class="done"', BOARD.picture(lecture, Viewport()).markup))

    lecture = Lecture(scene=scene)
    assert not is_done(lecture)
    if scene == 16:
        lecture = BOARD.update(lecture, Event("drag", "x", [(-0.5, 2.5), (0, 0.95)]))
    assert is_done(BOARD.update(lecture, event))


def test_a_scene_that_could_not_be_opened_again_is_not_added():
    with pytest.raises(ValueError, match="no fact is called “chamber”"):
        added(Lesson(), "plane", Plane(), "A", "There are {{chamber}}.")


def test_the_counterexample_is_large_enough_to_see():
    scene = lesson_named(TOUR).scenes[12]
    assert scene.shown_on.picture(scene.state_at(1), Viewport()).facts["difference"] > 0.5


def commentary(lecture):
    return re.search(
        'class="commentary"[^>]*>(.*?)</p>', BOARD.picture(lecture, Viewport()).markup
    )[1]


@pytest.mark.parametrize(
    ("scene", "reveal", "target", "to", "claim"),
    [
        (2, 2, "lower1", (-1, 0), "A ray makes"),
        (4, 3, "r2", (0, 1), "never stop"),
        (5, 0, "x", (4, 4), "slides along the chord"),
        (5, 1, "x", (0, 1), "stop it short"),
        (6, 2, "r2", (0, 1), "is tiny"),
    ],
)
def test_a_text_gives_way_when_a_drag_makes_it_false(scene, reveal, target, to, claim):
    moved = BOARD.update(Lecture(scene=scene, reveal=reveal), Event("drag", target, [(0, 0), to]))
    assert claim in commentary(Lecture(scene=scene, reveal=reveal))
    assert claim not in commentary(moved)
    assert "Reset brings the scene back" in commentary(moved)


def test_an_assumption_must_hold_as_the_scene_opens():
    with pytest.raises(ValueError, match=r"Scene 2 .*“assumes”.*“steps” is 5"):
        open_file((HEAD + 'board = "plane"\nassumes = [{fact = "steps", equals = 4}]').encode())


def test_a_lectures_link_holds_only_what_was_moved():
    signal = build(
        Signal, fields_for(own_series("y", np.r_[np.nan, np.arange(149) / 7], None, None))
    )
    lecture = Lecture(shelve(added(Lesson(), "signal", signal, "Mine", "")))
    assert BOARD.update(lecture, Event("drag", "lambda", [(1, 0)])).picture == "lam=10"


def test_a_start_that_was_put_back_stays_put_back():
    lecture = BOARD.update(Lecture(scene=7, reveal=1), Event("delete", "start"))
    assert place_of(lecture).state.start is None


def test_a_scene_is_the_same_once_the_browser_has_kept_it():
    state = Signal(source="own", values=(1, np.nan, 3), dates=True)
    lesson = Lesson("", (scene_of("signal", state, "a", ""),))
    assert not without_scene(read_outline(write_toml(lesson)), lesson.scenes[0], 0).scenes


def test_an_edit_finds_its_scene_after_another_tab_has_moved_it():
    a, b, c = (scene_of("plane", Plane(), title, "") for title in "abc")
    assert without_scene(Lesson("", (c, a, b)), a, 0).scenes == (c, b)
    assert without_scene(Lesson("", (c, b)), a, 0).scenes == (c, b)
    assert with_scene_earlier(Lesson("", (c, a, b)), b, 1).scenes == (c, b, a)


@pytest.mark.parametrize("height", [-3.5, 4.6])
def test_the_graphs_values_stay_counts_so_that_its_reveal_holds(height):
    moved = BOARD.update(Lecture(scene=12), Event("drag", "value2", [(1, 0), (1, height)]))
    assert "have not moved" in commentary(pressed(moved, "next"))


def test_a_text_gives_way_where_there_is_no_fit_and_the_data_stay():
    lecture = Lecture(scene=12, reveal=1, picture="nodes=0,0,-1;50,50,2&edges=1,2")
    assert "does not suit these data" in commentary(lecture)
    assert 'data-handle="value1"' in BOARD.picture(lecture, Viewport()).markup


@given(st.lists(st.floats(), min_size=1), st.text(max_size=80))
def test_any_numbers_and_title_survive_saving(numbers, title):
    key = keep({"values": np.array(numbers)})
    lesson = Lesson(title, (Scene(title=title, board="signal", state={"upload": key}),))
    text = write_lesson(lesson)
    assert read_lesson(text.encode()) == lesson
    assert "[[scene]]" in text
