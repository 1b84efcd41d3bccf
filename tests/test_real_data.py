import pytest

from agent4poi import Agent4POI


def test_real_venues_are_recommended_with_verbatim_quotes(cli, real_data, tmp_path):
    folder, db = real_data / "yelp-santa-barbara", tmp_path / "sb.db"
    assert cli("import", "yelp", folder, "--no-index", "--db", db).code == 0
    with Agent4POI.open(db, shortlist=8) as agent:
        answer = agent.recommend(
            "birthday dinner",
            when="Friday 19:30",
            company="friends",
            party=4,
            near=(34.42, -119.70),
        )
        assert len(answer.results) == 5
        for result in answer.results:
            assert "Restaurants" in result.venue.categories
            quotes = [q for v in result.verdicts for q in v.evidence if q.modality == "review"]
            reviews = [item.text for item in agent.store.catalogue.evidence(result.venue.id)]
            assert quotes
            assert all(any(quote.text in review for review in reviews) for quote in quotes)


def test_the_simple_baselines_match_independent_figures(cli, real_data):
    assert cli("import", "getnext", real_data / "foursquare-nyc-getnext").code == 0
    report = cli("eval", "visits", "--split", "given", "--systems", "history", "--json").json
    figures = [report["systems"]["history"][name] for name in ("recall@1", "recall@10", "ndcg@10")]
    assert figures == pytest.approx([0.239, 0.690, 0.455], abs=0.01)
