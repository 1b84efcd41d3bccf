"""The HTTP service and the MCP server."""

import asyncio
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from fastapi.testclient import TestClient
from mcp import Client

from agent4poi import Agent4POI
from agent4poi.serve.api import make_app
from agent4poi.serve.guard import Policy
from agent4poi.serve.mcp_server import make_server
from agent4poi.store import database
from tests.services import running

LONG = "," * 25_000 + "x"


@pytest.fixture
def client(cafes, server):
    with Agent4POI.open(cafes, **server.settings) as agent:
        yield lambda **policy: TestClient(make_app(agent, Policy(**policy)), "http://localhost")


def ids(answer):
    return [result["venue"]["id"] for result in answer["results"]]


def test_a_conversation_over_http(client):
    http = client()
    first = http.post("/recommend", json={"request": "quiet", "top": 2}).json()
    second = http.post("/recommend", json={"request": "not that one", "after": first}).json()
    assert ids(second)[0] == ids(first)[1] and len(ids(second)) == 2
    assert second["usage"]["model_calls"] == 1  # which reads the follow-up
    reason = http.post("/why-not", json={"venue": ids(first)[0], "answer": second}).json()
    assert reason["reason"] == "filtered out"
    [verdict] = http.post("/ask", json={"venue": "Alder", "questions": ["Is it quiet?"]}).json()
    assert verdict["answer"] == "yes"


def test_the_stream_ends_in_an_answer_or_an_error(client):
    def kinds(body):
        lines = client().post("/recommend/stream", json=body).text.splitlines()
        return [line[7:] for line in lines if line.startswith("event: ")], json.loads(lines[-2][6:])

    seen, last = kinds({"request": "quiet"})
    assert {"progress", "ranking"} < set(seen) and seen[-1] == "answer"
    assert len(ids(last["answer"])) == 3
    seen, last = kinds({"when": "Blursday"})
    assert seen == ["error"] and "Blursday" in last["error"]


def test_new_reviews_and_visits_count_at_once(client):
    http = client()
    review = {"venue_id": "birch", "text": "Hushed.", "date": "2026-05-01"}
    assert http.post("/reviews", json=[review]).json()["read"]["reviews"]["added"] == 1
    visit = {"user_id": "u", "venue_id": "birch", "time": "2026-05-01T10:00"}
    assert http.post("/visits?prefetch=false", json=[visit]).status_code == 200
    [best, *_] = http.post("/recommend", json={"request": "quiet", "user": "u"}).json()["results"]
    assert (best["venue"]["id"], best["visits"]) == ("birch", 1)
    assert "Hushed." in [quote["text"] for quote in best["verdicts"][0]["evidence"]]
    assert "is not a date" in http.post("/reviews", json=[review | {"date": "?!"}]).json()["error"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Authorization": "Bearer sesame"}, 200),
        (
            {
                "Authorization": "Bearer sesame",
                "Host": "places.test",
                "Origin": "https://places.test",
            },
            200,
        ),
        ({}, 401),
        ({"Authorization": "Bearer barley"}, 401),
        ({"Authorization": "Bearer sesame", "Host": "rebound.test"}, 400),
        ({"Authorization": "Bearer sesame", "Origin": "http://other.test"}, 403),
        ({"Authorization": "Bearer sesame", "Origin": "null"}, 403),
    ],
)
def test_token_host_and_origin(client, headers, status):
    http = client(token="sesame", hosts=["places.test"])
    assert http.get("/venues", headers=headers).status_code == status
    assert http.get("/health").json() == {"status": "ok"}


@pytest.mark.parametrize(
    "body",
    [
        {"follow_ups": ["cheaper"]},
        {"when": "0001-01-01T00:00+14:00"},
        {"user": "half \ud800"},
        {"venues": [{"name": "Ash", "seats": 10**30}]},
    ],
)
def test_odd_json_is_a_bad_argument(client, body):
    headers = {"Content-Type": "application/json"}
    assert client().post("/recommend", content=json.dumps(body), headers=headers).status_code == 422


def test_another_address_needs_a_token(cli, cafes):
    assert "AGENT4POI_TOKEN" in cli("serve", "--db", cafes, "--host", "0.0.0.0").error


def test_a_large_body_is_refused_with_or_without_its_length(client):
    assert client().post("/recommend", content=b" " * 2**21).status_code == 413
    assert client().post("/recommend", content=iter([b" " * 2**19] * 4)).status_code == 413


def test_work_past_the_limit_is_shed_and_health_still_answers(cafes, server):
    asked, release = threading.Event(), threading.Event()
    server.script = lambda call: (asked.set(), release.wait(60), call.valid)[2]
    with (
        running("serve", "--db", cafes, "--in-flight", 1, *server.options) as url,
        httpx.Client(base_url=url, timeout=60, trust_env=False) as http,
        ThreadPoolExecutor() as pool,
    ):
        slow = pool.submit(http.post, "/recommend", json={"request": "quiet"})
        assert asked.wait(60)
        shed, health = http.get("/venues"), http.get("/health")
        release.set()
        assert (shed.status_code, shed.headers["retry-after"], health.status_code) == (
            503,
            "1",
            200,
        )
        assert slow.result().status_code == 200


