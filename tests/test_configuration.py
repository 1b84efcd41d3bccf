"""Changing the graph from outside the package, and seeing what that did."""

from pathlib import Path

import pytest

from agent4poi import Agent4POI, Configuration, Finding, InputError

EXAMPLES = Path(__file__).parent.parent / "examples"
STEP = EXAMPLES / "accessibility.py"


def test_the_sixth_step_shows_in_verdicts_the_trace_and_the_drawing(cli, town_db):
    assert len(STEP.read_text().splitlines()) <= 30
    own = ["--db", town_db, "--config", STEP]
    [verdict] = cli("ask", "the-copper-sextant", "Is it step-free?", *own, "--json").json
    assert (verdict["answer"], verdict["evidence"][0]["step"]) == ("no", "accessibility")
    shown = cli(
        "trace", "wheelchair access", "--category", "cocktail", "--venue", "Copper", *own
    ).out
    assert "accessibility  " in shown and "against 1.0: Fourteen stairs down" in shown
    assert "metadata ∥ accessibility*" in cli("graph", "--config", STEP).out
    assert ["accessibility", "synthesize"] in cli("graph", "--config", STEP, "--json").json["edges"]


def test_compare_measures_it_and_reruns_only_what_it_touches(cli, town_db):
    labels = EXAMPLES / "accessibility-labels.csv"
    found = cli("compare", "default", STEP, "--labels", labels, "--db", town_db, "--json").json
    right = found["metrics"]["right"]
    assert right["interval"][0] <= right["change"] <= right["interval"][1] and right["change"] > 0
    assert "Lark Point Headland" in [flip["name"] for flip in found["flips"]]
    computed = {step: n["computed"] for step, n in found["usage"][1]["steps"].items()}
    assert computed["reviews"] == computed["visual"] == computed["metadata"] == 0
    assert computed["verdict"] <= 5 < computed["accessibility"]


def test_compare_on_requests(cli, cafes, tmp_path):
    (tmp_path / "r.jsonl").write_text('{"id": "1", "text": "quiet"}')
    (tmp_path / "q").write_text("1 0 alder 1")
    (tmp_path / "blind.py").write_text(
        "from agent4poi import Configuration\n"
        "c = Configuration().remove('reviews').remove('visual')"
    )
    out = cli(
        "compare", "default", "blind.py", "--requests", "r.jsonl", "--qrels", "q", "--db", cafes
    ).out
    assert "ndcg@10" in out and "Alder: Is it quiet" in out and "yes → uncertain" in out


def test_a_configuration_is_a_system_of_eval(evaluate):
    assert (
        "step-free" in evaluate(f"{STEP}:step_free", "--sample", 5, "--judged", 0).json["systems"]
    )


def test_a_trace_holds_prompts_replies_tokens_and_cache_hits(cafes, server):
    with Agent4POI.open(cafes, **server.settings) as agent:
        cold, warm = ([w for s in agent.trace("quiet").spans for w in s.work] for _ in range(2))
    calls = [call for work in cold for call in work.calls]
    sent = {(f"{call.instructions}\n\n{call.data}", call.valid, 100) for call in server.calls}
    assert {(call.prompt, call.reply, call.input_tokens) for call in calls} == sent
    assert len(warm) == len(cold) and all(work.cached for work in warm)


def test_a_folders_prompt_reruns_its_step_alone(cli, cafes, server, tmp_path):
    cli("recommend", "quiet", "--db", cafes, *server.options)
    server.take_calls()
    (tmp_path / "verdict.txt").write_text("Be strict.\n---\n$cases")
    cli("recommend", "quiet", "--db", cafes, "--prompts", tmp_path, *server.options)
    assert [call.instructions for call in server.calls] == ["Be strict."] * 3
    (tmp_path / "verdict.txt").write_text("Be strict.")
    assert "must hold $cases" in cli("recommend", "--db", cafes, "--prompts", tmp_path).error


def test_configurations_share_no_verdict_that_differs(cafes, server):
    def settling(stance):
        return lambda inquiry: [
            Finding(passage=inquiry.passages[0], stance=stance, strength=1, settles=True)
        ]

    def reverse(state, runtime):
        return {"scores": dict.fromkeys(state["table"]["ids"][::-1], 0.0)}

    with Agent4POI.open(cafes, **server.settings) as agent:
        for stance, answer in (("against", "no"), ("for", "yes"), ("against", "no")):
            changed = agent.configured(Configuration().add_step("mine", settling(stance)))
            assert changed.ask("alder", "Is it quiet?")[0].answer == answer
        usual = agent.recommend("quiet").results
        turned = agent.configured(Configuration().replace("rank", reverse)).recommend("quiet")
    assert [r.venue.id for r in turned.results] == [r.venue.id for r in usual][::-1]


@pytest.mark.parametrize(
    "name", ["weigh_preferences", "visual", "reviews", "metadata", "synthesize"]
)
def test_a_node_can_be_removed(cafes, server, name):
    with Agent4POI.open(cafes, config=Configuration().remove(name), **server.settings) as agent:
        assert len(agent.recommend("quiet").results) == 3
        assert name not in agent.graph.nodes
    assert name not in {call.step for call in server.calls}


def test_mistakes_are_named(cli):
    with pytest.raises(InputError, match="Replace it"):
        Configuration().remove("rank")
    with pytest.raises(InputError, match="Choose from: read_context"):
        Configuration().wrap("ranking", print)
    assert "Cannot load" in cli("graph", "--config", "absent.py").error
