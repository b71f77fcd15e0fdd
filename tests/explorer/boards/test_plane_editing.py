import math

import pytest

from explorer.boards.core.board import Event
from explorer.boards.plane.geometry import geometry_of
from explorer.boards.plane.state import MAX_VECTORS, Plane
from explorer.boards.plane.update import snapped, update

OPENING = Plane()


def drag(target, to, plane=OPENING, **options):
    return update(plane, Event("drag", target, [(0, 0), to], **options))


def towards(degrees):
    return math.cos(math.radians(degrees)), math.sin(math.radians(degrees))


def test_dragging_from_the_origin_adds_a_snapped_vector():
    assert [vector.angle for vector in drag("origin", towards(91)).vectors] == [0, 45, 90]


def test_a_ninth_vector_is_refused():
    plane = OPENING
    while len(plane.vectors) < MAX_VECTORS:
        plane = update(plane, Event("press", "origin"))
    assert len({vector.angle % 180 for vector in plane.vectors}) == MAX_VECTORS
    with pytest.raises(ValueError, match="up to 8"):
        drag("origin", (1, 1), plane)


def test_a_zero_vector_is_refused():
    with pytest.raises(ValueError, match="zero vector"):
        drag("r1", (0.01, 0))


def test_turning_snaps_unless_it_is_freed():
    assert drag("r2", towards(59)).vectors[1] == (60, -2, 2)
    assert drag("r2", towards(59), free=True).vectors[1] == (59, -2, 2)


def test_every_notch_up_to_twelve_mirrors_can_be_hit():
    for m in range(1, 13):
        for k in range(2 * m):
            assert snapped(180 * k / m + 0.01) == pytest.approx(180 * k / m)


def test_arrow_keys_turn_to_the_next_notch():
    assert drag("r1", (1, 0.1), arrow=(0, 1)).vectors[0].angle == 15
    assert drag("r1", (1, -0.1), arrow=(0, -1)).vectors[0].angle == 345


def test_an_angle_can_be_typed():
    assert update(OPENING, Event("press", "angle2", fields={"angle": 36})).vectors[1] == (36, -2, 2)
    with pytest.raises(ValueError, match="a number"):
        update(OPENING, Event("press", "angle2", fields={"angle": "wide"}))


def test_an_end_goes_to_infinity_and_back_but_never_past_the_other():
    ray = drag("upper1", (4, 0))
    assert ray.vectors[0] == (0, -2, math.inf)
    assert drag("upper1", (1.52, 0.4), ray).vectors[0] == (0, -2, 1.5)
    assert drag("lower1", (3, 0)).vectors[0] == (0, 2, 2)


def test_x_and_the_start_move_and_the_start_stays_feasible():
    assert drag("x", (1.234, -2)).x == (1.23, -2)
    moved = drag("start", (0, -3))
    assert geometry_of(moved).path.points[0] == pytest.approx((0, 2.5 - math.sqrt(2)))
    assert update(moved, Event("delete", "start")) == OPENING


def test_the_user_picks_each_step_until_a_vector_is_deleted():
    plane = update(update(OPENING, Event("press", "pick2")), Event("press", "pick1"))
    assert geometry_of(plane).path.indices.tolist() == [1, 0]
    fewer = update(plane, Event("delete", "r1"))
    assert (fewer.vectors, fewer.picks) == (OPENING.vectors[1:], ())


def test_the_skew_has_a_notch_at_zero():
    assert [drag("skew", (place, 0)).skew for place in (0.02, 0.5, 7)] == [0, 0.5, 1]


@pytest.mark.parametrize("interval", [(2, 1), (math.inf, math.inf), (math.nan, 1), (0, 1e9)])
def test_an_impossible_interval_is_refused(interval):
    with pytest.raises(ValueError, match="interval"):
        update(OPENING, Event("set", fields={"vectors": [(0, *interval)]}))


def test_an_arrow_key_on_the_origin_adds_nothing():
    assert drag("origin", (0.1, 0), arrow=(1, 0)) == OPENING
