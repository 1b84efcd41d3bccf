"""Lazy judging, shared calls, budgets, fused steps and prefetch."""

import gc
import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent4poi import Agent4POI, BudgetError, Configuration, Records
from agent4poi.domain.affordance import offering
from agent4poi.domain.question import Question
from agent4poi.ranking.standings import Scorer, best_rows
from agent4poi.search.passages import VenuePassages
from tests.chat_server import Refusal


def calls_about(server, step):
    return [call for call in server.calls if call.step == step]


@pytest.fixture
def street(catalogue):
    names = [f"v{n}" for n in range(12)]
    return catalogue(
        venues=[
            {"id": x, "name": x, "lat": 44 + n / 1000, "lon": -124} for n, x in enumerate(names)
        ],
        reviews=[{"venue_id": x, "text": f"It is quiet at {x}."} for x in names],
    )


@given(st.integers(0, 10**6), st.sampled_from(["blend", "paper", "trained"]), st.integers(1, 6))
def test_lazy_judging_finds_the_same_top_in_any_order(seed, scoring, top):
    chance = np.random.default_rng(seed)
    shape = chance.integers(1, 25), chance.integers(1, 6)
    truth = chance.choice([0, 0.25, 0.8, 1], shape)  # few values, so that many venues tie
    roles = chance.choice(["must", "wish", "context"], shape[1])
    scorer = Scorer(
        scoring,
        [Question.about(offering("tea"), str(role)) for role in roles],
        chance.dirichlet(np.ones(shape[1])).tolist(),
        chance.choice([0.0, 1.5], 6).tolist() if scoring == "trained" else (),
    )
    fixed = {name: chance.choice([0.1, 0.9], shape[0]) for name in ("prior", "logit")}
    fixed["is_new"] = chance.random(shape[0]) < 0.5

    def table(gaps):
        return fixed | {
            "adjusted": np.where(gaps, 0.25, truth),
            "refused": (truth == 0) & ~gaps,
            "unjudged": gaps,
        }

    gaps = np.ones(shape, dtype=bool)
    while waiting := [row for row in scorer.contenders(table(gaps), top) if gaps[row].any()]:
        gaps[waiting[0], chance.choice(np.flatnonzero(gaps[waiting[0]]))] = False
    lazy, whole = scorer.scores(table(gaps)), scorer.scores(table(np.zeros(shape, dtype=bool)))
    best = best_rows(lazy, top)
    assert best.tolist() == np.argsort(-whole, kind="stable")[:top].tolist()
    assert lazy[best].tolist() == whole[best].tolist() and not gaps[best].any()


def test_the_graph_spares_judgments_and_gives_the_same_answer(town, tmp_path):
    occasion = {"request": "seafood with a view", "when": "Friday 19:30", "top": 2}
    with Agent4POI.open(town.store.path, cache_dir=tmp_path, shortlist=12) as agent:
        lazy = agent.recommend(**occasion)
        assert agent.recommend(**occasion).usage.model_calls == 0
        whole = agent.configured(Configuration(lazy=False)).recommend(**occasion)
    assert whole.results == lazy.results and whole.usage.model_calls > 0


def test_requests_at_the_same_time_share_each_call(cafes, server):
    server.script = lambda call: (time.sleep(0.1), call.valid)[1]
    with Agent4POI.open(cafes, **server.settings) as agent, ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(agent.recommend, ["quiet"] * 4))
    assert sum(answer.usage.model_calls for answer in answers) == len(server.calls) == 2 + 3 * 5
    assert all(answer.results == answers[0].results for answer in answers)


@pytest.mark.parametrize("reasoner", ["chat", "embedded"])
def test_a_finished_request_frees_its_evidence_without_the_collector(cafes, server, reasoner):
    def held():
        return sum(type(item) is VenuePassages for item in gc.get_objects())

    with Agent4POI.open(cafes, **(server.settings if reasoner == "chat" else {})) as agent:
        gc.collect()
        gc.disable()
        try:
            before = held()
            assert agent.recommend("quiet").usage.model_calls
            assert held() == before
        finally:
            gc.enable()


@pytest.mark.parametrize("limit", [{"max_calls": 12}, {"max_tokens": 1300}])
def test_a_budget_gives_a_partial_ranking_that_passes_nothing_off(street, server, limit):
    with Agent4POI.open(street, input_price=2, output_price=10, **server.settings) as agent:
        answer = agent.recommend("quiet", top=12, **limit)
        assert answer.partial and "partial" in answer.warnings[0] and not answer.failures
        assert len(server.calls) <= 13
        assert answer.usage.cost == pytest.approx(len(server.calls) * (100 * 2 + 10 * 10) / 1e6)
        first, last = answer.results[0], answer.results[-1]
        assert first.verdicts[0].judged and first.verdicts[0].answer == "yes"
        assert not last.verdicts[0].judged and "Not judged" in last.explanation
        assert not agent.recommend("quiet", top=12).partial
    assert len(calls_about(server, "reviews")) == 12


