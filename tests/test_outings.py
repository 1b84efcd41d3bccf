"""Profiles, comparisons, facts, routing and chat, and the ways in to them."""

import asyncio
import io
import json
import re
from itertools import permutations

import pytest
from fastapi.testclient import TestClient
from mcp import Client

from agent4poi import Agent4POI, InputError, Records
from agent4poi.requests.marking import Marker
from agent4poi.serve.api import make_app
from agent4poi.serve.mcp_server import make_server

VEGAN, STEAK = "samphire-and-sprout", "driftwood-and-ember"
ALDER = [
    *(f"The dumplings were {praise}." for praise in ("superb", "delicious", "the best", "lovely")),
    *(f"The queue was {blame}." for blame in ("awful", "far too long", "a disgrace", "terrible")),
    *(f"It is cash only, {more}." for more in ("sadly", "so no cards", "be warned")),
    *(f"The staff were friendly and {more}." for more in ("kind", "attentive", "welcoming")),
    *(f"Very good value, {more}." for more in ("with fair prices", "and cheap")),
    *(f"It is overpriced, {more}." for more in ("a rip off", "and poor value")),
]


@pytest.fixture(scope="module")
def street(tmp_path_factory):
    """One restaurant that is much written of, among others, and one that nobody has reviewed."""
    names = ["alder", "birch", "cedar", "dogwood", "elm", "fir", "new"]
    others = [
        {"venue_id": name, "text": f"We had soup and bread at {name} on visit number {visit}."}
        for name in names[1:-1]
        for visit in range(20)
    ]
    with Agent4POI.open(tmp_path_factory.mktemp("street") / "street.db", create=True) as agent:
        rows = [{"id": name, "name": name.title(), "category": "Restaurants"} for name in names]
        agent.load(Records("venues", rows))
        agent.load(
            Records("reviews", [*others, *({"venue_id": "alder", "text": t} for t in ALDER)])
        )
        yield agent


def test_a_profile_has_voices_and_a_quote_for_every_line(street):
    profile = street.profile("Alder")

    def labels(verdicts):
        return [profile.labels[verdict.question] for verdict in verdicts]

    assert "good service" in labels(profile.good_for)
    assert "takes cards" in labels(profile.not_for)
    assert labels(profile.disputed) == ["good value"]
    assert {quote.side for quote in profile.disputed[0].evidence} == {"for", "against"}
    [dish] = profile.known_for  # the queue is named as often, and not praised
    assert (dish.text, dish.voices.support) == ("dumplings", 4) and dish.quote.text in ALDER[:4]
    assert "cash only" in profile.advice_evidence["Bring cash."][0].text
    for verdict in (*profile.good_for, *profile.not_for, *profile.disputed):
        assert verdict.voices.support + verdict.voices.opposition
        assert verdict.evidence[0].text in ALDER
    again = asyncio.run(street.aprofile("alder"))
    assert again.usage.model_calls == 0 and again.good_for == profile.good_for


def test_a_profile_says_when_there_is_too_little_and_follows_new_reviews(street):
    empty = street.profile("New")
    assert "too little to go on" in empty.warnings[0]
    assert not (empty.good_for or empty.not_for or empty.known_for)
    street.load(Records("reviews", [{"venue_id": "new", "text": text} for text in ALDER[11:14]]))
    filled = street.profile("New")
    assert filled.authors == 3 and filled.good_for and not filled.warnings


def test_a_profile_asks_what_suits_the_kind_of_place(cli, town_db):
    profile = cli("profile", "Larkhaven Maritime Museum", "--db", town_db, "--json").json
    assert "worth the visit" in profile["labels"].values()
    assert not {"good food", "good coffee", "dinner", "lunch"} & set(profile["labels"].values())
    shown = cli("profile", "Larkhaven Maritime Museum", "--db", town_db).out
    assert profile["hours"] in shown and profile["good_for"][0]["evidence"][0]["text"] in shown


@pytest.mark.parametrize("request_", ["for a vegan", None])
def test_the_order_of_the_venues_changes_nothing_but_the_order(town, request_):
    results = []
    for order in permutations([VEGAN, STEAK, "galangal-tide"]):
        found = town.versus(order, request_).model_dump(exclude={"usage"})
        assert [item["venue"]["id"] for item in found["venues"]] == list(order)
        results.append(found | {"venues": sorted(found["venues"], key=lambda v: v["venue"]["id"])})
    assert results[0]["differences"] and all(result == results[0] for result in results)


def test_the_winner_is_ahead_on_what_was_asked(cli, town_db, town):
    found = cli("versus", STEAK, VEGAN, "--for", "for a vegan", "--db", town_db, "--json").json
    assert found["winner"] == VEGAN and "vegan" in found["differences"][0]
    assert all(len(item["verdicts"]) == len(found["questions"]) for item in found["venues"])
    shut = asyncio.run(town.aversus([STEAK, VEGAN], "for a vegan", when="Monday 19:00"))
    assert shut.winner is None and "is not open" in shut.differences[0]


