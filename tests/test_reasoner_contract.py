"""What every reasoner must do. To test your own, add it to the `agent` fixture."""

import json
import sys
from types import SimpleNamespace

import pytest
from langchain_openai import ChatOpenAI

from agent4poi import Agent4POI, InputError, ModelError
from tests.chat_server import agreeable


class ScriptedEngine:
    """Stands where `vllm.LLM` does, behind langchain-community's real wrapper."""

    def __init__(self, model, max_model_len, **_):
        assert (model, max_model_len) == ("tiny", 4096)

    def get_tokenizer(self):
        def template(messages, *, tokenize, add_generation_prompt):
            assert add_generation_prompt and not tokenize
            return "\n".join(message["content"] for message in messages)

        return SimpleNamespace(apply_chat_template=template, encode=str.split)

    def generate(self, prompts, sampling, **_):
        replies = (agreeable(sampling.structured_outputs.json, prompt) for prompt in prompts)
        return [SimpleNamespace(outputs=[SimpleNamespace(text=json.dumps(r))]) for r in replies]


class SamplingParams(SimpleNamespace):
    # The wrapper passes on only the fields that are annotated here.
    temperature: float
    max_tokens: int
    structured_outputs: object


@pytest.fixture(params=["embedded", "openai", "azure", "vllm", "ollama", "object", "vllm-engine"])
def agent(request, cafes, catalogue, server, monkeypatch):
    catalogue(
        venues=[{"id": "silent", "name": "Elm"}, {"id": "listed", "name": "Fir", "wifi": "no"}]
    )
    options = {"model": f"{request.param}:tiny", "base_url": server.url, "api_key": "a-key"}
    if request.param == "embedded":
        options = {}
    elif request.param == "object":
        options = {"model": ChatOpenAI(model="tiny", base_url=server.url, api_key="a-key")}
    elif request.param == "vllm-engine":
        pytest.importorskip("langchain_community", reason="the vllm extra is not installed")
        engine = SimpleNamespace(LLM=ScriptedEngine, SamplingParams=SamplingParams)
        sampling = SimpleNamespace(StructuredOutputsParams=SimpleNamespace)
        monkeypatch.setitem(sys.modules, "vllm", engine)
        monkeypatch.setitem(sys.modules, "vllm.sampling_params", sampling)
    with Agent4POI.open(cafes, **options) as opened:
        yield opened


def test_a_stated_need_is_asked_first_and_answered_with_verbatim_quotes(agent):
    answer = agent.recommend("somewhere quiet", top=3)

    assert (answer.questions[0].text, answer.questions[0].role) == ("Is it quiet?", "must")
    assert {result.venue.id for result in answer.results} == {"alder", "birch", "cedar"}
    assert answer.usage.model_calls > 0 and answer.usage.input_tokens > 0
    for result in answer.results:
        assert [v.question for v in result.verdicts] == [q.text for q in answer.questions]
        quiet, name = result.verdicts[0], result.venue.id
        assert quiet.answer == "yes"
        quoted = {quote.text for quote in quiet.evidence}
        assert quoted and quoted <= {f"It is very quiet at {name}.", f"A calm room at {name}."}

    again = agent.recommend("somewhere quiet", top=3)
    assert (again.results, again.usage.model_calls) == (answer.results, 0)


def test_silence_is_uncertain_and_a_listing_settles(agent):
    [silent] = agent.ask("silent", ["Is it quiet?"])
    [supported] = agent.ask("alder", ["Is it quiet?"])
    [listed] = agent.ask("listed", [agent.bank["wifi"].affordance.question])

    assert (silent.answer, silent.evidence) == ("uncertain", ())
    assert silent.adjusted < supported.adjusted
    assert (listed.answer, listed.adjusted) == ("no", 0)
    assert [(quote.modality, quote.text) for quote in listed.evidence] == [("metadata", "Wifi: no")]


def test_unknown_users_and_venues_and_no_candidates(agent):
    stranger = agent.recommend("somewhere quiet", user="nobody", candidates=["alder"])
    assert [result.venue.id for result in stranger.results] == ["alder"]
    assert "no visits" in stranger.warnings[0]
    assert agent.recommend("somewhere quiet", candidates=[]).results == ()
    with pytest.raises(InputError, match="nowhere"):
        agent.ask("nowhere", ["Is it quiet?"])


def llava_template(messages, **_):
    parts = (part for m in messages for part in m["content"] if isinstance(part, dict))
    return f"USER: {' '.join(part['text'] for part in parts)} ASSISTANT:"


def gemma_template(messages, **_):
    if messages[0]["role"] == "system":
        raise ValueError("System role not supported")
    return messages[0]["content"]


@pytest.mark.parametrize("agent", ["vllm-engine"], indirect=True)
@pytest.mark.parametrize("template", [llava_template, gemma_template, None])
def test_the_engines_prompt_holds_the_instructions_and_the_data(agent, template, monkeypatch):
    read = []
    tokenizer = SimpleNamespace(
        apply_chat_template=template or (lambda *_, **__: "USER: ASSISTANT:"),
        encode=lambda text: read.append(text) or text.split(),
    )
    monkeypatch.setattr(ScriptedEngine, "get_tokenizer", lambda _: tokenizer)
    if template is None:
        with pytest.raises(ModelError, match="chat template"):
            agent.ask("alder", ["Is it quiet?"])
    else:
        assert agent.ask("alder", ["Is it quiet?"])[0].answer == "yes"
        assert any("very quiet at alder" in text and "JSON object" in text for text in read)
