"""Cuts typed hours into rules: some days, and the times that go with them."""

import re
from typing import NamedTuple

from agent4poi.domain.hours import DAY, LATEST_CLOSING
from agent4poi.text.hours_clock import HOUR, TIME, Written, read_time

_DAY_PATTERNS = (
    "mondays?|mon|mo|m",
    "tuesdays?|tues|tue|tu|t",
    "wednesdays?|weds|wed|we|w",
    "thursdays?|thurs|thur|thu|th",
    "fridays?|fri|fr|f",
    "saturdays?|sat|sa",
    "sundays?|sun|su",
)
_DAY_NUMBER = re.compile("|".join(f"({names})" for names in _DAY_PATTERNS))
DAY_NAME = rf"(?:{'|'.join(_DAY_PATTERNS)})\b\.?"
TO = r"\s*(?:-|to|through|thru|until|till)\s*"
_MEAL = r"breakfast|brunch|lunch|dinner|supper|evenings?"
_TOKEN = re.compile(
    rf"""(?P<gap>[\s,:.&/()|]+)
    |(?P<always>24/7|24\s*(?:hours|hrs?|h)(?:\s+a\s+day)?(?!\s*-)|all\s+day\s+and\s+night)
    |(?P<times>(?P<opens>{TIME}){TO}(?P<closes>{TIME})(?P<later>\s*or\s+later|\+)?)
    |(?P<since>{TIME}|dawn|sunrise)(?:{TO}(?:(?P<dusk>dusk|sunset)|late|close|closing|\?+|$)|\+)(?![a-z])
    |opens?\s+at\s+(?P<opens_at>{TIME})(?!\w|{TO})
    |(?:until|till)\s+(?P<until>{TIME})
    |(?P<appointment>by\s+(?:appointment|appt))
    |(?P<week>daily|nightly|every\s*(?:day|night)|7\s+days(?:\s+a\s+week)?|365\s+days\s+a\s+year)
    |(?P<weekdays>weekdays?)|(?P<weekend>weekends?)
    |(?P<days>(?P<first>{DAY_NAME})(?:{TO}(?P<last>{DAY_NAME}))?)
    |(?P<closed>closed|off)
    |(?P<stop>;)
    |(?P<meal>{_MEAL})\b
    |(?P<filler>(?:open|from|and|on|hours|only|with|extended|every(?!\s*(?:day|night)))\b)""",
    re.VERBOSE,
)
# In "Closed Sun & Mon, Tue-Sat 10AM-6PM" the list of closed days ends before the next rule.
_CLOSED_DAYS = re.compile(
    rf"(closed:? (?:on )?{DAY_NAME}(?:(?:-| ?[,&/] ?| and ){DAY_NAME}){{0,6}}?)[,.)] ?"
    rf"(?={DAY_NAME}{TO}{DAY_NAME}:? \d|daily|open|\d)"
)
_MEAL_COMES_LAST = re.compile(rf"(?:{_MEAL})\b\D*$")
_DAYLIGHT, _FIRST_LIGHT = (10 * HOUR, 15 * HOUR), 3 * HOUR  # short of the polar circles
WEEK = frozenset(range(7))


class Span(NamedTuple):
    start: int | None
    """None where only a later closing is given: "Thursday until 9PM"."""
    end: int
    sure: bool = True


class Times(NamedTuple):
    """Without any, the place is closed."""

    written: tuple[Written, ...] = ()
    """Spans whose half of the day is still to be settled."""
    settled: tuple[Span, ...] = ()
    runs_late: bool = False
    meal: str | None = None
    doubtful: bool = False

    @property
    def is_closed(self) -> bool:
        return not (self.written or self.settled)

    def then(self, more: "Times") -> "Times":
        meal = self.meal if self.meal == more.meal else None
        runs_late = self.runs_late or more.runs_late
        return Times(self.written + more.written, self.settled + more.settled, runs_late, meal)


class Rule(NamedTuple):
    days: frozenset[int] | None
    """None where it names no day."""
    times: Times


_Token = frozenset[int] | Times


