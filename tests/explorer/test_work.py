"""Reading and writing files is heavy work too, and stops like any other."""

import io
import os
import time
from functools import partial

import numpy as np
import psutil
import pytest
from PIL import Image

from explorer import work
from explorer.data.images import read_image
from explorer.data.tables import parse_table
from explorer.exports.tables import csv_file
from explorer.lecture.files import read_lesson, write_lesson
from explorer.lecture.lesson import Lesson, Scene
from explorer.storage.uploads import keep
from explorer.work import AbandonedError, Job
from solver import RefusalError

LONG = 2 * work.STOP_SECONDS


class Impatient(Job):
    """Abandoned once its work is under way."""

    def report(self, done):
        self.abandoned = done > 0
        super().report(done)


def stoppable(call, seconds=LONG):
    return Job(np.inf).run(lambda: work.stoppable("Reading", seconds, call))


def test_only_a_long_call_gets_a_process_of_its_own():
    assert stoppable(os.getpid, work.STOP_SECONDS) == os.getpid()
    assert not psutil.pid_exists(stoppable(os.getpid))


def test_a_refusal_comes_back_from_that_process():
    with pytest.raises(RefusalError, match="no rows of data"):
        stoppable(partial(parse_table, b""))


def test_an_abandoned_call_is_ended(tmp_path):
    def forever():
        (tmp_path / "starting").write_text(str(os.getpid()))
        (tmp_path / "starting").rename(tmp_path / "pid")
        time.sleep(600)

    class UntilStarted(Job):
        def report(self, done):
            if (tmp_path / "pid").exists():
                raise AbandonedError

    with pytest.raises(AbandonedError):
        UntilStarted(np.inf).run(lambda: work.stoppable("Reading", LONG, forever))
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))


def large_image():
    file = io.BytesIO()
    Image.new("1", (6000, 6000)).save(file, "PNG")
    return file.getvalue()


def large_lesson():
    key = keep({"values": np.zeros(4_000_000)})
    return Lesson("A", (Scene(title="A", board="signal", state={"upload": key}),))


@pytest.mark.parametrize(
    "task",
    [
        lambda: parse_table(b"1.25,2.5\n" * 1_000_000),
        lambda: read_image(large_image()),
        lambda: read_lesson(b"a = [" + b"1," * 2_000_000 + b"]"),
        lambda: write_lesson(large_lesson()),
        lambda: csv_file({"a": np.arange(200_000)}),
    ],
    ids=["table", "image", "lesson", "saved lesson", "saved fit"],
)
def test_a_large_file_can_be_abandoned_midway(task):
    with pytest.raises(AbandonedError):
        Impatient(np.inf).run(task)
