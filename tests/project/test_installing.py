"""The installed command, away from the checkout. Dependencies come from this environment."""

import os
import subprocess
import sys

import pytest
from app import ROOT, Board, Server
from playwright.sync_api import expect


def assert_whole(page, url):
    signal = Board(page, f"{url}/signal?lam=2000")
    expect(signal.caption).to_contain_text("after 1898")
    expect(page.locator("html")).to_have_css("font-size", "15px")
    expect(Board(page, f"{url}/lecture").root.locator("h1")).to_have_text("The trick")


@pytest.mark.parametrize("source", [str(ROOT), f"git+{ROOT.as_uri()}"], ids=["wheel", "git"])
def test_the_installed_command_has_its_theme_front_end_and_data(source, new_page, tmp_path):
    if source.startswith("git") and not (ROOT / ".git").exists():
        pytest.skip("This copy is not a git checkout")
    site = tmp_path / "site"
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *options, source], check=True)
    command = [site / "bin" / "solar-explorer", "--no-browser", "--port"]
    with Server(
        command=command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    ) as server:
        assert_whole(new_page(), server.url)
    assert list((site / "solver").rglob("*.nbi"))


def test_plain_streamlit_runs_a_checkout(new_page):
    run = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py", "--server.headless=true"]
    with Server(command=[*run, "--server.port"]) as server:
        assert_whole(new_page(), server.url)


def test_a_faulty_lesson_stops_the_command_with_its_reason(tmp_path):
    (tmp_path / "bad.toml").write_text('version = 1\n[[scene]]\ntitle = "A"\nboard = "moon"')
    command = [sys.executable, "-m", "explorer", "--no-browser", tmp_path / "bad.toml"]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert ended.returncode == 2
    assert "Scene 1" in ended.stderr
    assert "Traceback" not in ended.stderr
