"""Reads opening hours as people and OpenStreetMap write them. What is unclear stays unknown."""

import re
from typing import NamedTuple

from agent4poi.domain.hours import DAY, LATEST_CLOSING, Hours, Interval, interval
from agent4poi.text.hours_remarks import labelled, occasion, parts, seasons, without_remarks

_DAY_PATTERNS = (
    "mondays?|mon|mo|m",
    "tuesdays?|tues|tue|tu|t",
    "wednesdays?|weds|wed|we|w",
    "thursdays?|thurs|thur|thu|th",
    "fridays?|fri|fr|f",
    "saturdays?|sat|sa",
    "sundays?|sun|su",
)
_DAY = rf"(?:{'|'.join(_DAY_PATTERNS)})\b\.?"
_TO = r"\s*(?:-|to|through|thru|until|till)\s*"
TIME = r"(?:noon|midday|midnight|\d{1,2}(?:[:.h]\d\d)?\s*(?:[ap]\.?m\b\.?|h\b)?)"
_TOKEN = re.compile(
    rf"""(?P<always>24/7|24\s*(?:hours|hrs?|h)(?:\s+a\s+day)?(?!\s*-)|all\s+day\s+and\s+night)
    |(?P<times>(?P<opens>{TIME}){_TO}(?P<closes>{TIME})(?P<later>\s*or\s+later|\+)?)
    |(?P<since>{TIME}|dawn|sunrise)(?:{_TO}(?:(?P<dusk>dusk|sunset)|late|close|closing|\?+|$)|\+)(?![a-z])
    |opens?\s+at\s+(?P<opens_at>{TIME})(?!\w|{_TO})
    |(?:until|till)\s+(?P<until>{TIME})
    |(?P<appointment>by\s+(?:appointment|appt))
    |(?P<week>daily|nightly|every\s*(?:day|night)|7\s+days(?:\s+a\s+week)?|365\s+days\s+a\s+year)
    |(?P<weekdays>weekdays?)|(?P<weekend>weekends?)
    |(?P<days>(?P<first>{_DAY})(?:{_TO}(?P<last>{_DAY}))?)
    |(?P<closed>closed|off)
    |(?P<stop>;)
    |(?P<filler>(?:open|from|and|on|hours|breakfast|brunch|lunch|dinner|only|with|extended|evening
        |every(?!\s*(?:day|night)))\b|[\s,:.&/()|])""",
    re.VERBOSE,
)
_WEEK = list(range(7))
# In "9:00-17:00, Sa 10:00-14:00" the first times are the rule, and the rest are exceptions.
_EVERY_DAY_BUT = re.compile(
    rf"^{TIME}(?:-{TIME}|\+)(?=\s*,\s*{_DAY}(?:[-,]{_DAY})* (?:off|\d))(?!.*\b{_DAY}$)"
)
_MAX_TEXT = 1000  # characters
_AFTERNOON = re.compile(r"(?<![\d:.])[1-3](?::\d\d)?\s*-\s*(?:[4-9]|1[01])\b")
_SETTLED = re.compile(r"\d\s*[ap]\.?m|noon|midnight|(?<![\d:.])(?:0\d|1[3-9]|2\d)")
_START = re.compile(r"\b(?:\d\d?(?::\d\d)?\s*[ap]m|noon)\b")
_ACTIVITY = re.compile(
    r"\b(?:show\s*times|(?:show|tour|performance|matinee|service|screening|departure)s?|at)\b"
)
_ANY_TIME = (0, DAY + LATEST_CLOSING)
_DAYLIGHT, _FIRST_LIGHT = (10 * 60, 15 * 60), 3 * 60  # in any season, short of the polar circles


