"""The paper's three traces, with the real embedded reasoner."""

import json
from pathlib import Path

from benchmarks.traces import count_alarms

REWORDINGS = json.loads(
    (Path(__file__).parents[1] / "benchmarks/data/traces-dev.json").read_text("utf-8")
)
WORK_CAFE = "the-daily-grindstone"


def ids(answer):
    return [result.venue.id for result in answer.results]


def test_a_the_work_cafe_does_not_win_her_birthday(town):
    her = {"user": "remote-worker", "near": town.venue(WORK_CAFE).position}
    work = town.recommend("work on my laptop", when="Tuesday 14:00", company="solo", **her)
    birthday = town.recommend("birthday", when="Friday 19:30", company="friends", party=4, **her)

    asked_for_work, asked_for_birthday = (
        " ".join(q.text for q in a.questions) for a in (work, birthday)
    )
    assert all(word in asked_for_work for word in ("Wi-Fi", "outlets", "quiet"))
    assert all(word in asked_for_birthday for word in ("celebration", "group"))
    assert not {q.text for q in work.questions} & {q.text for q in birthday.questions}
    assert ids(work)[0] == WORK_CAFE
    assert WORK_CAFE not in ids(birthday)


def test_b_packed_tables_and_full_fridays_mean_booking_ahead(town):
    [result] = town.recommend(
        "dinner", when="Friday 19:30", candidates=["trattoria-lanterna"]
    ).results

    advised = next(verdict for verdict in result.verdicts if verdict.emergent)
    assert "book ahead" in advised.emergent and advised.emergent in result.explanation
    assert {quote.modality for quote in advised.emergent_evidence} == {"photo", "review"}


def test_c_recent_noise_conflicts_with_an_old_calm_photo(town):
    both = ["the-reading-room", WORK_CAFE]
    answer = town.recommend("somewhere quiet", when="Tuesday 14:00", candidates=both)

    assert ids(answer) == both[::-1]
    quiet = answer.results[1].verdicts[0]
    assert quiet.answer == "uncertain" and "2026-09" in quiet.conflict
    assert quiet.adjusted == 0.5 * quiet.confidence
    assert {quote.modality for quote in quiet.evidence} == {"photo", "review"}


def test_b_and_c_hold_when_reworded_and_neutral_venues_raise_no_alarm():
    alarms = count_alarms(REWORDINGS, "embedded")
    assert alarms["book_ahead"] > 4 and alarms["conflict"] > 4
    assert alarms["neutral"] == 0