def test_a_write_during_a_long_import_is_told_to_come_back(cafes, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_TIMEOUT_S", 0.1)
    with Agent4POI.open(cafes) as agent, agent.store.catalogue.writing():
        http = TestClient(make_app(agent), "http://localhost")
        reply = http.post("/reviews", json=[{"venue_id": "birch", "text": "Calm."}])
    assert reply.status_code == 503 and "Try again" in reply.json()["error"]


def test_a_posted_visit_is_prefetched_for(catalogue, server):
    db = catalogue(venues=[{"id": x, "name": x, "lat": 44, "lon": -124} for x in "ab"])
    with Agent4POI.open(db, **server.settings) as agent:
        visit = {"user_id": "u", "venue_id": "a", "time": "2026-05-01T10:00"}
        TestClient(make_app(agent), "http://localhost").post("/visits", json=[visit])
        for _ in range(300):
            if agent.store.judgments.count():
                break
            time.sleep(0.1)
        assert agent.store.judgments.count() == 2


def test_the_mcp_tools(town):
    async def use():
        async with Client(make_server(town, {"near": (44.05, -124.12)})) as client:
            return (
                (await client.list_tools()).tools,
                await client.call_tool("find_venues", {"search": "reading room"}),
                await client.call_tool(
                    "ask_about_venue", {"venue": "the-reading-room", "questions": ["Is it quiet?"]}
                ),
                await client.call_tool("recommend", {"request": "coffee", "when": "Blursday"}),
            )

    tools, found, asked, refused = asyncio.run(use())
    assert not any({"user", "near"} & tool.input_schema["properties"].keys() for tool in tools)
    assert found.structured_content["result"][0]["id"] == "the-reading-room"
    assert asked.structured_content["result"][0]["conflict"]
    assert refused.is_error and "Blursday" in refused.content[0].text


def test_mcp_over_http(cafes, server):
    async def use(url):
        async with Client(url) as client:
            return await client.call_tool("recommend", {"request": "quiet"})

    with running("mcp", "--http", "--db", cafes, *server.options) as url:
        assert len(asyncio.run(use(url)).structured_content["results"]) == 3
        foreign = httpx.post(url, headers={"Origin": "http://other.test"}, trust_env=False)
    assert foreign.status_code == 403


def test_the_mcp_tools_take_a_blank_as_not_given_and_refuse_long_texts(cafes, server):
    async def use(agent):
        async with Client(make_server(agent)) as client:
            unused = dict.fromkeys(["when", "exclude", "max_price", "category", "top"], "")
            found = await client.call_tool("recommend", {"request": "coffee"} | unused)
            assert len(found.structured_content["results"]) == 3
            listed = await client.call_tool("find_venues", {"category": " ", "limit": ""})
            assert len(listed.structured_content["result"]) == 3
            for name, arguments in [
                ("recommend", {"request": "coffee", "max_price": "low"}),
                ("recommend", {"request": "coffee", "when": LONG}),
                ("find_venues", {"search": LONG}),
                ("ask_about_venue", {"venue": LONG, "questions": ["Is it quiet?"]}),
                ("ask_about_venue", {"venue": "alder", "questions": [LONG]}),
            ]:
                refused = await client.call_tool(name, arguments)
                assert refused.is_error and len(refused.content[0].text) < 500

    with Agent4POI.open(cafes, **server.settings) as agent:
        asyncio.run(use(agent))


def test_every_field_has_a_limit_and_a_short_refusal(client, server):
    review = {"venue_id": "alder", "text": "Hushed."}
    visit = {"venue_id": "alder", "user_id": "u", "time": "2026-05-01"}
    earlier = {"questions": [], "results": [], "query": {"questions": [LONG]}}
    bodies = [
        *(("/recommend", {name: LONG}) for name in ("request", "when", "company", "user", LONG)),
        *(
            ("/recommend", {name: [LONG]})
            for name in ("recent", "candidates", "exclude", "category", "questions")
        ),
        ("/recommend", {"category": ["cafe"] * 1000}),
        ("/recommend", {"weights": [1] * 1000}),
        ("/recommend", {"venues": [{"name": "A", "reviews": [{"text": LONG}]}]}),
        ("/recommend/stream", {"when": LONG}),
        ("/prefetch", {"when": LONG}),
        ("/ask", {"venue": LONG, "questions": ["Is it quiet?"]}),
        ("/why-not", {"venue": "alder", "answer": earlier}),
        *(("/reviews", [review | {name: LONG}]) for name in (*review, "id", "date", "user_id")),
        *(("/visits", [visit | {name: LONG}]) for name in (*visit, "company", "request")),
    ]
    http = client()
    for path, body in bodies:
        reply = http.post(path, json=body)
        assert (reply.status_code, len(reply.text) < 200) == (422, True), (path, str(body)[:80])
    assert not server.calls