def test_a_deadline_holds_while_calls_hang(cafes, server):
    release = threading.Event()
    with Agent4POI.open(cafes, **server.settings) as agent:
        agent.questions("quiet")
        server.script = lambda call: (release.wait(60), call.valid)[1]
        answer = agent.recommend("quiet", deadline=0.5)
        with pytest.raises(BudgetError, match="deadline"):
            agent.recommend("other words", deadline=0.2)
        assert answer.partial and len(answer.results) == 3 and not answer.usage.output_tokens
        release.set()
        assert not agent.recommend("quiet").partial


def test_a_days_budget_spans_agents(street, server):
    for _ in range(2):
        with Agent4POI.open(street, daily_calls=10, **server.settings) as agent:
            assert "today's limit" in agent.recommend("quiet").warnings[0]
    assert len(server.calls) == 10


def test_with_a_fifth_of_calls_failing_the_missing_are_named(street, server):
    chance = random.Random(1)
    with Agent4POI.open(street, retries=0, **server.settings) as agent:
        agent.questions("quiet")
        server.script = lambda call: Refusal(500, "Oops") if chance.random() < 0.2 else call.valid
        answer = agent.recommend("quiet", top=12)
    named = [r.venue.id for r in answer.results] + [f.venue_id for f in answer.failures]
    assert answer.failures and sorted(named) == sorted(f"v{n}" for n in range(12))


def test_fused_steps_take_one_call_for_each_venue(cli, cafes, server):
    finding = {"passage": 4, "stance": "for", "strength": "strong"}
    reply = {"findings": [finding], "conflict": "Invented.", "emergent": None, "basis": []}
    reply |= {"answer": "yes", "confidence": 90}
    server.script = lambda call: (
        json.dumps({"q1": reply, "q2": reply | {"findings": []}})
        if "q1" in call.schema["properties"]
        else call.valid
    )
    answer = cli("recommend", "quiet", "--fused", "--db", cafes, "--json", *server.options).json
    quiet, wifi = answer["results"][0]["verdicts"]
    assert len(server.calls) == 2 + 3
    assert (quiet["answer"], quiet["conflict"], quiet["evidence"][0]["modality"]) == (
        "yes",
        None,
        "review",
    )
    assert (wifi["answer"], wifi["evidence"]) == ("uncertain", [])
    assert "chat model" in cli("recommend", "--fused", "--db", cafes).error


def test_prefetch_estimates_then_warms_an_area(cli, street, server, monkeypatch):
    monkeypatch.setenv("AGENT4POI_INPUT_PRICE", "2.5")
    area = [
        "quiet",
        "--near",
        "44,-124",
        "--radius",
        0.5,
        "--db",
        street,
        "--json",
        *server.options,
    ]
    forecast = cli("prefetch", *area, "--estimate").json
    assert forecast["venues"] == 5 and forecast["cost"] > 0 and not calls_about(server, "reviews")
    assert cli("prefetch", *area).json["venues"] == 5
    assert cli("recommend", *area).json["usage"]["model_calls"] == 0
    assert cli("prefetch", *area, "--estimate").json["judgments"] == 0
    assert cli("cache", "--db", street, "--prune", 1, "--json").json["verdicts"]["entries"] == 10
    pruned = cli("cache", "--db", street, "--prune", 0, "--json").json
    assert (pruned["verdicts"]["pruned"], pruned["steps"]["entries"]) == (10, 0)
    assert cli("recommend", "quiet", "--db", street, "--model", "similarity").code == 0
    assert cli("cache", "--db", street, "--prune", 0, "--json").json["passages"]["entries"] == 12


def test_anticipating_waits_for_a_live_request_and_warms_the_next(street, server):
    asked, release = threading.Event(), threading.Event()
    with Agent4POI.open(street, **server.settings) as agent, ThreadPoolExecutor() as pool:
        server.script = lambda call: (asked.set(), release.wait(60), call.valid)[2]
        live = pool.submit(agent.recommend, "other words", candidates=["v11"])
        assert asked.wait(60)
        ahead = agent.anticipate("quiet", recent=["v0"], when="Monday 10:50")
        time.sleep(0.5)
        assert len(server.calls) == 1
        release.set()
        live.result(), ahead.result(60)
        assert agent.recommend("quiet", recent=["v0"], when="Monday 11:03").usage.model_calls == 0


def test_what_is_kept_in_memory_follows_another_writer(street, server):
    with Agent4POI.open(street, shortlist=1, **server.settings) as agent:
        occasion = {"request": "quiet", "near": (45, -124), "top": 1}
        assert agent.recommend(**occasion).results[0].venue.id != "new"
        with Agent4POI.open(street) as other:
            venue = {"id": "new", "name": "New", "lat": 45, "lon": -124, "reviews": ["So quiet."]}
            other.load(Records("venues", [venue]))
            assert agent.recommend(**occasion).results[0].venue.id == "new"
            other.load(
                Records("reviews", [{"venue_id": "new", "text": "Hushed.", "date": "2026-01-01"}])
            )
            assert agent.recommend(**occasion).results[0].verdicts[0].evidence[0].text == "Hushed."
            other.remove_venue("new")
        assert agent.recommend(**occasion).results[0].venue.id != "new"
