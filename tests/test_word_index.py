"""The word index follows the catalogue, and how often a thing is said decides the ranking."""

import random
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent4poi import Agent4POI, Records
from agent4poi.search.phrases import PhraseFinder
from agent4poi.store.snapshot import Snapshot
from agent4poi.text.terms import affirmed
from agent4poi.text.words import mentions

DISHES = ["soup", "pie", "trout", "salad", "stew", "noodles", "omelette", "risotto", "tart", "ribs"]
HARP = "A harpist played for us all evening"


def reviews(venue, count, *said):
    """Ordinary reviews, of which the first ones each also say one of these things."""
    chance = random.Random(venue)

    def text(n):
        first, second, third = chance.sample(DISHES, 3)
        meal = f"On visit {n} I ordered the {first}, my friend had the {second}, and we shared the "
        return f"{meal}{third} before walking home. " + (
            f"{said[n]} at table {n}." if said[n:] else ""
        )

    return [{"id": f"{venue}{n}", "venue_id": venue, "text": text(n)} for n in range(count)]


def venues(*names):
    return [{"id": name, "name": name.title(), "category": "Restaurants"} for name in names]


def authors_using(agent, phrase, run=None):
    counts = (run or agent.new_run()).view.said.counts
    found = counts.count(counts.using([affirmed(phrase)]))
    return {name: int(n) for name, n in zip(counts.table.ids, found, strict=True) if n}


def test_it_follows_imports_syncs_and_removals_in_a_running_process(catalogue, cli, table):
    def said(*rows):
        rows = [dict(zip(("id", "venue_id", "user_id", "text"), r, strict=True)) for r in rows]
        return table("said.csv", rows)

    db = catalogue(venues=venues("alder", "birch"))
    first, second = ("1", "alder", "u1", "Fine quince jam."), ("2", "birch", "u2", "Quince tart!")
    with Agent4POI.open(db, model="similarity") as running:
        assert authors_using(running, "quince") == {}
        cli("import", "reviews", said(first, second), "--db", db)
        assert authors_using(running, "quince") == {"alder": 1, "birch": 1}
        assert authors_using(running, "quince jam") == {"alder": 1}

        changed = said((*first[:3], "Fine medlar jam."), second)
        cli("import", "reviews", changed, "--sync", "--no-index", "--db", db)
        assert authors_using(running, "quince") == {"birch": 1}
        assert authors_using(running, "medlar") == {"alder": 1}

        running.remove_user("u2")
        assert authors_using(running, "quince") == {}
        assert "quince" not in running.store.words.vocabulary(1, 100)


def test_denials_copies_and_one_authors_posts_are_not_counted(catalogue):
    texts = [("fan", f"The patio is great, take {n}.") for n in range(5)]
    texts += [(f"bot{n}", "Best patio in town!") for n in range(5)]
    texts += [("u1", "There is no patio, sadly."), ("u2", 'Patio" OR (x) NEAR* -y: :query')]
    rows = [{"venue_id": "alder", "user_id": user, "text": text} for user, text in texts]
    with Agent4POI.open(catalogue(venues=venues("alder"), reviews=rows)) as agent:
        assert authors_using(agent, "patios") == {"alder": 3}
        assert authors_using(agent, 'patio" OR (x) NEAR* -y:') == {"alder": 1}
        assert authors_using(agent, 'town" OR "sadly') == {}


def test_a_venues_own_name_tells_nothing_of_it(catalogue):
    rows = [{"venue_id": "g", "text": t} for t in ("I love Noodle Garden!", "Its garden is small.")]
    db = catalogue(venues=[{"id": "g", "name": "Noodle Garden"}], reviews=rows)
    with Agent4POI.open(db) as agent:
        assert authors_using(agent, "garden") == {"g": 1}


def test_a_cut_off_hides_later_and_undated_reviews(catalogue):
    days = ["2024-05-01", "2025-05-01", ""]
    rows = [{"venue_id": "alder", "date": d, "text": f"Good quince {d}."} for d in days]
    with Agent4POI.open(catalogue(venues=venues("alder"), reviews=rows)) as agent:
        whole = agent.store.catalogue
        past = Snapshot(whole, whole.every_venue(), {})
        found = [
            authors_using(agent, "quince", agent.new_run().changed(snapshot=past.at(day, [])))
            for day in ("2024-05-01", "2024-05-02", "2030-01-01")
        ]
        assert found == [{}, {"alder": 1}, {"alder": 2}]
        assert authors_using(agent, "quince") == {"alder": 3}


