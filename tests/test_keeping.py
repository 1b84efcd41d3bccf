"""Sync, removal, search, stats and export."""

import shutil

import pytest
from PIL import Image

from agent4poi import Agent4POI, InputError, Records


def names(cli, *arguments):
    return [venue["name"] for venue in cli("venues", *arguments, "--json").json["venues"]]


def test_a_sync_removes_what_its_own_source_lost_and_nothing_else(cli, table, tmp_path):
    (tmp_path / "porto").mkdir()
    ours = [{"id": "a", "name": "Ash"}, {"id": "b", "name": "Birch"}]
    cli("import", "venues", table("venues.csv", ours))
    cli("import", "venues", table("porto/venues.csv", [{"id": "c", "name": "Cedar"}]))
    reviews = [{"venue_id": name, "text": "Good."} for name in "abc"]
    cli("import", "reviews", table("reviews.csv", reviews), "--no-index")

    shorter = table("venues.csv", ours[:1])
    assert cli("import", "venues", shorter, "--json").json["removed"] == {}
    assert "1 reviews" in cli("import", "venues", shorter, "--sync").error
    report = cli("import", "venues", shorter, "--sync", "--force", "--json").json
    assert report["removed"] == {"venues": 1, "reviews": 1}
    assert names(cli) == ["Ash", "Cedar"]

    shorter.write_text("id,name\n")
    assert "would empty" in cli("import", "venues", shorter, "--sync").error
    cli("remove", "source", "porto/venues.csv")
    assert names(cli) == ["Ash"]


def test_a_named_source_syncs_across_files_and_by_kind(cli, table):
    def load(kind, name, rows):
        return cli("import", kind, table(name, rows), "--source", "crm", "--sync", "--no-index")

    load("venues", "may.csv", [{"name": "Ash"}, {"name": "Birch"}])
    load("reviews", "said.csv", [{"venue": "Ash", "text": "Good."}])
    load("venues", "june.csv", [{"name": "Ash"}])
    assert cli("stats", "--json").json["sources"] == {"crm": {"venues": 1, "reviews": 1}}

    assert "crm" in cli("remove", "source", "erp").error
    assert "would remove 1 venues" in cli("remove", "source", "crm", "--dry-run").out
    assert names(cli) == ["Ash"]
    cli("remove", "source", "CRM")
    assert names(cli) == []


def test_records_from_python_need_a_name_to_be_synced(tmp_path):
    with Agent4POI.open(tmp_path / "own.db", create=True) as agent:
        agent.load(Records("venues", [{"name": "Ash"}]))
        with pytest.raises(InputError, match="name"):
            agent.load(Records("venues", [{"name": "Birch"}]), sync=True)
        assert [venue.name for venue in agent.venues()] == ["Ash"]


def test_a_removed_user_leaves_no_trace_in_any_file(cli, catalogue, server, tmp_path):
    db = catalogue(
        venues=[{"id": "a", "name": "Ash"}, {"id": "b", "name": "Birch"}],
        reviews=[
            {"venue_id": "a", "user_id": "-leaver", "text": "Quiet as a zebrafinch."},
            {"venue_id": "b", "user_id": "stayer", "text": "Quiet as a mouse."},
        ],
        visits=[{"venue_id": "b", "user_id": "-leaver", "time": "2026-01-01"}],
    )

    def holding(word):
        files = (path for path in tmp_path.glob("own.db*/**/*") if path.is_file())
        return [p.name for p in (*files, *tmp_path.glob("own.db-*"), db) if word in p.read_bytes()]

    with Agent4POI.open(db, **server.settings) as running:
        running.recommend("quiet", user="-leaver")
        files = {name.partition(".")[0] for name in holding(b"zebrafinch")}
        assert files == {"own", "results", "words"}
        removed = cli("remove", "user", "-leaver", "--db", db, "--json").json["removed"]
        assert removed == {"reviews": 1, "visits": 1}
        assert holding(b"zebrafinch") == holding(b"-leaver") == []

        server.take_calls()
        answer = running.recommend("quiet").model_dump_json()
    assert "zebrafinch" not in answer and "mouse" in answer
    assert not any("mouse" in call.data for call in server.calls)
    assert "nothing about" in cli("remove", "user", "-leaver", "--db", db).error


def test_a_venue_is_removed_only_by_its_id_or_whole_name(cli, cafes):
    assert "Do you mean Alder" in cli("remove", "venue", "ald", "--db", cafes).error
    removed = cli("remove", "venue", "Alder", "--db", cafes, "--json").json["removed"]
    assert removed == {"venues": 1, "reviews": 1, "photos": 1}
    assert names(cli, "--db", cafes) == ["Birch", "Cedar"]


def test_venues_are_searched_and_shown(cli, table):
    rows = [
        {"id": "-x", "name": "Café [bold]Ash", "category": "Cafes", "lat": 1, "lon": 1},
        {"id": "y", "name": "Birch", "category": "Pubs", "address": "Ash Lane", "lat": 2, "lon": 2},
    ]
    cli("import", "venues", table("venues.csv", rows))
    assert names(cli, "ash") == ["Birch", "Café [bold]Ash"]
    assert names(cli, "ash", "--near", "0,0", "--limit", "1") == ["Café [bold]Ash"]
    assert names(cli, "CAFE") == names(cli, "-x") == ["Café [bold]Ash"]
    assert names(cli, "--category", "pub") == ["Birch"]
    assert "Café [bold]Ash\n  Id: -x" in cli("venues", "-x").out
    coverage = cli("stats", "--json").json["coverage"]
    assert [coverage[name]["venues"] for name in ("position", "hours", "attributes")] == [2, 0, 0]


def test_an_export_round_trips(cli, town_db, table, server, tmp_path):
    cli("export", "town", "--db", town_db)
    cli("import", "catalogue", "town", "--db", "a.db", "--no-index")
    [first] = cli("venues", "--db", "a.db", "--limit", "1", "--json").json["venues"]
    more = {key: first[key] for key in ("name", "lat", "lon")} | {"sauna": "yes"}
    cli("enrich", table("more.csv", [more]), "--db", "a.db")
    (tmp_path / "images").mkdir()
    Image.new("RGB", (8, 8)).save(tmp_path / "images" / f"{first['id']}.png")
    cli("import", "photos", "images", "--db", "a.db")
    server.script = lambda call: "A dark room."
    cli("describe", *server.options, "--db", "a.db", "--no-index")
    with Agent4POI.open("a.db") as agent:
        agent.save_calibration(agent.calibration)

    assert cli("export", "one", "--db", "a.db", "--json").json["photos"] == 1
    shutil.rmtree(tmp_path / "images")
    cli("import", "catalogue", "one", "--db", "b.db", "--no-index")
    cli("export", "two", "--db", "b.db")

    def files(folder):
        return {p.name: p.read_bytes() for p in (tmp_path / folder).rglob("*") if p.is_file()}

    assert files("one") == files("two") and len(files("one")) == 6
    with Agent4POI.open("a.db") as a, Agent4POI.open("b.db") as b:
        assert a.store.catalogue.checksum() == b.store.catalogue.checksum()
        assert a.stats() == b.stats()
    assert "in the way" in cli("export", "one", "--db", "a.db").error

    visits = tmp_path / "one" / "visits.jsonl"
    visits.write_text(visits.read_text().partition("\n")[0])
    assert "cut off" in cli("import", "catalogue", "one", "--db", "c.db").error