def rules_of(text: str) -> list[Rule] | None:
    """None unless every word is understood."""
    rules = []
    for sentence in _sentences(_CLOSED_DAYS.sub(r"\1; ", text)) or ():
        if (paired := _paired(sentence)) is None:
            return None
        rules += paired
    return rules or None


def _sentences(text: str) -> list[list[_Token]] | None:
    """Each is a list of runs: of days, or of times."""
    sentences: list[list[_Token]] = [[]]
    position, meal = 0, None
    named: list[str] = []  # the meals since the last times
    while position < len(text):
        if (match := _TOKEN.match(text, position)) is None:
            return None
        position, kind = match.end(), match.lastgroup
        if kind == "stop":
            sentences.append([])
            meal = None
        elif kind == "meal":
            meal = match[0] if match[0] in ("breakfast", "brunch", "lunch") else "dinner"
            named.append(meal)
        elif kind in ("week", "weekdays", "weekend", "days"):
            _extend(sentences[-1], _days(match))
        elif kind == "closed":
            if named:  # closed for that meal, or for the day?
                return None
            sentences[-1].append(Times())
        elif kind not in ("gap", "filler"):
            is_for_one_meal = len(named) == 1 and not _MEAL_COMES_LAST.search(text)
            if (times := _times(match, meal if is_for_one_meal else None)) is None:
                return None
            _extend(sentences[-1], times._replace(meal=meal))
            named = []
    return sentences


def _extend(runs: list[_Token], token: _Token) -> None:
    last = runs[-1] if runs else None
    if isinstance(last, frozenset) and isinstance(token, frozenset):
        runs[-1] = last | token
    elif isinstance(last, Times) and isinstance(token, Times) and not last.is_closed:
        runs[-1] = last.then(token)
    else:
        runs.append(token)


def _times(match: re.Match[str], meal: str | None) -> Times | None:
    if match["times"]:
        written = Written(match["opens"].strip(), match["closes"].strip(), meal)
        return Times((written,), runs_late=bool(match["later"]))
    spans = _spans(match)
    return Times(settled=spans) if spans else None


def _spans(match: re.Match[str]) -> tuple[Span, ...]:
    if match["always"] or match["appointment"]:
        return (Span(0, DAY, sure=bool(match["always"])),)
    if match["since"] in ("dawn", "sunrise"):
        return (Span(*_DAYLIGHT), Span(_FIRST_LIGHT, DAY, False)) if match["dusk"] else ()
    time = read_time(match["since"] or match["opens_at"] or match["until"])
    if time is None or not (time[1] or re.fullmatch(r"\d\d:\d\d\+", match[0])):
        return ()
    if match["until"]:
        return (Span(None, time[0]),)
    start = time[0] % DAY
    if match["dusk"]:
        return (Span(start, _DAYLIGHT[1]), Span(start, DAY, False)) if start < _DAYLIGHT[1] else ()
    return Span(start, start + HOUR), Span(start, DAY + LATEST_CLOSING, False)


def _days(match: re.Match[str]) -> frozenset[int]:
    if not match["days"]:
        return WEEK if match["week"] else frozenset(range(5) if match["weekdays"] else (5, 6))
    first, last = _number(match["first"]), _number(match["last"] or match["first"])
    return frozenset((first + step) % 7 for step in range((last - first) % 7 + 1))


def _number(day: str) -> int:
    match = _DAY_NUMBER.fullmatch(day.rstrip("."))
    assert match and match.lastindex
    return match.lastindex - 1


def _paired(runs: list[_Token]) -> list[Rule] | None:
    """Pair each run of days with the run of times that follows it, or that precedes it."""
    rules: list[Rule] = []
    while runs:
        match runs:
            case [frozenset() as days, Times() as times, *runs]:
                rules.append(Rule(days, times))
            case [Times() as times, frozenset() as days, *runs]:
                rules.append(Rule(days, times))
            case [Times() as times, *runs] if not (rules or times.is_closed):
                rules.append(Rule(None, times))  # as in "9AM-5PM, closed Monday"
            case _:
                return None
    return rules
