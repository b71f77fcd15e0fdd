import json
import urllib.error
import urllib.request
from signal import SIGINT
from socket import create_connection

import pytest
from app import Server
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from explorer.hosts.exchange import ABANDON, MAX_REQUEST_BYTES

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
        ('{"board": "plane", "state": "", "viewport": {"width": 1e9}}', "malformed"),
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


@pytest.mark.parametrize("path", ["/api/live", "/_stcore/stream"])
def test_on_loopback_another_name_for_it_is_refused(server, path):
    def open_as(name):
        host = f"{name}:{server.port}"
        tcp = create_connection(("127.0.0.1", server.port))
        return connect(f"ws://{host}{path}", sock=tcp, origin=f"http://{host}")

    with open_as("localhost") as live:
        assert live.ping().wait(60)
    with pytest.raises(InvalidStatus, match="403"), open_as("other.example"):
        pass


def heavy(seed):
    link = f"source=kink&penalty=linear&size=1000000&lam=1e6&seed={seed}"
    return json.dumps({"board": "signal", "state": link})


def hear_until(live, words):
    while words not in (reply := json.loads(live.recv(120)))["progress"]:
        pass
    return reply


def test_heavy_work_reports_lets_light_work_by_and_stops_when_its_page_gives_up_or_goes(server):
    with socket(server) as first, socket(server) as second, socket(server) as third:
        first.send(heavy(1))
        assert "seed=1" in hear_until(first, "Fitting 1,000,000 values")["state"]
        for live, seed in ((second, 2), (third, 3)):
            live.send(heavy(seed))
            hear_until(live, f"(Gaussian): waiting for the server, with {seed - 1} ahead")
        with socket(server) as light:
            light.send(PICTURE)
            assert "markup" in json.loads(light.recv())

        second.close()
        hear_until(third, "with 1 ahead")
        first.send(ABANDON)
        while "progress" in (reply := json.loads(first.recv(120))):
            pass
        assert reply["abandoned"]
        hear_until(third, "%")
        first.send(PICTURE)
        assert "markup" in json.loads(first.recv())


def test_ctrl_c_stops_a_server_that_is_at_heavy_work():
    with Server() as server, socket(server) as live:
        live.send(heavy(4))
        hear_until(live, "%")
        server.process.send_signal(SIGINT)
        assert server.process.wait(30) == 0
        with pytest.raises(ConnectionClosed):
            hear_until(live, "never said")