def read_time(text: str) -> tuple[int, bool] | None:
    """Minutes after midnight, and whether the text settles which half of the day is meant."""
    text = text.strip().lower()
    if text in ("noon", "midday", "midnight"):
        return (DAY if text == "midnight" else DAY // 2), True
    match = re.fullmatch(r"(\d{1,2})(?:[:.h](\d\d))?\s*(?:([ap])\.?m\.?|h)?", text)
    if not match:
        return None
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if minute > 59 or hour > (12 if half else 24):
        return None
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return hour * 60 + minute, bool(half) or hour > 12 or text.startswith("0")


def read_interval(opens: str, closes: str) -> Interval | None:
    first, second = read_time(opens), read_time(closes)
    if first is None or second is None:
        return None
    (start, start_is_clear), (end, end_is_clear) = first, second
    twelve_hour = any(re.search(r"[ap]\.?m|noon|mid", part.lower()) for part in (opens, closes))
    half = DAY // 2
    if twelve_hour and not start_is_clear:  # 5-10PM: the reading that gives the shorter stay
        start = end - ((end - start) % half or half)
    elif twelve_hour and not end_is_clear:
        end = start + ((end - start) % half or half)
    elif not (start_is_clear or end_is_clear) and end <= start:
        return None  # 9-5 could be an office's day or a club's night
    return interval(start, end)


def parse_hours(text: str) -> Hours | None:
    """The week that the text describes, or None unless every word of it is understood."""
    if len(text) > _MAX_TEXT:
        return None
    text = re.sub(r"[‐-―−～〜]", "-", " ".join(text.lower().replace("’", "'").split()))
    text = _EVERY_DAY_BUT.sub(r"daily \g<0>", without_remarks(text))
    if texts := seasons(text):
        return _one_of(texts)
    if dated := occasion(text):
        return _now_and_then(*dated)
    return _one_of(parts(text)) or _week(text) or _starts(text) or _one_of(labelled(text), False)


def _one_of(texts: list[str], may_close: bool = True) -> Hours | None:
    """Parts with unknown names may be tours or a ticket desk, so they prove no closing."""
    weeks = [_week(text) for text in texts]
    if not (weeks and all(weeks)):
        return None
    week = Hours.one_of(list(filter(None, weeks)))
    if may_close:
        return week
    sure = [day or () for day in week.days]
    return Hours.of(sure, [[_ANY_TIME]] * 7) if any(sure) else None


def _now_and_then(day: str, text: str) -> Hours | None:
    """A week cannot say which Sunday is meant, but it can say that no Tuesday is."""
    said = text if re.search(rf"\b{_DAY}", text) else f"{day} {text}"
    week = _week(said if re.search(r"\d|noon", said) else f"{said} 24 hours")
    if week is None or not said.strip(" .") or None in week.days:
        return None
    return Hours.one_of([week, Hours(days=((),) * 7)])


def _starts(text: str) -> Hours | None:
    """Times at which something begins, as in "W-Sa 8PM". Nothing is known of other times."""
    text, count = _START.subn(r"\g<0>+", _ACTIVITY.sub(" ", text))
    names_days = re.search(rf"\b(?:{_DAY}|daily|nightly|weekday|weekend)", text)
    week = _week(text) if count and names_days and not re.search(rf"{TIME}{_TO}", text) else None
    return week and Hours.of([day or () for day in week.days], [[_ANY_TIME]] * 7)


class _Span(NamedTuple):
    start: int | None
    """None where only a later closing is given: "Thursday until 9PM"."""
    end: int
    sure: bool = True


_Token = tuple[list[int], list[_Span] | None]  # days, or else times (none of them: closed)


def _week(text: str) -> Hours | None:
    week: dict[int, list[_Span]] = {}
    for sentence in _tokens(text) or ():
        rules = _rules(sentence)
        if rules is None:
            return None
        earlier = set(week)
        for days, spans in rules:
            for day in days:
                if any(span.start is None for span in spans):
                    if len(spans) > 1 or len(week.get(day, [])) != 1:
                        return None
                    week[day] = [_Span(*interval(week[day][0].start or 0, spans[0].end))]
                    continue
                # After a semicolon a rule replaces earlier ones; after a comma it adds to them.
                kept = [] if day in earlier or not spans else week.get(day, [])
                earlier.discard(day)
                week[day] = [*kept, *spans]
            if len(days) == 7:
                earlier = set(days)  # 9-5 daily, Su 10-4: the narrower rule is an exception
    if not any(span.sure for spans in week.values() for span in spans):
        closed = tuple(() if week.get(day) == [] else None for day in _WEEK)
        return Hours(days=closed) if 0 < closed.count(()) < 7 else None
    sure, perhaps = (
        [[(s.start or 0, s.end) for s in week.get(day, []) if s.sure is kind] for day in _WEEK]
        for kind in (True, False)
    )
    return Hours.of(sure, perhaps)


def _tokens(text: str) -> list[list[_Token]] | None:
    sentences: list[list[_Token]] = [[]]
    position, by_day = 0, bool(_AFTERNOON.search(text)) and not _SETTLED.search(text)
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            return None
        position = match.end()
        if match["stop"]:
            sentences.append([])
        elif match["week"] or match["weekdays"] or match["weekend"] or match["days"]:
            sentences[-1].append((_days(match), None))
        elif not match["filler"]:
            spans = _spans(match, by_day=by_day)
            if spans is None:
                return None
            sentences[-1].append(([], spans))
    return [sentence for sentence in sentences if sentence]


def _spans(match: re.Match[str], *, by_day: bool) -> list[_Span] | None:
    if match["closed"]:
        return []
    if match["always"] or match["appointment"]:
        return [_Span(0, DAY, sure=bool(match["always"]))]
    if match["times"]:
        times = (_by_day if by_day else read_interval)(match["opens"], match["closes"])
        later = [_Span(times[1], DAY + LATEST_CLOSING, False)] if times and match["later"] else []
        return [_Span(*times), *later] if times else None
    said = match["since"] or match["opens_at"] or match["until"]
    if match["since"] in ("dawn", "sunrise"):
        return [_Span(*_DAYLIGHT), _Span(_FIRST_LIGHT, DAY, False)] if match["dusk"] else None
    time = read_time(said)
    if time is None or not (time[1] or match[0].endswith("+")):  # OSM's clock has 24 hours
        return None
    if match["until"]:
        return [_Span(None, time[0])]
    start = time[0] % DAY
    if match["dusk"]:
        return (
            [_Span(start, _DAYLIGHT[1]), _Span(start, DAY, False)] if start < _DAYLIGHT[1] else None
        )
    return [_Span(start, start + 60), _Span(start, DAY + LATEST_CLOSING, False)]


def _by_day(opens: str, closes: str) -> Interval | None:
    """Bare hours in a list that has a "1-5", which nobody means of the night."""
    first, second = read_time(opens), read_time(closes)
    if first is None or second is None:
        return None
    half = DAY // 2
    start = first[0] + half * (first[0] < 4 * 60)
    end = start + ((second[0] - start) % half or half)
    # "5-9" may be early or late, and "11-2" may end at either two.
    return None if 4 * 60 <= start < 8 * 60 or end < 16 * 60 else (start, end)


def _days(match: re.Match[str]) -> list[int]:
    if not match["days"]:
        return _WEEK if match["week"] else _WEEK[:5] if match["weekdays"] else _WEEK[5:]
    first, last = (
        next(day for day in _WEEK if re.fullmatch(_DAY_PATTERNS[day], name.rstrip(".")))
        for name in (match["first"], match["last"] or match["first"])
    )
    return [(first + step) % 7 for step in range((last - first) % 7 + 1)]


def _rules(tokens: list[_Token]) -> list[tuple[list[int], list[_Span]]] | None:
    """Pair each run of days with the run of times that follows it, or that precedes it."""
    runs: list[_Token] = []
    for days, times in tokens:
        last_days, last_times = runs[-1] if runs else ([], [])
        if times is None and last_times is None:
            runs[-1] = (last_days + days, None)
        elif times and last_times:
            runs[-1] = ([], last_times + times)
        else:
            runs.append((days, times))
    rules: list[tuple[list[int], list[_Span]]] = []
    while runs:
        (days, times), *runs = runs
        # Times with no day of their own, as in "9AM-5PM, closed Monday", hold for the week.
        if times and (not runs or runs[0][1] is not None):
            if rules:
                return None
            rules.append((_WEEK, times))
            continue
        if not runs or (times is None) == (runs[0][1] is None):
            return None
        (other_days, other_times), *runs = runs
        rules.append((days or other_days, times or other_times or []))
    return rules
