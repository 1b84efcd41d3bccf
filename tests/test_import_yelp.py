import gzip
import json

import pytest

from agent4poi import Agent4POI
from agent4poi.sources.providers.yelp_fields import read_attributes

BUSINESSES = [
    {
        "business_id": "-cEFKAzn",
        "name": "Café Invented",
        "city": "Larkhaven",
        "address": "1 Quay",
        "latitude": 34.42,
        "longitude": -119.7,
        "is_open": 1,
        "categories": "Cafes, Food",
        "attributes": {"WiFi": "u'free'", "RestaurantsPriceRange2": "2"},
    },
    {"business_id": "gone", "name": "Gone", "city": "Larkhaven", "is_open": 0, "categories": None},
    {"business_id": "far", "name": "Far", "city": "Otherton", "categories": ["Bars"]},
]
FILES = {
    "yelp_academic_dataset_business.json": BUSINESSES,
    "yelp_academic_dataset_review.json": [
        {
            "review_id": "1",
            "business_id": "-cEFKAzn",
            "text": "Quiet.",
            "date": "2020-07-04 02:00:00",
        },
        {
            "review_id": "2",
            "business_id": "missing",
            "text": "Loud.",
            "date": "2020-07-04 02:00:00",
        },
    ],
    "yelp_academic_dataset_tip.json": [
        {"business_id": "-cEFKAzn", "text": "Go.", "date": "2014-01-02"}
    ],
    "photos.json": [
        {"photo_id": "p", "business_id": "-cEFKAzn", "caption": "The patio"},
        {"photo_id": "q", "business_id": "-cEFKAzn", "caption": ""},
    ],
}


@pytest.fixture
def dataset(tmp_path):
    folder = tmp_path / "yelp"
    folder.mkdir()
    for name, records in FILES.items():
        (folder / name).write_text("".join(json.dumps(record) + "\n" for record in records))
    return folder


def test_an_import_says_what_it_read_and_can_be_repeated(cli, dataset):
    said = cli("import", "yelp", dataset).out
    again = cli("import", "yelp", dataset, "--json").json

    assert "Read 3 venues: 3 added." in said
    assert "Skipped 1 reviews: their venue is not in the catalogue (such as missing)" in said
    assert "Skipped 1 photos: no caption" in said
    assert all(tally["added"] == tally["updated"] == 0 for tally in again["read"].values())
    with Agent4POI.open("agent4poi.db") as agent:
        cafe = agent.venue("café invented")
        times = {item.text: item.time for item in agent.store.catalogue.evidence(cafe.id)}
    assert (cafe.categories, cafe.price, cafe.attributes) == (
        ("Cafes", "Food"),
        "$$",
        {"Wi-Fi": "free"},
    )
    assert times == {"Quiet.": "2020-07-03T19:00:00", "Go.": "2014-01-02", "The patio": None}


def test_a_closed_venue_is_kept_but_not_recommended(cli, dataset):
    cli("import", "yelp", dataset, "--city", "larkhaven")
    with Agent4POI.open("agent4poi.db") as agent:
        usual, every = (agent.recommend(include_closed=flag).results for flag in (False, True))
    assert [result.venue.id for result in usual] == ["-cEFKAzn"]
    assert {result.venue.id for result in every} == {"-cEFKAzn", "gone"}


def test_passages_are_embedded_only_when_needed(cli, dataset):
    def embedded():
        with Agent4POI.open("agent4poi.db") as agent:
            return agent.store.passage_vectors.count()

    cli("import", "yelp", dataset)
    assert embedded() == 0
    [verdict] = cli("ask", "-cEFKAzn", "Is it quiet?", "--json").json
    assert verdict["evidence"][0]["text"] == "Quiet." and embedded() == 1


def test_a_cut_off_file_leaves_the_catalogue_as_it_was(cli, dataset):
    cli("import", "yelp", dataset, "--city", "Otherton")
    with (dataset / "photos.json").open("a") as file:
        file.write('{"photo_id": "r", "busin')

    assert "photos.json, line 3" in cli("import", "yelp", dataset).error
    with Agent4POI.open("agent4poi.db") as agent:
        assert sum(agent.store.catalogue.counts().values()) == 1


def test_gzip_is_read_and_an_archive_is_explained(cli, dataset, tmp_path):
    for path in list(dataset.iterdir()):
        path.with_suffix(".json.gz").write_bytes(gzip.compress(path.read_bytes()))
        path.unlink()
    assert cli("import", "yelp", dataset, "--json").json["read"]["tips"]["added"] == 1
    (tmp_path / "yelp_dataset.tar").touch()
    assert "Unpack" in cli("import", "yelp", "yelp_dataset.tar").error
    assert "no business in 'Atlantis'" in cli("import", "yelp", dataset, "--city", "Atlantis").error


@pytest.mark.parametrize(
    "spelling",
    [
        {"WiFi": "u'free'", "BusinessParking": "{'lot': True, 'valet': False}", "HasTV": "None"},
        {"WiFi": "'free'", "BusinessParking": "{u'lot': True, u'valet': None}"},
        {"Wi-Fi": "free", "Parking": {"lot": True, "valet": False}},
        ["WiFi: free", "BusinessParking: {'lot': True, 'valet': False}"],
    ],
)
def test_every_release_gives_the_same_attributes(spelling):
    assert read_attributes(spelling) == {"Parking": "lot", "Wi-Fi": "free"}
