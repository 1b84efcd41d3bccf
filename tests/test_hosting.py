"""Inside another program: the subgraph, the tool, inline venues, streams and conversations."""

import asyncio
import json
import subprocess
import sys
from dataclasses import make_dataclass
from typing import TypedDict

import pytest
from langchain_core.callbacks import BaseCallbackHandler
from langchain_openai import ChatOpenAI
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph

from agent4poi import Agent4POI, InputError

DINNER = {"request": "romantic dinner", "when": "Friday 19:30", "near": (44.05, -124.12)}


def ids(answer):
    return [result.venue.id for result in answer.results]


class Calls(BaseCallbackHandler):
    count = 0

    def on_chat_model_start(self, *_, **__):
        self.count += 1


class Parent(TypedDict, total=False):
    a: str
    b: str
    one: dict
    two: dict
    warnings: list


def test_two_subgraphs_share_a_parent_its_callbacks_and_none_of_its_chat(cafes, server):
    model = ChatOpenAI(model="scripted", base_url=server.url, api_key="none")
    calls, saver, builder = Calls(), InMemorySaver(), StateGraph(Parent)
    config = {"configurable": {"thread_id": "t"}, "callbacks": [calls]}

    async def streamed(parent):
        start, modes = {"a": "quiet", "b": "hushed", "warnings": ["own"]}, ["messages", "custom"]
        return [x async for x in parent.astream(start, config, stream_mode=modes, subgraphs=True)]

    with Agent4POI.open(cafes, model) as agent:
        for reads, writes in (("a", "one"), ("b", "two")):
            builder.add_node(f"find_{writes}", agent.as_subgraph(reads, writes))
            builder.add_edge(START, f"find_{writes}")
        parent = builder.compile(checkpointer=saver)
        items = asyncio.run(streamed(parent))
    state = parent.get_state(config).values
    assert len(state["one"]["results"]) == len(state["two"]["results"]) == 3
    assert state["warnings"] == ["own"]
    assert calls.count == len(server.calls) > 0
    assert {mode for _, mode, _ in items} == {"custom"}
    assert not any(call.body.get("stream") for call in server.calls)
    assert set(saver.storage["t"]) == {""} and set(saver.storage) == {"t"}


def test_the_host_and_not_its_model_says_who_and_where(town):
    tool = town.as_tool(top=2, exclude=["trattoria-lanterna"])
    assert not {"user", "near", "config"} & tool.args.keys()
    hosts = {"configurable": {"agent4poi": {"user": "night-owl", "near": DINNER["near"]}}}
    chosen = {"request": "romantic dinner", "exclude": ["cork-and-kelp"], "user": "other"}
    message = tool.invoke(
        {"type": "tool_call", "id": "1", "name": tool.name, "args": chosen}, hosts
    )
    query = message.artifact.query
    assert (query.user, set(query.exclude)) == (
        "night-owl",
        {"trattoria-lanterna", "cork-and-kelp"},
    )
    assert all("km" in place for place in json.loads(message.content)["results"])


def test_inline_venues_are_ranked_and_recalled_but_never_imported(cafes):
    place = make_dataclass("Place", ["id", "name", "reviews"])
    loud, calm = ["So loud and noisy."], [{"text": "It is very quiet.", "date": "2026-01-01"}]
    with Agent4POI.open(cafes) as agent:
        before = agent.stats()
        given = [place("alder", "A", loud), place("x", "X", calm)]
        assert ids(agent.recommend("quiet", venues=given)) == ["x", "alder"]
        again = agent.recommend("quiet", venues=given)
        assert again.usage.model_calls == 0
        assert agent.why_not("x", again).reason == "recommended"
        swapped = [place("alder", "A", calm), place("x", "X", loud)]
        assert ids(agent.recommend("quiet", venues=swapped)) == ["alder", "x"]
        assert agent.stats() == before
        assert agent.ask("alder", "Is it quiet?")[0].answer == "yes"
        with pytest.raises(InputError, match="name"):
            agent.recommend(venues=[{"colour": "red"}])


def test_a_callers_weights_decide():
    venues = [
        {"name": "W", "wifi": True, "takeout": False},
        {"name": "T", "wifi": False, "takeout": True},
    ]
    questions = ["Does it have Wi-Fi?", "Does it do takeout?"]
    with Agent4POI.open() as agent:
        for weights, winner in (([3, 1], "W"), ([1, 3], "T")):
            answer = agent.recommend(venues=venues, questions=questions, weights=weights)
            assert answer.results[0].venue.name == winner
            assert [q.weight for q in answer.questions] == [w / 4 for w in weights]
        with pytest.raises(InputError, match="2 questions and 1 weights"):
            agent.recommend(venues=venues, questions=questions, weights=[1])


