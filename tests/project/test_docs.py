import re
from pathlib import Path

import pytest

from explorer.lecture.library import open_file

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def example(page, language):
    return re.search(f"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()


def test_the_readmes_example():
    names = {}
    exec(example("README.md", "python"), names)
    assert (names["fit"].verdict.kind, names["fit"].solves) == ("theorem", 1)


def test_the_example_lesson():
    lesson = open_file(example("docs/teaching.md", "toml").encode())
    assert [scene.board for scene in lesson.scenes] == ["plane", "signal"]
