from typing import NamedTuple


class File(NamedTuple):
    name: str
    content: bytes
    about: str = ""
    """What it holds, for the page to say once it is saved."""
