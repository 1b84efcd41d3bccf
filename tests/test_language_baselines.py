"""The baselines that ask a language model, and the judging of explanations."""

import csv
import json
import os
import re
from collections import Counter

import numpy as np
import pytest

from agent4poi import Agent4POI
from agent4poi.domain.venue import Venue, Visit
from agent4poi.eval.explanations.collecting import Explained, Item
from agent4poi.eval.explanations.rating import CRITERIA, kappa
from agent4poi.eval.explanations.sheets import write_sheets
from agent4poi.eval.visits.contract import Case
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.eval.visits.runner import Runner
from agent4poi.eval.visits.splits import make_split
from agent4poi.eval.visits.systems import PROMPTED, Lineup
from tests import visit_log

NAMES = ["llm4poi-zero-shot", "cot-rec-zero-shot", "mas4poi", "agentcf"]
KINDS = ["Bakery", "Library", "Gym", "Cinema"]


def loyal_log(path, last=None):
    """Each user keeps to one kind of place. `last` is where all of them go in the end."""
    venues = [Venue(id=k, name=k, categories=(k,), lat=44, lon=n / 99) for n, k in enumerate(KINDS)]
    visits = [
        Visit(user_id=f"u{n}", venue_id=(day == 4 and last) or kind, time=f"2026-01-0{day}T10:00")
        for n, kind in enumerate(KINDS)
        for day in range(1, 5)
    ]
    return visit_log.write(path, venues, visits)


@pytest.fixture
def loyal(tmp_path):
    return loyal_log(tmp_path / "loyal.db")


def attentive(call):
    """Plays a model that goes by the kind of place that the prompt says most about the user."""
    fields = call.schema["properties"]
    listed = re.findall(r"^\[(\d+)\] (.*)", call.data, re.M)
    about_user = re.sub(r"^(\[\d+\]|c\d+:) .*", "", call.data, flags=re.M)
    about_user = about_user.rpartition("The current trajectory")[2]
    liked = max(KINDS, key=about_user.count)
    if "ranking" in fields:
        order = sorted(listed, key=lambda line: liked not in line[1])
        return json.dumps({"ranking": [int(n) for n, _ in order], "reason": 'It has "free cake".'})
    if "venue" in fields:
        visited = dict(listed)[re.search(r"real user visited (\d)", call.data)[1]]
        return json.dumps({"user": f"I like {max(KINDS, key=visited.count)}.", "venue": "Fine."})
    if "e1" in fields:
        texts = re.findall(r"^e\d, .*", call.data, re.M)
        scores = (1 if "free cake" in text else 3 if "Habits" in text else 5 for text in texts)
        return json.dumps(
            {e: dict.fromkeys(CRITERIA, x) for e, x in zip(fields, scores, strict=True)}
        )
    fixed = {
        "choice": 1,
        "reason": "So.",
        "problems": "None.",
        "fixes": "None.",
        "preferences": "Habits.",
    }
    if fields.keys() & fixed:
        return json.dumps(
            {name: fixed.get(name, {"comment": "Hm.", "phrase": "hm"}) for name in fields}
        )
    return call.valid


@pytest.fixture
def real_model():
    if not (url := os.environ.get("AGENT4POI_TEST_LLM_URL")):
        pytest.skip("AGENT4POI_TEST_LLM_URL does not name a llama.cpp server")
    return ["--model", "small", "--base-url", url]


def test_each_carries_a_users_habit_to_the_model_and_its_ranking_back(
    evaluate, loyal, server, tmp_path
):
    server.script = attentive
    found = evaluate("language", "--core", 1, *server.options, db=loyal).json["systems"]
    assert {name: found[name]["recall@1"] for name in found} == dict.fromkeys(NAMES, 1)
    server.take_calls()
    evaluate("language", "--core", 1, *server.options, db=loyal, out=tmp_path / "again")
    assert not server.calls


def test_no_prompt_depends_on_the_target(evaluate, server, tmp_path):
    server.script, prompts = attentive, []
    for last in (None, "Cinema"):
        db = loyal_log(tmp_path / f"{last}.db", last)
        assert evaluate("language", "--core", 1, *server.options, db=db).json["cases"] == 4
        prompts.append({call.data for call in server.take_calls()})
    assert prompts[0] < prompts[1]  # a first visit is ranked a second time, among the unvisited


@pytest.mark.parametrize("name", PROMPTED)
def test_the_contract(loyal, server, tmp_path, name):
    server.script = attentive
    with Agent4POI.open(loyal, **server.settings) as agent:
        runner = Runner(
            agent, make_split(agent.store.catalogue, Protocol(core=1), agent.progress), tmp_path
        )
        [system] = Lineup(agent, agent.meter(), judged=0).systems([name], ())
        known = runner.case(0)
        stranger = Case("new", known.history[:0], known.candidates, known.time)
        nothing = Case(known.user, known.history, ~known.candidates, known.time)
        alone, ranker = runner.fitted(system, 0).score(known), runner.fitted(system, 0)
        assert np.isfinite(ranker.score(stranger)).all() and np.isnan(ranker.score(nothing)).all()
        ranker.score(runner.case(1))
        np.testing.assert_array_equal(ranker.score(known), alone)


