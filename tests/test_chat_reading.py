"""A chat model as the reader, and readers that give needs alone."""

import json
from datetime import UTC, datetime

from agent4poi import Agent4POI, Configuration
from agent4poi.domain.affordance import offering
from agent4poi.domain.question import Needs, Question
from agent4poi.nodes.reasoners.embedded import EmbeddedReasoner

SPANISH = "una cafetería con churros para cuatro el viernes a las 5, soy alérgica a los anacardos"


def need(topic, thing, question, wording, **more):
    claim = {"topic": topic, "thing": thing, "question": question, "negated": False}
    return {"priority": "must", "options": [[claim]], "wording": wording, **more}


def reading_as(server, **reply):
    server.script = lambda call: json.dumps(reply) if call.step == "needs" else call.valid


def detail(quote, label, english=""):
    return {"quote": quote, "label": label, "english": english}


def test_a_chat_model_reads_the_whole_request_and_its_follow_up(cafes, server):
    reading_as(
        server,
        language="Spanish",
        needs=[
            need("cafe", "cafetería", "Is it a café?", "¿Es una cafetería?", is_kind=True),
            need("other", "churros", "Does it serve churros?", "¿Tienen churros?"),
        ],
        details=[
            detail("para cuatro", "people", "for four"),
            detail("el viernes a las 5", "when", "Friday at 5pm"),
            detail("anacardos", "allergy", "cashews"),
            detail("menos de 5 euros", "ceiling", "under €5"),  # which the request does not say
        ],
    )
    with Agent4POI.open(cafes, **server.settings) as agent:
        first = agent.recommend(SPANISH)
        asked = server.take_calls()[0].data
        reading_as(server, needs=[], details=[detail("el segundo", "skip", "the second one")])
        second = agent.recommend("el segundo no", after=json.loads(first.model_dump_json()))

    read = first.reading
    assert SPANISH in asked and str(datetime.now(UTC).year) in asked
    assert (read.kinds, read.party, read.when, read.budget) == (("cafe",), 4, "Friday 17:00", None)
    assert [(n.text, n.allergy) for n in read.needs] == [
        ("churros", False),
        ("cashew (tree nut)", True),
    ]
    assert "churros" in server.calls[0].data and second.reading.exclude == (
        first.results[1].venue.id,
    )
    assert second.questions == first.questions and "¿Tienen churros?" in [
        q.text for q in second.questions
    ]


def test_no_reader_can_lose_a_plainly_stated_allergy(cafes, server):
    reading_as(server, needs=[], details=[])
    with Agent4POI.open(cafes, **server.settings) as agent:
        [allergy] = agent.read("coffee, I am allergic to sesame").needs
    assert (allergy.text, allergy.allergy, allergy.wanted) == ("sesame", True, False)


def test_an_older_prompt_is_honoured_or_reported(cafes, server, tmp_path):
    (tmp_path / "needs.txt").write_text("My own way, with $topics\n---\nRequest: $request")
    with Agent4POI.open(cafes, prompts=tmp_path, **server.settings) as agent:
        answer = agent.recommend("somewhere quiet on Friday at 7pm")
    call = server.calls[0]
    assert call.instructions.startswith("My own way") and "details" not in call.schema["properties"]
    assert answer.situation == "Friday 19:00" and not any("in use" in w for w in answer.warnings)
    with Agent4POI.open(cafes, prompts=tmp_path) as agent:
        assert any("needs.txt is not in use" in w for w in agent.recommend("quiet").warnings)


def test_a_reasoners_own_needs_are_asked(cafes):
    class Soup(EmbeddedReasoner):
        def version(self, step):
            return f"soup {super().version(step)}"

        def needs(self, request):
            return Needs(questions=(Question.about(offering("soup"), "must"),))

    with Agent4POI.open(cafes) as usual:
        own = Soup(usual.reasoner.judge, usual.index, usual.bank)
        with Agent4POI.open(cafes, own) as agent:
            asked = agent.questions("a quiet bar on Friday")
    assert [q.label for q in asked if q.stated] == ["soup"]


def test_a_node_that_rewrites_the_request_has_it_read_again(cafes):
    def with_wifi(node, state, runtime):
        update = node(state, runtime)
        return update | {"context": update["context"].model_copy(update={"request": "wifi"})}

    with Agent4POI.open(cafes, config=Configuration().wrap("read_context", with_wifi)) as agent:
        assert [q.label for q in agent.questions("quiet") if q.stated] == ["Wi-Fi"]
