"""The routes that only the page needs."""

import pytest
from fastapi.testclient import TestClient

from agent4poi import Agent4POI, Records
from agent4poi.serve.api import make_app
from agent4poi.serve.guard import Policy

REVIEW = "We came at noon. 100% of the 😀 seats_were free. We left at two."


@pytest.fixture
def agent(tmp_path):
    with Agent4POI.open(tmp_path / "own.db", create=True) as agent:
        yield agent


def client_of(agent, **policy):
    return TestClient(make_app(agent, Policy(**policy)), base_url="http://localhost")


def test_a_quote_leads_to_its_whole_text_at_that_venue_alone(agent):
    agent.load(Records("venues", [{"name": "Alder", "reviews": [REVIEW]}, {"name": "Birch"}]))

    def quoted(venue, text):
        return client_of(agent).get("/quoted", params={"venue": venue, "text": text})

    whole = quoted("Alder", "100% of the 😀 seats_were free.").json()
    assert (whole["before"], whole["after"]) == ("We came at noon. ", " We left at two.")
    for venue, text in (("Birch", "noon"), ("Alder", "%noon"), ("Alder", "NOON"), ("Alder", "")):
        assert quoted(venue, text).status_code == 422


def test_examples_are_those_that_the_catalogue_can_answer(agent):
    def texts():
        return [example["text"] for example in client_of(agent).get("/examples").json()]

    def load(category, review):
        names = (f"{category} {number}" for number in (1, 2))
        rows = [{"name": name, "category": category, "reviews": [review]} for name in names]
        agent.load(Records("venues", rows), name=category, index=False)

    assert texts() == []
    load("Laundry", "Quick and the pool of staff is kind.")
    assert texts()[:2] == ["Laundry", "Laundry 1"]
    load("Hotels", "What a view we had.")
    assert "A hotel with a view" in texts()
    assert not [text for text in texts() if "café" in text or "clean" in text or "then" in text]


def test_the_files_are_open_and_the_catalogue_is_behind_the_token(agent):
    client = client_of(agent, token="sesame")
    for path in ("/", "/page/js/main.js", "/page/leaflet/LICENSE"):
        assert client.get(path).headers["Cache-Control"] == "no-cache"
    for path in ("/about", "/examples", "/positions", "/names?text=a", "/quoted?venue=a&text=a"):
        assert client.get(path).status_code == 401
