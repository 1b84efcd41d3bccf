"""Every way into the graph honours the same limits, venues and configuration."""

import asyncio
import dataclasses
import threading
import uuid
from contextlib import suppress

import pytest

from agent4poi import Agent4POI, Answer, BudgetError, Configuration, Finding, Query
from agent4poi.domain.calibration import Calibration

HERE = (38.71, -9.14)
GIVEN = [
    {"id": name, "name": name.title(), "lat": 38.71, "lon": -9.14, "reviews": [f"Hush at {name}."]}
    for name in ("xeno", "yew", "zed")
]


def thread():
    return {"configurable": {"thread_id": uuid.uuid4().hex}}


def in_graph(agent, **options):
    return lambda **given: agent.graph.invoke({"query": Query.of(**given)}, thread(), **options)


ENTRIES = {
    "recommend": lambda agent, given: agent.recommend(**given),
    "stream": lambda agent, given: [*agent.stream(**given)][-1].answer,
    "trace": lambda agent, given: agent.trace(**given).answer,
    "subgraph": lambda agent, given: Answer(
        **agent.as_subgraph().invoke({"query": given})["answer"]
    ),
    "graph": lambda agent, given: in_graph(agent)(**given)["answer"],
    "graph with a context": lambda a, given: in_graph(a, context=a.new_run())(**given)["answer"],
    "graph from JSON": lambda agent, given: agent.graph.invoke({"query": given}, thread())[
        "answer"
    ],
    "anticipate": lambda agent, given: agent.anticipate(**given).result(),
    "prefetch": lambda agent, given: agent.prefetch([given]).run(),
    "why_not": lambda agent, given: agent.why_not(
        "yew" if "venues" in given else "birch",
        Answer(questions=(), results=(), query=Query.of(**given)),
    ),
}


@pytest.mark.parametrize("entry", ENTRIES)
@pytest.mark.parametrize("rule", ["argument's limit", "setting's limit", "venues", "configuration"])
def test_an_entry_honours_it(cafes, server, entry, rule):
    given, settings, passed = {"request": "quiet", "near": HERE}, {}, []

    def noted(name):
        return lambda node, state, runtime: passed.append(name) or node(state, runtime)

    if rule == "venues":
        given["venues"] = GIVEN
    elif rule == "configuration":
        changed = Configuration().wrap("read_context", noted("context")).remove("visual")
        settings["config"] = changed.wrap("verdict", noted("verdict"))
    else:
        (given if rule == "argument's limit" else settings)["max_calls"] = 3

    result = None
    with Agent4POI.open(cafes, **server.settings, **settings) as agent, suppress(BudgetError):
        result = ENTRIES[entry](agent, given)

    read = " ".join(call.data for call in server.calls if call.step == "reviews")
    if rule == "venues":
        assert "at yew" in read and "birch" not in read
    elif rule == "configuration":
        assert set(passed) == {"context", "verdict"} and "at birch" in read
        assert "visual" not in {call.step for call in server.calls}
    else:
        assert len(server.calls) == 3
        assert entry in ("anticipate", "prefetch", "why_not") or result.partial


def test_a_context_serves_one_query_after_another(cafes, server):
    with Agent4POI.open(cafes, **server.settings) as agent:
        invoke = in_graph(agent, context=agent.new_run())
        assert invoke(request="quiet", venues=GIVEN, max_calls=3)["answer"].partial
        whole = invoke(request="quiet")["answer"]
    assert not whole.partial and {r.venue.id for r in whole.results} == {"alder", "birch", "cedar"}


def test_the_graph_resumes_after_an_interrupt(cafes, server):
    with Agent4POI.open(cafes, **server.settings) as agent:
        place, query = thread(), Query.of(request="quiet", venues=GIVEN)
        agent.graph.invoke({"query": query}, place, interrupt_before=["verdict"])
    with Agent4POI.open(cafes, **server.settings) as agent:
        assert {r.venue.id for r in agent.graph.invoke(None, place)["answer"].results} == {
            venue["id"] for venue in GIVEN
        }


