import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from agent4poi import Agent4POI, StoreError
from agent4poi.store import database, migrations, tables


def execute(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_build_the_tables_that_the_code_uses(town_db):
    assert ScriptDirectory(str(Path(migrations.__file__).parent)).get_heads() == [database.HEAD]
    engine = create_engine(f"sqlite:///{town_db}")
    with engine.connect() as connection:
        context = MigrationContext.configure(
            connection, opts={"version_table": database.VERSION_TABLE}
        )
        assert compare_metadata(context, tables.metadata) == []
    engine.dispose()


def test_a_first_release_catalogue_opens_whole_and_gains_its_yelp_visits(tmp_path):
    db = tmp_path / "old.db"
    engine = create_engine(f"sqlite:///{db}")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "agent4poi.store:migrations")
        command.upgrade(config, "0001")
    engine.dispose()
    for statement in (
        "a4p_venues (id, name, categories, attributes, closed, revision, digest) "
        "VALUES ('v', 'Alder', '[]', '{}', 0, 'r', 'd')",
        "a4p_visits VALUES ('u', '2020-01-01', 'v', 'solo', 'coffee', 'd')",
        "a4p_evidence VALUES ('v', 'review', '1', 'Fine', '2020-01-01', 'Yelp', 'u', 4, 'd'), "
        "('v', 'review', '2', 'Good', '2021-01-01', 'Yelp', 'u', 5, 'd'), "
        "('v', 'review', '3', 'Ours', '2022-01-01', NULL, 'u', 5, 'd')",
    ):
        execute(db, f"INSERT INTO {statement}")

    with Agent4POI.open(db) as agent:
        catalogue = agent.store.catalogue
        assert catalogue.counts() == {"venues": 1, "reviews": 3, "visits": 2}
        visits = [(v.time, v.company, v.request) for v in catalogue.visits("u")]
        sources = agent.stats().sources
    assert sources["Yelp"] == {"reviews": 2, "visits": 2}
    assert sources["(not recorded)"] == {"venues": 1, "reviews": 1}
    assert visits == [("2020-01-01", "solo", "coffee"), ("2021-01-01", None, None)]


def test_a_cache_that_does_not_name_its_venues_is_read_and_is_emptied_by_a_removal(cafes):
    results = f"{cafes}.cache/results.db"
    execute(results, "ALTER TABLE a4p_cache_steps DROP COLUMN venue")
    execute(results, "INSERT INTO a4p_cache_steps (key, value) VALUES ('old', x'01')")
    with Agent4POI.open(cafes) as agent:
        assert agent.store.steps.get(["old"]) == {"old": b"\x01"}
        agent.remove_venue("alder")
        assert agent.store.steps.get(["old"]) == {}


def test_a_catalogue_from_a_newer_release_is_refused(cafes):
    execute(cafes, "UPDATE a4p_version SET version_num = '9999'")
    with pytest.raises(StoreError, match="newer"):
        Agent4POI.open(cafes)


def test_a_database_can_be_shared_with_other_software(catalogue, tmp_path):
    execute(tmp_path / "own.db", "CREATE TABLE venues AS SELECT 'theirs' AS name")
    db = catalogue(venues=[{"name": "Ours"}])
    assert execute(db, "SELECT name FROM venues") == [("theirs",)]


def test_a_file_that_is_no_database_is_left_alone(cli, table, tmp_path):
    (tmp_path / "notes.db").write_text("my notes " * 100)
    venues = table("venues.csv", [{"name": "A"}])
    assert "not a database" in cli("import", "venues", venues, "--db", "notes.db").error
    assert (tmp_path / "notes.db").read_text() == "my notes " * 100


def test_an_import_in_progress_does_not_block_a_request(cafes):
    with Agent4POI.open(cafes) as importer, importer.store.catalogue.writing() as writer:
        writer.remove_evidence([("alder", "description", "own")])
        with Agent4POI.open(f"sqlite:///{cafes}") as agent:
            assert len(agent.recommend("quiet").results) == 3


def test_a_full_disk_is_named_and_corrupts_nothing(cafes, table, server):
    resource = pytest.importorskip("resource", reason="needs a limit on the size of files")
    reviews = [{"venue_id": "alder", "text": f"{n} {'long ' * 99}"} for n in range(3000)]

    def within(kilobytes, *arguments):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes << 10, kilobytes << 10))

        command = [sys.executable, "-m", "agent4poi", *arguments, "--db", cafes]
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=limit)
        assert done.returncode == 1 and "Cannot use" in done.stderr, done.stderr
        assert "Traceback" not in done.stderr

    within(500, "import", "reviews", table("many.csv", reviews), "--no-index")
    within(70, "recommend", "quiet", *server.options)
    for db in (cafes, f"{cafes}.cache/results.db"):
        assert execute(db, "PRAGMA integrity_check") == [("ok",)]
    with Agent4POI.open(cafes, **server.settings) as agent:
        assert agent.store.catalogue.counts()["reviews"] == 3
        assert len(agent.recommend("quiet").results) == 3
