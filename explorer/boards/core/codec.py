"""The one validating way into a State, from links, widgets and lessons, and back to a link."""

import math
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote

import msgspec
from msgspec import inspect

from explorer.boards.core.board import AnyState, State
from solver import RefusalError

VERSION = "1"
# Parameters of a page's address that are not part of any state.
PAGE_PARAMETERS = frozenset({"v", "board", "bare", "embed", "embed_options"})
# By how many levels of nesting remain.
_SEPARATORS = {1: ",", 2: ";"}
# As msgspec reads None from text.
_NONE = "null"

AnyStruct = TypeVar("AnyStruct", bound=msgspec.Struct)


class FieldError(RefusalError):
    """A value that does not suit its field, which a page names by its own label."""

    def __init__(self, field: str, demand: str, of_entries: bool = False) -> None:
        self._demand, self._of_entries = demand, of_entries
        super().__init__(self.about(field))

    def about(self, name: str) -> str:
        subject = f"Each entry of “{name}”" if self._of_entries else f"“{name}”"
        return f"{subject} must be {self._demand}."


def build(kind: type[AnyStruct], fields: Mapping[str, Any]) -> AnyStruct:
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise _in_words(error) from None


def patch(state: AnyState, fields: Mapping[str, Any]) -> AnyState:
    return build(type(state), msgspec.structs.asdict(state) | dict(fields))


def changed_fields(state: AnyState, base: AnyState | None = None) -> dict[str, Any]:
    """Those that differ from `base`, or else from the defaults."""
    usual = msgspec.structs.asdict(base) if base else _defaults(type(state))
    return {name: v for name, v in msgspec.structs.asdict(state).items() if v != usual[name]}


def encode(state: State) -> str:
    """A query string that holds only what differs from the default."""
    return "&".join([f"v={VERSION}", *_pairs(changed_fields(state))])


def encode_changes(state: AnyState, base: AnyState) -> str:
    """A query string that holds only what differs from another state."""
    # Compared as text, in which a missing value equals itself.
    usual = set(_pairs(msgspec.structs.asdict(base)))
    return "&".join(pair for pair in _pairs(changed_fields(state, base)) if pair not in usual)


def decode(kind: type[AnyState], link: str) -> tuple[AnyState, str]:
    """Read a link as far as it is sound, and say what was not."""
    return decode_changes(kind(), link)


def decode_changes(base: AnyState, link: str) -> tuple[AnyState, str]:
    texts = dict(parse_qsl(link, keep_blank_values=True))
    if texts.get("v", VERSION) != VERSION:
        return base, f"This link has a format that this release does not know ({texts['v'][:9]})."
    depths = _depths(type(base))
    fields = {
        name: _split(text, depths.get(name, 0))
        for name, text in texts.items()
        if name not in PAGE_PARAMETERS
    }
    try:
        return patch(base, fields), ""
    except RefusalError as error:
        message = f"Part of this link was left out. {error}"
    state = base
    for name in (name for name in depths if name in fields):
        try:
            state = patch(state, {name: fields[name]})
        except RefusalError:
            continue
    return state, message


def as_json(value: Any) -> Any:
    """Fields as JSON can carry them. It has no infinity or NaN, which `build` reads from text."""
    if isinstance(value, Mapping):
        return {name: as_json(entry) for name, entry in value.items()}
    if isinstance(value, list | tuple):
        return [as_json(entry) for entry in value]
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _pairs(fields: Mapping[str, Any]) -> list[str]:
    return [f"{name}={_text(value)}" for name, value in fields.items()]


def _text(value: Any) -> str:
    if isinstance(value, tuple):
        nested = bool(value) and isinstance(value[0], tuple)
        return _SEPARATORS[1 + nested].join(map(_text, value))
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, float):
        return repr(float(value) + 0.0).removesuffix(".0").replace("+", "")
    return _NONE if value is None else quote(str(value), safe="")


def _split(text: str, depth: int) -> Any:
    if depth == 0 or text == _NONE:
        return text
    return [_split(part, depth - 1) for part in text.split(_SEPARATORS[depth])] if text else []


@cache
def _defaults(kind: type[State]) -> dict[str, Any]:
    return msgspec.structs.asdict(kind())


@cache
def _depths(kind: type[State]) -> dict[str, int]:
    return {
        field.name: _depth(inspect.type_info(field.type)) for field in msgspec.structs.fields(kind)
    }


def _depth(kind: inspect.Type) -> int:
    match kind:
        case inspect.UnionType():
            return max(map(_depth, kind.types))
        case inspect.VarTupleType():
            return 1 + _depth(kind.item_type)
        case inspect.TupleType() | inspect.NamedTupleType():
            return 1
    return 0


def _in_words(error: msgspec.ValidationError) -> RefusalError:
    """Turn "Expected `float` <= 9.0 - at `$.x[0]`" into a sentence about the field."""
    problem, _, place = str(error).partition(" - at ")
    problem = re.sub(r", got .*|(?<=\d)\.0$", "", problem) if "Expected `" in problem else problem
    for jargon, words in _WORDS.items():
        problem = problem.replace(jargon, words)
    problem = problem.replace("`", "")[:300].rstrip(".")
    field = ".".join(re.findall(r"\.(\w+)", place))
    if not field:
        return RefusalError(f"{problem}.")
    if problem.startswith("Expected "):
        return FieldError(field, problem.removeprefix("Expected "), place.endswith("]`"))
    return RefusalError(f"“{field}”: {problem[:1].lower()}{problem[1:]}.")


_WORDS = {
    " | null": "",
    "` >=": "` of at least",
    "` <=": "` of at most",
    "length >=": "length at least",
    "length <=": "length at most",
    "1e+100": "10¹⁰⁰",
    "`float`": "a number",
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "Invalid enum value": "There is no choice called",
    "Object contains unknown field": "There is no field called",
    "Object missing required field": "It needs a field called",
}
