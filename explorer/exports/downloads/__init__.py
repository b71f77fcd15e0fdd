"""The files that boards offer. A module here is named after its board, and lists them in FILES."""

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from explorer.exports.file import File


def downloads_of(board: str) -> Mapping[str, Callable[[Any], File]]:
    """By the label of its button, what makes each file from the board's state."""
    module = f"{__name__}.{board}"
    return import_module(module).FILES if find_spec(module) else {}
