import json
import urllib.error
import urllib.request

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from explorer.boards.exchange import MAX_REQUEST_BYTES

PICTURE = json.dumps({"board": "plane", "state": ""})


def socket(server, origin=None, path="/api/live"):
    return connect(server.url.replace("http", "ws") + path, origin=origin or server.url, proxy=None)


def test_our_own_page_is_answered(server):
    with socket(server) as live:
        live.send(PICTURE)
        assert json.loads(live.recv())["steps"] == 5


@pytest.mark.parametrize("path", ["/api/live", "/_stcore/stream"])
@pytest.mark.parametrize("origin", ["http://other.example", "http://127.0.0.1:1", "null"])
def test_a_foreign_origin_is_refused(server, origin, path):
    with pytest.raises(InvalidStatus, match="403"):
        socket(server, origin, path)


@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        ("{", "malformed"),
        (b"\xff", "malformed"),
        ("[" * 100_000, "malformed"),
        ('{"board": "plane", "state": "", "view": {"width": 1e9}}', "malformed"),
        (PICTURE + " " * MAX_REQUEST_BYTES, "at most"),
    ],
    ids=range(5),
)
def test_a_bad_message_is_refused_and_ends_the_connection(server, message, complaint):
    with socket(server) as live:
        live.send(message)
        assert complaint in json.loads(live.recv())["message"]
        with pytest.raises(ConnectionClosed):
            live.recv()


def test_a_refused_event_keeps_the_connection(server):
    with socket(server) as live:
        event = {"kind": "delete", "target": "r9"}
        live.send(json.dumps({"board": "plane", "state": "", "event": event}))
        assert "state" not in json.loads(live.recv())
        live.send(PICTURE)
        assert "state" in json.loads(live.recv())


def test_only_the_front_ends_modules_are_served(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert b"export" in direct.open(f"{server.url}/api/frontend/board.js").read()
    with pytest.raises(urllib.error.HTTPError, match="404"):
        direct.open(f"{server.url}/api/frontend/__init__.py")
