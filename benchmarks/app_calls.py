"""Time the app's own Python, with no browser: python benchmarks/app_calls.py"""

import io

import numpy as np
import openpyxl
from timing import alone, duration, table

import solver as sv
from explorer.boards import plane
from explorer.boards.core.board import Event, Viewport
from explorer.boards.core.codec import build
from explorer.boards.plane.presets import PRESETS
from explorer.boards.plane.state import Plane
from explorer.data.tables import parse_table
from explorer.exports.figures import animation
from explorer.exports.handout import handout
from explorer.exports.tables import csv_file
from explorer.lecture.library import TOUR, lesson_named


def time_preset(fields):
    before = build(Plane, fields)

    def drag(place):
        moved = plane.BOARD.update(before, Event("drag", "x", [before.x, tuple(place.tolist())]))
        return plane.BOARD.draw(moved, Viewport(dragging=True), before)

    return duration(alone(lambda rng: before.x + rng.uniform(-0.3, 0.3, 2), drag, 0.5).seconds)


def workbook(values):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in enumerate(values.tolist()):
        sheet.append(row)
    book.save(file)
    return file.getvalue()


def files():
    x = np.random.default_rng().normal(size=1_000_000).round(4)
    columns = {"position": np.arange(x.size), "value": x}
    text, book, fit = csv_file(columns), workbook(x[:100_000]), sv.fit(x, sv.FusedLasso(10))
    return {
        "Reading 1,000,000 rows of CSV": lambda _: parse_table(text),
        "Reading 100,000 rows of xlsx": lambda _: parse_table(book),
        "A fit of 1,000,000 rows as CSV": lambda _: csv_file(columns | {"mean": fit.mean}),
        "The Plane as an animation": lambda _: animation(plane.BOARD, Plane(), Viewport()),
        "The lecture as a web page": lambda _: handout(lesson_named(TOUR)),
    }


if __name__ == "__main__":
    presets = ([name, time_preset(fields)] for name, fields in PRESETS.items())
    table("Update and draw, while x is dragged", ["Preset", "Time"], presets)
    laps = {name: alone(lambda _: np.empty(0), call) for name, call in files().items()}
    table("Files", ["Task", "Time"], ([name, duration(lap.seconds)] for name, lap in laps.items()))
