"""The files that boards offer. Each board's module is named after it, and lists them in FILES."""

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple


class File(NamedTuple):
    name: str
    content: bytes
    about: str = ""
    """What it holds, for the page to say once it is saved."""


def downloads_of(board: str) -> Mapping[str, Callable[[Any], File]]:
    """By the label of its button, what makes each file from the board's state."""
    module = f"{__name__}.{board}"
    return import_module(module).FILES if find_spec(module) else {}
