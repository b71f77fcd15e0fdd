"""Seeded random use of every board, through the messages that a page would send."""

import json
import random
import re
from xml.etree import ElementTree

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from explorer.boards.core.codec import decode, encode
from explorer.boards.signal.state import SOURCES
from explorer.catalogue import FAMILIES, PENALTIES
from explorer.hosts import exchange
from explorer.hosts.exchange import NAMES, board_named

CONTROL = re.compile(r'<[^<>]*data-(handle|surface|press)="([^"]*)"[^<>]*>')
SCREENS = [
    {},
    {"width": 360, "height": 420, "text": 13},
    {"width": 1008, "height": 700, "text": 24},
]
CHOICES = {"penalty": PENALTIES, "family": FAMILIES, "noise": FAMILIES, "source": SOURCES}
ODD_TEXTS = [
    "",
    "0",
    "1",
    "-1",
    "2",
    "nan",
    "inf",
    "1e99",
    "1e-300",
    "<b>",
    "1,2",
    "0,0,0",
    "1,2;3",
]


def ask(**request):
    return json.loads(exchange.answer(exchange.read(json.dumps(request))))


def random_setting(rng, kind):
    field = rng.choice(inspect.type_info(kind).fields)
    options = [0, 1, 2, 3, 7, 0.5, -1, 1e-9, 1e9, None, "", []]
    if isinstance(field.type, inspect.LiteralType):
        options = field.type.values
    elif isinstance(field.type, inspect.BoolType):
        options = [True, False]
    return {
        "kind": "set",
        "fields": {field.name: rng.choice([*CHOICES.get(field.name, options)])},
    }


def random_gesture(rng, control):
    role, target = control.groups()
    if role == "press" or (role == "handle" and rng.random() < 0.15):
        return {"kind": rng.choice(["press", "press", "delete"]), "target": target}
    *_, x0, x1, y0, y1 = map(float, re.search('data-axes="([^"]*)"', control[0])[1].split())
    shares = [[rng.choice([0, 0.5, 1, *[rng.random()] * 6]) for _ in "xy"] for _ in range(3)]
    points = [(x0 + a * (x1 - x0), y0 + b * (y1 - y0)) for a, b in shares[: rng.randint(1, 3)]]
    arrow = rng.choice([None, None, None, (1, 0), (0, -1)]) if role == "handle" else None
    free = rng.random() < 0.2
    return {"kind": "drag", "target": target, "points": points, "arrow": arrow, "free": free}


def assert_well_drawn(markup):
    if "<svg" in markup:
        svg = ElementTree.fromstring(markup[markup.index("<svg") : markup.rindex("</svg>") + 6])
        for element in svg.iter():
            for name in ("d", "x", "y", "cx", "cy", "width", "height", "values", "data-axes"):
                assert not re.search("nan|inf", element.get(name, "")), (element.tag, name)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", NAMES)
def test_random_events_never_raise_and_every_state_survives_its_link(name, seed):
    rng, kind = random.Random(seed), board_named(name).state
    shown = ask(board=name, state="")
    for _ in range(60):
        controls = list(CONTROL.finditer(shown["markup"]))
        by_hand = controls and rng.random() < 0.65
        event = random_gesture(rng, rng.choice(controls)) if by_hand else None
        event = event or random_setting(rng, kind)
        viewport = rng.choice(SCREENS) | {"dragging": event["kind"] == "drag"}
        reply = ask(board=name, state=shown["state"], event=event, viewport=viewport)
        if "state" not in reply:
            assert reply["message"], event
            continue
        assert_well_drawn(reply["markup"])
        state, complaint = decode(kind, reply["state"])
        assert (encode(state), complaint) == (reply["state"], "")
        shown = reply


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=60)
@given(data=st.data())
def test_any_link_gives_a_picture_or_a_message(name, data):
    fields = [field.name for field in msgspec.structs.fields(board_named(name).state)]
    texts = st.sampled_from(ODD_TEXTS) | st.text(max_size=6)
    pairs = data.draw(st.dictionaries(st.sampled_from([*fields, "v"]), texts, max_size=3))
    reply = ask(board=name, state="&".join(f"{key}={text}" for key, text in pairs.items()))
    assert reply.get("markup") or reply["message"]
    assert_well_drawn(reply.get("markup", ""))


@pytest.mark.parametrize("want", ["still", "animation"])
@pytest.mark.parametrize("name", NAMES)
def test_every_board_exports_a_standalone_picture_with_no_controls(name, want):
    markup = ask(board=name, state="", want=want)["markup"]
    assert ElementTree.fromstring(markup).tag == "{http://www.w3.org/2000/svg}svg"
    assert not CONTROL.search(markup)
    assert "var(--" not in markup
    assert want == "animation" or "<animate" not in markup


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.sampled_from([*NAMES, "drag", "set", "x", "qr"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["kind", "target", "points", "fields", "width"]), inner)
    ),
    max_leaves=8,
)


@given(st.sampled_from(NAMES), st.sampled_from(["event", "viewport", "want", "state"]), JSON)
def test_any_message_is_answered_or_called_malformed(name, field, value):
    try:
        reply = ask(**{"board": name, "state": "", field: value})
    except ValueError as error:
        reply = {"message": str(error).partition("malformed")[1]}
    assert reply.get("markup") or reply["message"]
