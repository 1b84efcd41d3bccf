import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent4poi import Agent4POI, InputError, Yelp
from agent4poi.domain.hours import DAY, DAY_NAMES, Hours, Window, interval
from agent4poi.requests.grounding.times import read_when
from agent4poi.sources.providers.yelp_fields import read_hours
from agent4poi.text.hours_text import parse_hours
from agent4poi.text.moments import parse_when


def is_open(hours, when):
    return hours.is_open(parse_when(when, None).window)


def every_day(times):
    return dict.fromkeys(DAY_NAMES, times)


@pytest.mark.parametrize(
    ("listed", "when", "expected"),
    [
        ({"Friday": "18:0-2:0"}, "Saturday 01:00", True),
        ({"Friday": "18:0-2:0"}, "Saturday 02:00", False),
        ({"Friday": "18:0-2:0"}, "Friday 01:00", False),
        ({"Sunday": "18:0-2:0"}, "Monday 01:00", True),
        (["Friday 11:30-14:30", "Friday 17:0-22:0"], "Friday 16:00", False),
        (["Friday 11:30-14:30", "Friday 17:0-22:0"], "Friday 12:00", True),
        (["Friday 11:30-14:30", "Friday 17:0-22:0"], "Friday 19:00", True),
        (every_day("0:0-0:0"), "Monday 03:00", True),
        (every_day("6:0-6:0"), "Monday 03:00", True),
        (every_day("8:0-14:0") | {"Monday": "0:0-0:0"}, "Monday 20:00", None),
        (every_day("8:0-14:0") | {"Monday": "0:0-0:0"}, "Tuesday 20:00", False),
        ({"Monday": {"open": "08:00", "close": "14:00"}}, "Monday 09:00", True),
        ({"Monday": "8:0-14:0"}, "Tuesday 09:00", False),
    ],
)
def test_yelp_hours(listed, when, expected):
    assert is_open(read_hours(listed), when) is expected


@pytest.mark.parametrize(
    ("text", "week"),
    [
        ("M-F 7:30AM-4PM, Sa 8AM-4PM", "Mon-Fri 07:30-16:00; Sat 08:00-16:00; Sun closed"),
        (
            "Su-Th 7AM-11PM, F-Sa 7AM-midnight",
            "Mon-Thu 07:00-23:00; Fri-Sat 07:00-00:00; Sun 07:00-23:00",
        ),
        ("9AM-2AM daily", "daily 09:00-02:00"),
        ("Daily 11:30-14:30 and 17:00-22:00", "daily 11:30-14:30, 17:00-22:00"),
        ("5–10pm, closed Monday", "Mon closed; Tue-Sun 17:00-22:00"),
        ("24/7", "daily 24 hours"),
        ("Monday: 9:00\u202fAM\u2009–\u20095:00\u202fPM", "Mon 09:00-17:00; Tue-Sun closed"),
        ("Mo-Fr 2-6, Sa 10-5", "Mon-Fri 14:00-18:00; Sat 10:00-17:00; Sun closed"),
        ("Nightly 6PM-1AM (kitchen closes at 11PM)", "daily 18:00-01:00"),
        ("Daily 11AM-10PM (closed 3PM-5PM)", "daily 11:00-15:00, 17:00-22:00"),
        ("9AM-5PM daily; closed Christmas Day and Jan. 1", "daily 09:00-17:00"),
        ("PH,Sa,Su 08:00-12:00; Dec 24 off", "Mon-Fri closed; Sat-Sun 08:00-12:00"),
        ("Mo-Su 08:00-18:00, PH 10:00-12:00", "daily 08:00-18:00"),
        ("08:00-18:00, Su 10:00-14:00", "Mon-Sat 08:00-18:00; Sun 10:00-14:00"),
        ("08:00-18:00, Su off", "Mon-Sat 08:00-18:00; Sun closed"),
        ("Daily 9AM-5PM and holidays 8AM-9PM", "daily 09:00-17:00"),
        ("Daily 9AM-5PM, Sun until 8PM", "Mon-Sat 09:00-17:00; Sun 09:00-20:00"),
    ],
)
def test_hours_in_prose(text, week):
    assert parse_hours(text).describe() == week


@pytest.mark.parametrize(
    ("text", "open_at", "unknown_at", "closed_at"),
    [
        ("Apr-Sep 09:00-20:00; Oct-Mar 10:00-16:00", "12:00", "18:00", "21:00"),
        ("9AM-8PM in summer, 10AM-4PM in winter", "12:00", "09:30", "08:00"),
        ("Kitchen 5PM-10PM, bar 4PM-1AM", "19:00", "23:00", "15:00"),
        ("6PM-late", "18:30", "23:00", "17:00"),
        ("Mo-Su 11:00-18:00+", "17:00", "20:00", "10:00"),
        ("8AM to sunset", "09:00", "19:00", "07:00"),
    ],
)
def test_hours_that_vary_are_known_only_where_they_agree(text, open_at, unknown_at, closed_at):
    hours = Hours.model_validate_json(parse_hours(text).model_dump_json())
    found = [is_open(hours, f"Friday {time}") for time in (open_at, unknown_at, closed_at)]
    assert found == [True, None, False]
    assert "perhaps" in hours.describe(4)


@pytest.mark.parametrize(
    "text",
    [
        "by appointment",
        "until late",
        "9-5",
        "9AM-5PM in summer",
        "",
        "March-May 10AM-4PM; June-August 9AM-8PM",
        "Fr 1-5, Sa 10-2",
        "Box office 10AM-4PM",
        "Th until 9PM",
        "9AM-5PM, Mon-Fri, Sun closed",
    ],
)
def test_unclear_hours_are_unknown(text):
    assert parse_hours(text) is None


