"""Reads the time of a visit from words or ISO 8601."""

import re
import reprlib
from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

from agent4poi.domain.hours import DAY, DAY_NAMES, Window
from agent4poi.domain.moment import Moment
from agent4poi.errors import InputError
from agent4poi.text.hours_clock import TIME, read_time

_LOOSE_TIMES = {
    "morning": (8 * 60, 11 * 60),
    "lunchtime": (12 * 60, 14 * 60),
    "afternoon": (14 * 60, 17 * 60),
    "evening": (19 * 60, 22 * 60),
    "night": (20 * 60, DAY),
}
DAY_WORD = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?|today|tomorrow"
LOOSE_TIME = "|".join(_LOOSE_TIMES)
_WHEN = re.compile(
    rf"(?:(?:on|this|next)\s+)?(?P<day>{DAY_WORD}|tonight)?[\s,.]{{0,4}}"
    rf"(?:(?P<loose>{LOOSE_TIME})s?\s*)?"
    rf"(?:at\s+)?(?P<time>{TIME})?(?:[\s,]{{1,4}}(?:on\s+)?(?P<day_after>{DAY_WORD}|tonight))?"
)


def weekday(word: str, today: int) -> int:
    if word in ("today", "tonight", "tomorrow"):
        return (today + (word == "tomorrow")) % 7
    return [name[:3].lower() for name in DAY_NAMES].index(word[:3])


def parse_when(when: str | datetime, zone: str | None) -> Moment:
    """Read `now`, `Friday 19:30`, `Sunday morning`, `7pm` or ISO 8601. `zone` places `now`."""
    local = ZoneInfo(zone) if zone else None
    now = datetime.now(UTC).astimezone(local)
    if isinstance(when, datetime):
        return Moment.of(when, local)
    text = " ".join(when.lower().split())
    if text == "now":
        return Moment.of(now.replace(second=0))
    moment = _iso(text, local) if re.match(r"\d{4}-", text) else spoken_time(text, now.weekday())
    if moment is None:
        raise InputError(
            f"Cannot read the time {reprlib.repr(when)}. Write it like 'Friday 19:30', "
            "'Sunday morning', '2026-03-06T19:30' or 'now'."
        )
    if moment.window.day is None:
        return Moment(window=moment.window.model_copy(update={"day": now.weekday()}))
    return moment


def spoken_time(text: str, today: int) -> Moment | None:
    """A day, a part of a day or a time, or several of them. None if there is anything else."""
    match = _WHEN.fullmatch(" ".join(text.split()))
    if not match or not any(match.groups()):
        return None
    day_word = match["day"] or match["day_after"]
    loose = match["loose"] or ("night" if day_word == "tonight" else None)
    day = weekday(day_word, today) if day_word else None
    start, end = _LOOSE_TIMES[loose] if loose else (6 * 60, DAY)
    if match["time"]:
        time = read_time(match["time"])
        if time is None:
            return None
        start, is_clear = time
        if loose == "night" and start < 5 * 60:  # Friday night at 1am is on Saturday
            start += DAY
        elif loose and loose != "morning" and not is_clear and start < 12 * 60:
            start += 12 * 60
        end = start + 1
    return Moment(window=Window(day=day, start=start, end=end))


def _iso(text: str, zone: tzinfo | None) -> Moment | None:
    if (part := text[11:]) in _LOOSE_TIMES and (day := _iso(text[:10], zone)):
        start, end = _LOOSE_TIMES[part]
        return Moment(window=Window(day=day.window.day, start=start, end=end), date=day.date)
    try:
        time = datetime.fromisoformat(text.upper())
    except ValueError:
        return None
    if len(text) == len("2026-03-06"):
        return Moment(window=Window(day=time.weekday(), start=6 * 60), date=time.date())
    return Moment.of(time, zone)
