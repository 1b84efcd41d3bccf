"""Invented records in the layouts of other people's exports, and their ways of saying "closed"."""

import csv
import json
import struct

import pyarrow
import pyarrow.parquet
import pytest

from agent4poi import Agent4POI, Table
from agent4poi.domain.hours import DAY_NAMES

BERLIN = (52.52, 13.4)
OVERTURE = {
    "id": "o1",
    "names": {"primary": "Alder Cafe", "common": None},
    "categories": {"primary": "coffee_shop", "alternate": ["cafe"]},
    "operating_status": "open",
    "confidence": 0.9,
    "addresses": [{"freeform": "1 Elm St", "country": "DE"}],
    "sources": [{"dataset": "meta"}],
}
FOURSQUARE = {
    "fsq_place_id": "f2",
    "name": "Alder Cafe",
    "latitude": 52.52,
    "longitude": 13.4,
    "address": "1 Elm St",
    "date_closed": None,
    "date_created": "2012-01-01",
    "fsq_category_labels": ["Dining and Drinking > Cafe, Coffee, and Tea House > Café"],
}
OUTSCRAPER = {
    "name": "Alder Cafe",
    "place_id": "p1",
    "type": "Cafe",
    "full_address": "1 Elm St",
    "latitude": 52.52,
    "longitude": 13.4,
    "business_status": "OPERATIONAL",
    "working_hours": {"Monday": "9AM-5PM", "Wednesday": "Closed"},
    "range": "$$",
    "reviews": 120,
    "about": {"Amenities": {"Wi-Fi": True}},
}
APIFY = {
    "title": "Alder Cafe",
    "placeId": "a3",
    "categoryName": "Cafe",
    "categories": ["Cafe", "Bar"],
    "address": "1 Elm St",
    "location": {"lat": 52.52, "lng": 13.4},
    "totalScore": 4.5,
    "reviewsCount": 12,
    "permanentlyClosed": False,
    "openingHours": [{"day": day, "hours": "6 to 11 PM"} for day in DAY_NAMES],
    "additionalInfo": {"Amenities": [{"Wi-Fi": True}], "Pets": [{"Dogs allowed": False}]},
}
TRIPADVISOR = {
    "location_id": "11",
    "name": "Alder Cafe",
    "latitude": "52.52",
    "longitude": "13.4",
    "address_obj": {"street1": "1 Elm St", "address_string": "1 Elm St"},
    "category": {"name": "restaurant"},
    "cuisine": [{"name": "italian", "localized_name": "Italian"}],
    "price_level": "$$ - $$$",
    "num_reviews": "87",
}
EXPORTS = {
    "overture": (OVERTURE, {"id": "o1", "categories": ("Coffee shop", "Cafe")}),
    "foursquare": (FOURSQUARE, {"id": "f2", "categories": ("Café",), "attributes": {}}),
    "outscraper": (
        OUTSCRAPER,
        {"id": "p1", "price": "$$", "review_count": 120, "shown": "Mon 09:00-17:00; Tue-Sun closed"}
        | {"attributes": {"Wi-Fi": "yes", "Business status": "OPERATIONAL"}},
    ),
    "apify": (
        APIFY,
        {"id": "a3", "rating": 4.5, "review_count": 12, "shown": "daily 18:00-23:00"}
        | {"categories": ("Cafe", "Bar")}
        | {"attributes": {"Wi-Fi": "yes", "Dogs allowed": "no", "Permanently closed": "no"}},
    ),
    "tripadvisor": (
        TRIPADVISOR,
        {"id": "11", "categories": ("Restaurant", "Italian"), "review_count": 87, "attributes": {}},
    ),
}


def collection(*features):
    return {"type": "FeatureCollection", "features": list(features)}


def feature(properties, lon=13.4, lat=52.52):
    point = {"type": "Point", "coordinates": [lon, lat]}
    return {"type": "Feature", "geometry": point, "properties": properties}


def slashed(value, prefix=""):
    if not isinstance(value, dict | list):
        return {prefix[1:]: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {k: v for key, item in items for k, v in slashed(item, f"{prefix}/{key}").items()}


def as_csv(path, row):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([row, row.values()])


def as_geoparquet(path, record):
    geometry = struct.pack("<BIdd", 1, 1, 13.4, 52.52)
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist([record | {"geometry": geometry}]), path)


SAVERS = {
    "reply.json": lambda path, record: path.write_text(json.dumps({"data": [record]})),
    "map.geojson": lambda path, record: path.write_text(json.dumps(collection(feature(record)))),
    "geo.parquet": as_geoparquet,
    "pandas.csv": as_csv,
}


