"""Opening hours in whatever shape a source gives them: text, by day, or a service's periods."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from agent4poi.domain.hours import DAY, DAY_NAMES, Hours, Interval, interval
from agent4poi.sources.providers import yelp_fields
from agent4poi.sources.tables.cells import cell_text, unpacked
from agent4poi.text.hours_text import parse_hours

_DAYS = {name.lower()[:size]: day for day, name in enumerate(DAY_NAMES) for size in (2, 3, 4, 5, 9)}
_DAY_FIELDS = ("day", "dayofweek", "weekday")
_YELP_CLOCK = re.compile(r"\d:\d\b")
_parse = lru_cache(maxsize=20_000)(parse_hours)


def day_of(name: str) -> int | None:
    """The weekday that a heading such as `Mon` or `hours_monday` names."""
    said = [word for word in re.findall(r"[^\W_]+", name.lower()) if word not in ("hours", "open")]
    return _DAYS.get(said[0]) if len(said) == 1 else None


def read_hours(value: Any) -> Hours | None:
    """None unless the form is understood."""
    try:
        return _read(unpacked(value))
    except (KeyError, TypeError, ValueError, AttributeError):
        return None


def by_day(texts: Iterable[tuple[int, str]], *, others_closed: bool) -> Hours | None:
    """A day whose text is not understood is unknown."""
    said: dict[int, list[str]] = {}
    for day, text in texts:
        said.setdefault(day, []).append(text)
    weeks = {day: _parse(f"Monday {', '.join(some)}") for day, some in said.items()}
    known = {day: week for day, week in weeks.items() if week and not any(week.days[1:])}
    if not known:
        return None
    days = tuple(
        known[day].days[0] if day in known else () if others_closed and day not in said else None
        for day in range(7)
    )
    perhaps = tuple(
        known[d].perhaps[0] if d in known and known[d].perhaps else () for d in range(7)
    )
    return Hours(days=days, perhaps=perhaps if any(perhaps) else ())


def _read(value: Any) -> Hours | None:
    if not value:
        return None
    if isinstance(value, str):
        return _parse(value)
    if isinstance(value, Mapping):
        for key in ("periods", "weekdayDescriptions", "weekday_text", "regular"):
            if value.get(key):
                return _read(value[key])
        if "open" in value:
            return _read([value])
        if _YELP_CLOCK.search(str(value)) or isinstance(next(iter(value.values())), Mapping):
            return yelp_fields.read_hours(dict(value))
        return _read(list(value.items()))
    first = value[0]
    if isinstance(first, Mapping) and any(key.lower() in _DAY_FIELDS for key in first):
        entries = [{key.lower(): item for key, item in entry.items()} for entry in value]
        days = [(day, _spans_of(entry)) for entry in entries for day in _days_of(entry)]
        return by_day(days, others_closed=True)
    if isinstance(first, Mapping):
        return _yelp_periods(first["open"]) if isinstance(first["open"], list) else _periods(value)
    if isinstance(first, str):
        if _YELP_CLOCK.search(" ".join(value)):
            return yelp_fields.read_hours(value)
        return _parse("; ".join(value))
    return by_day([(_day(day), cell_text(text)) for day, text in value], others_closed=True)


def _day(name: Any) -> int:
    """By its name, by schema.org's address for it, or by Foursquare's number: 1 is Monday."""
    day = name - 1 if type(name) is int else day_of(name.rpartition("/")[2])
    if day not in range(7):
        raise ValueError(name)
    return day or 0


def _days_of(entry: Mapping[str, Any]) -> list[int]:
    named = next(entry[key] for key in _DAY_FIELDS if key in entry)
    return [_day(name) for name in (named if isinstance(named, list) else [named])]


def _spans_of(entry: Mapping[str, Any]) -> str:
    """Of an entry such as {"day": "Monday", "hours": "6 to 11 PM"}."""
    if said := entry.get("hours") or entry.get("times"):
        return cell_text(said)
    return "-".join(_spelled_out(entry.get(f"{end}s") or entry[end]) for end in ("open", "close"))


def _spelled_out(time: str) -> str:
    """A program's 10:00 is on the 24-hour clock, where a person's may not be."""
    if not (match := re.fullmatch(r"\+?(\d\d):?(\d\d)(:\d\d)?", time)):
        return time
    hour = int(match[1]) % 24
    return f"{hour % 12 or 12}:{match[2]}{'am' if hour < 12 else 'pm'}"


def _yelp_periods(periods: list[dict[str, Any]]) -> Hours | None:
    """The API's: day 0 is Monday."""
    week: list[list[Interval]] = [[] for _ in range(7)]
    for period in periods:
        week[period["day"] % 7].append(interval(_minute(period["start"]), _minute(period["end"])))
    return Hours.of(week, [()] * 7) if periods else None


def _periods(periods: list[dict[str, Any]]) -> Hours | None:
    """Google's: day 0 is Sunday, and a period may last for days."""
    if not periods[0].get("close"):  # how it says "always"
        return _parse("24/7") if len(periods) == 1 and _of_week(periods[0]["open"]) == 0 else None
    week: list[list[Interval]] = [[] for _ in range(7)]
    for period in periods:
        start = _of_week(period["open"])
        end = start + ((_of_week(period["close"]) - start) % (7 * DAY) or 7 * DAY)
        while start < end:
            midnight = start - start % DAY
            until = end if end - start <= DAY else midnight + DAY
            week[(start // DAY - 1) % 7].append((start - midnight, until - midnight))
            start = until
    return Hours.of(week, [()] * 7)


def _of_week(point: dict[str, Any]) -> int:
    if "time" in point:
        return int(point["day"]) * DAY + _minute(point["time"])
    return int(point.get("day", 0) * DAY + point.get("hour", 0) * 60 + point.get("minute", 0))


def _minute(clock: str) -> int:
    hour, minute = divmod(int(clock), 100)
    return hour * 60 + minute