def test_a_stream_ends_in_the_same_answer(cafes):
    with Agent4POI.open(cafes) as agent:
        *earlier, last = agent.stream("quiet", top=1)
        assert last.answer.results == agent.recommend("quiet", top=1).results
    rankings = [event.answer for event in earlier if event.kind == "ranking"]
    assert rankings and all(ranking.partial for ranking in rankings) and not last.answer.partial


def test_cheaper_and_closer_are_measured_from_the_first_place(town):
    first = town.recommend(**DINNER, min_price="$$$")
    cheaper, closer = (town.recommend(text, after=first) for text in ("a bit cheaper", "closer"))
    assert cheaper.questions == closer.questions == first.questions
    assert cheaper.results and all(
        len(r.venue.price) < len(first.results[0].venue.price) for r in cheaper.results
    )
    assert all(r.distance_km < first.results[0].distance_km for r in closer.results)


@pytest.mark.parametrize(
    ("text", "gone"),
    [("Not that one.", [0]), ("not the second or the third one", [1, 2]), ("skip #2", [1]),
     ("something else", [0, 1, 2, 3, 4]), ("anything but {}", [3])],
)  # fmt: skip
def test_a_refusal_excludes(town, text, gone):
    first = town.recommend(**DINNER)
    query = town.recommend(text.format(first.results[3].venue.name), after=first, max_calls=0).query
    assert (list(query.exclude), query.follow_ups) == ([ids(first)[n] for n in gone], ())


def test_a_later_need_or_time_overrules_an_earlier_one(town):
    first = town.recommend("italian, outdoor seating", when="Friday 19:30", max_calls=20)

    def needs(text):
        return {q.label for q in town.questions(text, after=first) if q.role != "context"}

    assert needs("no outdoor seating") == {"Italian food", "not outdoor seating"}
    assert needs("sushi instead") == {"sushi", "outdoor seating"}
    assert town.recommend("on Saturday", after=first, max_calls=0).situation == "Saturday 19:30"


def test_why_not_names_each_cause(town):
    def reason(venue, agent=town, **more):
        return agent.why_not(venue, agent.recommend(**DINNER | more)).reason

    assert reason("The Reading Room") == "closed"
    assert reason("meridian-at-lark-point", radius=0.3) == "too far"
    assert reason("trattoria-lanterna", category="wine bar") == "filtered out"
    assert reason("the-daily-grindstone", request="wine") == "failed a need"
    second = ids(town.recommend(**DINNER))[1]
    assert (reason(second), reason(second, top=1)) == ("recommended", "outranked")
    with Agent4POI.open(town.store.path, shortlist=1) as narrow:
        others = ids(town.recommend(**DINNER))[:2]
        assert "not shortlisted" in {reason(other, narrow, top=1) for other in others}


def test_help_and_import_load_nothing_heavy():
    program = "import sys, agent4poi.cli.main; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout
    heavy = {"torch", "ctranslate2", "onnxruntime", "langgraph", "numpy", "pydantic", "sqlalchemy"}
    assert "typer" in loaded.split() and heavy.isdisjoint(loaded.split())


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("durability", ["sync", "async", "exit"])
def test_a_host_may_use_any_durability(cafes, server, durability):
    builder = StateGraph(Parent)
    with Agent4POI.open(cafes, **server.settings) as agent:
        builder.add_node("find", agent.as_subgraph("a", "one")).add_edge(START, "find")
        builder.add_node("ask", lambda _: {"b": agent.ask("alder", "Is it cosy?")[0].answer})
        parent = builder.add_edge(START, "ask").compile(checkpointer=InMemorySaver())
        for thread, run in enumerate(
            [parent.invoke, lambda *given, **named: asyncio.run(parent.ainvoke(*given, **named))]
        ):
            config = {"configurable": {"thread_id": str(thread)}}
            state = run({"a": "quiet"}, config, durability=durability)
            assert (len(state["one"]["results"]), state["b"]) == (3, "yes")


def test_the_tool_takes_a_blank_as_not_given_and_returns_other_mistakes(cafes, server):
    with Agent4POI.open(cafes, **server.settings) as agent:
        tool = agent.as_tool()
        for blank in ("", " ", None):
            unused = dict.fromkeys(["when", "exclude", "max_price", "category"], blank)
            assert len(json.loads(tool.invoke({"request": "coffee"} | unused))["results"]) == 3
        mistakes = {"max_price": "low", "exclude": 3, "request": [], "when": "," * 15_000}
        for name, value in mistakes.items():
            arguments = {"request": "coffee", name: value}
            for said in (tool.invoke(arguments), asyncio.run(tool.ainvoke(arguments))):
                assert said.startswith(f"Bad argument {name}") and len(said) < 200
