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
