"""The store and the queue, on a real PostgreSQL."""

import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import procrastinate
import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from PIL import Image

from agent4poi import Agent4POI, Export, InputError, Records, StoreError
from agent4poi.sources.sample import sample_town
from agent4poi.store import database, tables
from benchmarks.postgres import Postgres, programs
from tests import test_cache, test_word_index
from tests.chat_server import Refusal


@pytest.fixture(scope="module")
def postgres():
    if not programs():
        pytest.skip("PostgreSQL's initdb is not installed")
    with Postgres() as running:
        yield running


@pytest.fixture
def url(postgres, tmp_path, monkeypatch):
    monkeypatch.setenv("AGENT4POI_CACHE_DIR", str(tmp_path))
    return postgres.new_database()


@pytest.fixture
def catalogue(cli, table, url):
    """In place of the usual one, so that the tests below, and `cafes`, run on PostgreSQL."""

    def load(**kinds):
        for kind, rows in kinds.items():
            assert cli("import", kind, table(f"{kind}.csv", rows), "--db", url, "--json").json[
                "read"
            ]
        return url

    return load


test_a_new_review = test_cache.test_a_new_review_reruns_that_venue_alone
test_twins = test_cache.test_a_question_is_answered_once_for_two_occasions_and_for_twin_venues
test_refresh = test_cache.test_refresh_reruns_one_step
test_checkpoints = test_cache.test_a_killed_request_repeats_no_finished_call
test_words = test_word_index.test_it_follows_imports_syncs_and_removals_in_a_running_process
test_counts = test_word_index.test_denials_copies_and_one_authors_posts_are_not_counted
test_cut_off = test_word_index.test_a_cut_off_hides_later_and_undated_reviews


def test_it_holds_and_answers_what_sqlite_does(url, town, server, tmp_path):
    with Agent4POI.open(url, create=True, **server.settings) as agent:
        assert not any(t.updated for t in agent.load(sample_town, index=False).read.values())
        assert not any(
            t.added or t.updated for t in agent.load(sample_town, index=False).read.values()
        )
        assert agent.store.catalogue.checksum() == town.store.catalogue.checksum()
        assert agent.stats() == town.stats()
        assert agent.venues("cafe") and agent.venue("reading room").id == "the-reading-room"
        occasion = {"request": "quiet", "when": "Monday 10:00", "user": "remote-worker"}
        agent.export(tmp_path / "out")
        with Agent4POI.open(tmp_path / "copy.db", create=True, **server.settings) as copy:
            copy.load(Export(tmp_path / "out"), index=False)
            assert agent.recommend(**occasion).results == copy.recommend(**occasion).results
        assert agent.remove_user("remote-worker")["visits"]
        cached = agent.store.judgments.count()
        assert agent.remove_venue("the-daily-grindstone")["venues"] == 1
        assert agent.store.judgments.count() < cached
        with agent.store.catalogue.engine.connect() as connection:
            options = {"version_table": database.VERSION_TABLE}
            options["include_name"] = lambda name, *_: (
                not re.search("a4p_(cache|words)", name or "")
            )
            context = MigrationContext.configure(connection, opts=options)
            assert compare_metadata(context, tables.metadata) == []


def test_an_import_is_all_or_nothing_and_syncs(cafes):
    with Agent4POI.open(cafes) as agent:
        before = agent.stats()
        with pytest.raises(InputError):
            agent.load(
                Records("venues", [{"name": "Fine"}, {"name": "Lost", "lat": 999, "lon": 0}])
            )
        agent.load(Records("venues", [{"name": "Trial"}]), dry_run=True)
        assert agent.stats() == before
        agent.load(Records("venues", [{"name": "100% A"}, {"name": "B"}]), name="feed")
        synced = agent.load(Records("venues", [{"name": "100% A"}]), name="feed", sync=True)
        assert synced.removed == {"venues": 1}


def test_errors_name_the_database_and_never_its_password(url):
    secret = url.replace("postgres@", "postgres:hunter2@")
    for location, kind in ((secret, InputError), (f"{secret}x", StoreError)):
        with pytest.raises(kind, match=r"postgresql://127") as raised:
            Agent4POI.open(location)
        assert "hunter2" not in str(raised.value)


