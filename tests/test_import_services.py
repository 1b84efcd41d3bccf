"""Invented records in the layouts of OpenStreetMap, Wikivoyage, Google and Yelp."""

import json

import pytest

from agent4poi import Agent4POI, Table, Yelp

PAGE = """{{geo|38.7|-9.1}}
==Eat==
===Budget===
* {{eat
| name=Ash & [[Elm]] | address=1 Quay | lat=38.7 | long=-9.1
| hours=Tu-Su noon-10PM | price={{EUR|5}} a plate
| content=A ''quiet'' room {{km|2}} from [http://example.org the bay].<!-- check -->
}}
* {{eat | name=Nowhere | lat=NA | long=999 | content=Unclosed ''emphasis.}}
"""


@pytest.fixture
def shown(cli, tmp_path):
    def show(name, content, search=""):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content))
        report = cli("import", "venues", name, "--no-index", "--json").json
        found = cli("venues", search, "--json").json
        return found["venues"][0] | {"evidence": found["evidence"], "report": report}

    return show


def test_osm_tags_become_facts_that_settle_questions(cli, shown):
    tags = {
        "name": "Ash",
        "amenity": "cafe",
        "cuisine": "coffee_shop;cake",
        "internet_access": "wlan",
        "internet_access:fee": "no",
        "dog": "leashed",
        "diet:vegan": "only",
        "ref:xx": "12",
    }
    elements = [
        {"type": "way", "id": 1, "center": {"lat": 38.7, "lon": -9.1}, "tags": tags},
        {"type": "node", "id": 1, "lat": 38.7, "lon": -9.1, "tags": tags | {"access": "private"}},
    ]
    venue = shown("overpass.json", {"elements": elements})
    assert (venue["id"], venue["categories"]) == ("way/1", ["Cafe", "Coffee shop", "Cake"])
    assert venue["attributes"] == {"Dogs allowed": "yes, leashed", "Vegan": "only", "Wi-Fi": "free"}
    assert venue["report"]["skipped"][0]["reason"] == "not open to the public"

    [verdict] = cli("ask", "way/1", "Are dogs allowed?", "--json").json
    assert verdict["answer"] == "yes"
    assert "OpenStreetMap contributors" in verdict["evidence"][0]["source"]


def test_a_saved_timeout_is_not_taken_for_data(cli, tmp_path):
    reply = {"elements": [], "remark": "runtime error: Query timed out"}
    (tmp_path / "reply.json").write_text(json.dumps(reply))
    assert "timed out" in cli("import", "venues", "reply.json").error


def test_wikitext_keeps_amounts_and_loses_markup(shown):
    venue = shown("town.wikitext", PAGE, "ash")
    assert (venue["name"], venue["price"]) == ("Ash & Elm", "$")
    assert venue["attributes"] == {"Prices": "EUR 5 a plate"}
    assert venue["evidence"][0]["text"] == "A quiet room 2 km from the bay."
    assert venue["report"]["read"]["venues"]["added"] == 2


def test_google_local_with_its_reviews(cli, shown, tmp_path):
    meta = {
        "name": "Ash",
        "gmap_id": "0x1:0x2",
        "address": "Ash, 1 Quay",
        "latitude": 44.5,
        "longitude": -72.7,
        "category": ["Cafe"],
        "hours": [["Monday", "8AM–5PM"], ["Tuesday", "Open 24 hours"]],
        "MISC": {"Amenities": ["Wi-Fi"], "Atmosphere": ["Cozy", "Casual"]},
        "state": "Permanently closed",
    }
    venue = shown("meta.json", meta)
    assert (venue["address"], venue["closed"]) == ("1 Quay", True)
    assert venue["attributes"] == {"Ambience": "casual, cozy", "Wi-Fi": "yes"}

    review = {"gmap_id": "0x1:0x2", "user_id": "1" * 21, "time": 1600000000000, "text": "Fine."}
    (tmp_path / "reviews.json").write_text(json.dumps(review))
    cli("import", "reviews", "reviews.json", "--no-index")
    [stored] = cli("venues", "--json").json["evidence"]
    assert (stored["time"], stored["source"]) == ("2020-09-13T08:26:40", "Google Local")


@pytest.mark.parametrize(
    ("name", "venues"),
    [
        ("google-local-meta-Vermont.json.gz", 11243),
        ("google-places-details.json", 1),
        ("osm-copenhagen-cafes.geojson", 904),
        ("osm-copenhagen-nightlife.geojson", 639),
        ("wikivoyage-boston.wikitext", 74),
        ("wikivoyage-roppongi.wikitext", 70),
        ("yelp-2015-business.json", 300),
        ("yelp-2018-business.json", 300),
        ("yelp-api-business.json", 1),
        ("yelp-api-search.json", 20),
    ],
)
def test_real_files_import(cli, real_data, name, venues):
    report = cli("import", "venues", real_data / "formats" / name, "--no-index", "--json").json
    assert report["read"]["venues"]["added"] == venues


def test_yelp_saved_by_pandas_equals_the_original(real_data, tmp_path):
    original = real_data / "yelp-santa-barbara" / "yelp_academic_dataset_business.json"
    with Agent4POI.open(tmp_path / "sb.db", create=True) as agent:
        agent.load(Yelp(original))
        report = agent.load(
            Table("venues", real_data / "formats/yelp-business-saved-by-pandas.csv")
        )
    # One name ends in a space, which a table's cell loses.
    assert report.read["venues"].model_dump() == {"added": 0, "updated": 1, "unchanged": 766}