def test_there_is_no_winner_where_the_evidence_is_alike(street):
    found = street.versus(["birch", "cedar"], reading={"needs": [{"text": "soup"}]})
    assert found.winner is None and "cannot tell Birch and Cedar apart" in found.conclusion


def test_a_danger_never_wins(town):
    needs = [{"text": "pizza"}, {"text": "shellfish", "allergy": True, "wanted": False}]
    pair = ["Squall Pizza Works", "Larkhaven Public Library"]
    assert town.versus(pair, reading={"needs": needs[:1]}).winner == town.venue(pair[0]).id
    found = town.versus(pair, reading={"needs": needs})
    assert found.winner is None and "ruled out by the allergy" in found.differences[0]
    assert any("with the venue" in warning for warning in found.warnings)


@pytest.mark.parametrize(
    ("venues", "problem"),
    [
        ([VEGAN], "2 to 5"),
        (VEGAN, "2 to 5"),
        ([VEGAN] * 100_000, "2 to 5"),
        ([VEGAN, "Samphire"], "twice"),
        ([VEGAN, "x" * 501], "500 characters"),
        ([VEGAN, "Nowhere"], "no venue"),
    ],
)
def test_what_cannot_be_compared_is_refused(town, venues, problem):
    with pytest.raises(InputError, match=problem):
        town.versus(venues)


def test_facts_come_from_the_listing_in_the_order_asked(town, street):
    questions = [
        "What time does it open?",
        "Is it a bar?",
        "Where is it?",
        "How much does it cost?",
    ]
    hours, bar, address, price = town.ask("Cork & Kelp", questions)
    assert hours.fact == "Hours: Mon-Sat 15:00-23:00; Sun closed." and hours.answer == "yes"
    assert (bar.fact, bar.answer) == (None, "yes")
    assert "10 Exchange Square" in address.fact and "$$" in price.fact
    assert town.ask("Cork & Kelp", "When does it close on Sunday?")[0].fact == "Hours: Sun closed."
    [paid] = town.ask(STEAK, "How much does it cost?")
    assert any("a head" in quote.text for quote in paid.evidence)
    [unknown] = street.ask("alder", "What time does it open?")
    assert (unknown.answer, unknown.fact) == ("uncertain", "The listing gives no hours.")
    with pytest.raises(InputError, match="yes or no"):
        town.ask("Cork & Kelp", "When is happy hour?")


@pytest.mark.parametrize(
    ("request_", "call", "venues"),
    [
        ("tell me about Cork & Kelp", "profile", ("cork-and-kelp",)),
        ("is Cork & Kelp quiet?", "ask", ("cork-and-kelp",)),
        ("what time does Cork & Kelp open?", "ask", ("cork-and-kelp",)),
        (
            "Galangal Tide or Tamarind Lighthouse, which is better for a vegan?",
            "versus",
            ("galangal-tide", "tamarind-lighthouse"),
        ),
        ("dinner and then drinks nearby on Friday", "plan", ()),
    ],
)
def test_recommend_names_the_call_that_a_request_is_for(town, request_, call, venues):
    answer = town.recommend(request_, candidates=[VEGAN])
    assert (answer.route.call, answer.route.venues) == (call, venues)
    assert f"`{call}`" in answer.warnings[0] and answer.results


def test_a_search_has_no_route(town):
    assert town.recommend("a quiet cafe", candidates=[VEGAN]).route is None


def test_chat_routes_by_itself_and_keeps_follow_ups(cli, town_db, monkeypatch):
    said = [
        "what time does it open?",
        "tell me about Cork & Kelp",
        "where is it?",
        "sushi dinner on Friday, I'm allergic to peanuts",
        "then drinks nearby",
        "not the second one",
        "a museum",
        "/new",
        "Samphire & Sprout or Driftwood & Ember Chophouse, which is better for a vegan?",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(said)))
    done = cli("chat", "--db", town_db, "--top", 1)
    _, _, about, where, sushi, plan, changed, museum, _, versus = re.split("(?m)^> .*\n", done.out)
    assert done.code == 0 and "Which place do you mean?" in done.err
    assert "Good for" in about and "10 Exchange Square" in where and "1. Shiokaze Counter" in sushi
    before, after = (re.findall(r"\d\d:\d\d-\d\d:\d\d  (.+?)  ", text) for text in (plan, changed))
    assert before[0] == after[0] == "Shiokaze Counter" and before[1] != after[1]
    assert "allergy: peanut" in museum and "Friday" in museum and "dinner" not in museum
    assert "Samphire & Sprout is ahead" in versus and "peanut" not in versus


