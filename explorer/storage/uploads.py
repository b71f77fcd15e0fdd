"""Users' own data, under keys that follow from the data alone.

So every process gives one file the same key, and nobody can name data that they do not have.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from explorer.storage.store import MEGABYTE, Store
from solver import RefusalError

Arrays = Mapping[str, NDArray[Any]]
Key = Annotated[str, Meta(pattern=r"^[\w-]{0,40}$")]

KEY_LENGTH = 32

uploads: Store[Arrays] = Store(1024 * MEGABYTE)
"""A state names its own data by a key to this, in a field called `upload`."""


class _Packed(msgspec.Struct):
    """Browsers keep this from one release to the next."""

    version: Literal[1]
    arrays: dict[str, tuple[str, list[int], bytes]]
    """The type, shape and memory of each."""


def keep(arrays: Arrays, visitor: str = "") -> str:
    key = key_of(*(part for name in sorted(arrays) for part in _parts(name, arrays[name])))
    uploads.put(key, arrays, sum(array.nbytes for array in arrays.values()), visitor)
    return key


def fetch(key: str, *names: str) -> Arrays:
    """An upload, which must have arrays of these names. A link can name any kind on any board."""
    arrays = uploads.get(key)
    if arrays is None or not arrays.keys() >= set(names):
        raise RefusalError(
            "A link cannot carry a file, and this server does not hold this one. "
            "Upload it again: your settings are kept."
        )
    return arrays


def key_of(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:KEY_LENGTH]


def may_be_same(linked: str, uploaded: str) -> bool:
    """Whether a link's key may name the data just uploaded. Early links hold random keys."""
    random = not re.fullmatch(f"[0-9a-f]{{{KEY_LENGTH}}}|", linked)
    return linked == uploaded or (random and uploads.get(linked) is None)


def pack(arrays: Arrays) -> bytes:
    packed = {name: (a.dtype.str, list(a.shape), a.tobytes()) for name, a in arrays.items()}
    return msgspec.msgpack.encode(_Packed(1, packed))


def unpack(packed: bytes) -> Arrays:
    try:
        arrays = msgspec.msgpack.decode(packed, type=_Packed).arrays.items()
        return {
            n: np.frombuffer(memory, kind).reshape(shape) for n, (kind, shape, memory) in arrays
        }
    except (msgspec.DecodeError, TypeError, ValueError):
        raise RefusalError("The data that this browser kept are damaged.") from None


def _parts(name: str, array: NDArray[Any]) -> tuple[bytes, bytes]:
    """The same for any type of number and any NaN, as a lesson file keeps neither."""
    if array.dtype.kind not in "biuf":
        return json.dumps([name, array.shape, array.astype(str).tolist()]).encode(), b""
    numbers = np.where(np.isnan(array), np.nan, array).astype("<f8")
    return json.dumps([name, array.shape]).encode(), numbers.tobytes()
