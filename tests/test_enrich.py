import json

import pytest

from agent4poi.sources.matching.matcher import Matcher, Place

METRE = 1 / 111_195
OURS = [
    {"id": "ash", "name": "Ash Café", "lat": 38.7, "lon": -9.1, "price": "$"},
    {"id": "elm", "name": "Elm", "lat": 38.71, "lon": -9.1, "hours": "24/7"},
]
REPLY = {
    "places": [
        {
            "id": "g1",
            "displayName": {"text": "The Ash Cafe"},
            "location": {"latitude": 38.7003, "longitude": -9.1},
            "priceLevel": "PRICE_LEVEL_EXPENSIVE",
            "allowsDogs": True,
            "regularOpeningHours": {"weekdayDescriptions": ["Monday: 9:00 AM – 5:00 PM"]},
            "reviews": [{"name": "1", "text": {"text": "Theirs."}}],
            "photos": [{"name": "places/g1/photos/1"}],
        },
        {
            "id": "g2",
            "displayName": {"text": "Elm"},
            "location": {"latitude": 38.713, "longitude": -9.1},
            "reviews": [{"name": "1", "text": {"text": "Doubtful."}}],
        },
        {"id": "g3", "displayName": {"text": "Far"}, "location": {"latitude": 1, "longitude": 1}},
    ]
}


@pytest.fixture
def enrich(cli, table, tmp_path):
    cli("import", "venues", table("ours.csv", OURS))
    own = [{"venue_id": "ash", "id": "1", "text": "Ours."}]
    cli("import", "reviews", table("own.csv", own), "--no-index")

    def run(*options, reply=REPLY):
        (tmp_path / "google.json").write_text(json.dumps(reply))
        return cli("enrich", "google.json", "--no-index", *options)

    return run


def shown(cli, venue_id):
    found = cli("venues", venue_id, "--json").json
    return found["venues"][0] | {"texts": sorted(item["text"] for item in found["evidence"])}


def test_gaps_are_filled_with_credit_and_doubts_are_reported(cli, enrich):
    report = enrich("--json").json
    matching = report["matching"]
    assert (matching["matched"], matching["unmatched"]) == (1, 1)
    assert matching["gained"] == {"reviews": 1, "hours": 1, "attributes": 1}
    assert [(d["their_id"], d["venue_id"], d["metres"]) for d in matching["doubtful"]] == [
        ("g2", "elm", 334)
    ]
    assert "restrict storing" in report["notes"][0]["reason"]

    ash = shown(cli, "ash")
    assert (ash["price"], ash["texts"]) == ("$", ["Ours.", "Theirs."])
    assert ash["hours"]["days"][0] == [[540, 1020]]
    assert shown(cli, "elm")["texts"] == []
    [verdict] = cli("ask", "ash", "Are dogs allowed?", "--json").json
    assert (verdict["answer"], verdict["evidence"][0]["source"]) == ("yes", "Google Places")

    assert "g2=elm" in enrich().out
    enrich("--match", "g2=elm")
    assert shown(cli, "elm")["texts"] == ["Doubtful."]
    assert "g9" in enrich("--match", "g9=elm").error


def test_what_was_borrowed_survives_an_import_and_goes_with_its_source(cli, enrich):
    before = shown(cli, "ash")
    enrich()
    enriched = shown(cli, "ash")
    assert cli("import", "venues", "ours.csv", "--json").json["read"]["venues"]["unchanged"] == 2
    assert not any(t["added"] or t["updated"] for t in enrich("--json").json["read"].values())
    assert shown(cli, "ash") == enriched != before

    enrich("--sync", "--add", reply={"places": REPLY["places"][2:]})
    assert shown(cli, "ash") == before
    assert shown(cli, "g3")["name"] == "Far"
    enrich()
    cli("remove", "source", "google.json")
    assert shown(cli, "ash") == before
    assert cli("venues", "--json").json["total"] == 2


def test_yelp_replies_find_their_reviews_by_address(cli, enrich, tmp_path):
    place = {"latitude": 38.7, "longitude": -9.1}
    business = {"id": "y1", "alias": "ash-café", "name": "Ash", "coordinates": place}
    review = {
        "id": "r",
        "url": "https://www.yelp.com/biz/ash-caf%C3%A9?hrid=r",
        "text": "An excerpt...",
        "time_created": "2026-01-02 03:04:05",
    }
    (tmp_path / "business.json").write_text(json.dumps(business))
    (tmp_path / "reviews.json").write_text(json.dumps({"reviews": [review], "total": 1}))
    cli("enrich", "business.json", "--reviews", "reviews.json", "--no-index")
    assert shown(cli, "ash")["texts"] == ["An excerpt...", "Ours."]


@pytest.mark.parametrize(
    ("ours", "theirs", "metres", "sure"),
    [
        ("Joe's Café & Bar", "JOES CAFE AND BAR", 100, True),
        ("Alder", "Alder Restaurant", 30, True),
        ("Trattoria Fiorentina", "Trattoria Florentina", 30, True),
        ("Alder Hotel", "Alder Café", 10, False),
        ("Harbour Pier 3", "Harbour Pier 39", 10, False),
        ("City Museum", "City Museum Café", 10, False),
        ("Alder", "Alder", 400, False),
        ("Alder", "Alder", 900, None),
        ("Alder Café", "Birch Café", 5, None),
    ],
)
def test_a_match_needs_both_name_and_nearness(ours, theirs, metres, sure):
    matcher = Matcher([Place("ours", ours, (0.0, 0.0), None)])
    match = matcher.match(Place("theirs", theirs, (-metres * METRE, 0.0), None))
    assert (match and match.sure) is sure


def test_branches_and_unplaced_venues_are_matched_only_when_it_is_clear():
    branches = [Place(str(n), "Chain", (n * 100 * METRE, 0.0), f"{n} Quay St") for n in (0, 1)]
    match = Matcher(branches).match
    assert match(Place("x", "Chain", (90 * METRE, 0.0), None))[::2] == (branches[1], True)
    assert not match(Place("x", "Chain", (50 * METRE, 0.0), None)).sure
    assert match(Place("x", "Chain", None, "Quay Street 1, Town"))[::2] == (branches[1], True)
    assert not match(Place("x", "Chain", None, None)).sure
