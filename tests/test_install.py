import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests import browsing
from tests.browsing import ask, expect, names, visit, watched
from tests.services import running

browser = browsing.browser

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.skipif(
    not os.environ.get("AGENT4POI_TEST_INSTALL"),
    reason="set AGENT4POI_TEST_INSTALL=1 to install into a new environment, which takes minutes",
)


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def check_the_page(browser):
    """It needs every module, Leaflet, the reader and the judge, and may call no other host."""
    with running("serve", "--demo") as url, watched(browser, url) as page:
        failed = []
        page.on("response", lambda reply: reply.ok or failed.append(reply.url))
        visit(page)
        ask(page, "a quiet cafe")
        expect(page.locator(".chips")).to_contain_text("Quiet")
        expect(page.locator(".evidence .quoted").first).to_be_visible()
        assert names(page) and page.locator(".leaflet-container .pin").count()
        assert "BSD" in page.request.get("/page/leaflet/LICENSE").text()
        assert not failed


def test_a_wheel_and_a_git_url_both_run_the_demo_and_the_page(tmp_path, monkeypatch, browser):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip")
    install = (*pip, "--python", scripts / "python", "install", "--no-compile")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("agent4poi-*.whl")

    for source in (
        ("--constraint", ROOT / "constraints.txt", f"{wheel}[serve]"),
        ("--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"),
    ):
        run(*install, *source, cwd=tmp_path)
        shown = run(scripts / "agent4poi", "recommend", "--demo", "coffee", "--json", cwd=tmp_path)
        assert json.loads(shown)["results"][0]["verdicts"]
        with monkeypatch.context() as installed:
            installed.setattr(sys, "executable", str(scripts / "python"))
            check_the_page(browser)
    assert not list((tmp_path / "env").glob("**/site-packages/torch"))
