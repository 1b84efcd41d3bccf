from collections import Counter

import numpy as np
import pytest

from agent4poi import Agent4POI, Progress
from agent4poi.domain.venue import Visit
from agent4poi.eval.visits.protocol import Protocol
from agent4poi.eval.visits.splits import make_split
from tests.visit_log import VENUES, habitual_visits, saved_cases, write


def split_of(db, **protocol):
    with Agent4POI.open(db) as agent:
        return make_split(agent.store.catalogue, Protocol(**protocol), Progress())


def visits(*rows):
    return [
        Visit(user_id=user, venue_id=f"bar-{n}", time=f"2026-01-{time}") for user, n, time in rows
    ]


def test_the_standard_split_cuts_each_user_by_time(habits_db):
    split = split_of(habits_db)
    for name, total in Counter(visit.user_id for visit in habitual_visits()).items():
        parts = [p.by(p.user_rows[name]) for p in (split.train, split.validation, split.cases)]
        assert np.cumsum([len(p) for p in parts]).tolist() == [
            total * 8 // 10,
            total * 9 // 10,
            total,
        ]
        assert (np.diff(np.concatenate([p.seconds for p in parts])) > 0).all()


def test_the_validation_part_is_not_also_handed_over_for_training(habits_db):
    chosen = split_of(habits_db, part="validation")
    assert len(chosen.validation) == 0
    assert chosen.cases.checksum == split_of(habits_db).validation.checksum


def test_the_core_is_iterated(tmp_path):
    # Dropping bar-2 leaves b one visit; dropping b then leaves bar-1 one.
    log = visits(("a", 0, "01"), ("a", 0, "02"), ("a", 1, "03"), ("b", 1, "01"), ("b", 2, "02"))
    split = split_of(write(tmp_path / "a.db", VENUES, log), core=2)
    assert (list(split.atlas.rows), len(split.histories)) == (["bar-0"], 2)


def test_cold_venues_are_in_no_training_data_or_history(habits_db):
    split = split_of(habits_db, split="cold-start")
    assert split.candidates.sum() == 3
    assert split.candidates[split.cases.venues].all()
    for known in (split.train, split.validation, split.histories):
        assert not split.candidates[known.venues].any()
    assert (
        split_of(habits_db, split="cold-start", split_seed=1).candidates != split.candidates
    ).any()


def test_a_context_shift_knows_weekdays_and_reports_weekends(habits_db, evaluate, tmp_path):
    # Only a longer test period holds a weekend.
    log = [v for v in habitual_visits() if v.time < "2026-01-06"]
    db = write(tmp_path / "a.db", VENUES, log)
    split = split_of(db, split="context-shift")
    assert split.train.weekdays.max() == split.histories.weekdays.max() == 4

    report = evaluate("history", "--split", "context-shift", db=db).json
    standard = evaluate("history", db=db).json
    assert report["cases"] == (split.cases.weekdays >= 5).sum() > 0
    assert report["cases"] + report["slices"]["weekdays"]["cases"] == standard["cases"]
    shifted, usual = (r["systems"]["history"]["ndcg@10"] for r in (report, standard))
    assert report["drops"]["history"]["drop"] == pytest.approx(1 - shifted / usual)


def test_global_time_scores_the_end_of_each_trajectory(evaluate, tmp_path):
    early = [("a", n % 2, f"01T{n % 24:02}:{n:02}") for n in range(36)]
    late = [("a", 0, "10T09:00"), ("a", 1, "11T08:00"), ("a", 0, "11T09:00")]
    alone, unseen = [("a", 1, "20T09:00")], [("b", 0, "05T09:00"), ("b", 1, "05T10:00")]
    db = write(tmp_path / "a.db", VENUES, visits(*early, *late, *alone, *unseen))
    report = evaluate("history", "--split", "global-time", "--core", 2, db=db).json
    assert [case["time"] for case in saved_cases(tmp_path, "history")] == ["2026-01-11T09:00:00"]
    assert any("7,038" in note for note in report["notes"])


def test_a_visit_of_the_same_unknown_hour_is_not_history(evaluate, tmp_path):
    db = write(tmp_path / "a.db", VENUES, visits(("a", 0, "01"), ("a", 1, "02"), ("a", 2, "02")))
    assert evaluate("markov,history", "--core", 1, db=db).code == 0
    with Agent4POI.open(db) as agent:
        split = make_split(agent.store.catalogue, Protocol(core=1), Progress())
    assert split.histories.before(split.cases.time(0)).venues.tolist() == [0]


def test_a_sample_is_seeded(habits_db):
    first, again, other = (split_of(habits_db, sample=9, split_seed=n).cases for n in (0, 0, 1))
    assert len(first) == 9
    assert first.checksum == again.checksum != other.checksum


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--core", 0], "core"),
        (["--core", 500], "500-core: 0 visits"),
        (["--sample", -1], "sample"),
        (["--cutoff", 0], "cut-off"),
        (["--cutoff", -1], "cut-off"),
        (["--seeds", 0], "seed"),
        (["--split", "given"], "import getnext"),
        (["--ablation", "A3"], "needs agent4poi"),
    ],
)
def test_what_leaves_nothing_to_score_is_refused(evaluate, arguments, cause):
    assert cause in evaluate("history", *arguments).error