def test_the_dev_servers_second_graph_has_the_real_nodes(cafes, server, monkeypatch):
    from agent4poi.serve import dev

    with Agent4POI.open(cafes, **server.settings) as agent:
        monkeypatch.setattr(dev, "_opened", lambda: agent)
        found = asyncio.run(dev.nodes.ainvoke({"query": {"request": "quiet"}}, context={}))
        assert set(dev.nodes.nodes) == set(agent.graph.nodes) >= {"synthesize", "explain"}
    assert len(found["answer"].results) == 3


def without_alder(node, state, runtime):
    update = node(state, runtime)
    if answer := update.get("answer"):
        kept = tuple(result for result in answer.results if result.venue.id != "alder")
        return {"answer": answer.model_copy(update={"results": kept})}
    kept = [candidate for candidate in update["candidates"] if candidate.id != "alder"]
    return update | {"candidates": kept, "pending": [candidate.id for candidate in kept]}


def test_a_stream_passes_through_a_wrapped_explain(cafes, server):
    changed = Configuration().wrap("explain", without_alder)
    with Agent4POI.open(cafes, config=changed, **server.settings) as agent:
        answers = [event.answer for event in agent.stream("quiet") if event.answer]
    assert len(answers) > 1
    assert all({r.venue.id for r in a.results} == {"birch", "cedar"} for a in answers)


@pytest.mark.parametrize("node", ["retrieve_candidates", "explain"])
def test_why_not_names_the_node_that_dropped_a_venue(cafes, server, node):
    changed = Configuration().wrap(node, without_alder)
    with Agent4POI.open(cafes, config=changed, **server.settings) as agent:
        said = agent.why_not("alder", agent.recommend("quiet")).explanation
    assert f"this configuration's {node}" in said and "promising" not in said


def test_a_replaced_read_context_alone_reads_the_context(cafes, server):
    from agent4poi.domain.context import Context

    def mine(state, runtime):
        return {"context": Context(request=state["query"].request, company="friends")}

    changed = Configuration().replace("read_context", mine)
    with Agent4POI.open(cafes, config=changed, **server.settings) as agent:
        assert agent.recommend("quiet", company="my book club").situation == "with friends"


def test_a_key_of_ones_own_reaches_later_nodes(cafes, server):
    seen = {}

    def noting(name):
        def note(node, state, runtime):
            seen[name] = state["mine"]
            return node(state, runtime)

        return note

    changed = Configuration().add("mine", lambda *_: {"mine": 1}, after="read_context")
    changed = changed.wrap("verdict", noting("verdict")).wrap("explain", noting("explain"))
    with Agent4POI.open(cafes, config=changed, **server.settings) as agent:
        agent.recommend("quiet")
    assert seen == {"verdict": 1, "explain": 1}


@dataclasses.dataclass(slots=True)
class Side:
    stance: str


class Guarded:
    """Its stance is where no hash can reach."""

    def __init__(self, stance):
        self.local = threading.local()
        self.read = {stance: None}.keys()

    @property
    def stance(self):
        return next(iter(self.read))


@pytest.mark.parametrize("holder", [Side, Guarded])
def test_steps_that_close_over_different_objects_share_nothing(cafes, server, holder, recwarn):
    def settling(side):
        return lambda inquiry: [
            Finding(passage=inquiry.passages[0], stance=side.stance, strength=1, settles=True)
        ]

    with Agent4POI.open(cafes, **server.settings) as agent:
        changed = [
            Configuration().add_step("mine", settling(holder(s))) for s in ("for", "against")
        ]
        answers = [agent.configured(c).ask("alder", "Is it quiet?")[0].answer for c in changed]
    assert answers == ["yes", "no"]
    assert any("version=" in str(w.message) for w in recwarn) == (holder is Guarded)
    same = Configuration().add_step("mine", settling(holder("for")))
    assert (same.version == changed[0].version) == (holder is Side)


def test_a_calibration_saved_elsewhere_applies_at_once(cafes, server):
    with (
        Agent4POI.open(cafes, **server.settings) as serving,
        Agent4POI.open(cafes, **server.settings) as other,
    ):
        assert serving.ask("alder", "Is it quiet?")[0].probability == pytest.approx(0.85, abs=0.01)
        other.save_calibration(Calibration(bias=-3, weights={}))
        assert serving.ask("alder", "Is it quiet?")[0].probability == pytest.approx(0.05, abs=0.01)
