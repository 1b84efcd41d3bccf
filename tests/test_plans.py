"""Plans: feasible in any town, shared needs, honest gaps, and exports."""

import asyncio
import json
import random
import re
from datetime import datetime, timedelta
from math import ceil

import pytest

from agent4poi import Agent4POI, InputError, Records
from agent4poi.domain.geo import distance_km

KINDS = {"bar": "Bars", "museum": "Museums", "cafe": "Cafes", "bakery": "Bakeries"}
DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
MONDAY, DAY = datetime(2031, 3, 3), 24 * 60
ASK_THE_VENUE = "Check an allergy or a medical diet with the venue"


def opened(tmp_path, venues, reviews=(), **settings):
    agent = Agent4POI.open(tmp_path / "town.db", create=True, **settings)
    agent.load(Records("venues", venues))
    if reviews:
        agent.load(Records("reviews", [{"venue_id": v, "text": text} for v, text in reviews]))
    return agent


def venue(name, category, km_north=0.0, hours="24/7", **more):
    position = {"lat": 44 + km_north / 111.195, "lon": -124}
    return {"id": name, "name": name, "category": category, "hours": hours, **position, **more}


def outing(*kinds, **first):
    stops = [kind if isinstance(kind, dict) else {"kinds": [kind]} for kind in kinds]
    return stops[0] | first | {"then": stops[1:]}


def chosen(plan):
    return [stop.choice.venue.id for stop in plan.stops]


class Town:
    """Generated, with its own account of hours and walks to hold plans against."""

    def __init__(self, chance):
        self.kinds, self.positions, self.minutes, self.rows = {}, {}, {}, []
        for name in (f"v{number}" for number in range(chance.randint(12, 28))):
            self.kinds[name] = chance.choice(list(KINDS))
            lat, lon = 44 + chance.uniform(0, 0.02), -124 + chance.uniform(0, 0.02)
            self.positions[name], self.minutes[name], rules = (lat, lon), set(), []
            for day in (day for day in range(7) if chance.random() < 0.9):
                start = 30 * chance.randint(14, 38)
                end = min(start + 30 * chance.randint(16, 36), DAY + 5 * 60)
                self.minutes[name] |= {(day * DAY + m) % (7 * DAY) for m in range(start, end)}
                times = (f"{m % DAY // 60:02}:{m % 60:02}" for m in (start, end))
                rules.append(f"{DAYS[day]} {'-'.join(times)}")
            row = venue(name, KINDS[self.kinds[name]], hours="; ".join(rules), lat=lat, lon=lon)
            self.rows.append(row | {"rating": chance.choice([3, 4, 5]), "review_count": 50})

    def is_open(self, name, arrive, stay):
        return all(m % (7 * DAY) in self.minutes[name] for m in range(arrive, arrive + stay))

    def km(self, one, other):
        return round(1.25 * distance_km(self.positions[one], self.positions[other]), 2)

    def works(self, names, stays, start, max_walk):
        """With no waiting, but for rounding each walk up to five minutes."""
        for before, name, stay in zip([None, *names], names, stays, strict=False):
            if before and self.km(before, name) > max_walk:
                return False
            start += 5 * max(1, ceil(self.km(before, name) / 0.08 / 5)) if before else 0
            if not self.is_open(name, start, stay):
                return False
            start += stay
        return True

    def has_plan(self, kinds, stays, start, max_walk, names=()):
        if not self.works(names, stays, start, max_walk):
            return False
        return len(names) == len(kinds) or any(
            self.has_plan(kinds, stays, start, max_walk, (*names, name))
            for name, kind in self.kinds.items()
            if kind == kinds[len(names)] and name not in names
        )


def test_in_generated_towns_every_plan_is_feasible_and_a_feasible_one_is_found(tmp_path):
    seen = {"whole": 0, "with gaps": 0, "past midnight": 0, "alternatives": 0}
    for seed in range(8):
        chance = random.Random(seed)
        town, folder = Town(chance), tmp_path / str(seed)
        folder.mkdir()
        with opened(folder, town.rows, cache_dir=tmp_path / "cache") as agent:
            for _ in range(10):
                kinds = chance.choices(list(KINDS), k=chance.randint(2, 5))
                stays = [chance.choice([20, 45, 60, 90]) for _ in kinds]
                start = chance.randrange(7) * DAY + chance.choice([12, 19, 22, 23, 23]) * 60
                max_walk = chance.choice([0.8, 1.5, 3])
                stops = [
                    {"kinds": [k], "stay_minutes": s} for k, s in zip(kinds, stays, strict=True)
                ]
                when = MONDAY + timedelta(minutes=start)
                plan = agent.plan(reading=outing(*stops), when=when, max_walk=max_walk)
                gaps = {gap.number - 1 for gap in plan.unfilled}
                asked = [
                    pair for at, pair in enumerate(zip(kinds, stays, strict=True)) if at not in gaps
                ]
                check_feasible(plan, asked, town, start, max_walk)
                assert not (gaps and town.has_plan(kinds, stays, start, max_walk)), (seed, kinds)
                seen["with gaps" if gaps else "whole"] += 1
                seen["past midnight"] += not gaps and plan.stops[-1].days_later
                seen["alternatives"] += any(stop.alternatives for stop in plan.stops)
    assert min(seen.values()) >= 5, seen


