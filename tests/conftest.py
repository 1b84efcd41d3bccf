import csv
import json
import os
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import settings

from agent4poi import Agent4POI
from agent4poi.cli.main import main
from agent4poi.sources.sample import sample_town
from tests import visit_log
from tests.chat_server import ChatServer
from tests.own_files import blank_db, own  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, max_examples=100, deadline=None, database=None
)
settings.load_profile("seeded")

# The developer's own settings and keys stay out. The home stays, since the models are in it.
for name in list(os.environ):
    ours = name.startswith("AGENT4POI_") and not name.startswith(
        ("AGENT4POI_TEST", "AGENT4POI_HOME")
    )
    if ours or name.startswith(("OPENAI_", "AZURE_OPENAI_", "VLLM_", "LANGSMITH_", "LANGCHAIN_")):
        del os.environ[name]


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def error(self):
        assert self.code != 0, self.out
        assert "Traceback" not in self.err
        return self.err


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs the real command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    interrupt = signal.getsignal(signal.SIGINT)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["agent4poi", *map(str, arguments)])
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main()
        signal.signal(signal.SIGINT, interrupt)
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def town_db(tmp_path_factory):
    """The sample town. Tests share its caches and never change its catalogue."""
    path = tmp_path_factory.mktemp("town") / "town.db"
    with Agent4POI.open(path, create=True) as agent:
        agent.load(sample_town)
    return path


@pytest.fixture(scope="session")
def town(town_db):
    with Agent4POI.open(town_db) as agent:
        yield agent


@pytest.fixture(scope="session")
def habits_db(tmp_path_factory):
    """Venues and visits, with no other evidence. Tests never change its catalogue."""
    path = tmp_path_factory.mktemp("habits") / "habits.db"
    return visit_log.write(path, visit_log.VENUES, visit_log.habitual_visits())


@pytest.fixture
def evaluate(cli, habits_db, tmp_path):
    """Runs `eval visits` into the test's own folder."""

    def run(systems, *arguments, db=habits_db, out=tmp_path):
        return cli(
            "eval", "visits", "--systems", systems, *arguments, "--db", db, "--out", out, "--json"
        )

    return run


@pytest.fixture
def table(tmp_path):
    def write(name, rows):
        path = tmp_path / name
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write


@pytest.fixture
def catalogue(cli, table, tmp_path):
    """Imports lists of rows, named by their kind, and returns the database."""

    def load(**kinds):
        db = tmp_path / "own.db"
        for kind, rows in kinds.items():
            assert cli("import", kind, table(f"{kind}.csv", rows), "--db", db, "--json").json[
                "read"
            ]
        return db

    return load


@pytest.fixture
def cafes(catalogue):
    """Three cafés. Each has one review and one photo that no other has."""
    names = ["alder", "birch", "cedar"]
    return catalogue(
        venues=[{"id": name, "name": name.title(), "category": "Cafes"} for name in names],
        reviews=[
            {"venue_id": name, "date": "2026-03-01", "text": f"It is very quiet at {name}."}
            for name in names
        ],
        photos=[{"venue_id": name, "description": f"A calm room at {name}."} for name in names],
    )


@pytest.fixture
def server():
    with ChatServer() as running:
        yield running


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("AGENT4POI_TEST_DATA")):
        pytest.skip("AGENT4POI_TEST_DATA does not name a folder of real data sets")
    return Path(folder)
