"""Hours as people and mappers type them: read rightly or left unknown, and never wrong."""

import random

import pytest

from agent4poi import Agent4POI
from agent4poi.domain.hours import DAY, DAY_NAMES, Hours, week_bits
from agent4poi.text.hours_text import parse_hours
from tests.test_hours import is_open


@pytest.mark.parametrize(
    ("text", "week"),
    [
        ("Thu-Sun 4:30-9:30", "Mon-Wed closed; Thu-Sun 16:30-21:30"),
        ("Dinner 6-10", "daily 18:00-22:00"),
        ("Breakfast 7-11, dinner 6-10", "daily 07:00-11:00, 18:00-22:00"),
        ("7-11 (breakfast), 6-10 (dinner)", "daily 07:00-11:00, 18:00-22:00"),
        ("Mon-Fri 11:30-14:30, 6-10", "Mon-Fri 11:30-14:30, 18:00-22:00; Sat-Sun closed"),
        ("Daily 12:00-15:00, 8-11", "daily 12:00-15:00, 20:00-23:00"),
        ("Daily 11-2, 5-10", "daily 11:00-14:00, 17:00-22:00"),
        ("Daily 6 to 11 PM", "daily 18:00-23:00"),
        ("Daily 05:00-10:00 PM", "daily 17:00-22:00"),
        ("Mon-Fri 09:00-5:00", "Mon-Fri 09:00-17:00; Sat-Sun closed"),
        ("Mo-Fr 09:00-5:00", "Mon-Fri 09:00-17:00; Sat-Sun closed"),
        ("Mon-Fri 9-17, Sat 9-12", "Mon-Fri 09:00-17:00; Sat 09:00-12:00; Sun closed"),
        ("Closed Sun & Mon; 10am-6pm", "Mon closed; Tue-Sat 10:00-18:00; Sun closed"),
        ("Closed Sun, Mon, Tue-Sat 10am-6pm", "Mon closed; Tue-Sat 10:00-18:00; Sun closed"),
        ("Monday closed; daily 9am-5pm", "Mon closed; Tue-Sun 09:00-17:00"),
        ("Sun 10am-4pm; daily 9am-9pm", "Mon-Sat 09:00-21:00; Sun 10:00-16:00"),
        (
            "Mon-Sat 9am-9pm, Wed 9am-1pm",
            "Mon-Tue 09:00-21:00; Wed 09:00-13:00; Thu-Sat 09:00-21:00; Sun closed",
        ),
        (
            "Weekdays 8am-6pm (Thu 8am-12pm)",
            "Mon-Wed 08:00-18:00; Thu 08:00-12:00; Fri 08:00-18:00; Sat-Sun closed",
        ),
        (
            "Lunch Mon-Fri 12pm-2pm; Dinner Mon-Sat 6pm-10pm",
            "Mon-Fri 12:00-14:00, 18:00-22:00; Sat 18:00-22:00; Sun closed",
        ),
        ("11:30-14:30; 17:30-22:00", "daily 11:30-14:30, 17:30-22:00"),
        ("Tue-Sun 12pm-3pm; 6pm-10pm", "Mon closed; Tue-Sun 12:00-15:00, 18:00-22:00"),
        ("Tu-Su 12:00-15:00; 18:00-22:00", "Mon closed; Tue-Sun 12:00-15:00, 18:00-22:00"),
        ("Fri-Sat 11:00-26:00", "Mon-Thu closed; Fri-Sat 11:00-02:00; Sun closed"),
        # OpenStreetMap's syntax
        (
            "Mo-Su 11:00-14:00, Fr,Sa 18:00-23:00",
            "Mon-Thu 11:00-14:00; Fri-Sat 11:00-14:00, 18:00-23:00; Sun 11:00-14:00",
        ),
        (
            "Mo-Su 11:00-14:00; Fr,Sa 18:00-23:00",
            "Mon-Thu 11:00-14:00; Fri-Sat 18:00-23:00; Sun 11:00-14:00",
        ),
        (
            "Su-Th 11:00-23:00, Fr-Sa 11:00-26:00",
            "Mon-Thu 11:00-23:00; Fri-Sat 11:00-02:00; Sun 11:00-23:00",
        ),
        ("Mo-Su 20:00-02:00; Tu off", "Mon 20:00-02:00; Tue closed; Wed-Sun 20:00-02:00"),
        (
            "Mo-Su 10:00-18:00; Su 12:00-13:00 off",
            "Mon-Sat 10:00-18:00; Sun 10:00-12:00, 13:00-18:00",
        ),
        ("Mo, Tu 10:00-12:00", "Mon-Tue 10:00-12:00; Wed-Sun closed"),
        ("24/7; Su 10:00-02:00", "Mon-Sat 24 hours; Sun 10:00-02:00"),
        ("Mo-Su 08:00-18:00; Dec 24-Jan 01 off; PH off", "daily 08:00-18:00"),
        ("Mo-Sa 11:00-18:00; Su[1] 12:00-17:00", "Mon-Sat 11:00-18:00; Sun perhaps 12:00-17:00"),
        (
            'Mo-Sa 11:00-18:00; Su 12:00-17:00 "ask"',
            "Mon-Sat 11:00-18:00; Sun perhaps 12:00-17:00",
        ),
        ("Mo-Su sunrise-sunset", "daily 10:00-15:00 (perhaps 03:00-00:00)"),
        ("Su off", "Mon-Sat unknown; Sun closed"),
    ],
)
def test_hours_are_read_as_they_were_meant(text, week):
    assert parse_hours(text).describe() == week


