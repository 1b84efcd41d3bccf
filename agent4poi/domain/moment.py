"""When a visit is planned for, in the venue's local time."""

from datetime import MAXYEAR, MINYEAR, UTC, datetime, tzinfo
from datetime import date as Date
from zoneinfo import ZoneInfo

from pydantic import AwareDatetime

from agent4poi.domain.base import Value
from agent4poi.domain.hours import DAY, DAY_NAMES, Window, clock
from agent4poi.errors import InputError

# Late night runs into the next morning, so that Friday 23:00 and Saturday 01:00 are alike.
PARTS_OF_DAY = {
    "morning": (5 * 60, 11 * 60),
    "midday": (11 * 60, 14 * 60),
    "afternoon": (14 * 60, 17 * 60),
    "evening": (17 * 60, 22 * 60),
    "late night": (22 * 60, DAY + 5 * 60),
}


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


def now_in(zone: str | None) -> datetime:
    return datetime.now(UTC).astimezone(ZoneInfo(zone) if zone else None)


def today(zone: str | None) -> int:
    return now_in(zone).weekday()