def check_feasible(plan, asked, town, start, max_walk):
    names, free = chosen(plan), start
    assert len(set(names)) == len(names)
    for before, stop, (kind, stay) in zip([None, *names], plan.stops, asked, strict=False):
        name, (hour, minute) = stop.choice.venue.id, map(int, stop.arrive.split(":"))
        days = (plan.date - MONDAY.date()).days + stop.days_later
        arrive = days * DAY + hour * 60 + minute
        assert stop.leave == f"{MONDAY + timedelta(minutes=arrive + stay):%H:%M}"
        for other in (name, *(alternative.venue.id for alternative in stop.alternatives)):
            assert town.kinds[other] == kind and town.is_open(other, arrive, stay)
            assert other == name or other not in names
            assert before is None or town.km(before, other) <= max_walk
        assert stop.walk_km == (before and town.km(before, name))
        assert arrive >= free + (stop.walk_km or 0) / 0.08
        free = arrive + stay
    assert len(plan.stops) == len(asked)


def test_the_stops_are_chosen_together(tmp_path):
    """The best café leaves no bar in reach, and the only late bar is needed last."""
    rated = {"rating": 5, "review_count": 900}
    venues = [
        venue("star", "Cafes", 9, **rated),
        venue("plain", "Cafes"),
        venue("late", "Bars", 0.1, "Mo-Su 17:00-03:00", **rated),
        venue("early", "Bars", 0.9, "Mo-Su 17:00-24:00"),
    ]
    with opened(tmp_path, venues) as agent:
        plan = agent.plan(reading=outing("cafe", "bar", "bar"), when="2031-03-07T21:30")
        assert chosen(plan) == ["plain", "early", "late"]
        assert plan.stops[-1].leave < "01:00"
        assert any("straight line" in warning for warning in plan.warnings)
        near = agent.plan(reading=outing("cafe", "bar", "bar"), when="Friday 18:00", max_walk=0.2)
        assert chosen(near) == ["plain", "late"] and "0.2 km" in near.unfilled[0].reason


def test_times_that_are_stated_hold_and_others_give_way(tmp_path):
    venues = [
        venue("museum", "Museums", hours="Mo-Su 13:00-16:00"),
        venue("bar", "Bars", 0.2, "Mo-Su 15:00-02:00"),
        venue("cafe", "Cafes", 0.3),
    ]
    with opened(tmp_path, venues) as agent:

        def times(*stops, when):
            plan = agent.plan(reading=outing(*stops), when=when)
            return [(s.arrive, s.leave, s.days_later) for s in plan.stops], plan

        assert times("museum", "cafe", when="2031-03-07")[0][0][0] == "13:00"
        assert times("museum", when="2031-03-07T14:50")[0] == [("14:50", "16:00", 0)]
        late = {"kinds": ["bar"], "when": "01:00"}
        assert times("cafe", late, when="2031-03-07T23:00")[0][1] == ("01:00", "02:00", 1)
        soon = {"kinds": ["bar"], "when": "19:40"}
        assert times("cafe", soon, when="2031-03-07T19:00")[0][0] == ("19:00", "19:25", 0)
        found, plan = times("bar", "museum", when="2031-03-07T20:00")
        assert len(found) == 1 and "is open from 21:15" in plan.unfilled[0].reason


def test_an_allergy_a_party_and_a_total_hold_at_every_stop(tmp_path):
    rated = {"rating": 5, "review_count": 900}
    venues = [venue("cafe", "Cafes"), venue("nutty", "Bars", **rated), venue("other", "Bars", 0.5)]
    reviews = [("nutty", "Bowls of peanuts are on every table."), ("other", "A fine bar.")]
    with opened(tmp_path, venues, reviews) as agent:
        assert chosen(agent.plan(reading=outing("cafe", "bar"), when="Friday 18:00"))[1] == "nutty"
        allergy = {"text": "peanut", "allergy": True, "wanted": False}
        shared = {"needs": [allergy], "party": 6, "budget": {"high": 210, "per": "total"}}
        plan = agent.plan(reading=outing("cafe", "bar", **shared), when="Friday 18:00")
    assert chosen(plan) == ["cafe", "other"] and not plan.stops[1].alternatives
    asked = [" ".join(question.text for question in stop.questions) for stop in plan.stops]
    assert all("peanut" in text and "group" in text for text in asked)
    assert [re.search(r"\$(\d+)", text)[1] for text in asked] == ["15", "20"]
    assert any(ASK_THE_VENUE in warning for warning in plan.warnings)


