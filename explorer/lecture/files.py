"""Reading and writing lesson files. A mistake is reported with its scene and field."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

import msgspec
import numpy as np
import rtoml
from msgspec import Meta
from numpy.typing import NDArray

from explorer import work
from explorer.boards.core.board import Name
from explorer.boards.core.codec import build
from explorer.lecture.lesson import MAX_SCENES, Lesson, Part, Scene
from explorer.storage.store import MEGABYTE
from explorer.storage.uploads import Arrays, fetch, keep
from solver import RefusalError

VERSION = 1
MAX_BYTES = 100 * MEGABYTE
MAX_NAMES = 10_000
# Roughly: to read a file, and to write its data.
SECONDS_A_BYTE, SECONDS_A_NUMBER = 5e-7, 3e-7

_Cell = int | float | bool | Annotated[str, Meta(max_length=200)]
_Table = dict[str, _Cell | list[_Cell | list[_Cell]]]


class _File(Part, frozen=True):
    version: int
    scene: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=MAX_SCENES)]
    title: Name = "Lesson"
    data: dict[str, _Table] = msgspec.field(default_factory=dict)


class _Outline(Part, frozen=True):
    version: int
    title: Name
    scene: Annotated[tuple[Scene, ...], Meta(max_length=MAX_SCENES)] = ()


def read_lesson(content: bytes, visitor: str = "") -> Lesson:
    if len(content) > MAX_BYTES:
        raise RefusalError(f"A lesson may take at most {MAX_BYTES // MEGABYTE} MB.")
    file, keys = build(_File, _tables(content)), {}
    for name, table in file.data.items():
        with _within(f"Data “{name[:80]}”"):
            keys[name] = keep(
                {column: _as_array(cells) for column, cells in table.items()}, visitor
            )
    scenes = []
    for index, table in enumerate(file.scene, 1):
        title = f" (“{table['title']!s:.80}”)" if "title" in table else ""
        with _within(f"Scene {index}{title}"):
            scenes.append(_checked(build(Scene, table), keys))
    return Lesson(file.title, tuple(scenes))


def read_outline(text: str) -> Lesson:
    outline = build(_Outline, _tables(text.encode()))
    return Lesson(outline.title, outline.scene)


def rehearse(lesson: Lesson) -> None:
    """Draw every scene, to find the mistakes that only a picture shows."""
    work.expect("Checking the lesson", lesson.drawing_seconds)
    for index, scene in enumerate(lesson.scenes, 1):
        work.report(index / len(lesson.scenes))
        with _within(f"Scene {index} (“{scene.title}”)"):
            scene.rehearse()


def write_lesson(lesson: Lesson) -> str:
    names = {key: f"table{index}" for index, key in enumerate(lesson.uploads, 1)}
    renamed = Lesson(lesson.title, tuple(_renamed(scene, names) for scene in lesson.scenes))
    data = {name: fetch(key) for key, name in names.items()}
    seconds = SECONDS_A_NUMBER * sum(a.size for arrays in data.values() for a in arrays.values())
    return work.stoppable("Writing the lesson", seconds, partial(write_toml, renamed, data))


def write_toml(lesson: Lesson, data: Mapping[str, Arrays] = {}) -> str:
    """With no data it is an outline, whose scenes name theirs by their keys."""
    scenes = [{"title": "", "board": ""} | msgspec.to_builtins(scene) for scene in lesson.scenes]
    file = {"version": VERSION, "title": lesson.title, "scene": scenes}
    tables = {name: {k: a.tolist() for k, a in arrays.items()} for name, arrays in data.items()}
    return rtoml.dumps(file | {"data": tables} if data else file)


def _tables(content: bytes) -> dict[str, Any]:
    try:
        parse = partial(tomllib.loads, content.decode("utf-8-sig"))
        tables = work.stoppable("Reading the lesson", SECONDS_A_BYTE * len(content), parse)
    except (ValueError, RecursionError) as error:
        raise RefusalError(f"This is not a TOML file, or it is damaged: {error}.") from None
    if tables.get("version") != VERSION:
        raise RefusalError(
            f"“version”: this release reads lessons that begin with version = {VERSION}."
        )
    return tables


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except RefusalError as error:
        raise RefusalError(f"{place}: {error}") from None
    except (LookupError, TypeError, ValueError, ArithmeticError):
        raise RefusalError(
            f"{place}: its data do not have the form that its board needs."
        ) from None


def _checked(scene: Scene, keys: dict[str, str]) -> Scene:
    with _within("“board”"):
        _ = scene.shown_on
    for index, reveal in enumerate(scene.reveals):
        with _within(f"reveal {index}, state" if index else "state"):
            if reveal.state.get("upload", "") not in ("", *keys):
                raise RefusalError("“upload”: the file has no data by that name.")
            _renamed(scene, keys).state_at(index)
    return _renamed(scene, keys)


def _renamed(scene: Scene, names: dict[str, str]) -> Scene:
    def state(fields: dict[str, Any]) -> dict[str, Any]:
        name = str(fields.get("upload"))
        return fields | {"upload": names[name]} if name in names else fields

    reveals = [msgspec.structs.replace(r, state=state(r.state)) for r in scene.reveal]
    return msgspec.structs.replace(scene, state=state(scene.state), reveal=reveals)


def _as_array(cells: object) -> NDArray[Any]:
    # One long word would widen every cell of an array to its own length.
    loose = np.array(cells, dtype=object)
    if loose.size > MAX_NAMES and str in map(type, loose.flat):
        raise RefusalError(f"a list of more than {MAX_NAMES:,} entries may hold only numbers.")
    return np.array(cells)
