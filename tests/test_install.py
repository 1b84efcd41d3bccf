import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

pytestmark = pytest.mark.skipif(
    not os.environ.get("AGENT4POI_TEST_INSTALL"),
    reason="set AGENT4POI_TEST_INSTALL=1 to install into a new environment, which takes minutes",
)


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_wheel_and_a_git_url_both_run_the_demo(tmp_path):
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = (sys.executable, "-m", "pip")
    install = (*pip, "--python", scripts / "python", "install", "--no-compile")
    run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("agent4poi-*.whl")

    for source in (
        ("--constraint", ROOT / "constraints.txt", wheel),
        ("--force-reinstall", "--no-deps", f"git+{ROOT.as_uri()}"),
    ):
        run(*install, *source, cwd=tmp_path)
        shown = run(scripts / "agent4poi", "recommend", "--demo", "coffee", "--json", cwd=tmp_path)
        assert json.loads(shown)["results"][0]["verdicts"]
    assert not list((tmp_path / "env").glob("**/site-packages/torch"))