def test_unknown_hours_never_veto_and_stay_as_evidence(catalogue):
    hours = {"shut": "Mo-Su 08:00-18:00", "vague": "until late", "none": ""}
    db = catalogue(
        venues=[{"id": name, "name": name, "hours": text} for name, text in hours.items()]
    )
    with Agent4POI.open(db) as agent:
        found = agent.recommend(when="Friday 19:30").results
        shut, vague = (agent.ask(name, "Is it open until 11pm?")[0] for name in ("shut", "vague"))

    assert {result.venue.id for result in found} == {"vague", "none"}
    assert (shut.answer, vague.answer) == ("no", "uncertain")
    assert vague.evidence[0].text == "Hours: until late"


@pytest.mark.parametrize(
    ("utc", "expected"),
    [
        (datetime(2026, 3, 8, 9, 30), True),  # 01:30, before the clocks go forward
        (datetime(2026, 3, 8, 10, 10), False),  # 03:10, forty minutes later
        (datetime(2026, 11, 1, 10, 10), True),  # 02:10, after they go back
    ],
)
def test_an_instant_is_judged_in_the_venues_zone(tmp_path, utc, expected):
    bar = {"business_id": "a", "name": "A", "latitude": 34.42, "longitude": -119.7}
    path = tmp_path / "business.json"
    path.write_text(json.dumps(bar | {"hours": {"Saturday": "20:0-2:30"}}))
    with Agent4POI.open(tmp_path / "bar.db", create=True) as agent:
        agent.load(Yelp(path))
        assert bool(agent.recommend(when=utc.replace(tzinfo=UTC)).results) is expected


quarter_hours = st.integers(0, DAY // 15 - 1).map(lambda quarter: quarter * 15)
one_day = st.lists(st.builds(interval, quarter_hours, quarter_hours), max_size=2)
weeks = st.lists(one_day.map(lambda day: tuple(sorted(set(day)))), min_size=7, max_size=7)


@given(weeks, st.integers(0, 6), quarter_hours, st.integers(1, DAY), st.booleans())
def test_hours_agree_with_counting_minutes(days, day, start, length, throughout):
    opened = {
        (number * DAY + minute) % (7 * DAY)
        for number, intervals in enumerate(days)
        for span in intervals
        for minute in range(*span)
    }
    asked = ((day * DAY + start + minute) % (7 * DAY) in opened for minute in range(length))
    window = Window(day=day, start=start, end=start + length, throughout=throughout)
    assert Hours(days=days).is_open(window) is (all if throughout else any)(asked)


@given(st.lists(st.tuples(quarter_hours, st.integers(15, 11 * 60)), min_size=7, max_size=7))
def test_described_hours_are_read_back_or_left_unknown(week):
    hours = Hours(days=[[(start, start + length)] for start, length in week])
    assert parse_hours(hours.describe()) in (hours, None)


pieces = st.sampled_from(
    ["Mo", "Fri", "daily", "-", "to", ",", ";", " ", "9", "25", "0:0", "13:70", "pm", "noon",
     "closed", "open", "until", "at", "for", "night", "$", "under", "2026-", "İ",
     "+", "late", "sunset", "dawn", "summer", "winter", "bar", "PH", "1-5", "by appt", "or later"]
)  # fmt: skip


@given(
    st.lists(pieces, max_size=10).flatmap(
        lambda some: st.sampled_from(["".join(some), " ".join(some)])
    )
)
def test_any_text_gives_valid_times_or_a_clear_error(text):
    if hours := parse_hours(text):
        assert all(0 <= a < b <= a + DAY for day in hours.days for a, b in day or ())
    when = read_when(text, datetime(2026, 3, 2))
    assert not when.hours or when.hours.hours.start < when.hours.hours.end
    assert not when.text() or parse_when(when.text(), None)
    try:
        assert parse_when(text, "Europe/Lisbon").window.day in range(7)
    except InputError as error:
        assert "Write it like" in str(error)


@pytest.mark.parametrize(
    ("text", "when", "expected"),
    [
        ("Third Saturday of each month, 9AM-1PM", "Saturday 10:00", None),
        ("Third Saturday of each month, 9AM-1PM", "Tuesday 10:00", False),
        ("Apr-Oct Tu-Su 10:00-18:00", "Sunday 11:00", None),
        ("Apr-Oct Tu-Su 10:00-18:00", "Sunday 20:00", False),
        ("Shows: Th-Sa 7:30PM, Su 3PM", "Friday 19:45", True),
        ("Shows: Th-Sa 7:30PM, Su 3PM", "Monday 12:00", None),
        ("Taproom: 4PM-11PM; Oyster counter: noon-9PM", "Monday 17:00", True),
        ("Taproom: 4PM-11PM; Oyster counter: noon-9PM", "Monday 09:00", None),
        ("18:00～05:00 the next day", "Monday 03:00", True),
    ],
)
def test_hours_that_say_little_claim_little(text, when, expected):
    assert is_open(parse_hours(text), when) is expected


@pytest.mark.parametrize(
    "text",
    [
        "8PM",
        "every other Friday 6PM-9PM",
        "Summer: 9AM-9PM Autumn: 9AM-5PM",
        "Mo 10:00-12:00, school holidays 09:00-18:00",
        "9AM-5PM. Call for winter hours",
    ],
)
def test_hours_with_a_condition_that_a_week_cannot_hold_are_unknown(text):
    assert parse_hours(text) is None
