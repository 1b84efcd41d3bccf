import csv

import pytest

from agent4poi import Agent4POI
from agent4poi.text.hours_text import parse_hours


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


def test_nine_in_ten_of_san_franciscos_hours_are_read(real_data):
    with (real_data / "wikivoyage-san-francisco/venues.csv").open(encoding="utf-8") as file:
        texts = [row["hours"] for row in csv.DictReader(file) if row["hours"].strip()]
    assert sum(parse_hours(text) is not None for text in texts) >= 0.9 * len(texts) > 500
