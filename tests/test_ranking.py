import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent4poi import Agent4POI
from agent4poi.domain.affordance import offering
from agent4poi.domain.question import Claim, Question
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import Judgment
from agent4poi.nodes.phases.representation import represent
from agent4poi.ranking.preferences import preference_weights
from agent4poi.ranking.scores import blend_scores

PATIO, ROOF = offering("a patio"), offering("a roof")
ANSWERS = {"yes": 0.9, "uncertain": 0.71, "no": 0.2}
shares = st.floats(0, 1)
roles = st.lists(st.sampled_from(["must", "wish", "context"]), min_size=3, max_size=3)
rows = st.lists(shares, min_size=3, max_size=3)


def verdict(options, patio, roof="yes"):
    judgments = {
        item.key: Judgment(answer=answer, probability=ANSWERS[answer])
        for item, answer in ((PATIO, patio), (ROOF, roof))
    }
    return represent(
        Question.of(options, "must"), Venue(id="a", name="A"), judgments, day=None, alpha=0.5
    )


@pytest.mark.parametrize(
    ("answer", "confidence", "adjusted"),
    [("yes", 0.9, 0.9), ("uncertain", 0.71, 0.355), ("no", 0.8, 0)],
)
def test_the_papers_adjusted_confidence(answer, confidence, adjusted):
    found = verdict([[Claim(affordance=PATIO)]], answer)
    assert (found.confidence, found.adjusted) == pytest.approx((confidence, adjusted))


@pytest.mark.parametrize("patio", ANSWERS)
@pytest.mark.parametrize("roof", ANSWERS)
def test_alternatives_take_the_best_and_conjunctions_the_worst(patio, roof):
    claims = [Claim(affordance=PATIO), Claim(affordance=ROOF)]
    assert verdict([[c] for c in claims], patio, roof).answer == max(patio, roof, key=ANSWERS.get)
    assert verdict([claims], patio, roof).answer == min(patio, roof, key=ANSWERS.get)


def test_a_negated_need_inverts_the_verdict():
    found = verdict([[Claim(affordance=PATIO, negated=True)]], "no")
    assert (found.answer, found.probability) == ("yes", 0.8)


def test_preference_weights_are_a_softmax_of_means():
    weights = preference_weights([[1.0, 0.0], [0.6, 0.2]], temperature=1)
    assert weights == pytest.approx([1 / (1 + math.exp(-0.7)), 1 / (1 + math.exp(0.7))])


@given(st.lists(rows, min_size=1, max_size=5), st.floats(1e-6, 100))
def test_preference_weights_sum_to_one(visited, temperature):
    assert math.fsum(preference_weights(visited, temperature)) == pytest.approx(1)


@given(roles, rows, rows, rows, shares)
def test_a_better_verdict_never_lowers_a_score(roles, liking, row, other, prior):
    better = list(map(max, row, other))
    refused = [[x == 0 for x in some] for some in (row, better)]
    low, high = blend_scores(
        roles, preference_weights([liking], 1), [row, better], refused, [prior] * 2
    )
    assert 0 <= low <= high + 1e-12 <= 1 + 1e-9


@given(roles, rows, rows, shares)
def test_nothing_makes_up_for_a_failed_must(roles, liking, row, prior):
    failing, passing = blend_scores(
        ["must", *roles],
        preference_weights([[0, *liking]], 1),
        [[0, 1, 1, 1], [0.01, *row]],
        [[True, False, False, False], [False] * 4],
        [1, prior],
    )
    assert failing < passing


def test_the_paper_preset_scores_by_the_formula_alone(town_db):
    context = {"when": "Tuesday 14:00", "company": "solo", "near": (44.05, -124.12)}
    with Agent4POI.open(town_db, preset="paper", shortlist=8) as agent:
        regular = agent.recommend("work", user="remote-worker", **context)
        newcomer = agent.recommend("work", user="newcomer", **context)

    assert [question.weight for question in newcomer.questions] == [0.2] * 5
    assert len({question.weight for question in regular.questions}) > 1
    for result in regular.results:
        terms = zip(regular.questions, result.verdicts, strict=True)
        assert result.score == pytest.approx(sum(q.weight * v.adjusted for q, v in terms))


def test_nearness_decides_between_equals_and_a_radius_excludes(catalogue):
    places = {"far": -33.99, "near": -33.901, "out": -35}
    db = catalogue(
        venues=[
            {"id": name, "name": "Cafe", "lat": lat, "lon": 151.2} for name, lat in places.items()
        ]
    )
    with Agent4POI.open(db) as agent:
        results = agent.recommend("coffee", near=(-33.9, 151.2), radius=20).results
    assert [(r.venue.id, round(r.distance_km)) for r in results] == [("near", 0), ("far", 10)]
