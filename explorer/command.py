"""The `solar-explorer` command."""

import argparse
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from solver import RefusalError


def main() -> None:
    parser = argparse.ArgumentParser("solar-explorer", description="Run Solar Explorer.")
    parser.add_argument("lesson", nargs="?", type=Path, help="a lesson file to present")
    parser.add_argument("--port", type=int, help="by default 8501, or the next that is free")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves the whole room")
    parser.add_argument("--base-path", default="", help="the sub-path, behind a reverse proxy")
    parser.add_argument(
        "--allow-host",
        action="append",
        default=[],
        metavar="NAME",
        help="a name that browsers use for this server, behind a reverse proxy; may be repeated",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    options = parser.parse_args()
    if options.port is not None and not 0 <= options.port <= 65535:
        parser.error("--port must be from 0 to 65535")

    # Imported late, so that --help and mistakes are answered at once.
    import streamlit as st

    from explorer.hosts.server.app import settings

    if options.lesson:
        from explorer.lecture.library import present

        try:
            present(options.lesson.read_bytes())
        except (OSError, RefusalError) as error:
            parser.exit(2, f"{options.lesson}: {error}\n")

    config = dict(_flatten(tomllib.loads(_config_file().read_text(encoding="utf-8"))))
    config |= {"server.address": options.host, "server.baseUrlPath": options.base_path}
    config["server.headless"] = True
    if options.allow_host:
        config["server.allowedHosts"] = [*options.allow_host, "localhost", "127.0.0.1", "::1"]
    if options.port is not None:
        config["server.port"] = options.port
    page = None if options.no_browser else "lecture" if options.lesson else ""
    with suppress(KeyboardInterrupt):
        st.App(**settings(open_page=page)).run(config=config)


def _config_file() -> Path:
    """The wheel holds a copy of the checkout's Streamlit settings."""
    package = Path(__file__).parent
    installed = package / "config.toml"
    return installed if installed.exists() else package.parent / ".streamlit" / "config.toml"


def _flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
