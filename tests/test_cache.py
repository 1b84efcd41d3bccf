"""What is computed again after an edit, a new review or a crash, and what is not."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time

import pytest

from agent4poi import Agent4POI


def computed(answer):
    return {step: n["computed"] for step, n in answer["usage"]["steps"].items() if n["computed"]}


def command(db, *options):
    return [sys.executable, "-m", "agent4poi", "recommend", "quiet", "--db", db, "--json", *options]


def run(arguments, **options):
    done = subprocess.run(arguments, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def test_a_new_review_reruns_that_venue_alone(cli, cafes, catalogue, server):
    cli("recommend", "quiet", "--db", cafes, *server.options)
    catalogue(reviews=[{"venue_id": "birch", "date": "2026-04-01", "text": "Hushed at birch."}])
    server.take_calls()

    cli("recommend", "quiet", "--db", cafes, *server.options)

    assert [call.step for call in server.calls] == ["reviews", "synthesize", "verdict"]
    assert all("birch" in call.data for call in server.calls)


def test_refresh_reruns_one_step(cli, cafes, server):
    cli("recommend", "quiet", "--db", cafes, *server.options)
    server.take_calls()
    cli("recommend", "quiet", "--db", cafes, "--refresh", "visual", *server.options)
    assert [call.step for call in server.calls] == ["visual"] * 3


def test_a_question_is_answered_once_for_two_occasions_and_for_twin_venues(catalogue, server):
    db = catalogue(
        venues=[{"id": name, "name": "Twin"} for name in "ab"],
        reviews=[{"venue_id": name, "text": "So quiet."} for name in "ab"],
    )
    with Agent4POI.open(db, **server.settings) as agent:
        agent.recommend("quiet", when="Monday 10:00")
        assert [call.step for call in server.take_calls()].count("reviews") == 1
        agent.recommend("quiet", when="Saturday 21:00")
    assert [call.step for call in server.calls] == ["suggest"]


def test_a_repeated_request_loads_no_model(cli, cafes):
    first = cli("recommend", "quiet", "--db", cafes, "--json").json
    again, imports = run(command(cafes), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})

    assert (again["results"], again["usage"]["model_calls"]) == (first["results"], 0)
    assert "langgraph" in imports
    assert "ctranslate2" not in imports and "onnxruntime" not in imports


@pytest.mark.parametrize("answered", [6, 12])
def test_a_killed_request_repeats_no_finished_call(cafes, server, answered):
    stuck, killed, finished = threading.Event(), threading.Event(), []

    def stall(call):
        if len(finished) == answered:
            stuck.set()
            killed.wait(60)
        else:
            finished.append(call.body)
        return call.valid

    server.script = stall
    one_at_a_time = os.environ | {"AGENT4POI_CONCURRENCY": "1"}
    with subprocess.Popen(command(cafes, *server.options), env=one_at_a_time) as process:
        assert stuck.wait(60)
        time.sleep(1)  # another step's thread may still be saving the last reply
        process.kill()
    killed.set()
    server.script = lambda call: call.valid
    server.take_calls()

    answer, said = run(command(cafes, *server.options), env=one_at_a_time)

    assert len(answer["results"]) == 3 and "interrupted" in said
    assert len(finished) + len(server.calls) == 2 + 3 * 5
    assert not [call for call in server.calls if call.body in finished]


def test_the_caches_can_be_deleted(cli, cafes):
    first = cli("recommend", "quiet", "--db", cafes, "--json").json
    shutil.rmtree(f"{cafes}.cache")
    again = cli("recommend", "quiet", "--db", cafes, "--json").json
    assert again["results"] == first["results"] and again["usage"]["model_calls"] > 0
