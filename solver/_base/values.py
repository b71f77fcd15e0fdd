"""Penalties, families and graphs are values: frozen, and equal when their arguments are."""

import dataclasses
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from functools import cached_property
from typing import Any, TypeVar, dataclass_transform

import numpy as np

Class = TypeVar("Class", bound=type)
Result = TypeVar("Result")


@dataclass_transform(eq_default=False, frozen_default=True)
def frozen(cls: Class) -> Class:
    """A frozen dataclass that keeps `Value`'s equality, since the usual one fails on arrays."""
    dataclasses.dataclass(cls, frozen=True, eq=False, repr=False)
    return cls


def lazy(compute: Callable[[Any], Result]) -> cached_property[Result]:
    """A cached property with no lock. Python 3.11's is shared, so one long fit would stall all."""
    cached = cached_property(compute)
    vars(cached)["lock"] = nullcontext()
    return cached


class Value:
    """Compared, hashed and shown by its fields, or by its attributes if it is no dataclass."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value):
            return NotImplemented
        return type(self) is type(other) and self._content() == other._content()

    def __hash__(self) -> int:
        return hash((type(self), self._content()))

    def __repr__(self) -> str:
        given = {key: value for key, value in self._arguments().items() if key[0] != "_"}
        with np.printoptions(threshold=6):
            shown = [f"{key}={value!r}" for key, value in given.items() if value is not None]
        return f"{type(self).__name__}({', '.join(shown)})"

    def _store(self, **attributes: Any) -> None:
        """Set attributes while constructing. Arrays become read-only, so they must be copies."""
        for value in attributes.values():
            if hasattr(value, "shape"):
                for array in _arrays_in(value):
                    array.setflags(write=False)
        self.__dict__.update(attributes)

    def _arguments(self) -> dict[str, Any]:
        own = vars(type(self))
        if "__dataclass_fields__" in own and dataclasses.is_dataclass(self):
            return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}
        return {
            name: value
            for name, value in vars(self).items()
            if not isinstance(getattr(type(self), name, None), cached_property)
        }

    def _content(self) -> Hashable:
        return tuple((name, _hashable(value)) for name, value in self._arguments().items())


def _arrays_in(value: Any) -> tuple[np.ndarray, ...]:
    if hasattr(value, "indptr"):
        return value.data, value.indices, value.indptr
    return (value,) if isinstance(value, np.ndarray) else ()


def _hashable(value: Any) -> Hashable:
    if arrays := _arrays_in(value):
        # Adding 0.0 gives -0.0 the bytes of 0.0, and integers of any width those of floats.
        return value.shape, *((array + 0.0).tobytes() for array in arrays)
    return value if isinstance(value, Hashable) else id(value)
