import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from agent4poi import Agent4POI
from agent4poi.eval.metrics import auroc, calibration_error, ranking_metrics

ROOT = Path(__file__).parent.parent
MARKUP = "<script>alert(1)</script>"


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans()), min_size=2))
def test_auroc_is_the_share_of_pairs_in_order(rows):
    pairs = [(a, b) for a, yes in rows if yes for b, other in rows if not other]
    assume(pairs)
    expected = sum(1 if a > b else 0.5 * (a == b) for a, b in pairs) / len(pairs)
    assert auroc(*map(np.array, zip(*rows, strict=True))) == pytest.approx(expected)


def test_calibration_error_weighs_bins_by_their_rows():
    probabilities = np.array([0.9, 0.9, 0.9, 0.2])
    labels = np.array([True, True, False, False])
    assert calibration_error(probabilities, labels) == pytest.approx(
        0.75 * (0.9 - 2 / 3) + 0.25 * 0.2
    )


@given(
    st.permutations("abcdefgh"),
    st.dictionaries(st.sampled_from("abcdefgh"), st.integers(1, 3), min_size=1),
)
def test_no_ranking_beats_the_ideal_one(ranking, gains):
    ideal = ranking_metrics(sorted(gains, key=gains.get, reverse=True), gains)
    assert ideal["ndcg@10"] == 1
    assert all(0 <= value <= ideal[name] for name, value in ranking_metrics(ranking, gains).items())


def test_ranking_metrics_of_a_worked_example():
    found = ranking_metrics(["x", "y", "a"], {"a": 1, "b": 1})
    assert found["ndcg@10"] == pytest.approx(0.5 / (1 + 1 / np.log2(3)))
    assert (found["hit@1"], found["recall@5"], found["mrr"]) == (0, 0.5, 1 / 3)


@pytest.fixture
def labelled(catalogue, table):
    """Twelve cafés. The even ones are quiet and have wifi, and one label says otherwise."""
    texts = ["It is very quiet here. The wifi is fast.", "It is very loud here. There is no wifi."]
    db = catalogue(
        venues=[
            {"id": f"v{n}", "name": f"Cafe {n} {MARKUP}", "category": "Cafes"} for n in range(12)
        ],
        reviews=[{"venue_id": f"v{n}", "text": texts[n % 2]} for n in range(12)],
    )
    labels = [
        {"venue_id": f"v{n}", "question": question, "label": "no" if n % 2 else "yes"}
        for question in ("Is it quiet?", "Does it have wifi?")
        for n in range(12)
    ]
    labels[0]["label"] = "no"
    return db, table("labels.csv", labels)


def test_verdicts_are_scored_beside_peers_with_a_report(cli, labelled, tmp_path):
    db, labels = labelled
    scored = cli("eval", "verdicts", labels, "--db", db, "--out", "out", "--json").json
    assert scored["cases"] == 24
    assert len(scored["systems"]) == 5
    assert scored["systems"]["agent4poi-as-is"]["auroc"] == pytest.approx((6.5 / 7 + 1) / 2)
    page = next((tmp_path / "out").glob("*.html")).read_text("utf-8")
    assert "It is very quiet here." in page
    assert "&lt;script&gt;" in page
    assert MARKUP not in page


def test_a_label_for_an_unknown_venue_is_refused(cli, cafes, table):
    labels = table(
        "labels.csv", [{"venue_id": "willow", "question": "Is it quiet?", "label": "yes"}]
    )
    assert "willow" in cli("eval", "verdicts", labels, "--db", cafes).error


def test_a_calibration_is_stored_and_used(cli, labelled):
    db, labels = labelled

    def probability():
        with Agent4POI.open(db) as agent:
            return agent.ask("v2", ["Does it have wifi?"])[0].probability

    before = probability()
    fitted = cli("calibrate", labels, "--db", db, "--json").json
    assert fitted["brier_after"] < fitted["brier_before"]
    assert probability() != before


def test_requests_are_scored_against_judgements(cli, labelled, tmp_path):
    db, _ = labelled
    (tmp_path / "requests.jsonl").write_text(json.dumps({"id": "r", "text": "a peaceful cafe"}))
    (tmp_path / "qrels").write_text("".join(f"r 0 v{n} 1\n" for n in range(0, 12, 2)))
    scored = cli("eval", "requests", "requests.jsonl", "qrels", "--db", db, "--json").json
    assert scored["systems"]["agent4poi"]["ndcg@10"] == 1


def test_conflicts_and_advice_are_scored(cli, tmp_path):
    cases = (ROOT / "benchmarks/data/synthesis-dev.jsonl").read_text("utf-8").splitlines()
    (tmp_path / "cases.jsonl").write_text("\n".join(cases[:3]), "utf-8")
    scored = cli("eval", "synthesis", "cases.jsonl", "--json").json
    assert scored["cases"] == 3
    assert set(scored["systems"]["agent4poi"].values()) == {1}


def test_quotes_are_scored_with_errors_by_kind(cli, table):
    rows = [
        ("It is wonderfully quiet.", "For", "plain"),
        ("It is never quiet here.", "against", "Negation"),
        ("The soup had leeks in it.", "neither", "plain"),
        ("So loud that we had to shout.", "for", "mislabelled"),
    ]
    labels = table(
        "quotes.csv",
        [{"Text": t, "Question": "Is it quiet?", "Side": s, "Kind": k} for t, s, k in rows],
    )
    report = cli("eval", "quotes", labels, "--json").json
    assert report["systems"]["agent4poi"] == pytest.approx(
        {"quotes_right": 2 / 3, "support_found": 1 / 2, "objections_found": 1}
    )
    assert report["errors"]["mislabelled"] == {"rows": 1, "wrongly quoted": 1, "missed": 1}
    assert report["errors"]["plain"] == {"rows": 2, "wrongly quoted": 0, "missed": 0}
    bad = table("bad.csv", [{"text": "Hush.", "question": "Is it quiet?", "side": "maybe"}])
    assert "for, against or neither" in cli("eval", "quotes", bad).error