@pytest.mark.parametrize(
    ("text", "unknown_at", "closed_at"),
    [
        ("Daily 11-2am", "Monday 12:00", "Monday 09:00"),
        ("Mon-Thu 11-10pm, Fri-Sat 11-12am", "Friday 12:00", "Monday 22:30"),
        ("Mon-Sat 9-10pm", "Monday 12:00", "Monday 08:00"),
        ("Mon-Sun 10am-11", "Monday 19:00", "Monday 09:00"),
        ("Mon-Fri 09:00-05:00", "Monday 23:00", "Monday 08:00"),
        ("Daily 5pm-10pm, Sun 10am-2pm", "Sunday 19:00", "Sunday 15:00"),
        ("Lunch Mon-Fri 12-2pm; dinner 6-10pm", "Saturday 19:00", "Saturday 13:00"),
    ],
)
def test_where_two_readings_differ_the_time_is_unknown(text, unknown_at, closed_at):
    hours = parse_hours(text)
    assert (is_open(hours, unknown_at), is_open(hours, closed_at)) == (None, False)


@pytest.mark.parametrize(
    "text",
    [
        "Tue-Sat 5-10",
        "Tu-Sa 5:00-10:00",
        "Mon-Fri 11:30-14:30, Sat 6-10",
        "Sat 10-12",
        "Mon-Thu 12:00-22:00, Fri 8-11",
        "Tue-Sun (closed Mon) 10am-6pm",
        "Mon lunch closed; daily 12pm-10pm",
        '"by appointment"',
        "Mo-Fr",
        "Mo-Fr 10:00-12:00; SH off",
    ],
)
def test_what_could_mean_anything_is_unknown(text):
    assert parse_hours(text) is None


@pytest.mark.parametrize("when", [None, "2026-03-04T12:00"])
def test_a_place_that_never_opens_is_never_recommended(catalogue, when):
    never = ["closed", "off", "Mo-Su closed", 'closed "moved away"', "24/7 off", "Mon-Sun: Closed"]
    hours = [*never, 'Mo-Su 09:00-17:00; closed "fire"', "Jan-Dec off", "Su off"]
    db = catalogue(venues=[{"id": text, "name": "Cafe", "hours": text} for text in hours])
    with Agent4POI.open(db) as agent:
        found = agent.recommend(when=when, questions=["Is it open until 11pm?"], top=20)
    assert [result.venue.id for result in found.results] == ["Su off"]


SHIFTS = [
    lambda pick: [(pick(6, 11), pick(14, 18))],
    lambda pick: [(pick(7, 12), pick(20, 26))],
    lambda pick: [(pick(6, 8), pick(11, 13))],
    lambda pick: [(pick(16, 18), pick(21, 26))],
    lambda pick: [(pick(19, 22), pick(24, 29))],
    lambda pick: [(pick(11, 12), pick(14, 15)), (pick(17, 19), pick(21, 23))],
]


