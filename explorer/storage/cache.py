"""Results that are costly to redo, under keys that follow from their functions' arguments."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, fields
from functools import cached_property, wraps
from typing import Any, ParamSpec

import numpy as np

from explorer.storage.store import MEGABYTE, Store, Value

Arguments = ParamSpec("Arguments")

# Apart from the uploads, so that a long drag evicts nobody's file.
_results: Store[Any] = Store(256 * MEGABYTE)


@dataclass(frozen=True, eq=False)
class Keyed:
    """An argument that holds arrays. They are read for its key only once, and must not change."""

    @cached_property
    def key(self) -> Hashable:
        return type(self), *(_key(getattr(self, field.name)) for field in fields(self))


def cached(
    size: Callable[[Any], int] = lambda _: 0,
) -> Callable[[Callable[Arguments, Value]], Callable[Arguments, Value]]:
    """Like `functools.cache`, within a bound on memory. `size` gives the bytes of a result."""

    def decorate(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
        @wraps(function)
        def look_up(*given: Arguments.args, **named: Arguments.kwargs) -> Value:
            key = function, tuple(named), *map(_key, (*given, *named.values()))
            result: Value | None = _results.get(key)
            if result is None:
                result = function(*given, **named)
                _results.put(key, result, size(result))
            return result

        return look_up

    return decorate


def _key(argument: Any) -> Hashable:
    """An array stands as its digest, so that no key keeps large data in memory."""
    if isinstance(argument, np.ndarray):
        digest = hashlib.sha256(np.ascontiguousarray(argument).data).digest()
        return argument.dtype, argument.shape, digest
    key: Hashable = argument.key if isinstance(argument, Keyed) else argument
    return key
