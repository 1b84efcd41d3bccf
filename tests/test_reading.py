"""What a request is understood to say, and what the answer then holds."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent4poi import Agent4POI, InputError
from agent4poi.domain.draft import Mention
from agent4poi.requests.grounding.money import budget_of
from agent4poi.requests.grounding.party import count


def ids(some):
    return [item.venue.id for item in some]


def needs(reading):
    return {(need.text, need.wanted) for need in reading.needs}


def test_a_street_limits_the_choice_and_can_be_avoided(town):
    on, off = (
        town.recommend(t, top=3) for t in ("lunch on Trawler Quay", "lunch, not on Trawler Quay")
    )
    assert on.results and all("Trawler Quay" in r.venue.address for r in on.results)
    assert off.results and not any("Trawler Quay" in r.venue.address for r in off.results)
    assert town.why_not(on.results[0].venue.id, off).reason == "filtered out"


def test_a_landmark_is_where_to_look_and_no_result(town):
    worded = town.recommend("a bar near Tenpin Wharf", top=2)
    flagged = town.recommend("a bar", near="tenpin wharf", top=2)
    assert worded.reading.place == flagged.reading.place and ids(worded.results) == ids(
        flagged.results
    )
    assert worded.results[0].distance_km < 1 and "tenpin-wharf" not in ids(worded.results)


def test_an_unknown_name_is_reported_and_never_a_need(town):
    answer = town.recommend("a cafe near Quillfeather Square", top=1)
    assert answer.reading.place is None and answer.reading.unused == ("near Quillfeather Square",)
    assert any("Quillfeather" in warning for warning in answer.warnings)
    assert not any("quillfeather" in question.text.lower() for question in answer.questions)
    with pytest.raises(InputError, match="Quillfeather"):
        town.recommend("a cafe", near="Quillfeather Square")


def test_places_are_listed_by_the_start_of_a_word(cli, town_db):
    [street] = cli("places", "trawl", "--db", town_db, "--json").json
    assert (street["name"], street["kind"]) == ("Trawler Quay", "street") and street["radius_km"]
    assert "No such place" in cli("places", "zzz", "--db", town_db).out


def test_like_a_venue_means_its_kind_and_never_itself(town):
    answer = town.recommend("something like The Gilded Barnacle, only less expensive", top=2)
    assert (answer.reading.like, answer.reading.budget.max_band) == ("the-gilded-barnacle", 2)
    assert ids(answer.results)[0] == "batter-and-buoy"
    assert "the-gilded-barnacle" not in ids(answer.results + answer.near_misses)


def test_a_price_in_a_review_outweighs_the_band(catalogue):
    db = catalogue(
        venues=[
            {"id": name, "name": name.title(), "category": "Restaurants", "price": band}
            for name, band in (("modest", "$$$"), ("steep", "$"))
        ],
        reviews=[
            {"venue_id": "modest", "text": "It came to twelve dollars a head."},
            {"venue_id": "steep", "text": "We paid $70 per person."},
        ],
    )
    with Agent4POI.open(db) as agent:
        answer = agent.recommend("a restaurant for two, $40 in total")
        floor = agent.recommend("a restaurant, at least $50 a head")
    assert (ids(answer.results), ids(answer.near_misses)) == (["modest"], ["steep"])
    assert answer.near_misses[0].lacks == ("Does it cost under $20 a head?",)
    assert ids(floor.results) == ["steep"]


@pytest.mark.parametrize(
    ("text", "when"),
    [("dinner on Friday at 7", "Friday 19:00"), ("breakfast on Friday at 7", "Friday 07:00")],
)
def test_the_meal_decides_a_bare_hour(town, text, when):
    assert town.read(text).when == when


def test_a_place_must_stay_open_for_the_visit(catalogue):
    hours = {"early": "Mo-Su 12:00-22:00", "late": "Mo-Su 12:00-23:30"}
    venues = [{"id": k, "name": k, "category": "Restaurants", "hours": v} for k, v in hours.items()]
    with Agent4POI.open(catalogue(venues=venues)) as agent:
        answer = agent.recommend("a restaurant on Monday at 9:45pm")
        assert ids(answer.results) == ["late"]
        assert "closes before" in agent.why_not("early", answer).explanation


def test_a_food_of_the_allergys_family_rules_a_place_out(catalogue):
    said = {"nutty": "The pistachio cake is superb.", "plain": "Far too noisy, but lovely coffee."}
    db = catalogue(
        venues=[{"id": name, "name": name.title(), "category": "Cafes"} for name in said],
        reviews=[{"venue_id": name, "text": text} for name, text in said.items()],
    )
    with Agent4POI.open(db) as agent:
        answer = agent.recommend("a cafe, I'm allergic to walnuts")
    assert (ids(answer.results), answer.near_misses) == (["plain"], ())
    assert answer.results[0].unsure == ("Is it safe for someone with a tree nut allergy?",)
    assert any(said["nutty"] in warning for warning in answer.warnings)


def test_nothing_fits_is_an_answer(cli, town, town_db):
    answer = town.recommend("a cinema", top=2)
    assert not answer.results and len(answer.near_misses) == 2
    assert any("There is no cinema here" in warning for warning in answer.warnings)
    for whole in ({"include_misses": True}, {"candidates": ids(answer.near_misses)}):
        assert len(town.recommend("a cinema", top=2, **whole).results) == 2
    shown = cli("recommend", "a cinema", "--top", 2, "--db", town_db).out
    assert "kind: cinema" in shown and "Near misses" in shown


def test_another_language_ranks_nothing(town):
    answer = town.recommend("wir suchen ein ruhiges Lokal ohne Fernseher")
    assert not (answer.results or answer.near_misses or answer.questions)
    assert answer.reading.language == "unknown"


def test_a_reading_can_be_corrected(cli, cafes, tmp_path):
    with Agent4POI.open(cafes) as agent:
        first = agent.recommend("a quiet cafe with wifi for two")
        assert agent.recommend(reading=first.reading).results == first.results
        fixed = first.reading.model_dump(mode="json") | {"needs": [{"text": "quiet"}], "party": 1}
        second = agent.recommend(reading=fixed, after=first)
        with pytest.raises(InputError, match="party"):
            agent.recommend(reading={"party": "many"})
    assert [q.label for q in second.questions if q.role == "must"] == ["a café", "quiet"]
    assert second.reading.changed == ("Needs: no longer wifi.", "Party: 1 in place of 2.")
    (file := tmp_path / "reading.json").write_text(json.dumps(fixed))
    assert (
        cli("recommend", "--reading", file, "--db", cafes, "--json").json["reading"]["party"] == 1
    )


def test_follow_ups_withdraw_undo_and_bring_back(cafes):
    with Agent4POI.open(cafes) as agent:
        first = agent.recommend("a quiet cafe with wifi")
        without = agent.recommend("forget the wifi", after=first)
        refused = agent.recommend("not the second one", after=without.model_dump(mode="json"))
        lost = agent.recommend("hmm, thanks", after=refused)
        undone = agent.recommend("undo that", after=lost)
        twice = agent.recommend("undo that", after=undone)
        back = agent.recommend(f"bring back {without.results[1].venue.name}", after=refused)
    assert needs(without.reading) == {("quiet", True)}
    assert refused.reading.changed == (f"Left out {without.results[1].venue.name}.",)
    assert lost.results == refused.results and "Nothing" in lost.reading.changed[0]
    assert undone.results == back.results == without.results
    assert needs(twice.reading) == needs(first.reading)


def test_an_argument_wins_and_a_later_follow_up_overrules_it(town):
    first = town.recommend("dinner on Monday at 7 for two", when="Friday 19:30", max_calls=0)
    later = town.recommend("make it 9pm, and we are five now", after=first, max_calls=0)
    assert (first.situation, later.situation) == (
        "Friday 19:30, a party of 2",
        "Friday 21:00, a party of 5",
    )


def test_a_users_own_entry_needs_no_training(cafes, tmp_path):
    (bank := tmp_path / "bank.yaml").write_text(
        "affordances:\n  sauna:\n    asks: somewhere to sweat\n"
    )
    with Agent4POI.open(cafes, bank=bank) as agent:
        assert needs(agent.read("somewhere to sweat")) == {("sauna", True)}
        assert needs(agent.read("a cafe without a sauna")) == {("sauna", False)}


def test_eval_reading_counts_an_extra_need_as_a_mistake(cli, cafes, tmp_path):
    cases = [
        {
            "kind": "a",
            "request": "a quiet cafe",
            "reading": {"kinds": ["café"], "needs": [{"text": "quiet"}]},
        },
        {"kind": "b", "request": "a quiet cafe", "reading": {"kinds": ["cafe"]}},
        {
            "kind": "a",
            "conversation": ["a cafe", "not the second one"],
            "reading": {"kinds": ["cafe"], "exclude": ["#2"]},
        },
    ]
    (file := tmp_path / "cases.jsonl").write_text("\n".join(map(json.dumps, cases)))
    report = cli("eval", "reading", file, "--db", cafes, "--json").json
    assert report["breakdown"] == {"a": {"agent4poi": 1.0}, "b": {"agent4poi": 0.0}}
    assert report["fields"]["needs"] == {"precision": 0.5, "recall": 1.0}
    file.write_text('{"request": "tea", "reading": {"party": 0}}')
    assert "party" in cli("eval", "reading", file, "--db", cafes).error


@given(st.integers(1, 40), st.integers(1, 9))
def test_people_are_added_to_the_speaker(friends, kids):
    said = Mention(part="party", text=f"me, {friends} friends and {kids} kids", meaning="children")
    assert count([said]) == 1 + friends + kids


@given(st.integers(1, 9999), st.sampled_from(["ceiling", "floor"]), st.sampled_from("$€£"))
def test_a_sum_keeps_its_figure_its_end_and_its_currency(amount, end, sign):
    said = Mention(part="money", text=f"{sign}{amount:,} a head", meaning=end)
    budget = budget_of([said], "night", None)
    assert (budget.low, budget.high) == ((amount, None) if end == "floor" else (None, amount))
    assert (budget.per, budget.currency) == ("person", sign)


def test_a_band_rules_out_those_known_to_be_dearer_where_few_have_one(catalogue):
    prices = {"dear": "$$$$", "fair": "$$", "one": "", "two": "", "three": ""}
    venues = [
        {"id": k, "name": k, "category": "Restaurants", "price": v} for k, v in prices.items()
    ]
    with Agent4POI.open(catalogue(venues=venues)) as agent:
        answer = agent.recommend(reading={"kinds": ["restaurant"], "budget": {"max_band": 2}})
    assert set(ids(answer.results)) == set(prices) - {"dear"}
