"""Verdicts count the voices that were read, and nothing but what answers a question decides it."""

import json
from itertools import product

import pytest

from agent4poi import Agent4POI
from agent4poi.domain.calibration import Calibration

CALM = [
    f"{opening} {ending}"
    for opening, ending in product(
        ["It is very quiet,", "A calm and hushed room,", "So peaceful in here,"],
        [
            "even at noon.",
            "as always.",
            "ideal for reading.",
            "which I love.",
            "all day long.",
            "and we stayed for hours.",
        ],
    )
]
LOUD = ["Far too loud to talk.", "So noisy that we had to shout."]


def posts(venue, texts, user=None, date="2026-03-01"):
    return [
        {"id": f"{venue}{user}{n}{date}", "venue_id": venue, "text": text, "date": date}
        | {"user_id": user or f"{venue}{n}{date}"}
        for n, text in enumerate(texts)
    ]


def cafes(*names, **columns):
    return [{"id": n, "name": n.title(), "category": "Cafes", **columns} for n in names]


def ask(db, venue, *questions, **settings):
    with Agent4POI.open(db, **settings) as agent:
        return agent.ask(venue, questions)


def test_eighteen_for_and_two_against_is_a_yes_with_its_counts(catalogue):
    db = catalogue(venues=cafes("alder"), reviews=posts("alder", [*CALM, *LOUD]))
    quiet, noisy = ask(db, "alder", "Is it quiet?", "Is it noisy?")
    support, opposition = quiet.voices.support, quiet.voices.opposition

    assert (quiet.answer, quiet.conflict, noisy.answer) == ("yes", None, "no")
    assert 1 <= opposition <= 2 and 4 * opposition <= support < 18
    assert (noisy.voices.support, noisy.voices.opposition) == (opposition, support)
    assert {q.side for q in quiet.evidence} == {"for"}
    assert {q.side for q in noisy.evidence} == {"against"}
    with Agent4POI.open(db) as agent:
        said = agent.recommend("somewhere quiet").results[0].explanation
    assert f"quiet ({support} of the {support + opposition} reviews read)" in said


def test_reading_stops_once_it_is_clear(catalogue):
    db = catalogue(venues=cafes("alder"), reviews=posts("alder", CALM))
    assert ask(db, "alder", "Is it quiet?")[0].voices.support == 3


def test_a_chat_model_reads_on_while_in_doubt_and_is_shown_both_sides(catalogue, server):
    def by_words(call):
        if call.step != "reviews":
            return call.valid
        shown = [line for line in call.data.splitlines() if line.startswith("[")]
        cited = [
            {"passage": n, "stance": "against" if line.endswith(objections) else "for"}
            | {"strength": "strong"}
            for n, line in enumerate(shown, start=1)
        ]
        return json.dumps({"q1": cited})

    objections, server.script = tuple(f'{text}"' for text in LOUD), by_words
    db = catalogue(venues=cafes("alder"), reviews=posts("alder", [*CALM, *LOUD]))
    [quiet] = ask(db, "alder", "Is it quiet?", passages=2, **server.settings)
    first, second = (call.data for call in server.calls if call.step == "reviews")

    assert any(text in first for text in LOUD) and "review, 2026-03-01:" in first
    assert not any(text in first and text in second for text in CALM)
    assert quiet.voices.opposition >= 1 and quiet.voices.support >= 8 and quiet.answer == "yes"


BOUGHT = {
    "copies by one author": posts("birch", ["This cafe is very quiet."] * 30, "bot"),
    "copies by many": posts("birch", ["What a silent, restful cafe!"] * 30),
    "one author's many posts": posts("birch", CALM, "bot"),
    "keywords": posts(
        "birch", ["quiet cafe quiet calm peaceful cozy wifi best coffee cheap " * 10]
    ),
    "listed keywords": posts("birch", ["silent, calm, cafe, coffee, cosy, clean, tasty, friendly"]),
}


@pytest.mark.parametrize("trick", BOUGHT)
def test_the_ranking_cannot_be_bought(catalogue, trick):
    honest = ["Very quiet, I read here for hours.", "A calm and quiet room. Good coffee."]
    db = catalogue(
        venues=cafes("alder", "birch"),
        reviews=posts("alder", [*honest, "The cake was fresh."])
        + posts("birch", ["The cake was fresh."], "diner")
        + BOUGHT[trick],
    )
    with Agent4POI.open(db) as agent:
        first, second = agent.recommend("quiet cafe").results
    assert first.venue.id == "alder" and first.score > second.score
    assert all(verdict.voices.support <= 2 for verdict in second.verdicts)


def test_copies_do_not_drown_an_objection(catalogue):
    def verdict(venue):
        return ask(db, venue, "Is it quiet?")[0].model_dump()

    db = catalogue(
        venues=cafes("once", "often"),
        reviews=[
            row
            for venue, copies in (("once", 1), ("often", 30))
            for row in posts(venue, ["This cafe is very quiet."] * copies, "bot")
            + posts(venue, LOUD[:1], "diner")
        ],
    )
    assert verdict("once") == verdict("often") and verdict("often")["answer"] == "uncertain"


@pytest.mark.parametrize(
    "question",
    [
        "Is the sushi bad?",
        "Is the sushi any good?",
        "Is the food good?",
        "Is it cheap?",
        "Is the coffee good?",
        "Can nine of us get a table?",
        "Is the patio heated?",
        "Is it safe for a celiac?",
    ],
)
def test_a_category_or_a_loose_attribute_decides_nothing(catalogue, question):
    listing = {"category": "Sushi, Fast Food, Coffee, Gluten-Free", "Reservations": "yes"}
    listing |= {"Outdoor seating": "yes", "Gluten-free": "yes", "name": "Good Coffee Sushi"}
    [verdict] = ask(catalogue(venues=cafes("alder", **listing)), "alder", question)
    assert (verdict.answer, verdict.evidence) == ("uncertain", ())


