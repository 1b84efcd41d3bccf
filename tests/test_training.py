import json
import shutil

import numpy as np
import pytest

from agent4poi import Agent4POI, InputError
from agent4poi.domain.context import ContextType
from agent4poi.domain.venue import Venue, Visit
from agent4poi.ranking.learned.network import fit_network, network_inputs
from agent4poi.ranking.learned.reranking import fit_reranking, verdict_features
from agent4poi.text.hours_text import parse_hours
from tests.visit_log import VENUES, favourite, habitual_visits, write

CHANGES = {
    "bar-1": {"closed": True},
    "bar-2": {"hours": parse_hours("Mo-Su 12:00-15:00")},
    "cafe-9": {"attributes": {"Wi-Fi": "free"}},
}


@pytest.fixture(scope="module")
def trained_db(tmp_path_factory):
    venues = [venue.model_copy(update=CHANGES.get(venue.id, {})) for venue in VENUES]
    db = write(tmp_path_factory.mktemp("trained") / "a.db", venues, habitual_visits())
    with Agent4POI.open(db) as agent:
        report = agent.train(judged=12, network=True)
    assert report.heads["any"].judged_cases == 12
    return db


@pytest.fixture(scope="module")
def trained(trained_db):
    with Agent4POI.open(trained_db) as agent:
        yield agent


def top(agent, *request, **arguments):
    return [result.venue.id for result in agent.recommend(*request, **arguments).results]


def test_recommend_uses_the_stored_ranker(cli, trained_db):
    for when, kind in (
        ("Friday 08:00", "cafe"),
        ("2026-01-09T12:00", "diner"),
        ("Friday 20:00", "bar"),
    ):
        answer = cli(
            "recommend", "--user", "user-4", "--when", when, "--db", trained_db, "--json"
        ).json
        first, second, *_ = answer["results"]
        assert answer["ranked_by"] == "trained" and first["visits"] > 5
        assert first["venue"]["id"] == favourite(4, kind)
        assert 1 >= first["score"] > 2 * second["score"] and len(first["verdicts"]) == 5


def test_what_is_stored_is_json_and_names_no_user(trained):
    stored = json.dumps(trained.store.catalogue.document("ranker"))
    assert "feature_names=" in stored and "user-" not in stored


def test_hard_constraints_hold_for_the_ranker_too(trained):
    evening = {"when": "Friday 20:00", "top": 30}
    assert not {"bar-1", "bar-2"} & {
        *top(trained, user="user-1", **evening),
        *top(trained, user="user-2", **evening),
    }
    assert top(trained, user="user-1", include_closed=True, **evening)[0] == "bar-1"
    assert "bar-4" not in top(trained, user="user-4", recent=["bar-4"], **evening)
    assert top(trained, user="user-4", candidates=["cafe-0", "bar-4"], **evening) == [
        "bar-4",
        "cafe-0",
    ]
    assert top(trained, user="user-4", near=VENUES[0].position, radius=0.01, **evening) == [
        "cafe-0"
    ]
    with pytest.raises(InputError, match="no venue with the id"):
        top(trained, user="user-4", candidates=["nowhere"])


def test_a_stated_need_leads_over_habit(trained):
    assert top(trained, "free wifi", user="user-4", when="Friday 08:00")[0] == "cafe-9"


@pytest.mark.parametrize("db", ["trained_db", "habits_db"])
def test_new_leaves_out_where_the_user_has_been(cli, request, db):
    arguments = ("recommend", "--new", "--top", 30, "--db", request.getfixturevalue(db), "--json")
    been = {visit.venue_id for visit in habitual_visits() if visit.user_id == "user-1"}
    found = {
        result["venue"]["id"] for result in cli(*arguments, "--user", "user-1").json["results"]
    }
    assert found == {venue.id for venue in VENUES} - been
    assert "user" in cli(*arguments).error


def test_visits_logged_after_training_count(trained_db):
    copy = shutil.copy(trained_db, trained_db.with_name("copy.db"))
    write(
        copy,
        [Visit(user_id="late", venue_id="bar-7", time=f"2026-01-0{n}T20:00") for n in range(1, 9)],
    )
    with Agent4POI.open(copy) as agent:
        assert top(agent, user="late", when="Friday 20:00")[0] == "bar-7"


def test_a_user_who_is_far_from_home_gets_places_where_they_are(trained_db):
    def town(name, lat):
        return [
            Venue(id=f"{name}-{n}", name="Bar", lat=lat + n / 1e4, lon=-124) for n in range(450)
        ]

    copy = shutil.copy(trained_db, trained_db.with_name("away.db"))
    with Agent4POI.open(write(copy, town("home", 44), town("away", 46)), shortlist=5) as agent:
        found = top(agent, user="user-4", when="Friday 20:00", near=(46, -124))
    assert all(name.startswith("away") for name in found)


def test_too_short_a_log_leaves_the_fixed_blend_in_charge(cli, tmp_path):
    db = write(tmp_path / "a.db", VENUES)
    assert "no visits" in cli("train", "--db", db).error
    write(db, habitual_visits()[:90])
    arguments = ("recommend", "--user", "user-0", "--when", "Friday 08:00", "--db", db, "--json")
    before = cli(*arguments).json["results"]
    assert "too few" in cli("train", "--db", db).out
    assert cli(*arguments).json["results"] == before
    assert before[0]["venue"]["id"] == "cafe-0"


def test_the_network_is_an_option_that_needs_training(trained, trained_db, habits_db):
    asked = {"user": "user-4", "when": "Friday 08:00"}
    with Agent4POI.open(trained_db, preferences="network") as agent:
        weights = [question.weight for question in agent.recommend(**asked).questions]
    assert sum(weights) == pytest.approx(1)
    assert weights != pytest.approx([q.weight for q in trained.recommend(**asked).questions])
    with (
        Agent4POI.open(habits_db, preferences="network") as agent,
        pytest.raises(InputError, match="--network"),
    ):
        agent.recommend(**asked)


def test_the_network_finds_the_question_that_matters_wherever_it_stands():
    random, embeddings = np.random.default_rng(0), np.eye(4)

    def inputs(order):
        return network_inputs(embeddings[order], [0.25] * 4, ContextType())

    orders = [random.permutation(4) for _ in range(60)]
    examples = [(inputs(o), random.normal(0, 0.2, (3, 4)) + 0.4 * (o == 2)) for o in orders]
    assert fit_network(examples, "any", 0).weights(inputs([2, 0, 1, 3]))[0] > 0.6


@pytest.mark.parametrize("sign", [1, -1])
def test_verdicts_get_weight_only_where_they_predict_visits(sign):
    random, cases = np.random.default_rng(0), []
    for _ in range(100):
        table = verdict_features([0.5, 0.5], random.random((8, 2)), np.zeros(8, dtype=bool))
        cases.append((np.zeros(8), table, int((sign * table[:, 0]).argmax())))
    weights = fit_reranking(cases)
    assert weights["fit"] > 2 if sign == 1 else not any(weights.values())
