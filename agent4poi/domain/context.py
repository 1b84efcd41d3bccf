"""The situation that a recommendation is for, and the type that it shares with others like it."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from agent4poi.domain.base import Value
from agent4poi.domain.geo import Position
from agent4poi.domain.hours import DAY_NAMES
from agent4poi.domain.moment import Moment, part_of_day
from agent4poi.domain.venue import Visit
from agent4poi.domain.words import word_set, words

Company = Literal["solo", "partner", "friends", "family", "colleagues"]
PartyBand = Literal["1", "2", "3-5", "6-11", "12+"]

# In order of precedence: a wife and kids make a family.
COMPANY_WORDS: dict[Company, frozenset[str]] = {
    "family": word_set(
        """family kids children child toddler baby son daughter parents mom mum mother dad father
        grandparents grandma grandpa grandmother grandfather laws relatives folks"""
    ),
    "colleagues": word_set("colleagues coworkers workers workmates team boss clients business work"),
    "friends": word_set("friends mates buddies pals crew gang group classmates"),
    "partner": word_set("partner date couple wife husband girlfriend boyfriend spouse fiance"),
    "solo": word_set("solo alone myself nobody single"),
}


def read_company(text: str) -> Company | None:
    found = set(words(text))
    return next((company for company, known in COMPANY_WORDS.items() if found & known), None)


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
        """A logged visit matches on the parts it has, with days as weekdays or weekends."""
        time = datetime.fromisoformat(visit.time)
        part = part_of_day(time.hour * 60 + time.minute) if "T" in visit.time else None
        pairs = [
            (self.day and self.day in DAY_NAMES[5:], time.weekday() >= 5),
            (self.part_of_day, part),
            (self.company, read_company(visit.company or "")),
        ]
        return all(ours is None or theirs is None or ours == theirs for ours, theirs in pairs)


class Context(Value):
    request: str = ""
    when: Moment | None = None
    company: Company | None = None
    party: int | None = Field(default=None, ge=1)
    near: Position | None = None
    radius_km: float | None = Field(default=None, gt=0)
    user: str | None = None
    recent: tuple[str, ...] = ()
    """The venues just visited, oldest first."""

    @property
    def day(self) -> int | None:
        return self.when.window.day if self.when else None

    @property
    def type(self) -> ContextType:
        return ContextType(
            day=None if self.day is None else DAY_NAMES[self.day],
            part_of_day=self.when.part_of_day if self.when else None,
            company=self.company,
            party=party_band(self.party) if self.party else None,
        )
