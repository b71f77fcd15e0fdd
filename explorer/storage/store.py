"""What is too large for a link, kept within a bound on bytes."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Value = TypeVar("Value")

MEGABYTE = 2**20
# Small entries cost more than their contents.
OVERHEAD = 4096
FAIR_SHARE = 0.25
"""Of a store. A visitor who holds more makes room at their own expense."""


@dataclass
class _Entry(Generic[Value]):
    value: Value
    size: int
    visitors: set[str] = field(default_factory=set)


class Store(Generic[Value]):
    """When full, it forgets what was used least recently."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._size = capacity, 0
        self._entries: OrderedDict[Hashable, _Entry[Value]] = OrderedDict()
        self._pinned: dict[Hashable, Value] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            if key not in self._entries:
                return self._pinned.get(key)
            self._entries.move_to_end(key)
            return self._entries[key].value

    def put(self, key: Hashable, value: Value, size: int, visitor: str = "") -> None:
        """A key stands for its value, so one that is already here costs nothing more."""
        with self._lock:
            if key not in self._entries:
                self._entries[key] = _Entry(value, size + OVERHEAD)
                self._size += size + OVERHEAD
            self._entries[key].visitors.add(visitor)
            self._entries.move_to_end(key)
            while self._size > self._capacity and len(self._entries) > 1:
                self._size -= self._entries.pop(self._least_needed(visitor)).size

    def pin(self, key: Hashable) -> None:
        """Never forget this entry."""
        if (value := self.get(key)) is not None:
            self._pinned[key] = value

    def _least_needed(self, visitor: str) -> Hashable:
        if visitor:
            own = {key: e.size for key, e in self._entries.items() if e.visitors == {visitor}}
            if len(own) > 1 and sum(own.values()) > FAIR_SHARE * self._capacity:
                return next(iter(own))
        return next(iter(self._entries))