def test_a_failed_case_is_unranked_and_the_budget_holds(evaluate, loyal, server):
    assert "needs a chat model" in evaluate("mas4poi", "--core", 1, db=loyal).error
    server.script = lambda call: "?" if call.data.count("Gym") > 2 else attentive(call)
    shared = ["--core", 1, *server.options]
    assert "limit of 2" in evaluate("mas4poi", *shared, "--max-calls", 2, db=loyal).error
    assert len(server.calls) == 2
    report = evaluate("mas4poi", *shared, db=loyal).json
    assert report["ranked"]["mas4poi"] == 0.75 and any("failed" in n for n in report["notes"])


def test_the_judge_is_blind_and_its_ratings_find_their_systems(cli, loyal, server):
    server.script = attentive
    command = ["eval", "explanations", "--core", 1, "--db", loyal, "--json", *server.options]
    report = cli(*command, "--raters", 2).json
    means = {name: scores["utility"] for name, scores in report["systems"].items()}
    assert means == {"agent4poi": 5, "cot-rec-zero-shot": 3, "llm4poi-zero-shot": 1}
    assert report["tests"][0] == {
        "against": NAMES[1],
        "criterion": "faithfulness",
        "difference": 2,
        "p": 0.125,
    }
    assert report["quotations"]["llm4poi-zero-shot"] == {"count": 4, "verbatim": 0}
    asked = [call.data for call in server.calls if "e1" in call.schema["properties"]]
    assert not re.search("(?i)agent4poi|llm4poi|cot-rec", "".join(asked))
    assert len({re.search(r"(e\d), .*free cake", data)[1] for data in asked}) > 1
    assert "holds sheets already" in cli(*command, "--raters", 2).error


def test_sheets_are_counterbalanced_and_read_back(cli, tmp_path):
    def explained(system):
        texts = {"venue": "=CMD()", "explanation": f"By {system}", "shown": ("a", "b")}
        return Explained(system=system, **texts, quotations=0, verbatim=0)

    items = [Item(occasion=f"Day {n}", explained=tuple(map(explained, "abc"))) for n in range(6)]
    write_sheets(items, 2, tmp_path)
    assert "No case" in cli("eval", "ratings", tmp_path).error
    for rater, (separator, scores) in enumerate([(",", "531"), (";", "532")], start=1):
        path = tmp_path / f"rater-{rater}.csv"
        with path.open(encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))
        assert set(Counter((n % 3, r["explanation"]) for n, r in enumerate(rows)).values()) == {2}
        assert {row["venue"] for row in rows} == {"'=CMD()"}
        with path.open("w", newline="") as file:
            sheet = csv.DictWriter(file, rows[0], delimiter=separator)
            sheet.writeheader()
            sheet.writerows(
                r | dict.fromkeys(CRITERIA, scores["abc".index(r["explanation"][-1])]) for r in rows
            )
    report = cli("eval", "ratings", tmp_path, "--json").json
    assert [scores["utility"] for scores in report["systems"].values()] == [5, 3, 1.5]
    assert report["kappa"]["utility"] == pytest.approx((2 / 3 - 2 / 9) / (1 - 2 / 9))
    path.write_text(path.read_text().replace(";5;5;5", ";5;6;5"))
    assert "from 1 to 5" in cli("eval", "ratings", tmp_path).error
    assert kappa(np.array([1.0, 1, 2, 2]), np.array([1.0, 2, 1, 2])) == 0


def test_all_four_and_the_judge_run_on_a_real_server(cli, evaluate, loyal, real_model):
    report = evaluate("language", "--core", 1, "--sample", 1, *real_model, db=loyal).json
    assert list(report["systems"]) == NAMES and not any("failed" in n for n in report["notes"])
    small = ["--core", 1, "--sample", 1, "--shortlist", 1, "--judged", 0, "--db", loyal, "--json"]
    rated = cli("eval", "explanations", *small, *real_model).json
    assert rated["cases"] == 1 and all(1 <= x["utility"] <= 5 for x in rated["systems"].values())


def test_fine_tuning_lowers_the_loss_of_a_real_model(evaluate, loyal, server, real_model):
    pytest.importorskip("peft", reason="needs the baselines extra")
    server.script = attentive
    tuning = [
        "--fine-tune",
        "HuggingFaceTB/SmolLM2-135M-Instruct",
        "--tune-cases",
        2,
        "--sample",
        1,
    ]
    report = evaluate("llm4poi,cot-rec", "--core", 1, *tuning, *server.options, db=loyal).json
    losses = re.findall(r"from ([\d.]+) to (\d+\.\d+)", " ".join(report["notes"]))
    assert report["ranked"] == {"llm4poi": 1, "cot-rec": 1}
    assert len(losses) == 2 and all(float(after) < float(before) for before, after in losses)