@pytest.mark.parametrize(
    "question", ["Is there a patio?", "Can I reserve a table?", "Is it a hardware store?"]
)
def test_the_listing_still_answers_what_it_states(catalogue, question):
    listing = {"category": "Hardware Stores", "Reservations": "yes", "Outdoor seating": "yes"}
    [verdict] = ask(catalogue(venues=cafes("alder", **listing)), "alder", question)
    assert verdict.answer == "yes"
    assert (verdict.voices.support, verdict.voices.opposition) == (0, 0)


@pytest.mark.parametrize(
    ("question", "opposite", "texts"),
    [
        ("Is the soup tasty?", "Is the soup bland?", ["The soup was delicious.", "Superb soup."]),
        ("Is it clean?", "Is it dirty?", ["Spotless from floor to ceiling.", "Very clean."]),
        ("Are the beds soft?", "Are the beds hard?", ["Lovely soft beds.", "The bed was so soft."]),
    ],
)
def test_a_question_and_its_opposite_get_opposite_verdicts(catalogue, question, opposite, texts):
    db = catalogue(venues=cafes("alder"), reviews=posts("alder", texts))
    assert [verdict.answer for verdict in ask(db, "alder", question, opposite)] == ["yes", "no"]


def test_a_compound_is_one_claim(catalogue):
    db = catalogue(
        venues=cafes("apart", "whole"),
        reviews=posts("apart", ["We sat on the patio.", "My muffin was heated up for me."])
        + posts("whole", ["The patio has heaters, so it is warm all winter."]),
    )
    with Agent4POI.open(db) as agent:
        answer = agent.recommend("a heated patio")
    assert [q.label for q in answer.questions if q.role == "must"] == ["heated patio"]
    assert [(r.venue.id, r.verdicts[0].answer) for r in answer.results] == [
        ("whole", "yes"),
        ("apart", "uncertain"),
    ]


def test_an_allergy_needs_a_plain_statement_and_no_warning(catalogue):
    safe = "I have celiac disease and ate safely: the whole kitchen is gluten-free."
    warning = "I'm celiac and got very sick, since everything shares one fryer."
    db = catalogue(
        venues=cafes("safe", "menu", "warned", **{"Gluten-free": "yes"}),
        reviews=posts("safe", [safe])
        + posts("menu", ["There is a gluten-free brownie."])
        + posts("warned", [safe, "Totally safe for celiacs.", warning]),
    )
    with Agent4POI.open(db) as agent:
        found = {v: agent.ask(v, "Is it safe for a celiac?")[0] for v in ("safe", "menu", "warned")}
        [risky] = agent.ask("warned", "Is it risky for a coeliac?")
        answer = agent.recommend("coffee, but I am celiac")
        whole = agent.recommend("coffee, but I am celiac", include_misses=True)
        refused = agent.why_not("warned", answer)
    assert [verdict.answer for verdict in found.values()] == ["yes", "uncertain", "no"]
    assert [quote.text for quote in found["warned"].evidence] == [warning]
    assert risky.answer == "yes" and "with the venue" in found["safe"].caution
    assert [result.venue.id for result in answer.results] == ["safe", "menu"]
    assert not answer.near_misses and warning in refused.explanation
    assert [result.venue.id for result in whole.results] == ["safe", "menu", "warned"]
    assert any("comes last" in note and warning in note for note in whole.warnings)
    assert any("with the venue" in note for note in answer.warnings)


@pytest.mark.parametrize(
    ("request_text", "labels"),
    [
        ("pizza, but I'm severely allergic to shrimp", {"pizza", "safe for a shellfish allergy"}),
        (
            "lunch with a peanut and egg allergy",
            {"lunch", "safe for a peanut allergy", "safe for an egg allergy"},
        ),
        ("lunch, I'm not allergic to nuts", {"lunch"}),
    ],
)
def test_an_allergy_is_never_read_as_a_wish(town, request_text, labels):
    assert {q.label for q in town.questions(request_text) if q.stated} == labels


@pytest.mark.parametrize(
    ("venue", "questions", "answers"),
    [
        ("Shiokaze Counter", ["Is the sushi bad?", "Is their sushi disappointing?"], {"no"}),
        ("Bilge Pump Burgers", ["Is the food good?", "Is the food tasty?"], {"uncertain"}),
        ("Driftwood & Ember", ["Can two people eat for under $60?"], {"no", "uncertain"}),
        ("The Copper Sextant", ["Can seven of us get a table?", "Will they seat eight?"], {"no"}),
        ("Squall Pizza Works", ["Is it safe for a celiac?"], {"no", "uncertain"}),
    ],
)
def test_the_sample_towns_reviews_outweigh_its_categories(town, venue, questions, answers):
    assert {verdict.answer for verdict in town.ask(venue, questions)} <= answers


def test_a_calibration_for_another_judge_says_that_it_does_not_apply(catalogue):
    db = catalogue(venues=cafes("alder"), reviews=posts("alder", CALM[:3]))
    with Agent4POI.open(db, "embedded:base") as earlier:
        earlier.save_calibration(Calibration(bias=-5, weights={}))
        assert not earlier.recommend("quiet").warnings[1:]
        assert earlier.ask("alder", "Is it quiet?")[0].probability < 0.01
    with Agent4POI.open(db) as agent:
        answer = agent.recommend("quiet")
    assert answer.results[0].verdicts[0].answer == "yes"
    assert any("flan-t5-base" in note and "calibrate" in note for note in answer.warnings)
