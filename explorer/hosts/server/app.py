"""What we add to Streamlit: the live route, the front end's modules, and a check of who asks."""

import subprocess
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.status import HTTP_421_MISDIRECTED_REQUEST, WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from explorer import frontend
from explorer.hosts.server.addresses import is_own_host, own_address, room_address
from explorer.hosts.server.live import live

_PACKAGE = Path(__file__).parents[2]
_MODULES = {path.name: path for path in frontend.FOLDER.glob("*.js")}
_UNKNOWN_HOST = (
    "Solar Explorer does not answer to this host name. "
    "Behind a proxy, start it with --allow-host and the name that browsers use."
)


class OwnPagesOnly:
    """Refuse every websocket that another site's page opens, and every host name but our own.

    Streamlit's own socket is covered too: its check would ask an outside service for our address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope["type"] != "lifespan":
            headers = Headers(scope=scope)
            host, origin = headers.get("host", ""), headers.get("origin")
            if scope["type"] == "http" and not is_own_host(host):
                app = PlainTextResponse(_UNKNOWN_HOST, HTTP_421_MISDIRECTED_REQUEST)
            elif scope["type"] == "websocket":
                foreign = origin is not None and origin.partition("://")[2] != host
                if foreign or not is_own_host(host):
                    app = WebSocketClose(WS_1008_POLICY_VIOLATION)
        await app(scope, receive, send)


async def _module(request: Request) -> Response:
    path = _MODULES.get(request.path_params["name"])
    if path is None:
        return Response(status_code=404)
    return FileResponse(path, media_type="text/javascript", headers={"Cache-Control": "no-cache"})


@asynccontextmanager
async def _lifespan(open_page: str | None, _app: st.App) -> AsyncIterator[None]:
    print(f"Solar Explorer is at {own_address()}", flush=True)
    if room := room_address():
        print(f"Others on this network can open {room}", flush=True)
    if open_page is not None:
        # In a thread, because a console browser would not return.
        address = f"{own_address().rstrip('/')}/{open_page}"
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    # Compiling holds the GIL, so it is done in another process, which fills Numba's cache.
    warm_up = subprocess.Popen(
        [sys.executable, "-m", f"{__package__}.warm_up"], cwd=_PACKAGE.parent
    )
    try:
        yield
    finally:
        warm_up.terminate()
        warm_up.wait()


def settings(open_page: str | None = None) -> dict[str, Any]:
    """The arguments of st.App. Routes match under any prefix, which Streamlit would not add."""
    return {
        "script_path": _PACKAGE / "pages" / "main.py",
        "routes": [
            WebSocketRoute("/{prefix:path}api/live", live),
            Route("/{prefix:path}api/frontend/{name}", _module),
        ],
        "middleware": [Middleware(OwnPagesOnly)],
        "lifespan": partial(_lifespan, open_page),
    }
