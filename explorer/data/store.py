"""What is too large for a link, kept under unguessable keys within a bound on bytes."""

import secrets
import threading
from collections.abc import Callable, Hashable, Mapping
from typing import Annotated, Any, Generic, TypeVar

from cachetools import LRUCache
from msgspec import Meta
from numpy.typing import NDArray

Value = TypeVar("Value")
Arrays = Mapping[str, NDArray[Any]]
Key = Annotated[str, Meta(pattern=r"^[\w-]{0,40}$")]

MEGABYTE = 2**20


class Store(Generic[Value]):
    """Forgets what was used least recently."""

    def __init__(self, capacity: int) -> None:
        self._entries: LRUCache[Hashable, tuple[Value, int]] = LRUCache(capacity, lambda e: e[1])
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            entry = self._entries.get(key)
        return entry[0] if entry else None

    def put(self, key: Hashable, value: Value, size: int) -> None:
        with self._lock:
            # Small entries cost more than their contents.
            self._entries[key] = value, min(size + 4096, int(self._entries.maxsize))

    def add(self, value: Value, size: int) -> str:
        key = secrets.token_urlsafe(16)
        self.put(key, value, size)
        return key

    def remember(self, key: Hashable, size: int, make: Callable[[], Value]) -> Value:
        value = self.get(key)
        if value is None:
            value = make()
            self.put(key, value, size)
        return value


uploads: Store[Arrays] = Store(1024 * MEGABYTE)
"""A state names its own data by a key to this, in a field called `upload`."""

results: Store[Any] = Store(256 * MEGABYTE)
"""What can be computed again. It is apart, so that one long drag evicts nobody's file."""


def size_of(arrays: Arrays) -> int:
    return sum(array.nbytes for array in arrays.values())


def keep(arrays: Arrays) -> str:
    return uploads.add(arrays, size_of(arrays))
