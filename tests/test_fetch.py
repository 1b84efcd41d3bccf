import json
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from agent4poi import Agent4POI
from agent4poi.sources.open_data import service
from agent4poi.store import erasures
from agent4poi.store.mapped import MAPPED
from tests.open_data_server import DROP, OpenDataServer, mapped

NAMES = ["Café Ash", "Chain", "Chain", "Tower"]
WRENS = ["Wren Hill", "Wren Hill station", "Wren Infirmary", "Wren Street"]
TIMED_OUT = {"elements": [], "remark": 'runtime error: Query timed out in "query" at line 1'}


@pytest.fixture
def services(monkeypatch):
    """Waits are noted in place of being waited."""
    server = OpenDataServer()
    server.waits = []
    clock = SimpleNamespace(sleep=server.waits.append, monotonic=lambda: 1e6, time=time.time)
    monkeypatch.setattr(service, "time", clock)
    for name in ("nominatim", "overpass", "wikivoyage"):
        monkeypatch.setenv(f"AGENT4POI_{name.upper()}_URL", f"{server.url}/{name}")
    yield server
    server.close()


def names(cli):
    return [venue["name"] for venue in cli("venues", "--json").json["venues"]]


def wrens(cli, *options):
    return [place["name"] for place in cli("places", "wren", "--json", *options).json]


def test_a_name_becomes_a_merged_catalogue_that_shows_its_credits(cli, services):
    assert cli("fetch", "Wrenford").code == 0
    assert names(cli) == NAMES

    shown = cli("recommend", "quiet café with wifi", "--when", "Monday 10:00", "--top", "1").out
    assert "Café Ash" in shown and "Mon 08:00-18:00" in shown
    assert "“Very quiet.”  description, Wikivoyage: Wrenford/South (CC BY-SA)" in shown
    assert "Source: © OpenStreetMap contributors (ODbL); Wikivoyage" in shown

    again = cli("fetch", "Wrenford", "--sync", "--json").json
    assert not any(tally["added"] or tally["updated"] for tally in again["read"].values())
    assert again["removed"] == {}

    del services.elements[-1]
    assert cli("fetch", "Wrenford", "--sync", "--json").json["removed"] == {"venues": 1}
    cli("remove", "source", "Wikivoyage")
    assert names(cli) == ["Café Ash", "Chain"]
    assert cli("venues", "ash", "--json").json["venues"][0]["hours"] is None


def test_a_position_needs_no_look_up_and_keeps_to_its_radius(cli, services):
    cli("fetch", "--near", "38.8,-9.11", "--radius", "0.05", "--no-index")
    assert names(cli) == ["Chain"]
    assert "nominatim" not in {name for name, *_ in services.requests}


def test_requests_are_spaced_and_say_who_asks(cli, services, monkeypatch):
    cli("fetch", "Wrenford", "--no-index")
    asked = [name for name, *_ in services.requests]
    assert set(services.waits[asked.index("wikivoyage") + 1 :]) == {6}
    assert services.waits[2] == 1

    monkeypatch.setenv("AGENT4POI_CONTACT", "ops@example.org")
    cli("fetch", "Wrenford", "--no-index")
    assert "ops@example.org" in services.requests[-1][2]
    assert services.waits[-1] == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("name", "fault", "least_wait"),
    [
        ("nominatim", (429, "<html>Slow down</html>", {"Retry-After": 17}), 17),
        ("nominatim", DROP, 5),
        ("overpass", (429, "<html>rate_limited</html>", {}), 30),
        ("overpass", (504, "<html>too busy</html>", {}), 30),
        ("overpass", (200, "<html>runtime error</html>", {}), 30),
        ("overpass", (200, TIMED_OUT, {}), 1),
        ("overpass", DROP, 30),
        ("wikivoyage", (200, {"error": {"code": "maxlag", "info": "Waiting"}}, {}), 6),
        ("wikivoyage", (429, "", {"Retry-After": 60}), 60),
        ("wikivoyage", DROP, 6),
    ],
)
def test_a_passing_fault_is_waited_out_and_loses_nothing(cli, services, name, fault, least_wait):
    services.faults[name].append(fault)
    assert cli("fetch", "Wrenford", "--no-index").code == 0
    assert names(cli) == NAMES
    assert services.waits[[n for n, *_ in services.requests].index(name) + 1] >= least_wait


@pytest.mark.parametrize(
    ("faults", "cause"),
    [
        ([DROP] * 4, "run the command again"),
        ([(429, "", {"Retry-After": 86400})], "HTTP 429"),
        ([(200, {"error": {"code": "badvalue", "info": "No such list"}}, {})], "No such list"),
        ([(302, "", {"Location": "/elsewhere"})], "HTTP 302"),
    ],
)
def test_a_lasting_fault_saves_nothing_and_the_next_run_goes_on(cli, services, faults, cause):
    services.faults["wikivoyage"] += faults
    assert cause in cli("fetch", "Wrenford", "--no-index").error
    assert names(cli) == []

    services.requests.clear()
    cli("fetch", "Wrenford", "--no-index")
    assert names(cli) == NAMES
    assert {name for name, *_ in services.requests} == {"wikivoyage"}


