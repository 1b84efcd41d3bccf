"""Reads opening hours as people and OpenStreetMap write them. What is unclear stays unknown."""

import re

from agent4poi.domain.hours import DAY, Hours, Interval, interval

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
    |(?P<times>(?P<opens>{TIME}){_TO}(?P<closes>{TIME}))
    |(?P<week>daily|every\s*day|7\s+days(?:\s+a\s+week)?)
    |(?P<weekdays>weekdays?)|(?P<weekend>weekends?)
    |(?P<days>(?P<first>{_DAY})(?:{_TO}(?P<last>{_DAY}))?)
    |(?P<closed>closed|off)
    |(?P<stop>;)
    |(?P<filler>(?:open|from|and|on|hours|breakfast|brunch|lunch|dinner|only)\b|[\s,:.&/()|])""",
    re.VERBOSE,
)
_WEEK = list(range(7))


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
    tokens = _tokens(re.sub(r"[‐-―−]", "-", text.lower().strip()))
    if not tokens:
        return None
    week: dict[int, list[Interval]] = {}
    for sentence in tokens:
        rules = _rules(sentence)
        if rules is None:
            return None
        earlier = set(week)
        for days, intervals in rules:
            for day in days:
                # After a semicolon a rule replaces earlier ones; after a comma it adds to them.
                kept = [] if day in earlier or not intervals else week.get(day, [])
                earlier.discard(day)
                week[day] = [*kept, *intervals]
            if len(days) == 7:
                earlier = set(days)  # 9-5 daily, Su 10-4: the narrower rule is an exception
    if not any(week.values()):
        closed_days = tuple(() if day in week else None for day in _WEEK)
        return Hours(days=closed_days) if 0 < len(week) < 7 else None
    return Hours(days=tuple(tuple(sorted(set(week.get(day, [])))) for day in _WEEK))


_Token = tuple[list[int], list[Interval] | None]  # days, or else times (none of them: closed)


def _tokens(text: str) -> list[list[_Token]] | None:
    sentences: list[list[_Token]] = [[]]
    position = 0
    while position < len(text):
        match = _TOKEN.match(text, position)
        if match is None:
            return None
        position = match.end()
        if match["stop"]:
            sentences.append([])
        elif match["times"]:
            times = read_interval(match["opens"], match["closes"])
            if times is None:
                return None
            sentences[-1].append(([], [times]))
        elif match["always"] or match["closed"]:
            sentences[-1].append(([], [(0, DAY)] if match["always"] else []))
        elif not match["filler"]:
            sentences[-1].append((_days(match), None))
    return [sentence for sentence in sentences if sentence]


def _days(match: re.Match[str]) -> list[int]:
    if not match["days"]:
        return _WEEK if match["week"] else _WEEK[:5] if match["weekdays"] else _WEEK[5:]
    first, last = (
        next(day for day in _WEEK if re.fullmatch(_DAY_PATTERNS[day], name.rstrip(".")))
        for name in (match["first"], match["last"] or match["first"])
    )
    return [(first + step) % 7 for step in range((last - first) % 7 + 1)]


def _rules(tokens: list[_Token]) -> list[tuple[list[int], list[Interval]]] | None:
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
    rules: list[tuple[list[int], list[Interval]]] = []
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
