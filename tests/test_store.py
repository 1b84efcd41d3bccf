import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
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
