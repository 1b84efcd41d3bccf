"""The first run's download, against a hub on loopback that serves the real embedder."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from agent4poi import Agent4POI, Configuration, ModelError
from agent4poi.models.judge.deberta import SHIPPED


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        path = self.server.folder / Path(self.path).name
        content = path.read_bytes() if path.is_file() and "/missing/" not in self.path else b""
        self.send_response(200 if content else 404)
        self.send_header("Content-Length", str(len(content)))
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        if self.path.endswith(".onnx"):
            self.server.downloads += 1
            self.wfile.write(content[:1000])
            self.server.started.set()
            self.server.may_finish.wait(60)
            content = content[1000:]
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(town):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as http:
        http.folder, http.downloads = town.index.encoder.files.folder, 0
        http.started, http.may_finish = threading.Event(), threading.Event()
        http.handle_error = lambda *_: None  # one client is killed on purpose
        threading.Thread(target=http.serve_forever, args=[0.01], daemon=True).start()
        yield http
        http.may_finish.set()
        http.shutdown()


@pytest.fixture
def start_request(hub, cli, table, tmp_path):
    venues = table("venues.csv", [{"name": "A", "description": "A quiet café."}])

    def start(db, embedder="invented/embedder"):
        assert cli("import", "venues", venues, "--db", db).code == 0
        environment = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "HF_HOME": str(tmp_path / "hub"),
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
            "AGENT4POI_HOME": str(tmp_path / "home"),
            "AGENT4POI_EMBEDDER": embedder,
            "AGENT4POI_MODEL": "similarity",
        }
        command = [sys.executable, "-m", "agent4poi", "recommend", "--db", db]
        return subprocess.Popen(
            command, env=environment, cwd=tmp_path, stderr=subprocess.PIPE, text=True
        )

    return start


def test_two_first_runs_download_once_and_say_the_size_first(hub, start_request):
    with start_request("a.db") as first:
        assert any("MB), once" in line for line in first.stderr)
        with start_request("b.db") as second:
            assert any("Waiting for another process" in line for line in second.stderr)
            hub.may_finish.set()
            assert (first.wait(), second.wait(), hub.downloads) == (0, 0, 1)


def test_an_interrupted_download_is_redone_and_later_runs_need_no_hub(hub, start_request, tmp_path):
    with start_request("a.db") as first:
        assert hub.started.wait(60)
        first.kill()
    hub.may_finish.set()
    with start_request("b.db") as second:
        assert second.wait() == 0
    hub.folder = tmp_path / "nothing"
    with start_request("c.db") as third:
        assert (third.wait(), hub.downloads) == (0, 2)


def test_an_unknown_model_is_named(start_request):
    with start_request("a.db", "invented/missing") as process:
        said = process.stderr.read()
    assert process.returncode == 1
    assert "Cannot download invented/missing" in said


def test_a_local_folder_is_a_model(cafes, town, tmp_path):
    pairs = [(town.bank["quiet"].affordance, "It is very quiet.")]
    flan = town.configured(Configuration(model="embedded:base")).reasoner.judge
    [expected], folder = flan.weigh(pairs), flan.files.ensure(town.progress)
    options = {"embedder": str(tmp_path), "home": tmp_path / "home"}
    with Agent4POI.open(cafes, f"embedded:{folder}", **options) as agent:
        [found] = agent.reasoner.judge.weigh(pairs)
    assert found == pytest.approx(expected, abs=0.02) and found[0] > 0.8

    (tmp_path / "empty").mkdir()
    with (
        Agent4POI.open(cafes, f"embedded:{tmp_path / 'empty'}", **options) as agent,
        pytest.raises(ModelError, match="empty"),
    ):
        agent.reasoner.judge.weigh(pairs)


def test_a_judge_of_ones_own_is_loaded_from_its_folder(cafes, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "mine")
    card = json.loads((folder / "judge.json").read_text("utf-8"))
    (folder / "judge.json").write_text(json.dumps(card | {"quote_for": 0.999999}), "utf-8")

    def voices(**settings):
        with Agent4POI.open(cafes, **settings) as agent:
            return agent.ask("alder", "Is it quiet?")[0].voices.support, agent.reasoner.judge

    (shipped, _), (sceptical, judge) = voices(), voices(judge=folder)
    shutil.rmtree(judge.files.folder)
    assert shipped > 0 and sceptical == 0
