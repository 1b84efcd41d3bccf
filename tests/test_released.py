"""What released versions offered still exists, and what they stored still opens whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from agent4poi import Agent4POI, Answer, Export
from tests.surface import surface

RELEASED = Path(__file__).parent / "released"
CATALOGUE, EXPORT = RELEASED / "catalogue-0003.sqlite", RELEASED / "export-1"


def records(folder, kind):
    return [json.loads(line) for line in (folder / f"{kind}.jsonl").read_text("utf-8").splitlines()]


def test_no_public_name_has_gone():
    assert set((RELEASED / "surface.txt").read_text().splitlines()) - surface() == set()


@pytest.fixture(params=["catalogue", "export"])
def opened(request, tmp_path):
    db = tmp_path / "town.db"
    if request.param == "catalogue":
        shutil.copyfile(CATALOGUE, db)
    with Agent4POI.open(db, "embedded:base", create=True) as agent:
        if request.param == "export":
            agent.load(Export(EXPORT), index=False)
        yield agent


def test_every_stored_value_is_still_there(opened, tmp_path):
    opened.export(tmp_path / "now")
    for kind, count in {"venues": 46, "evidence": 322, "visits": 55}.items():
        then, now = records(EXPORT, kind), records(tmp_path / "now", kind)
        assert len(then) == len(now) == count
        for record in then:
            assert any(record.items() <= other.items() for other in now), record
    assert opened.calibration.weights == {"support": 1.5, "opposition": -1.5, "listing": 2.5}


def test_the_catalogue_is_of_the_released_schema(tmp_path):
    with closing(sqlite3.connect(shutil.copyfile(CATALOGUE, tmp_path / "town.db"))) as connection:
        [(table,)] = connection.execute("SELECT name FROM sqlite_master WHERE name LIKE '%version'")
        assert connection.execute(f"SELECT * FROM {table}").fetchall() == [("0003",)]


def test_a_saved_answer_takes_a_follow_up(opened, server):
    earlier = Answer.model_validate_json((RELEASED / "answer.json").read_text("utf-8"))
    with Agent4POI.open(opened.store.path, **server.settings) as agent:
        later = agent.recommend("not that one", after=earlier)
    assert later.situation == "Monday 10:00" and len(later.results) == 2
    assert earlier.results[0].venue.id not in [result.venue.id for result in later.results]


def test_saved_runs_give_the_same_report(cli):
    then = json.loads((RELEASED / "runs-1" / "report.json").read_text("utf-8"))
    now = cli("eval", "report", RELEASED / "runs-1", "--json").json
    for part in ("cases", "systems", "recall_curves"):
        assert now[part] == then[part]
    for name, some in then["slices"].items():
        assert now["slices"][name]["systems"] == some["systems"]
