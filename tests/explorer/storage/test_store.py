import subprocess
import sys

import numpy as np
import pytest
from app import ROOT

from explorer.storage.store import MEGABYTE, Store
from explorer.storage.uploads import keep, pack, unpack


def test_an_entry_put_again_is_charged_once():
    store = Store(10 * MEGABYTE)
    store.put("lesson", 1, 4 * MEGABYTE, "lecturer")
    for _ in range(12):
        store.put("same", 2, 4 * MEGABYTE, "student")
    assert store.get("lesson") == 1


def test_a_visitor_makes_room_at_their_own_expense():
    store = Store(10 * MEGABYTE)
    store.put("lesson", 1, 3 * MEGABYTE, "lecturer")
    for number in range(12):
        store.put(number, 2, 2 * MEGABYTE, "student")
    assert [key for key in ("lesson", *range(12)) if store.get(key)] == ["lesson", 9, 10, 11]


def test_a_modest_visitor_is_not_crowded_out_by_what_others_left():
    store = Store(10 * MEGABYTE)
    for number in range(9):
        store.put(number, 1, MEGABYTE, f"gone {number}")
    store.pin(0)
    for key in "ab":
        store.put(key, 2, MEGABYTE, "lecturer")
    assert [store.get(key) for key in ("a", "b", 0, 1)] == [2, 2, 1, None]


def test_the_same_data_get_the_same_key_in_another_process_and_other_data_do_not():
    code = (
        "import numpy; from explorer.storage.uploads import keep; print(keep({'a': numpy.eye(2)}))"
    )
    there = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip()
    assert keep({"a": np.eye(2, dtype=np.uint8)}) == there
    assert there not in {keep({"b": np.eye(2)}), keep({"a": np.eye(2).ravel()})}


def test_what_a_browser_has_kept_opens_under_the_same_key():
    arrays = {"values": np.array([[1.5, np.nan]]), "title": np.array("µ")}
    kept = bytes.fromhex(
        "82a776657273696f6e01a661727261797382a676616c75657393a33c6638920102c410000000"
        "000000f83f000000000000f87fa57469746c6593a33c553190c404b5000000"
    )
    assert keep(unpack(kept)) == keep(unpack(pack(arrays))) == keep(arrays)
    with pytest.raises(ValueError, match="damaged"):
        unpack(kept[:-1])
