"""What users saved with a release must open in every later one. Add samples; never edit them."""

import json
from pathlib import Path

import msgspec
import pytest

from explorer.boards.core.board import Viewport
from explorer.boards.core.codec import decode
from explorer.hosts.exchange import NAMES, board_named
from explorer.lecture.library import open_file

STORED = Path(__file__).with_name("stored")
LINKS = [
    json.loads(line)
    for path in sorted(STORED.glob("links-*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def test_every_board_has_its_defaults_on_record():
    assert {sample["board"] for sample in LINKS if "&" not in sample["link"]} == set(NAMES)


@pytest.mark.parametrize("sample", LINKS, ids=lambda sample: sample["board"])
def test_a_link_opens_with_every_field_as_it_was(sample):
    board = board_named(sample["board"])
    state, complaint = decode(board.state, sample["link"])
    fields = json.loads(json.dumps(msgspec.to_builtins(msgspec.structs.asdict(state))))
    assert ({name: fields[name] for name in sample["state"]}, complaint) == (sample["state"], "")
    assert "<svg" in board.picture(state, Viewport()).markup


def test_a_lesson_of_version_1_opens_with_each_kind_of_data():
    scenes = open_file((STORED / "lesson-1.toml").read_bytes()).scenes
    signal, graph, image, table = (
        s.shown_on.picture(s.state_at(0), Viewport()).facts for s in scenes
    )
    assert signal["shape"] == "The fit has 1 rise, after 2022-01-10."
    assert (graph["group"], graph["pieces"], image["pieces"], table["pieces"]) == ("S₂", 3, 2, 2)