def test_a_stop_is_never_padded_and_unknown_walks_are_called_so(tmp_path):
    venues = [{"id": name, "name": name} for name in ("a", "b", "c")]
    reviews = [
        (name, f"{opening} {praise}")
        for name, opening in (("a", "This is a lovely café"), ("b", "This is a great bar"))
        for praise in ("for a morning.", "with kind staff.", "by the square.")
    ]
    with opened(tmp_path, venues, [*reviews, ("c", "The soup was hot.")]) as agent:
        plan = agent.plan(reading=outing("cafe", "museum", "bar"), when="Friday 15:00")
    assert chosen(plan) == ["a", "b"] and plan.stops[1].walk_km is None
    assert [(gap.number, gap.label) for gap in plan.unfilled] == [(2, "museum")]
    said = " ".join(plan.warnings)
    assert "museum" in said and "walk is unknown" in said and "hours of a and b" in said


def test_a_plan_from_words_is_shown_and_exported(cli, town_db, town, tmp_path):
    arguments = "plan", "dinner, then drinks nearby", "--when", "2031-03-07T19:00", "--db", town_db
    plan = cli(*arguments, "--json", "--ical", "p.ics", "--geojson", "p.json").json
    assert [stop["label"] for stop in plan["stops"]] == ["dinner", "drinks"]
    assert "Bars" in plan["stops"][1]["choice"]["venue"]["categories"]
    names = [stop["choice"]["venue"]["name"] for stop in plan["stops"]]
    assert re.search(rf"19:00-20:30  {names[0]}.*walk about.*{names[1]}", cli(*arguments).out, re.S)
    assert (tmp_path / "p.ics").read_bytes().count(b"BEGIN:VEVENT\r\n") == 2
    shapes = [f["geometry"] for f in json.loads((tmp_path / "p.json").read_text())["features"]]
    assert [shape["type"] for shape in shapes] == ["Point", "Point", "LineString"]
    assert shapes[0]["coordinates"][0] == plan["stops"][0]["choice"]["venue"]["lon"]
    again = asyncio.run(town.aplan("dinner, then drinks nearby", when="2031-03-07T19:00"))
    assert [stop.choice.venue.name for stop in again.stops] == names
    assert again.usage.model_calls == 0
    assert "Cannot write" in cli(*arguments, "--ical", tmp_path / "no" / "p.ics").error


def test_exports_keep_text_as_text(tmp_path):
    name = "Zoë's; \\, " + "漢" * 40
    with opened(tmp_path, [venue("bar", "Bars"), venue("cafe", "Cafes", 0.1)]) as agent:
        plan = agent.plan(reading=outing("bar", "cafe"), when="2031-03-07T23:30")
    first, second = plan.stops
    odd = first.choice.venue.model_copy(update={"name": f"{name}\r\nEND:VEVENT\x00"})
    first = first.model_copy(update={"choice": first.choice.model_copy(update={"venue": odd})})
    plan = plan.model_copy(update={"stops": (first, second)})
    folded = plan.to_icalendar().split("\r\n")
    assert max(len(line.encode()) for line in folded) <= 75 and "\n" not in "".join(folded)
    lines = plan.to_icalendar().replace("\r\n ", "").split("\r\n")
    assert lines.count("END:VEVENT") == 2
    assert "SUMMARY:Zoë's\\; \\\\\\, " + "漢" * 40 + "\\nEND:VEVENT  (bar)" in lines
    starts = [line[8:] for line in lines if line.startswith("DTSTART:")]
    assert starts == ["20310308T073000Z", "20310308T083500Z"]  # Oregon is eight hours behind
    assert plan.to_geojson()["features"][0]["properties"]["name"] == odd.name


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ({}, "Say what the stops are"),
        ({"request": "x" * 2001}, "2000"),
        ({"reading": outing(*["bar"] * 6)}, "at most 5 stops"),
        ({"reading": outing("bar", outing("bar", "bar"))}, "at most 5 stops"),
        ({"reading": outing("bar", "bar"), "max_walk": float("nan")}, "max_walk"),
        ({"reading": outing("bar", {"kinds": ["bar"], "when": "Blursday"})}, "Blursday"),
        ({"reading": outing("bar", "bar"), "when": "9999-12-31T23:00"}, "out of range"),
    ],
)
def test_what_cannot_be_planned_is_refused(town, arguments, problem):
    with pytest.raises(InputError, match=problem):
        town.plan(**arguments)


def test_a_price_band_holds_at_every_stop_that_has_prices(tmp_path):
    venues = [
        venue("cafe", "Cafes", price="$"),
        venue("dear", "Bars", price="$$$$", rating=5, review_count=900),
        venue("modest", "Bars", 1, price="$$"),
        *(venue(f"museum{number}", "Museums", number / 10) for number in range(20)),
    ]
    with opened(tmp_path, venues) as agent:
        plan = agent.plan(reading=outing("cafe", "museum", "bar"), when="Friday 15:00", max_price=2)
    assert chosen(plan)[::2] == ["cafe", "modest"] and not plan.stops[2].alternatives
