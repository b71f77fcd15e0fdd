"""The lesson being built. The browser keeps it, with its data, and all its tabs share it.

The browser reports the outline that it holds. An edit is a function, applied to the latest report
until the browser has taken the result, so one made beside another tab's undoes nothing.
"""

import base64
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec
import streamlit as st

from explorer.lecture.files import read_outline, write_toml
from explorer.lecture.lesson import Lesson
from explorer.pages.board_proxy import visitor
from explorer.pages.components import rerun, sent_by, show_component
from explorer.pages.inputs import Widgets
from explorer.storage.uploads import keep, pack, unpack, uploads
from solver import RefusalError

_KEY = "draft"

Edit = Callable[[Lesson], Lesson]


class _Report(msgspec.Struct):
    epoch: str = ""
    edited: int = 0
    """The number of the last edit taken."""
    outline: str = ""
    keys: list[str] = []
    data: tuple[str, str] | None = None
    """A piece that was asked for: its key, and itself packed in base 64."""
    failed: bool = False
    """Whether the browser would not store it, which leaves it to this visit's memory."""
    time: int = 0


@dataclass
class Draft:
    epoch: str = field(default_factory=lambda: secrets.token_hex(4))
    report: _Report = field(default_factory=_Report)
    edits: dict[int, Edit] = field(default_factory=dict)
    made: int = 0
    fetched: set[str] = field(default_factory=set)
    """Data that the browser has just sent, and is not asked for twice."""
    widgets: Widgets = field(default_factory=Widgets)

    @property
    def known(self) -> bool:
        """Whether the browser has said what it holds."""
        return self.report.epoch == self.epoch

    @property
    def stored(self) -> Lesson:
        return read_outline(self.report.outline) if self.report.outline else Lesson()

    @property
    def lesson(self) -> Lesson:
        """With the edits that the browser has yet to store."""
        lesson = self.stored
        for edit in self.edits.values():
            with suppress(RefusalError):
                lesson = edit(lesson)
        return lesson

    @property
    def ready(self) -> bool:
        """Whether the server has all of it that there is to be had."""
        return self.known and not self._wanted(self.lesson)

    def edit(self, edit: Edit) -> None:
        """Raises RefusalError if the lesson as it stands does not allow it."""
        edit(self.lesson)
        self.made += 1
        self.edits[self.made] = edit

    def show(self) -> None:
        lesson, report = self.lesson, self.report
        data: dict[str, Any] = {"epoch": self.epoch, "heard": report.time}
        data |= {"edit": None, "store": None, "fetch": self._wanted(lesson)}
        if self.known and self.edits and not report.failed:
            # Data go first, one piece at a time, so that no outline is kept without them.
            unsent = ((key, uploads.get(key)) for key in lesson.uploads if key not in report.keys)
            if given := next(((key, arrays) for key, arrays in unsent if arrays), None):
                data["store"] = given[0], base64.b64encode(pack(given[1])).decode()
            else:
                edit = {"number": self.made, "base": report.outline, "keys": lesson.uploads}
                data["edit"] = edit | {"outline": write_toml(lesson)}
        show_component(_KEY, _KEY, data, on_report_change=rerun)

    def take_report(self) -> None:
        report = msgspec.convert(sent_by(_KEY, "report") or {}, _Report)
        if report.epoch != self.epoch:
            return
        if report.failed:
            report.outline, report.keys = self.report.outline, self.report.keys
        if report.data and report.data[0] not in self.fetched and not uploads.get(report.data[0]):
            owner = visitor()
            self.fetched.add(report.data[0])
            with suppress(RefusalError):
                keep(unpack(base64.b64decode(report.data[1])), owner)
        self.report = report
        self.edits = {n: edit for n, edit in self.edits.items() if n > report.edited}

    def _wanted(self, lesson: Lesson) -> str | None:
        lacking = {key for key in lesson.uploads if uploads.get(key) is None}
        self.fetched &= lacking
        return min(lacking.intersection(self.report.keys) - self.fetched, default=None)


def draft() -> Draft:
    """From its first use in a visit, every page keeps it in step with the browser."""
    found: Draft = st.session_state.setdefault("draft-memory", Draft())
    found.take_report()
    found.widgets.take_edits(found)
    return found


def keep_draft() -> None:
    if "draft-memory" in st.session_state:
        draft().show()
