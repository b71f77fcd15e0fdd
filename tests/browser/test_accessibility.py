import pytest
from axe_playwright_python.sync_playwright import Axe

PAGES = [
    "/?contest=1&order=picked&orbitopes=1",
    "/signal?source=blocks&size=1000&zoom=100,200",
    *(f"/groups?board={name}" for name in ("robin_hood", "space", "coxeter", "verdicts")),
    *(f"/graphs?board={name}" for name in ("graph", "image", "table")),
    "/graphs?chosen=2",
    "/graphs?board=image&paint=e3",
    "/lecture?scene=6",
    "/lecture?overlay=scenes",
]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
def test_our_markup_passes_axe(visit, path, theme):
    board = visit(path, color_scheme=theme)
    ours = {"include": [{"fromShadowDom": ["[data-testid=stBidiComponentIsolated]", ".board"]}]}
    found = Axe().run(board.page, ours, {"resultTypes": ["violations"]}).response
    assert found["passes"]
    assert [(v["id"], v["nodes"][0]["html"][:200]) for v in found["violations"]] == []
