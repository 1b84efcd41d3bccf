"""What the embedded reasoner makes of evidence."""

import pytest

from agent4poi import Agent4POI

QUIET = [
    "It is very quiet here.",
    "A calm and quiet room.",
    "Peaceful place, you can hear a pin drop.",
    "So quiet that I read for hours.",
    "Always quiet and relaxed.",
]
LOUD = ["It is very loud here.", "So noisy that we had to shout.", "Loud music and a noisy crowd."]


def reviews(venue, texts, date="2026-03-01"):
    return [{"venue_id": venue, "date": date, "text": text} for text in texts]


def cafe(venue, **columns):
    return {"id": venue, "name": venue.title(), "category": "Cafes", **columns}


def verdict(db, venue, question):
    with Agent4POI.open(db) as agent:
        return agent.ask(venue, [question])[0]


@pytest.mark.parametrize("stated", ["yes", "no"])
def test_a_stated_attribute_settles_its_question(catalogue, stated):
    db = catalogue(venues=[cafe("alder", **{"Outdoor seating": stated})])
    found = verdict(db, "alder", "Does it have outdoor seating?")
    assert found.answer == stated
    assert "outdoor seating" in found.evidence[0].text.lower()


def test_one_grumble_is_outweighed_and_is_no_conflict(catalogue):
    db = catalogue(venues=[cafe("alder")], reviews=reviews("alder", [*QUIET, LOUD[0]]))
    found = verdict(db, "alder", "Is it quiet?")
    assert (found.answer, found.conflict) == ("yes", None)
    assert found.evidence
    assert {quote.text for quote in found.evidence} <= set(QUIET)


def test_recent_reviews_outweigh_old_ones(catalogue):
    db = catalogue(
        venues=[cafe("calmed"), cafe("livened")],
        reviews=reviews("calmed", LOUD, "2014-03-01")
        + reviews("calmed", QUIET[:3])
        + reviews("livened", QUIET[:3], "2014-03-01")
        + reviews("livened", LOUD),
    )
    calmed, livened = (verdict(db, venue, "Is it quiet?") for venue in ("calmed", "livened"))
    assert calmed.probability > 0.5 > livened.probability


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("The best hot dog I have ever had.", "Are dogs allowed?"),
        ("I wish they had wifi.", "Does it have wifi?"),
        ("There is no patio.", "Does it have outdoor seating?"),
        ("The soup was lovely.", "Does it have a view?"),
    ],
)
def test_a_mere_mention_is_no_yes(catalogue, text, question):
    db = catalogue(venues=[cafe("alder")], reviews=reviews("alder", [text]))
    assert verdict(db, "alder", question).answer != "yes"


def test_one_fitting_description_beats_a_volume_of_other_text(catalogue):
    db = catalogue(
        venues=[
            {
                "id": "rail",
                "name": "Depot Hall",
                "category": "Museum",
                "description": "A small museum of steam trains and railway history.",
            },
            {"id": "art", "name": "Grand Hall", "category": "Museum"},
        ],
        reviews=reviews(
            "art", [f"Wonderful museum, room {n} has great paintings." for n in range(40)]
        ),
    )
    with Agent4POI.open(db) as agent:
        assert agent.recommend("a museum about trains").results[0].venue.id == "rail"


def test_a_category_alone_is_judged(catalogue):
    db = catalogue(
        venues=[
            {"id": "beds", "name": "Alder", "category": "Hotels"},
            {"id": "nails", "name": "Birch", "category": "Hardware Stores"},
        ]
    )
    assert verdict(db, "beds", "Is it a hotel?").answer == "yes"
    assert verdict(db, "nails", "Is it a hotel?").answer != "yes"


@pytest.mark.parametrize(
    ("text", "reported"),
    [
        ("Es un lugar muy tranquilo y la comida es buena para toda la familia.", True),
        ("とても静かで落ち着いたカフェです。", True),
        ("Tacos de lengua y al pastor", False),
        ("Try the chile en nogada and the pan de elote.", False),
    ],
)
def test_unreadable_text_is_reported_and_dish_names_are_not(catalogue, text, reported):
    db = catalogue(venues=[cafe("alder")], reviews=reviews("alder", [text, QUIET[0]]))
    with Agent4POI.open(db) as agent:
        warnings = agent.recommend("somewhere quiet").warnings
    assert any("not in English" in warning for warning in warnings) == reported
