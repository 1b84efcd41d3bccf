"""When a visit is planned for, in the venue's local time."""

import re
from datetime import MAXYEAR, MINYEAR, UTC, datetime, tzinfo
from datetime import date as Date
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime

from agent4poi.domain.base import Value
from agent4poi.domain.hours import DAY, DAY_NAMES, Window, clock
from agent4poi.errors import InputError
from agent4poi.text.hours_text import TIME, read_time

# Late night runs into the next morning, so that Friday 23:00 and Saturday 01:00 are alike.
PARTS_OF_DAY = {
    "morning": (5 * 60, 11 * 60),
    "midday": (11 * 60, 14 * 60),
    "afternoon": (14 * 60, 17 * 60),
    "evening": (17 * 60, 22 * 60),
    "late night": (22 * 60, DAY + 5 * 60),
}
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
    rf"(?:(?:on|this|next)\s+)?(?P<day>{DAY_WORD}|tonight)?[\s,.]*(?:(?P<loose>{LOOSE_TIME})s?\s*)?"
    rf"(?:at\s+)?(?P<time>{TIME})?(?:[\s,]+(?:on\s+)?(?P<day_after>{DAY_WORD}|tonight))?"
)


class Moment(Value):
    """An exact time, a part of a day, or a whole day. Its day may be open."""

    window: Window
    instant: AwareDatetime | None = None
    """Set for `now` and for times with an offset, which differ from one time zone to another."""
    date: Date | None = None
    second: int = 0
    """Check-ins come seconds apart, so the trained ranker needs more than the minute."""

    @classmethod
    def of(cls, time: datetime, zone: tzinfo | None = None) -> "Moment":
        if not MINYEAR < time.year < MAXYEAR:  # another time zone may take it off the calendar
            raise InputError(f"The year {time.year} is out of range.")
        second, time = time.second, time.replace(second=0, microsecond=0)
        local = time.astimezone(zone) if time.tzinfo and zone else time
        minute = local.hour * 60 + local.minute
        window = Window(day=local.weekday(), start=minute, end=minute + 1)
        return cls(
            window=window, instant=time if time.tzinfo else None, date=local.date(), second=second
        )

    def in_zone(self, zone: str | None) -> Window:
        if self.instant is None or zone is None:
            return self.window
        return Moment.of(self.instant, ZoneInfo(zone)).window

    @property
    def part_of_day(self) -> str | None:
        if self.window.end - self.window.start > DAY // 2:
            return None
        return part_of_day(self.window.start)

    def describe(self) -> str:
        day, start, end = self.window.day, self.window.start, self.window.end
        time = clock(start) if end - start == 1 else self.part_of_day
        return " ".join(filter(None, [None if day is None else DAY_NAMES[day], time]))


def part_of_day(minute: int) -> str:
    named = (name for name, (start, end) in PARTS_OF_DAY.items() if start <= minute < end)
    return next(named, "late night")


def today(zone: str | None) -> int:
    return datetime.now(UTC).astimezone(ZoneInfo(zone) if zone else None).weekday()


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
            f"Cannot read the time {when!r}. Write it like 'Friday 19:30', 'Sunday morning', "
            "'2026-03-06T19:30' or 'now'."
        )
    if moment.window.day is None:
        return Moment(window=moment.window.model_copy(update={"day": now.weekday()}))
    return moment


def spoken_time(text: str, today: int) -> Moment | None:
    """A day, a part of a day or a time, or several of them. None if there is anything else."""
    match = _WHEN.fullmatch(text)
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
    try:
        time = datetime.fromisoformat(text.upper())
    except ValueError:
        return None
    if len(text) == len("2026-03-06"):
        return Moment(window=Window(day=time.weekday(), start=6 * 60), date=time.date())
    return Moment.of(time, zone)