def test_removed_text_is_in_no_file(catalogue, cli):
    rows = [{"venue_id": "alder", "user_id": "u1", "text": "Ask for zanzibarwort."}]
    db = catalogue(venues=venues("alder"), reviews=[*rows, *reviews("alder", 30)])

    def holders():
        files = (path for path in db.parent.glob("own.db*/*") if path.is_file())
        return [path.name for path in files if b"zanzibarwort" in path.read_bytes()]

    assert holders() == ["words.db"]
    assert cli("remove", "user", "u1", "--yes", "--db", db).code == 0
    assert holders() == []


def test_no_index_puts_it_off_and_index_catches_up_without_embedding(catalogue, cli, table):
    db = catalogue(venues=venues("alder"))
    cli("import", "reviews", table("r.csv", reviews("alder", 3)), "--no-index", "--db", db)
    with Agent4POI.open(db) as agent:
        assert not agent.store.words.contents().venue_ids
        assert cli("index", "--db", db, "--json").json == {"venues": 1}
        assert agent.store.words.contents().venue_ids == ["alder"]
        assert agent.store.passage_vectors.count() == 0


def test_an_older_catalogue_and_a_damaged_index_get_a_new_one(tmp_path):
    db = shutil.copy(Path(__file__).parent / "released/catalogue-0003.sqlite", tmp_path / "old.db")
    with Agent4POI.open(db) as agent:
        assert (found := authors_using(agent, "patio"))
        index = agent.store.cache_dir / "words.db"
    index.write_bytes(b"not a database" * 1000)
    with Agent4POI.open(db) as agent:
        assert authors_using(agent, "patio") == found


@pytest.fixture(scope="module")
def city(tmp_path_factory):
    loud, calm = "It was far too loud to talk", "It was quiet and calm"
    said = {
        "alder": [HARP] * 4 + [calm] * 60 + [loud] * 3,
        "birch": [HARP] * 80 + [loud] * 40 + [calm] * 40,
        "cedar": [HARP],
        "elder": ["There is no harpist"] * 30,
        "fir": [],
    }
    with Agent4POI.open(tmp_path_factory.mktemp("city") / "city.db", create=True) as agent:
        rows = [v | {"reviews": reviews(v["id"], 200, *said[v["id"]])} for v in venues(*said)]
        agent.load(Records("venues", rows))
        yield agent


def test_of_those_that_have_it_the_one_known_for_it_is_first(city):
    events = list(city.stream("somewhere with a harpist", top=3))
    first = next(event.answer for event in events if event.kind == "ranking")
    assert (
        first.partial
        and "reviews" not in first.usage.steps
        and first.results[0].venue.id == "birch"
    )

    found = {result.venue.id: result.verdicts[0] for result in events[-1].answer.results}
    assert list(found) == ["birch", "alder", "cedar"]
    assert found["birch"].answer == found["alder"].answer == "yes"
    assert found["birch"].probability > found["alder"].probability > found["cedar"].probability
    assert found["birch"].evidence[0].text.startswith(HARP)
    assert found["birch"].voices.support < 10  # those read, never the count of words


def test_stray_objections_among_many_are_no_dispute_but_a_real_one_is(city):
    [clear], [divided] = (city.ask(name, "Is it quiet?") for name in ("alder", "birch"))
    assert (clear.answer, clear.conflict) == ("yes", None)
    assert divided.answer == "uncertain" and "divided" in (divided.conflict or ""), divided


def test_a_need_is_found_in_the_catalogues_own_words(city):
    run = city.new_run()
    often, _ = run.view.said.of_wording(["harp"], frozenset())
    assert run.view.table.ids[often.argmax()] == "birch"


phrases = st.lists(st.sampled_from(["hot", "dog", "Dogs", "no", "bar"]), max_size=4).map(" ".join)


@given(st.lists(phrases), st.lists(phrases, max_size=3), st.lists(phrases, max_size=2))
def test_the_phrase_finder_agrees_with_reading_every_sentence(sentences, wanted, idioms):
    slowly = {at for at, text in enumerate(sentences) if mentions(text, wanted, idioms)}
    assert PhraseFinder(sentences).using(wanted, idioms) == slowly