@pytest.mark.parametrize(
    ("provider", "file"),
    [*((provider, file) for provider in EXPORTS for file in SAVERS), ("apify", "flat.csv")],
)
def test_an_export_imports_with_no_flags(own, provider, file):
    record, expected = EXPORTS[provider]
    SAVERS.get(file, lambda path, _: as_csv(path, slashed(record)))(own.folder / file, record)
    own.agent.load(Table("venues", own.folder / file), index=False)
    [venue] = own.agent.venues()
    found = dict(venue) | {"shown": venue.hours_shown()}
    assert {name: found[name] for name in expected} == expected
    assert (venue.name, venue.address, venue.closed) == ("Alder Cafe", "1 Elm St", False)
    assert venue.position == BERLIN or (provider == "overture" and "geo" not in file)
    assert not own.evidence(venue.id)


def test_the_details_of_one_place_may_list_its_features(own):
    venue, _ = own.one(TRIPADVISOR | {"features": ["Seating", "Free Wifi"]})
    assert (venue.id, venue.attributes) == ("11", {"Features": "Seating, Free Wifi"})


def test_takeout_skips_the_place_that_it_does_not_name(own):
    saved = {"date": "2025-01-02T10:00:00Z", "google_maps_url": "http://maps.example/?cid=1"}
    named = saved | {"location": {"name": "Alder Cafe", "address": "1 Elm St"}}
    venue, notes = own.one(collection(feature(saved, 0, 0), feature(named)), "Saved Places.json")
    assert (venue.name, venue.address, venue.position) == ("Alder Cafe", "1 Elm St", BERLIN)
    assert venue.attributes == {} and "1 venues: no name" in notes


@pytest.mark.parametrize(
    "review",
    [
        {"placeId": "v", "text": "Calm.", "stars": 4, "publishedAtDate": "2026-03-06"},
        {"location_id": "v", "text": "Calm.", "rating": 4, "published_date": "2026-03-06"},
        {"place_id": "v", "google_id": "g", "rating": 3.1, "review_text": "Calm."}
        | {"review_rating": 4, "review_datetime_utc": "2026-03-06"},
    ],
)
def test_their_reviews(own, review):
    own.load("venues", "id,name / v,Alder")
    own.load("reviews", [review])
    assert [(e.text, e.rating, e.time) for e in own.evidence("v")] == [("Calm.", 4, "2026-03-06")]


def test_a_list_of_objects_from_any_source_gives_their_names(own):
    fields = {"categories": [{"title": "Cafes"}], "features": [{"name": "Patio"}, {"name": "Bar"}]}
    venue, _ = own.one([{"name": "Alder"} | fields])
    assert (venue.categories, venue.attributes) == (("Cafes",), {"Features": "Patio, Bar"})


def test_every_way_of_saying_closed_for_good(own):
    closed = [
        "status,Permanently closed", "Status,closed", "business_status,CLOSED_PERMANENTLY",
        "operating_status,permanently_closed", "date_closed,2023-05-14", "closed,14/05/2023",
        "Closing date,May 2023", "permanentlyClosed,TRUE", "is_open,0", "notes,Out of business",
        "hours,Permanently closed",
    ]  # fmt: skip
    working = [
        "status,Open", "business_status,OPERATIONAL", "date_closed,2999-01-01", "date_closed,\\N",
        "closed,Mondays", "closed,0", "kitchen,closed", "notes,Not permanently closed",
        "date_created,2012-01-01", "status,Closed on Mondays",
    ]  # fmt: skip
    for case in (*closed, *working):
        heading, value = case.split(",")
        assert own.one(f"name,{heading} / Alder,{value}")[0].closed == (case in closed), case


def test_every_way_that_openstreetmap_says_it(own):
    cafe = {"amenity": "cafe"}
    closed = [
        *(cafe | {"opening_hours": x} for x in ("closed", "Mo-Su closed", 'closed "moved away"')),
        {"demolished:amenity": "cafe"},
        {"shop": "vacant", "disused:shop": "bakery"},
        cafe | {"end_date": "2021-04-30"},
        cafe | {"end_date": "2021"},
        cafe | {"abandoned": "yes"},
    ]
    working = [cafe | {"disused:shop": "bakery"}, cafe | {"end_date": "2999"}]
    for tags in (*closed, *working):
        node = {"type": "node", "id": 1, "lat": 1, "lon": 1, "tags": {"name": "Alder"} | tags}
        assert own.one({"elements": [node]})[0].closed == (tags in closed), tags


def test_what_is_closed_for_now_is_left_out_until_it_opens(own, server):
    place = {"id": "g", "displayName": {"text": "Alder"}, "businessStatus": "CLOSED_TEMPORARILY"}
    own.load("venues", {"places": [place]})
    own.load("venues", [APIFY | {"temporarilyClosed": True}], "apify.json")
    own.load("venues", "name,status / Birch,Temporarily closed / Cedar,Open")
    with Agent4POI.open(own.agent.store.path, **server.settings) as agent:
        answer = agent.recommend(when="2026-03-04T19:00")
        assert [result.venue.name for result in answer.results] == ["Cedar"]
        assert "temporarily closed" in agent.why_not("g", answer).model_dump_json()
        own.load("venues", "name,status / Birch,Open")
        assert len(agent.recommend().results) == 2
