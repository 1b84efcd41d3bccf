import pytest

from agent4poi import Agent4POI
from agent4poi.eval.visits.ablations import ABLATIONS
from tests.visit_log import saved_cases

QUIET = "Is it quiet?"


@pytest.fixture
def divided(catalogue):
    """An old photo says calm, a new review says loud, and the listing has Wi-Fi."""
    return catalogue(
        venues=[{"id": "v", "name": "Alder", "category": "Cafes", "wifi": "yes"}],
        photos=[
            {"venue_id": "v", "date": "2023-01-01", "description": "A calm, quiet reading room."}
        ],
        reviews=[
            {
                "venue_id": "v",
                "date": "2026-03-01",
                "text": "Very loud and noisy with construction.",
            }
        ],
    )


def ask(db, ablation, question=QUIET):
    with Agent4POI.open(db, **(ABLATIONS[ablation].settings if ablation else {})) as agent:
        return agent.ask("v", question)[0]


def modalities(verdict):
    return {quote.modality for quote in verdict.evidence}


def test_each_ablation_takes_out_what_it_names(divided):
    whole = ask(divided, None)
    assert whole.conflict and modalities(whole) >= {"photo", "review"}
    for ablation in ("A2", "A3", "A4"):
        assert ask(divided, ablation).conflict is None
    assert ask(divided, "A2").probability != whole.probability
    assert "photo" not in modalities(ask(divided, "A5"))
    assert "review" not in modalities(ask(divided, "A6"))
    assert [ask(divided, a, "Does it have wifi?").answer for a in (None, "A7")] == [
        "yes",
        "uncertain",
    ]
    assert ask(divided, "A8").adjusted == pytest.approx(2 * whole.adjusted)


def test_without_a_language_model_there_are_fixed_questions_and_no_calls(divided):
    with Agent4POI.open(divided, fixed_questions=True, model="similarity") as agent:
        morning, night = (agent.recommend(when=when) for when in ("Monday 08:00", "Friday 23:00"))
    assert morning.questions == night.questions
    assert (
        morning.usage.model_calls == 0
        and len({v.probability for v in morning.results[0].verdicts}) > 1
    )


@pytest.mark.parametrize("ablation", ["A2", "A7"])
def test_a_chat_model_copes_with_a_venue_that_has_a_listing_alone(habits_db, server, ablation):
    with Agent4POI.open(habits_db, **server.settings, **ABLATIONS[ablation].settings) as agent:
        (verdict,) = agent.ask("bar-0", QUIET)
    assert modalities(verdict) <= ({"metadata"} if ablation == "A2" else set())


def test_one_command_runs_them_all_and_gives_no_figure_to_the_idle(evaluate, tmp_path):
    report = evaluate(
        "agent4poi-paper", "--ablation", "all,network", "--sample", 5, "--judged", 10
    ).json
    assert {name.split(",")[0] for name in report["idle"]} == {"A2", "A3", "A4", "A5", "A6", "A10"}
    assert "no photos" in report["idle"]["A5, no photos"]
    ran = ["A1", "A7", "A8", "A9", "A11", "alpha=0.1", "alpha=0.25", "alpha=0.75", "network"]
    assert list(report["systems"]) == [
        "agent4poi-paper",
        *(f"agent4poi-paper+{name}" for name in ran),
    ]
    assert {c["against"] for c in report["comparisons"]} == {"agent4poi-paper"}
    assert saved_cases(tmp_path, "agent4poi-paper+A7") != saved_cases(tmp_path, "agent4poi-paper")
    assert any("shortlist's recall" in note for note in report["notes"])
