"""Step 4 with the real judge: conflicts, changes over time, and advice."""

import json
from pathlib import Path

import pytest

from agent4poi import Agent4POI
from agent4poi.bank import Bank
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue
from agent4poi.errors import InputError
from agent4poi.eval.synthesis import evaluate_synthesis, read_cases
from agent4poi.nodes.steps.synthesize.node import CONCLUSIONS

CASES = Path(__file__).parents[1] / "benchmarks/data/conflicts-dev.jsonl"
QUIET, DINNER = "Is it quiet?", "Is it good for dinner?"
HUSHED = ["A very quiet room.", "So quiet and calm in here.", "Quiet enough to hear a page turn."]
LOUD = ["It is very loud in here.", "Far too noisy to talk.", "The noise is deafening."]
TINY = ("photo", "2026-01-10", "A tiny dining room with four tables squeezed close together.")
BUSY = ("review", "2026-02-10", "It is packed every Saturday night.")


def reviews(texts, *dates):
    return [("review", date, text) for text, date in zip(texts, dates, strict=False)]


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    return tmp_path_factory.mktemp("step-four") / "venues.db"


@pytest.fixture(scope="module")
def agent(db):
    with Agent4POI.open(db, create=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def ask(agent):
    def asked(question, *evidence, by=agent, **attributes):
        name = f"venue-{len(agent.venues())}"

        def source(job):
            job.add("venues", Venue(id=name, name="Venue", attributes=attributes))
            for number, (modality, time, text) in enumerate(evidence):
                fields = {"modality": modality, "time": time, "text": text}
                job.add("evidence", Evidence(id=str(number), venue_id=name, **fields))

        by.load(source)
        return by.ask(name, [question])[0]

    return asked


def test_a_disagreement_names_both_sides_with_counts_and_dates(ask):
    verdict = ask(
        QUIET,
        *reviews(HUSHED, "2026-01-05", "2026-05-05"),
        *reviews(LOUD, "2026-02-05", "2026-04-05"),
    )
    assert verdict.answer == "uncertain"
    assert verdict.conflict == (
        "Opinion is divided: 2 reviews (2026-01 to 2026-05) say yes, "
        "and 2 reviews (2026-02 to 2026-04) say no."
    )


def test_a_change_is_told_apart_from_a_disagreement(ask):
    verdict = ask(
        QUIET,
        *reviews(HUSHED, "2023-03-05", "2024-01-05"),
        *reviews(LOUD, "2025-06-05", "2026-04-05"),
    )
    assert verdict.conflict == (
        "It has changed: 2 reviews (2023-03 to 2024-01) said yes, "
        "and since then 2 reviews (2025-06 to 2026-04) say no."
    )


@pytest.mark.parametrize(
    ("later", "opening"),
    [
        (LOUD[0], "Opinion is divided"),
        ("It used to be calm, but under the new owners it is very loud.", "It has changed"),
    ],
)
def test_one_later_review_shows_a_change_only_by_telling_of_it(ask, later, opening):
    verdict = ask(QUIET, *reviews([HUSHED[0], later], "2024-09-05", "2026-04-05"))
    assert verdict.conflict.startswith(opening)


def test_an_old_photo_conflicts_with_a_recent_review(ask):
    photo = ("photo", "2021-05-05", "A quiet, silent study room where two people read.")
    conflict = ask(QUIET, photo, *reviews(LOUD, "2026-04-05")).conflict
    assert "1 photo (2021-05)" in conflict and "1 review (2026-04)" in conflict


def test_recent_reviews_conflict_with_the_listing(ask):
    verdict = ask(QUIET, *reviews(LOUD, "2026-02-05", "2026-04-05"), **{"Noise level": "quiet"})
    assert "Noise level: quiet" in verdict.conflict and "2 reviews" in verdict.conflict


def test_a_complaint_that_has_been_met_is_no_conflict(ask):
    verdict = ask(QUIET, *reviews(LOUD, "2021-02-05"), *reviews(HUSHED, "2026-01-05", "2026-04-05"))
    assert verdict.voices.opposition == 1 and verdict.conflict is None


def test_different_times_of_the_week_are_no_conflict(ask):
    texts = ["Very quiet on weekdays.", "Very loud on Saturdays."]
    verdict = ask(QUIET, *reviews(texts, "2026-01-05", "2026-02-05"))
    assert verdict.voices.support == verdict.voices.opposition == 1 and verdict.conflict is None


@pytest.mark.parametrize("months", [("2025-03", "2025-08"), ("2026-08", "2026-09")])
def test_eighteen_for_and_two_against_is_a_yes(ask, months):
    praise = [
        ("review", f"2025-{n % 12 + 1:02}-10", f"{HUSHED[n % 3][:-1]} at table {n}.")
        for n in range(18)
    ]
    verdict = ask(QUIET, *praise, *reviews(LOUD, *(f"{month}-05" for month in months)))
    assert (verdict.answer, verdict.conflict) == ("yes", None)


def test_advice_rests_on_two_pieces_of_evidence(ask):
    verdict = ask(DINNER, TINY, BUSY)
    assert "book ahead" in verdict.emergent
    assert {quote.text for quote in verdict.emergent_evidence} == {TINY[2], BUSY[2]}
    assert ask(DINNER, (*BUSY[:2], f"{TINY[2]} {BUSY[2]}")).emergent is None


def test_advice_bears_on_the_question(ask):
    assert ask("Does it have Wi-Fi?", TINY, BUSY).emergent is None
    assert ask("Is the soup salty?", TINY, BUSY).emergent is None
    assert "book ahead" in ask("Would the four of us get seated tonight?", TINY, BUSY).emergent


def test_nobody_is_told_to_book_where_the_listing_takes_no_bookings(ask):
    verdict = ask(DINNER, TINY, BUSY, Reservations="no")
    assert "cannot book" in verdict.emergent
    assert "Reservations: no" in {quote.text for quote in verdict.emergent_evidence}


def test_a_cue_that_is_denied_gives_no_advice(ask):
    assert (
        ask(DINNER, TINY, (*BUSY[:2], "It is never busy, even on Saturday night.")).emergent is None
    )


def test_a_bank_with_statements_and_words_gives_its_advice(ask, db, tmp_path):
    cue = {"statements": "the floor is sandy", "words": "sand", "unless": "sand dab"}
    rule = {"advice": "Wear sandals.", "cues": "sandy, hot", "bears_on": "dinner"}
    bank = tmp_path / "bank.yaml"
    bank.write_text(json.dumps({"cues": {"sandy": cue}, "conclusions": {"sandals": rule}}))
    sand = ("photo", "2026-01-10", "The floor is covered in sand.")
    heat = ("review", "2026-02-10", "It gets extremely hot in the summer.")
    with Agent4POI.open(db, bank=bank) as own:
        assert ask(DINNER, sand, heat, by=own).emergent == "Wear sandals."


def test_a_conclusion_with_an_unknown_cue_is_refused_by_name(tmp_path):
    bank = tmp_path / "bank.yaml"
    bank.write_text("conclusions: {mine: {advice: Go., cues: nonesuch, bears_on: dinner}}")
    with pytest.raises(InputError, match=r"mine.*nonesuch"):
        Bank.load(CONCLUSIONS, bank)


def test_the_floor_on_a_third_of_the_development_cases(agent):
    figures = evaluate_synthesis(agent, read_cases(CASES)[::3]).systems["agent4poi"]
    assert figures["conflict_precision"] >= 0.8 and figures["conflict_recall"] >= 0.6
    assert figures["emergent_precision"] >= 0.75 and figures["emergent_recall"] >= 0.6