def test_no_job_is_lost_to_a_killed_worker_and_a_crashed_database(cli, catalogue, postgres, server):
    names = [f"v{n}" for n in range(40)]
    url = catalogue(
        venues=[{"id": x, "name": x} for x in names],
        reviews=[{"venue_id": x, "text": f"Quiet at {x}."} for x in names],
    )
    shared = ["--db", url, *server.options]
    assert cli("prefetch", "quiet", "--queue", *shared, "--json").json == {"queued": 5}
    release = threading.Event()
    server.take_calls()
    server.script = lambda call: (call.step == "verdict" and release.wait(120), call.valid)[1]
    command = [sys.executable, "-m", "agent4poi", "worker", "--until-empty", *shared]
    with subprocess.Popen(command) as doomed, subprocess.Popen(command) as survivor:
        try:
            for _ in range(600):
                if sum(call.step == "verdict" for call in server.calls) == 16:
                    break
                time.sleep(0.1)
            doomed.kill()
            postgres.crash()
            release.set()
            time.sleep(2)
            postgres.start()
            assert survivor.wait(120) == 0
        finally:
            survivor.kill()
    assert cli("worker", "--status", *shared, "--json").json == {"todo": 0, "doing": 0, "failed": 0}
    assert cli("prefetch", "quiet", "--estimate", *shared, "--json").json["judgments"] == 0
    assert sum(call.step == "reviews" for call in server.calls) == 40


def test_photo_and_evaluation_jobs(cli, url, habits_db, server, tmp_path):
    cli("export", tmp_path / "out", "--db", habits_db)
    cli("import", "catalogue", tmp_path / "out", "--db", url)
    venue = cli("venues", "--db", url, "--json").json["venues"][0]["id"]
    (tmp_path / "images").mkdir()
    Image.new("RGB", (40, 40)).save(tmp_path / "images" / f"{venue}.png")
    cli("import", "photos", tmp_path / "images", "--db", url)
    server.script = lambda call: "A dark room."
    evaluation = ["eval", "visits", "--systems", "popularity,history", "--db", url, "--json"]
    assert cli(*evaluation, "--queue").json == {"queued": 2}
    assert cli("describe", "--model", "openai:eyes", "--queue", "--db", url, "--json").json == {
        "queued": 1
    }
    assert (
        cli("worker", "--until-empty", "--db", url, *server.options, "--json").json["failed"] == 0
    )
    assert len(list(tmp_path.glob("reports/visits/runs/*.jsonl"))) == 2
    assert cli("stats", "--db", url, "--json").json["undescribed"] == 0
    assert "needs PostgreSQL" in cli("worker", "--db", habits_db).error


def test_an_older_queue_is_migrated_and_an_unknown_one_refused(cli, cafes, server):
    shared = ["--db", cafes, *server.options]
    migrations = Path(procrastinate.schema.SchemaManager.get_migrations_path())
    until_3_2 = (path for path in sorted(migrations.glob("*.sql")) if path.name < "03.03")
    with psycopg.connect(cafes, autocommit=True) as connection:
        connection.execute("CREATE SCHEMA a4p_queue; SET search_path = a4p_queue")
        for path in until_3_2:
            connection.execute(path.read_text())
        assert cli("prefetch", "quiet", "--queue", *shared, "--json").json == {"queued": 1}

        def refuse_until_the_job_is_retried(call):
            [[attempts]] = connection.execute("SELECT attempts FROM procrastinate_jobs")
            return call.valid if attempts else Refusal(401, "Not yet")

        server.script = refuse_until_the_job_is_retried
        assert "Not yet" in cli("worker", "--until-empty", *shared).err
        assert not any(cli("worker", "--status", *shared, "--json").json.values())

        connection.execute("DROP FUNCTION procrastinate_fetch_job_v2")
        assert "procrastinate_fetch_job_v2" in cli("worker", "--status", *shared).error
