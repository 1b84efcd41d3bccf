"""Each provider, against a mock of its API. No hosted model is called."""

import threading
import time

import pytest

from agent4poi import Agent4POI, ModelError
from tests.chat_server import Completion
from tests.providers import (
    KEY,
    Azure,
    Ollama,
    OpenAI,
    azure_error,
    gemma_on_vllm,
    openai_error,
    vllm_error,
)

QUIET = ["Is it quiet?"]
GATEWAY = OpenAI(checks_schema=False)


@pytest.fixture
def connect(cafes, server):
    def opened(model, script, path=None, **settings):
        server.script = script
        path = path or ("/" if model.startswith("azure") else "/v1")
        url = server.url.removesuffix("/v1") + path
        return Agent4POI.open(cafes, model, **{"base_url": url, "api_key": KEY} | settings)

    return opened


@pytest.mark.parametrize(
    ("model", "script", "path", "wasted"),
    [
        ("openai:gpt-4o", GATEWAY, None, 0),
        ("openai:gpt-5-mini", OpenAI(reasons=True, checks_schema=False), None, 1),
        ("openai:an-alias", OpenAI(reasons=True, checks_schema=False), None, 2),
        ("azure:gpt-4o", Azure(), None, 0),
        ("azure:any-name", Azure(reasons=True), None, 1),
        ("azure:gpt-4o", Azure(), "/openai/v1/", 0),
        ("azure:o3-mini", Azure(reasons=True), "/openai/v1", 1),
        ("azure:mine", Azure(), "/openai/deployments/mine/chat/completions?api-version=1", 0),
        ("vllm:google/gemma-2-2b-it", gemma_on_vllm, None, 1),
        ("ollama:llama3.2", Ollama(), None, 0),
        ("ollama:qwen3:4b", Ollama(thoughts=9000), None, 1),
        ("ollama:gpt-oss", Ollama(thoughts=1500, switch="ignored"), None, 2),
        ("ollama:qwen3:4b", Ollama(thoughts=1500, switch="refused"), None, 3),
    ],
)
def test_what_a_server_takes_is_learnt_once(connect, server, model, script, path, wasted):
    with connect(model, script, path) as agent:
        answer = agent.recommend("quiet")
    assert [result.verdicts[0].answer for result in answer.results] == ["yes"] * 3
    assert [call.step for call in server.calls].count("needs") == 1 + wasted
    assert [call.step for call in server.calls].count("suggest") == 1
    assert "JSON object" in server.calls[-1].instructions
    if not wasted:
        assert all(call.body["temperature"] == 0 for call in server.calls)
        assert not any("reasoning_effort" in call.body for call in server.calls)


def test_openai_itself_is_sent_a_strict_schema_and_no_cap(connect, server, monkeypatch):
    monkeypatch.setattr("agent4poi.models.chat.endpoints._OPENAI_HOST", server.url.split("/")[2])
    with connect("openai:o3-mini", OpenAI(reasons=True)) as agent:
        assert len(agent.recommend("quiet").results) == 3
    assert not any("max_tokens" in call.body for call in server.calls)


def always(reply):
    return lambda _: reply


@pytest.mark.parametrize(
    ("model", "script", "cause", "calls"),
    [
        ("openai:missing", GATEWAY, "not found.*ends in /v1", 1),
        ("azure:missing", Azure(), "not found.*deployment's name", 1),
        ("ollama:missing", Ollama(), "ollama pull", 1),
        ("ollama:qwen3", Ollama(thoughts=9000, switch="ignored"), "thinking.*CONTEXT_TOKENS", 3),
        (
            "openai:gpt-4o",
            always(openai_error(429, "You exceeded your current quota", "insufficient_quota")),
            "no quota",
            1,
        ),
        (
            "openai:gpt-4o",
            always(openai_error(400, "Too long.", "context_length_exceeded")),
            "too long.*CONTEXT_TOKENS",
            1,
        ),
        ("openai:gpt-4o", always(Completion(None, more={"refusal": "No."})), "a refusal", 3),
        (
            "openai:gpt-4o",
            always(openai_error(503, "The engine is overloaded", **{"retry-after-ms": 1})),
            "HTTP 503.*overloaded",
            4,
        ),
        (
            "azure:mine",
            always(azure_error(429, "429", "Rate limit exceeded.", **{"retry-after-ms": 1})),
            "rate limit.*CONCURRENCY",
            4,
        ),
        (
            "azure:mine",
            always(azure_error(429, "429", "Retry after a day.", **{"Retry-After": 86400})),
            "rate limit",
            1,
        ),
        (
            "azure:mine",
            always(azure_error(400, "content_filter", "The response was filtered.")),
            "was filtered",
            1,
        ),
        ("azure:mine", always(Completion(None, "content_filter")), "content filter", 1),
        ("openai:gpt-4o", always(Completion(None, "content_filter")), "content filter", 3),
        (
            "vllm:tiny",
            always(vllm_error(400, "'max_tokens' is too large. The maximum context length is 99")),
            "too long.*CONTEXT_TOKENS",
            1,
        ),
    ],
)
def test_a_providers_error_names_its_cause(connect, server, model, script, cause, calls):
    with connect(model, script) as agent, pytest.raises(ModelError, match=cause):
        agent.recommend("quiet")
    assert len(server.calls) == calls


@pytest.mark.parametrize(("model", "script"), [("openai:gpt-4o", GATEWAY), ("azure:a", Azure())])
def test_a_wrong_key_is_named(connect, model, script):
    with (
        connect(model, script, api_key="wrong") as agent,
        pytest.raises(ModelError, match="refused the API key"),
    ):
        agent.recommend("quiet")


def test_a_prompt_that_ollama_cut_gives_no_verdict(connect, catalogue, server):
    text = "and the room is as quiet as you could wish for, " * 5
    catalogue(reviews=[{"venue_id": "alder", "text": f"Day {n} {text}"} for n in range(120)])
    questions = [*QUIET, "Is it cosy?", "Is it cheap?"]
    with connect("ollama:llama3.2", Ollama(), context_tokens=32768, passages=120) as agent:
        with pytest.raises(ModelError, match=r"2,050 tokens.*server's context window"):
            agent.ask("alder", questions)
        server.take_calls()
        server.script = Ollama(window=32768)
        assert agent.ask("alder", questions)[0].answer == "yes"
    assert "reviews" in [call.step for call in server.calls]


@pytest.mark.parametrize(("settings", "most"), [({}, 1), ({"concurrency": 3}, 3)])
def test_ollama_gets_one_call_at_a_time_unless_told_otherwise(connect, settings, most):
    running, seen = set(), []

    def slow(call):
        running.add(threading.get_ident())
        seen.append(len(running))
        time.sleep(0.1)
        running.remove(threading.get_ident())
        return call.valid

    with connect("ollama:llama3.2", slow, **settings) as agent:
        agent.recommend(questions=QUIET)
    assert max(seen) == most
