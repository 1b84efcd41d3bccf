"""OpenStreetMap's `opening_hours`, which opening-hours-py evaluates, as one week."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import starmap

from opening_hours import OpeningHours, ParserError, State, validate  # type: ignore[attr-defined]

from agent4poi.domain.hours import DAY, LATEST_CLOSING, Hours, Interval, clock, interval
from agent4poi.text.hours_clock import HOUR, Written, read_time, readings

_MONDAY = datetime(2024, 1, 1)  # a leap year that begins with a week
_MINUTE = timedelta(minutes=1)
_DAY = r"(?:Mo|Tu|We|Th|Fr|Sa|Su|PH)"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_CLOCK = r"\d\d?:\d\d"
_COMMENT = re.compile(r'"[^"]*"')
_NAMES_DAYS = re.compile(rf"\b(?:{_DAY}|{_MONTH}|week)\b|24/7|\"", re.IGNORECASE)
_DATED = re.compile(rf"{_MONTH}|week|easter|\[", re.IGNORECASE)
# School holidays and years need a calendar. A rule without times is open all day by the
# syntax, but whoever wrote it had only left them out.
_BEYOND_A_WEEK = re.compile(rf"\bSH\b|\d{{4}}|\b{_DAY} ?(?:;|$)", re.IGNORECASE)
# Single dates and the days around Christmas are exceptions, and do not change the week.
_DATE = rf"(?:easter|Dec ?[23]\d ?- ?(?:Dec ?|Jan ?)?\d\d?|{_MONTH} ?\d\d?)(?![:\d])"
_HOLIDAY_RULE = re.compile(
    rf"; ?PH {_DAY}[^;]*"
    rf"|(?:;|(?<=:\d\d),) ?{_DATE}(?:, ?(?:{_DATE}|\d\d))*:? (?:off|closed|{_CLOCK}-{_CLOCK})"
    r'(?: "note")?(?=;|$|, [A-Z])'
)
_SPACED_DAYS = re.compile(rf"(?<=\b{_DAY}), (?={_DAY}\b)", re.IGNORECASE)
_MORE_TIMES = re.compile(rf"(?<=:\d\d) ?; ?(?={_CLOCK} ?- ?{_CLOCK}(?! ?(?:off|closed)))")
_SPAN = re.compile(rf"({_CLOCK}) ?- ?({_CLOCK})")
_VAGUE = re.compile(rf"({_CLOCK}|sunrise|dawn)(?: ?- ?({_CLOCK}|sunset|dusk))?(\+)?")
_SUN = re.compile("sunrise|sunset|dawn|dusk")
_SURELY_LIGHT = {"sunrise": "10:00", "dawn": "10:00", "sunset": "15:00", "dusk": "15:00"}
_PERHAPS_LIGHT = {"sunrise": "03:00", "dawn": "03:00", "sunset": "24:00", "dusk": "24:00"}
_NO_NIGHT = "23:58-23:59"  # a rule must have some times, to replace those of the rules before it

_Day = tuple[tuple[int, int, bool], ...]  # each start and end, and whether they are sure


def is_osm(text: str) -> bool:
    """Whether it is in that syntax and meant so: `Tu-Sa 5:00-10:00` is valid by accident."""
    if not (validate(text) and _NAMES_DAYS.search(text)):
        return False
    unpadded = (Written(*span) for span in _SPAN.findall(text) if min(map(len, span)) < 5)
    return all(readings((span,), "24 hours") == ((_interval(*span[:2]),),) for span in unpadded)


def without_comments(text: str) -> str:
    return _COMMENT.sub("", text)


def read_osm(text: str) -> Hours | None:
    """None where one week cannot hold it, or where it names only closed days."""
    try:
        return _read(_COMMENT.sub('"note"', text))
    except ParserError:  # of a rewritten rule
        return None


def _read(text: str) -> Hours | None:
    text = _MORE_TIMES.sub(",", _SPACED_DAYS.sub(",", _HOLIDAY_RULE.sub("", text)))
    usual, *fallbacks = text.split("||")
    if _BEYOND_A_WEEK.search(text) or not re.search(r"\d|sun|off|closed", usual):
        return None
    texts = [usual.strip()]
    if "+" in usual or _SUN.search(usual):
        texts = [_VAGUE.sub(bound, texts[0]) for bound in (_at_least, _at_most)]
        if _SUN.search(texts[0]):
            return None
    if any(end - start > DAY for start, end in starmap(_interval, _SPAN.findall(texts[0]))):
        return None
    count = 52 if _DATED.search(text) else 1
    weeks = [week for each in texts for week in _weeks(each, count)]
    hours = weeks[0] if len(weeks) == 1 else Hours.one_of(weeks)
    if fallbacks:  # they speak of the times that are left over, mostly to say "by appointment"
        hours = Hours.of([day or () for day in hours.days], [[(0, DAY)]] * 7)
    if hours.never_opens and not Hours.one_of(_weeks(f"24/7; {texts[0]}", count)).never_opens:
        return None  # "Su off" only forgot the other days
    return hours


def _weeks(text: str, count: int) -> list[Hours]:
    """The different weeks among so many.

    The library ends Saturday's night at midnight if Sunday has a rule of its own, which no mapper
    means. So it is asked about the days and about the nights after them, apart.
    """
    if any(_interval(*span)[1] > DAY for span in _SPAN.findall(text)):
        parts = (_SPAN.sub(part, text) for part in (_before_midnight, _after_midnight))
        days = list(map(_with_night, *(_days(part, 7 * count) for part in parts)))
    else:
        days = _days(text, 7 * count)
    weeks = dict.fromkeys(tuple(days[day : day + 7]) for day in range(0, len(days), 7))
    return [
        Hours.of(
            [[(start, end) for start, end, is_sure in day if is_sure] for day in week],
            [[(start, end) for start, end, is_sure in day if not is_sure] for day in week],
        )
        for week in weeks
    ]


def _days(text: str, count: int) -> list[_Day]:
    days: list[_Day] = [()] * count
    until, closed, opened = _MONDAY + timedelta(days=count), State.CLOSED, State.OPEN
    for opens, closes, state, comment in OpeningHours(text).intervals(_MONDAY, until):
        if state == closed:
            continue
        # By the syntax, a comment makes a rule uncertain unless the rule says "open".
        is_sure = state == opened and (not comment or 'open "' in text)
        start, end = (opens - _MONDAY) // _MINUTE, ((closes or until) - _MONDAY) // _MINUTE
        for day in range(start // DAY, (end - 1) // DAY + 1):
            days[day] += ((max(start - day * DAY, 0), min(end - day * DAY, DAY), is_sure),)
    return days


def _before_midnight(span: re.Match[str]) -> str:
    start, end = _interval(*span.groups())
    return span[0] if end < DAY else f"{clock(start)}-24:00"


def _after_midnight(span: re.Match[str]) -> str:
    _, end = _interval(*span.groups())
    return f"00:00-{clock(end)}" if end > DAY else _NO_NIGHT


def _with_night(day: _Day, night: _Day) -> _Day:
    if not (day and night) or night[0][0] > 0 or night[0][1] == DAY:
        return day
    (start, end, is_sure), (_, late, night_is_sure) = day[-1], night[0]
    if end == DAY and late <= start and is_sure == night_is_sure:
        return (*day[:-1], (start, DAY + late, is_sure))
    return (*day, (DAY, DAY + late, night_is_sure))


def _at_least(span: re.Match[str]) -> str:
    """The library has no open end, and without a position its sun keeps fixed hours."""
    opens, closes, later = span.groups()
    if closes is None and not (later and opens[0].isdigit()):
        return span[0]
    start = _SURELY_LIGHT.get(opens, opens)
    end = _SURELY_LIGHT.get(closes, closes) or clock(_minute(start) + HOUR)
    return span[0] if _SUN.search(span[0]) and _minute(end) <= _minute(start) else f"{start}-{end}"


def _at_most(span: re.Match[str]) -> str:
    opens, closes, later = span.groups()
    start = _PERHAPS_LIGHT.get(opens, opens)
    if later:
        return f"{start}-{(DAY + LATEST_CLOSING) // HOUR}:00"
    return f"{start}-{_PERHAPS_LIGHT.get(closes, closes)}" if closes else span[0]


@lru_cache(maxsize=4096)
def _interval(opens: str, closes: str) -> Interval:
    return interval(_minute(opens), _minute(closes))


def _minute(time: str) -> int:
    return (read_time(time, last_hour=48) or (0,))[0]
