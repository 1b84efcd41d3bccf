"""Backups, files that change under a service, damaged caches, and text that must not linger."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from agent4poi import Agent4POI, BusyError, Records
from agent4poi.admin import CatalogueAdmin
from agent4poi.serve.api import make_app
from tests.test_released import CATALOGUE

TWO = "id,name,category / a,Alder,Cafe / b,Birch,Cafe"
VISIT = {"user_id": "u", "venue_id": "a", "time": "2026-05-01T10:00"}
SECRET = "id,venue_id,user_id,text / 1,a,u1,Very quiet; ask for Zebulon at the bar."


@pytest.fixture
def served(own, server):
    own.load("venues", TWO)
    with Agent4POI.open(own.agent.store.path, **server.settings) as agent:
        yield agent


@pytest.fixture
def http(served):
    return TestClient(make_app(served), "http://localhost")


def listed(http):
    return [venue["name"] for venue in http.get("/venues", params={"limit": 999}).json()]


def names_in(db):
    with closing(sqlite3.connect(db)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return sorted(name for (name,) in connection.execute("SELECT name FROM a4p_venues"))


def holding(folder, word):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".csv")
    return [path.name for path in files if word in path.read_bytes()]


@pytest.mark.parametrize("swap", [shutil.move, shutil.copyfile])
def test_a_service_follows_a_replaced_file(own, http, tmp_path, swap):
    own.agent.close()
    assert http.post("/visits?prefetch=false", json=[VISIT]).status_code == 200
    names = [f"Cedar {n:03}" for n in range(500)]
    with CatalogueAdmin.open(tmp_path / "new.db", create=True) as other:
        other.load(Records("venues", [{"name": name} for name in names]))
    assert listed(http) == ["Alder", "Birch"]
    swap(tmp_path / "new.db", tmp_path / "t.db")
    assert listed(http) == names
    assert http.post("/reviews", json=[{"venue_id": "a", "text": "Calm."}]).status_code == 422
    assert http.post("/visits?prefetch=false", json=[VISIT | {"venue_id": names[0]}]).is_success
    assert names_in(tmp_path / "t.db") == names


def test_a_service_waits_for_a_missing_file_and_migrates_an_older_one(own, http, tmp_path):
    own.agent.close()
    (tmp_path / "t.db").unlink()
    assert http.get("/health").status_code == 503 and not (tmp_path / "t.db").exists()
    shutil.copyfile(CATALOGUE, tmp_path / "t.db")
    assert http.get("/health").is_success and len(listed(http)) == 46


def test_a_write_that_a_swap_overtakes_is_not_saved(own, blank_db):
    def overtaken(job):
        Records("venues", [{"name": "Alder"}])(job)
        shutil.move(shutil.copyfile(blank_db, own.folder / "new.db"), own.folder / "t.db")

    with pytest.raises(BusyError, match="replaced"):
        own.agent.load(overtaken)
    assert own.names() == []


def test_a_finished_import_is_in_the_file_itself(own, served):
    with closing(sqlite3.connect(served.store.path)) as reader:
        reader.execute("SELECT count(*) FROM a4p_venues").fetchall()
        own.load("venues", "id,name / d,Dogwood", "more.csv")
        copy = shutil.copyfile(served.store.path, own.folder / "copy.db")
    assert names_in(copy) == ["Alder", "Birch", "Dogwood"]


def test_a_backup_is_restored_under_a_running_service(cli, own, served, http):
    db, fitted = served.store.path, served.calibration.model_copy(update={"bias": 0.25})
    served.save_calibration(fitted)
    with served.store.catalogue.writing() as writer:
        writer.put_document("ranker", {"heads": []})
    assert cli("backup", "b.db", "--db", db, "--json").json == {"venues": 2, "visits": 0}
    assert "--force" in cli("backup", "b.db", "--db", db).error
    assert "itself" in cli("backup", db, "--db", db, "--force").error

    served.save_calibration(fitted.model_copy(update={"bias": 1.0}))
    own.load("reviews", SECRET)
    own.agent.remove_venue("b")
    assert "Zebulon" in served.recommend("quiet").model_dump_json()
    assert "would restore 2 venues" in cli("restore", "b.db", "--db", db, "--dry-run").out
    assert listed(http) == ["Alder"]
    for target in (db, "fresh.db"):
        assert cli("restore", "b.db", "--db", target, "--json").json["after"]["venues"] == 2
    assert listed(http) == ["Alder", "Birch"] and served.new_run().calibration == fitted
    assert served.store.catalogue.document("ranker") == {"heads": []}
    assert holding(own.folder, b"Zebulon") == []


def test_a_bad_backup_is_refused_and_a_damaged_catalogue_is_set_aside(cli, tmp_path):
    whole = shutil.copyfile(CATALOGUE, tmp_path / "old.db").read_bytes()
    for content in (whole[: len(whole) // 2], b"notes" * 999, b""):
        (tmp_path / "bad.db").write_bytes(content)
        assert "damaged" in cli("restore", "bad.db", "--db", "t.db").error
    (tmp_path / "bad.db").write_bytes(b"notes" * 999)
    assert "--force" in cli("restore", "old.db", "--db", "bad.db").error
    assert "46 venues" in cli("restore", "old.db", "--db", "bad.db", "--force", "--no-index").out
    assert (tmp_path / "bad.db.damaged").read_bytes() == b"notes" * 999
    assert (tmp_path / "old.db").read_bytes() == whole


@pytest.mark.parametrize("file", ["results.db", "vectors.db", "checkpoints.db"])
@pytest.mark.parametrize(
    "spoil", [lambda _: b"garbage" * 999, lambda whole: whole[: len(whole) // 2] or b"x" * 999]
)
def test_a_damaged_cache_is_rebuilt(cli, own, file, spoil):
    own.load("venues", TWO)
    own.agent.close()
    (path := own.agent.store.cache_dir / file).touch()
    path.write_bytes(spoil(path.read_bytes()))
    first = cli("stats", "--db", "t.db", "--json")
    assert first.json["venues"] == 2 and "rebuilt" in first.err
    assert cli("cache", "--prune", "0", "--db", "t.db").err == ""


def test_damage_deep_in_a_cache_is_mended_when_it_is_met(own):
    store, values = own.agent.store, {str(n): bytes(500) for n in range(500)}
    store.steps.put(values)
    store.close()
    whole = (path := store.cache_dir / "results.db").read_bytes()
    path.write_bytes(whole[:100_000].ljust(len(whole), b"\xff"))
    assert store.steps.get(iter(values)) == {}
    store.steps.put(values)
    assert store.steps.count() == 500


@pytest.mark.parametrize("sync", [False, True])
def test_replaced_text_leaves_the_caches(own, served, sync):
    own.load("reviews", SECRET)
    served.recommend("quiet cafe")
    assert any(name.startswith("results") for name in holding(own.folder, b"Zebulon"))
    own.load("reviews", "id,venue_id,user_id,text / 1,a,u2,Very quiet.", sync=sync)
    assert holding(own.folder, b"Zebulon") == []


def test_another_cache_folder_catches_up_when_it_is_next_opened(own, server):
    own.load("venues", TWO)
    own.load("reviews", f"{SECRET} / 2,b,u2,Quiet as a mouse.")
    settings = server.settings | {"cache_dir": own.folder / "elsewhere"}
    with Agent4POI.open(own.agent.store.path, **settings) as agent:
        agent.recommend("quiet cafe")
    own.agent.remove_user("u1")
    assert holding(own.folder, b"Zebulon")
    Agent4POI.open(own.agent.store.path, **settings).close()
    assert holding(own.folder, b"Zebulon") == [] and holding(own.folder / "elsewhere", b"mouse")


def test_a_post_replaces_only_its_authors_own_post(own, http):
    own.load("reviews", "id,venue_id,user_id,text / 1,a,u1,Quiet.")
    for user, text in [("u1", "Quiet."), ("u9", "Bad."), ("u9", "Terrible."), ("u1", "Mine.")]:
        review = {"id": "1", "venue_id": "a", "user_id": user, "text": text}
        assert http.post("/reviews", json=[review]).status_code == 200
    assert own.texts("a") == ["Mine.", "Quiet.", "Terrible."]
    refused = http.post("/reviews", json=[{"venue_id": "nowhere", "text": "Calm."}])
    assert refused.status_code == 422 and "nowhere" in refused.json()["error"]
