"""The situation that a recommendation is for, and the type that it shares with others like it."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Literal

from pydantic import Field

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import Value
from agent4poi.domain.company import Company, read_company
from agent4poi.domain.geo import Position
from agent4poi.domain.hours import DAY, DAY_NAMES, Window
from agent4poi.domain.moment import Moment, part_of_day
from agent4poi.domain.question import Question
from agent4poi.domain.reading import RequestReading
from agent4poi.domain.venue import Venue, Visit

PartyBand = Literal["1", "2", "3-5", "6-11", "12+"]


def party_band(size: int) -> PartyBand:
    if size <= 2:
        return "1" if size == 1 else "2"
    return "3-5" if size <= 5 else "6-11" if size <= 11 else "12+"


class ContextType(Value):
    """Contexts of one type that state the same needs share their questions."""

    day: str | None = None
    part_of_day: str | None = None
    company: Company | None = None
    party: PartyBand | None = None

    @property
    def tags(self) -> frozenset[str]:
        """What the bank's `suits` lists are matched against."""
        week = self.day and ("weekend" if self.day in DAY_NAMES[5:] else "weekday")
        return frozenset(filter(None, [week, self.part_of_day, self.company]))

    def describe(self) -> str:
        parts = [
            " ".join(filter(None, [self.day, self.part_of_day])),
            self.company and ("alone" if self.company == "solo" else f"with {self.company}"),
            self.party and f"a party of {self.party}",
        ]
        return ", ".join(filter(None, parts))

    def matches(self, visit: Visit) -> bool:
        return bool(self.matching([visit]))

    def matching(self, visits: Iterable[Visit]) -> list[Visit]:
        """A logged visit matches on the parts it has, with days as weekdays or weekends."""
        ours = (self.day and self.day in DAY_NAMES[5:], self.part_of_day, self.company)
        return [visit for visit in visits if _agree(ours, _parts(visit.time, visit.company))]


@lru_cache(maxsize=8192)
def _parts(iso: str, company: str | None) -> tuple[object, ...]:
    time = datetime.fromisoformat(iso)
    part = part_of_day(time.hour * 60 + time.minute) if "T" in iso else None
    return time.weekday() >= 5, part, read_company(company or "")


@cache
def _agree(ours: tuple[object, ...], theirs: tuple[object, ...]) -> bool:
    return all(a is None or b is None or a == b for a, b in zip(ours, theirs, strict=True))


class Area(Value):
    """What a request's names rule in and out, as ids of venues."""

    only: tuple[str, ...] | None = None
    """Those on the street that it asks for."""
    avoided: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    """The landmark to be near, and the venue to resemble."""


class Context(Value):
    request: str = ""
    """Without the time, party, names and limits that were read from it."""
    follow_ups: tuple[str, ...] = ()
    limits: tuple[Affordance, ...] = ()
    """Needs about hours, spending and allergies."""
    when: Moment | None = None
    stay_minutes: int | None = None
    """For how long from that time a venue must stay open."""
    timezone: str | None = None
    company: Company | None = None
    party: int | None = Field(default=None, ge=1)
    near: Position | None = None
    radius_km: float | None = Field(default=None, gt=0)
    area: Area = Area()
    user: str | None = None
    recent: tuple[str, ...] = ()
    """The venues just visited, oldest first."""
    reading: RequestReading | None = None
    read_from: tuple[str, ...] = ()
    """The request and follow-ups behind the reading. A node that changes them has them reread."""
    worded: tuple[Question, ...] = ()
    """The questions that a model wrote for the reading's needs."""
    warnings: tuple[str, ...] = ()

    @property
    def day(self) -> int | None:
        return self.when.window.day if self.when else None

    @property
    def date(self) -> date | None:
        return self.when.date if self.when else None

    @property
    def type(self) -> ContextType:
        return ContextType(
            day=None if self.day is None else DAY_NAMES[self.day],
            part_of_day=self.when.part_of_day if self.when else None,
            company=self.company,
            party=party_band(self.party) if self.party else None,
        )

    def day_at(self, venue: Venue) -> int | None:
        """The day of the visit there. The small hours belong to the evening before."""
        if self.when is None:
            return None
        window = self.when.in_zone(venue.timezone)
        if window.day is None or venue.hours is None:
            return window.day
        return venue.hours.serving_day(window.day, window.start)

    def visit_at(self, venue: Venue) -> Window | None:
        """In its local time. From an exact time, it lasts for the whole stay."""
        window = self.when.in_zone(venue.timezone) if self.when else None
        if not (window and self.stay_minutes and window.end - window.start == 1):
            return window
        end = min(window.start + self.stay_minutes, 2 * DAY)
        return Window(day=window.day, start=window.start, end=end, throughout=True)

    def finds_closed(self, venue: Venue) -> bool:
        """Known to be closed at the time, or when the request needs it open."""
        if venue.hours is None or venue.is_temporarily_closed:
            return venue.is_temporarily_closed
        if venue.hours.never_opens:
            return True
        if (visit := self.visit_at(venue)) and venue.hours.is_open(visit) is False:
            return True
        return any(limit.is_open_for(venue, self.day_at(venue)) is False for limit in self.limits)

    def describe(self) -> str:
        parts = [
            self.when and self.when.describe(),
            self.company and ("alone" if self.company == "solo" else f"with {self.company}"),
            self.party and f"a party of {self.party}",
        ]
        return ", ".join(str(part) for part in parts if part)