def test_empty_replies_and_bad_arguments_name_their_cause(cli, services):
    assert "knows no place" in cli("fetch", "Atlantis").error
    assert "at most 50 km" in cli("fetch", "Wrenford", "--radius", "500").error
    assert "either" in cli("fetch").error
    services.pages.clear()
    assert "have no places" in cli("fetch", "--near", "1,1").error
    cli("fetch", "Wrenford", "--no-index")
    assert names(cli) == NAMES[:3]


def test_the_names_on_the_map_become_places_and_not_venues(cli, services):
    assert "Read 5 place names" in cli("fetch", "Wrenford", "--no-index").out
    assert [
        (p["name"], p["kind"], p["radius_km"]) for p in cli("places", "wren", "--json").json
    ] == [
        ("Wren Hill", "neighbourhood", 1.5),
        ("Wren Hill station", "landmark", None),
        ("Wren Infirmary", "landmark", None),
        ("Wren Street", "street", 1.9),
    ]
    assert names(cli) == NAMES
    assert [name for name, *_ in services.requests].count("overpass") == 2  # one for each tile


def test_a_running_process_follows_each_change_of_the_names(cli, services):
    fetch = "fetch", "Wrenford", "--no-index", "--db", "town.db"
    cli(*fetch)
    with Agent4POI.open("town.db") as agent:
        assert agent.read(near="Wren St").place.lat == 38.755
        revision = agent.store.catalogue.revision()
        cli(*fetch)
        assert agent.store.catalogue.revision() == revision

        erased = agent.store.catalogue.document(erasures.LOG)
        services.elements[2] = mapped(12, "Wren Pier", 38.73, man_made="pier")
        cli(*fetch, "--dry-run")
        assert wrens(cli, "--db", "town.db") == WRENS
        assert cli(*fetch, "--json").json["removed"] == {"place names": 1}
        assert agent.read(near="Wren Pier").place.lat == 38.73
        assert agent.places("Wren Infirmary") == []
        assert agent.store.catalogue.document(erasures.LOG) == erased

        assert "5 place names" in cli("remove", "source", "OpenStreetMap", "--db", "town.db").out
        assert agent.places("wren") == []


def test_overlapping_areas_give_a_place_once_and_namesakes_stay_apart(cli, services):
    services.elements.append(mapped(16, "Wren Street", 38.81, 38.812, highway="tertiary"))
    cli("fetch", "Wrenford", "--no-index")
    cli("fetch", "--near", "38.71,-9.11", "--radius", "3", "--no-index")
    assert wrens(cli) == [*WRENS, "Wren Street"]


def test_names_survive_a_backup_and_an_export_joins_those_of_a_file(cli, services):
    cli("fetch", "Wrenford", "--no-index")
    cli("backup", "copy.db")
    assert wrens(cli, "--db", "copy.db") == WRENS

    elements = [services.elements[-1], mapped(20, "Wren Way", 38.6, 38.61, highway="primary")]
    Path("map.json").write_text(json.dumps({"elements": elements}))
    other = "--db", "other.db"
    assert (
        cli("import", "venues", "map.json", "--json", *other).json["read"]["venues"]["added"] == 1
    )
    cli("export", "out")
    assert cli("import", "catalogue", "out", *other).code == 0
    assert wrens(cli, *other) == [*WRENS, "Wren Way"]

    Path("map.json").rename("moved.json")
    cli("import", "venues", "moved.json", *other)
    cli("remove", "source", "moved.json", *other)
    assert wrens(cli, *other) == WRENS


def test_a_source_that_holds_only_names_can_be_removed(cli, services):
    cli("fetch", "Wrenford", "--no-index")
    elements = [mapped(20, "Wren Way", 38.6, 38.61, highway="primary")]
    Path("map.json").write_text(json.dumps({"elements": elements}))
    assert cli("import", "venues", "map.json").code == 0
    assert wrens(cli) == [*WRENS, "Wren Way"]

    assert "1 place name" in cli("remove", "source", "map.json").out
    assert wrens(cli) == WRENS
    assert names(cli) == NAMES
    assert "There is no source" in cli("remove", "source", "map.json").error


@pytest.mark.parametrize("junk", [7, ["a"], {"a": None}, {"a": [3, {"name": "Wren", "lat": 99}]}])
def test_malformed_names_are_passed_over(cli, services, junk):
    with Agent4POI.open("town.db", create=True) as agent:
        agent.fetch("Wrenford", index=False)
        with agent.store.catalogue.writing() as writer:
            writer.put_document(MAPPED, junk)
        assert agent.places("wren") == []
        agent.fetch("Wrenford", index=False)
        assert [place.name for place in agent.places("wren")] == WRENS
