"""Phase 1 of the embedded reasoner: which questions a request becomes."""

import pytest


def needs(agent, request):
    return [question for question in agent.questions(request) if question.stated]


def claims(agent, request):
    return {
        (claim.affordance.id, claim.negated)
        for question in needs(agent, request)
        for claim in question.claims
    }


@pytest.mark.parametrize(
    ("request_text", "expected"),
    [
        ("a quiet spot with wifi", {("quiet", False), ("wifi", False)}),
        ("dinner without live music", {("dinner", False), ("live_music", True)}),
        ("no dogs, but a patio", {("dogs", True), ("outdoor_seating", False)}),
        ("lunch, I'm on a budget", {("lunch", False), ("cheap", False)}),
        ("somewhere that is not too loud", {("quiet", False)}),
        ("dinner, anything but pizza", {("dinner", False), ("pizza", True)}),
        ("a TV-free bar", {("bar", False), ("tv", True)}),
        ("I can't go anywhere without my dog", {("dogs", False)}),
        ("I can never find a bar without live music", {("bar", False), ("live_music", True)}),
        ("my father uses a wheelchair", {("wheelchair", False)}),
    ],
)
def test_stated_needs_become_questions(town, request_text, expected):
    assert claims(town, request_text) == expected


def test_alternatives_are_one_question(town):
    (question,) = needs(town, "a patio or a rooftop")
    assert {claim.affordance.id for claim in question.claims} == {"outdoor_seating", "rooftop"}


def test_a_must_is_told_from_a_wish(town):
    asked = needs(town, "It must have wifi, and ideally a patio")
    roles = {question.claims[0].affordance.id: question.role for question in asked}
    assert roles == {"wifi": "must", "outdoor_seating": "wish"}


@pytest.mark.parametrize(
    ("request_text", "subject"),
    [("where can I get pierogi", "pierogi"), ("a museum about trains", "train")],
)
def test_a_need_outside_the_bank_is_asked(town, request_text, subject):
    assert any(subject in question.text.lower() for question in needs(town, request_text))


def test_needs_are_found_in_a_narrative(town):
    story = (
        "It has been a long week and I am behind on everything. Tomorrow I have to finish a "
        "report, so I need somewhere quiet. My battery is nearly dead, so outlets are a must."
    )
    # Finishing a report is fairly read as a need to work, or as the reason for quiet.
    assert claims(town, story) - {("work", False)} == {("quiet", False), ("outlets", False)}


def test_time_and_company_are_read_from_the_text(town):
    worded = town.recommend("dinner with friends on Friday at 7:30pm", top=3)
    flagged = town.recommend("dinner", when="Friday 19:30", company="friends", top=3)
    assert worded.questions == flagged.questions
    assert [r.venue.id for r in worded.results] == [r.venue.id for r in flagged.results]


@pytest.mark.parametrize(
    ("request_text", "is_a_day"),
    [("a cafe, open Sun 2-5pm", True), ("sun and a cafe open 2-5pm", False)],
)
def test_a_short_day_name_counts_only_before_a_time(town, request_text, is_a_day):
    assert any("Sunday" in question.text for question in needs(town, request_text)) == is_a_day


def test_a_paraphrase_reuses_the_reasoning(town):
    first = town.recommend(
        "a quiet cafe with wifi", when="Tuesday 10:00", candidates=["the-reading-room"]
    )
    second = town.recommend(
        "calm coffee shop that has wi-fi", when="Tuesday 10:00", candidates=["the-reading-room"]
    )
    assert second.results[0].verdicts == first.results[0].verdicts
    assert second.usage.model_calls == 0


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a bar with live music", "a bar without live music"),
        ("a patio and a view", "a patio or a view"),
        ("somewhere for pierogi", "somewhere for baklava"),
    ],
)
def test_different_needs_are_never_merged(town, one, other):
    assert {q.text for q in needs(town, one)} != {q.text for q in needs(town, other)}


def test_a_request_in_another_language_is_reported(town):
    answer = town.recommend("un lugar tranquilo para cenar con mis amigos", top=1)
    assert any("does not look like English" in warning for warning in answer.warnings)