def scripted_reader(call):
    """Two stops for an outing, the hours for a question, and otherwise what is agreeable."""
    if call.step != "needs":
        return call.valid
    if "abre" in call.data:
        return json.dumps({"details": [{"quote": "hora", "label": "hours"}], "needs": []})
    claim = {"topic": "cafe", "thing": "café", "question": "Is it a café?", "negated": False}
    needs = [{"priority": "must", "options": [[claim]], "is_kind": True, "stop": n} for n in (1, 2)]
    return json.dumps({"details": [], "needs": needs[: 1 + ("then" in call.data)]})


@pytest.fixture
def chatting(cafes, server, monkeypatch):
    server.script = scripted_reader
    monkeypatch.setattr(Marker, "_loaded", lambda _: pytest.fail("It loaded the embedded reader."))
    with Agent4POI.open(cafes, **server.settings) as agent:
        yield agent


def test_http_gives_what_json_gives_with_a_chat_model(chatting, cli, cafes, server):
    http, when = TestClient(make_app(chatting), "http://localhost"), "2031-03-07T10:00"
    planning = {"request": "coffee, then more", "when": when}
    for route, body, arguments, filled in [
        ("profile", {"venue": "Alder"}, ["Alder"], "good_for"),
        ("versus", {"venues": ["birch", "alder"]}, ["birch", "alder"], "venues"),
        ("plan", planning, [planning["request"], "--when", when], "stops"),
    ]:
        served = http.post(f"/{route}", json=body).json()
        assert served[filled] and server.take_calls()
        printed = cli(route, *arguments, "--db", cafes, *server.options, "--json").json
        assert printed | {"usage": None} == served | {"usage": None} and not server.take_calls()
    assert http.post("/plan.ics", json=planning).text.count("BEGIN:VEVENT") == 2
    assert len(http.post("/plan.geojson", json=planning).json()["features"]) == 2
    [hours] = http.post("/ask", json={"venue": "alder", "questions": ["¿A qué hora abre?"]}).json()
    assert hours["fact"] == "The listing gives no hours."
    for route, body in [
        ("profile", {"venue": "x" * 501}),
        ("versus", {"venues": ["alder"] * 6}),
        ("plan", {"request": "x" * 2001}),
        ("plan", planning | {"max_walk": 21}),
        ("plan", planning | {"party": 0}),
    ]:
        assert http.post(f"/{route}", json=body).status_code == 422


def test_the_tools_are_brief_take_the_hosts_word_and_return_mistakes(chatting):
    tools = {tool.name: tool for tool in chatting.as_tools(exclude=["alder"], top=2)}
    assert list(tools) == [
        *("recommend_places", "find_venues", "ask_about_venue"),
        *("profile_venue", "compare_venues", "plan_outing"),
    ]
    assert not any({"user", "near"} & tool.args.keys() for tool in tools.values())

    def used(name, **arguments):
        call = {"type": "tool_call", "name": name, "id": "1", "args": arguments}
        message = asyncio.run(tools[name].ainvoke(call))
        assert message.content == tools[name].invoke(call).content
        return message.content if message.status == "error" else json.loads(message.content)

    assert used("find_venues", search="birch", limit="")["venues"][0]["id"] == "birch"
    [answer] = used("ask_about_venue", venue="Birch", questions=["Is it quiet?"])["answers"]
    assert answer["answer"] == "yes" and "birch" in answer["for"]
    assert used("profile_venue", venue="Birch")["good_for"]
    assert used("compare_venues", venues=["Birch", "cedar"], request="")["winner"] is None
    plan = used("plan_outing", request="coffee, then more", when="Friday 10:00", exclude=["cedar"])
    assert [stop["choice"]["id"] for stop in plan["stops"]] == ["birch"] and plan["unfilled"]
    assert used("recommend_places", request="coffee, then more")["better_tool"] == "plan_outing"
    assert "no venue with the id or name 'Oak'" in used("profile_venue", venue="Oak")
    assert "Bad argument venues" in used("compare_venues", venues="Birch")
    assert "Blursday" in used("plan_outing", request="coffee", when="Blursday")


def test_the_mcp_tools_for_outings(chatting):
    async def use():
        async with Client(make_server(chatting, {"user": "someone"})) as client:
            return (
                await client.call_tool("profile_venue", {"venue": "Alder"}),
                await client.call_tool(
                    "compare_venues", {"venues": ["alder", "Birch"], "when": ""}
                ),
                await client.call_tool("plan_outing", {"request": "coffee, then more"}),
                await client.call_tool("compare_venues", {"venues": ["alder"]}),
            )

    profile, comparison, plan, refused = asyncio.run(use())
    assert profile.structured_content["good_for"]
    assert [venue["id"] for venue in comparison.structured_content["venues"]] == ["alder", "birch"]
    assert len(plan.structured_content["stops"]) == 2
    assert refused.is_error and "2 to 5" in refused.content[0].text