def random_week(rng):
    """Usual hours, and an exception on some days in a row: other hours, or none."""

    def shift():
        return rng.choice(SHIFTS)(lambda first, last: 30 * rng.randint(2 * first, 2 * last))

    first, length = rng.randrange(7), rng.randint(4, 7)
    usual = [(first + step) % 7 for step in range(length)]
    start = rng.randrange(7)
    others = [(start + step) % 7 for step in range(rng.randint(1, 2))]
    if not set(others) <= set(usual):
        others = [day for day in others if day not in usual]
    return [(usual, shift()), (others, rng.choice([shift(), shift(), []]))]


def typed(rules, rng):
    letters, style = rng.choice([3, 3, 9]), rng.choice(["24", "12", "12", "lazy", "lazy", "bare"])
    dash, zeros = rng.choice(["-", " - ", "–", " to "]), rng.random() < 0.3
    halves = rng.choice([("am", "pm"), (" AM", " PM"), (" a.m.", " p.m.")])
    padding, point = rng.choice(["", "02"]), rng.choice("::.")

    def time(minute, with_half):
        hour, minute = divmod(minute % DAY, 60)
        if style == "24":
            return f"{hour:{padding}}{point}{minute:02}"
        digits = f"{hour % 12 or 12}{f'{point}{minute:02}' if minute or zeros else ''}"
        return digits + halves[hour >= 12] * with_half

    def span(start, end):
        said = {"lazy": rng.choice([(False, True), (True, False)]), "bare": (False, False)}
        opens, closes = said.get(style, (True, True))
        is_odd = end > DAY + 180 or (start < 7 * 60 and end > 18 * 60)
        is_odd |= end - start - DAY // 2 >= 180 and end < DAY  # 7-11pm is an evening
        if is_odd or (start >= 22 * 60 and end <= DAY + 30):  # nobody is brief about these
            opens = closes = True
        return time(start, opens) + dash + time(end, closes)

    def rule(days, spans):
        names = [DAY_NAMES[day][:letters] for day in days]
        named = rng.choice([" & ", "/", ", "]).join(names) if len(days) < 3 else None
        named = "Daily" if len(days) == 7 else named or names[0] + dash + names[-1]
        if not spans:
            return rng.choice([f"closed {named}", f"{named} closed", f"{named}: Closed"])
        times = rng.choice([", ", " & ", " and "]).join(span(*each) for each in spans)
        return f"{times} {named}" if days_last else named + rng.choice([" ", ": "]) + times

    days_last = rng.random() < 0.2
    usual, exception = (rule(*each) for each in rules)
    forms = [f"{usual}; {exception}", f"{usual}, {exception}", f"{usual} ({exception})"]
    return rng.choice(forms + [f"{exception}; {usual}"] * (not rules[1][1]))


def minutes(days):
    return week_bits((day, span) for day, spans in enumerate(days) for span in spans or ())


def test_a_typed_week_is_read_rightly_or_left_unknown():
    rng, exact, count = random.Random(18), 0, 3000
    for _ in range(count):
        rules = random_week(rng)
        week = {day: spans for days, spans in rules for day in days}
        truth = minutes([week.get(day) for day in range(7)])
        text = typed(rules, rng)
        hours = parse_hours(text) or Hours(days=[None] * 7)
        assert not minutes(hours.days) & ~truth, f"{text} is not open {hours.describe()}"
        assert not truth & ~hours.perhaps_open, f"{text} is open beyond {hours.describe()}"
        exact += minutes(hours.days) == hours.perhaps_open
    assert exact > count / 2


def test_a_mapped_week_follows_the_syntax_exactly():
    rng = random.Random(18)
    for _ in range(500):
        week, text = {}, ""
        for days, spans in (rule for rule in random_week(rng) + random_week(rng) if rule[1]):
            separator = rng.choice(["; ", ", "])
            for day in days:
                week[day] = spans + (week.get(day, []) if separator == ", " else [])
            wrap = rng.choice([DAY, 2 * DAY])
            times = ("-".join(f"{m % wrap // 60:02}:{m % 60:02}" for m in span) for span in spans)
            names = ",".join(DAY_NAMES[day][:2] for day in days)
            text += f"{separator}{names} {','.join(times)}"
        hours = parse_hours(text[2:])
        assert minutes(hours.days) == hours.perhaps_open == minutes(map(week.get, range(7))), text
