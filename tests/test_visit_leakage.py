"""A case's ranking depends on nothing from its own moment or later."""

import pytest

from agent4poi.text.hours_text import parse_hours
from tests.visit_log import VENUES, habitual_visits, review, saved_cases, write

SYSTEMS = ["agent4poi", "agent4poi-paper", "history-hour", "markov"]
PRAISE = "Wonderful dinner, great breakfast and lunch, delicious food and friendly service."


@pytest.mark.parametrize("frozen", ["day", "year"])
def test_the_target_its_review_and_all_that_is_later_change_nothing(evaluate, tmp_path, frozen):
    def first_case(name, visits, reviews):
        db = write(tmp_path / f"{name}.db", VENUES, visits, reviews)
        arguments = ("--evidence", frozen, "--sample", 3, "--judged", 5, "--core", 1)
        assert evaluate(",".join(SYSTEMS), *arguments, db=db, out=tmp_path / name).code == 0
        return {system: saved_cases(tmp_path / name, system)[0] for system in SYSTEMS}

    def rankings(cases):
        return {system: case["ranking"] for system, case in cases.items()}

    visits, known = habitual_visits(), [review("bar-3", "The service was slow.", "2025-06-01")]
    before = first_case("before", visits, known)
    user, time, target = (before["markov"][field] for field in ("user", "time", "target"))
    elsewhere = before["agent4poi-paper"]["ranking"][-1]
    moved = [
        v.model_copy(update={"venue_id": elsewhere}) if v.user_id == user and v.time >= time else v
        for v in visits
    ]
    hindsight = [
        review(elsewhere, PRAISE, time, user),
        review(elsewhere, PRAISE, time[:10]),
        review(elsewhere, PRAISE, None),
        review(elsewhere, PRAISE, "2026-03-01"),
    ]
    after = first_case("after", moved, known + hindsight)
    assert after["markov"]["target"] == elsewhere != target
    assert rankings(after) == rankings(before)

    earlier = first_case("earlier", visits, [*known, review(elsewhere, PRAISE, "2025-12-31")])
    assert earlier["agent4poi-paper"]["ranking"].index(elsewhere) < len(VENUES) - 1


def test_a_later_listing_neither_vetoes_nor_recommends(evaluate, tmp_path):
    later = {
        "closed": True,
        "rating": 1.0,
        "review_count": 900,
        "hours": parse_hours("Mo 03:00-04:00"),
    }
    for name, change in (("plain", {}), ("later", later)):
        venues = [v.model_copy(update=change) if v.id.endswith("3") else v for v in VENUES]
        db = write(tmp_path / f"{name}.db", venues, habitual_visits()[:150])
        assert (
            evaluate("agent4poi", "--core", 1, "--sample", 4, db=db, out=tmp_path / name).code == 0
        )
    assert saved_cases(tmp_path / "later", "agent4poi") == saved_cases(
        tmp_path / "plain", "agent4poi"
    )


def test_company_from_the_own_review_is_opt_in_and_labelled(evaluate, tmp_path):
    visits = habitual_visits()[:40]
    own = [review(v.venue_id, "Took the family.", v.time, v.user_id) for v in visits[-4:]]
    db = write(tmp_path / "a.db", VENUES, visits, own)
    (tmp_path / "spy.py").write_text(
        "from agent4poi.eval.baselines.simple import Popularity\n"
        "class Spy(Popularity):\n"
        "    def score(self, case):\n"
        "        return self.popularity * (1 if case.company == 'family' else float('nan'))\n"
    )
    assert evaluate("spy.py:Spy", "--core", 1, db=db).json["ranked"] == {"spy.py:Spy": 0}
    leaking = evaluate("spy.py:Spy", "--core", 1, "--company-from-review", db=db).json
    assert leaking["ranked"] == {"spy.py:Spy": 1}
    assert "LEAKING" in leaking["notes"][0]
