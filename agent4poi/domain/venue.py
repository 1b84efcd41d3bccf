"""A venue's metadata, and a visit to it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from agent4poi.domain.base import Value
from agent4poi.domain.geo import Position
from agent4poi.domain.hours import Hours

Part = Literal["train", "validation", "test"]

CURRENCIES = "$€£¥₩₹"
STATUS, TEMPORARILY_CLOSED = "Status", "Temporarily closed"

_SIGNS = rf"([{CURRENCIES}]{{1,4}})"
_BANDS = re.compile(rf"{_SIGNS}(?: ?(?:[-–—/]|to) ?{_SIGNS})?")
_BANDS_IN_WORDS = {
    name: band
    for band, names in {
        1: "free, cheap, very cheap, cheap eats, inexpensive, budget, low, affordable",
        2: "moderate, moderately priced, mid range, midrange, mid, medium, average",
        3: "expensive, pricey, upscale, high, splurge",
        4: "very expensive, luxury, fine dining, very high, ultra high end",
    }.items()
    for name in names.split(", ")
}


@lru_cache(maxsize=10_000)
def price_bands(price: str) -> tuple[int, int] | None:
    """The lowest and the highest, from 1 for `$` or `cheap` up to 4. None for an amount."""
    if signs := _BANDS.fullmatch(price):
        ends = len(signs[1]), len(signs[2] or signs[1])
        return min(ends), max(ends)
    said = re.sub(r"[\s_-]+", " ", price.lower()).removeprefix("price level ")
    return (band, band) if (band := _BANDS_IN_WORDS.get(said)) else None


def price_band(price: str) -> int | None:
    """The lowest."""
    return bands[0] if (bands := price_bands(price)) else None


class Facts(Value):
    """The part of a venue's metadata that step 3 reads. Hours are checked elsewhere, in code."""

    name: str
    categories: tuple[str, ...] = ()
    attributes: dict[str, str] = {}
    """Readable names and values, such as `Outdoor seating: yes`, and the price."""


class Listed(NamedTuple):
    """As much of a venue as the filters read."""

    categories: Sequence[str]
    price: str | None


class Lender(Value):
    """The second source that a fact was borrowed from."""

    origin: str
    credit: str | None = None


class Venue(Value):
    id: str = Field(min_length=1)
    name: str = Field(min_length=1)
    categories: tuple[str, ...] = ()
    lat: float | None = Field(default=None, ge=-90, le=90)
    lon: float | None = Field(default=None, ge=-180, le=180)
    timezone: str | None = None
    address: str | None = None
    hours: Hours | None = None
    hours_text: str | None = None
    """The hours as the source gave them, kept where they could not be parsed in full."""
    price: str | None = None
    """`$` to `$$$$`, or the source's own words."""
    attributes: dict[str, str] = {}
    rating: float | None = None
    review_count: int | None = None
    closed: bool = False
    """Closed for good."""
    source: str | None = None
    revision: str = ""
    """Changes whenever the venue or its evidence does."""
    borrowed: Annotated[dict[str, Lender], BeforeValidator(lambda loans: loans or {})] = {}
    """By the name of the fact: Hours, Price, Address, Position or an attribute's."""

    def credit(self, fact: str) -> str | None:
        return self.borrowed[fact].credit if fact in self.borrowed else self.source

    @property
    def sources(self) -> tuple[str, ...]:
        """Everyone to credit for the listing."""
        credits = (self.source, *(lender.credit for lender in self.borrowed.values()))
        return tuple(dict.fromkeys(filter(None, credits)))

    @property
    def position(self) -> Position | None:
        return None if self.lat is None or self.lon is None else (self.lat, self.lon)

    @property
    def price_band(self) -> int | None:
        return price_band(self.price or "")

    @property
    def is_temporarily_closed(self) -> bool:
        return self.attributes.get(STATUS) == TEMPORARILY_CLOSED

    def hours_shown(self, day: int | None = None) -> str | None:
        if self.is_temporarily_closed:
            return TEMPORARILY_CLOSED.lower()
        if self.hours and not (self.hours_text and self.hours.is_vague):
            return self.hours.describe(day)
        return self.hours_text

    def without_hours(self) -> "Venue":
        return self.model_copy(update={"hours": None, "hours_text": None})

    def facts(self, *, with_attributes: bool = True) -> Facts:
        stated = {"Price": self.price, "Hours": self.hours_text, **self.attributes}
        attributes = {name: value for name, value in stated.items() if value and with_attributes}
        return Facts(name=self.name, categories=self.categories, attributes=attributes)


class Visit(Value):
    user_id: str = Field(min_length=1)
    venue_id: str = Field(min_length=1)
    time: str
    """ISO 8601 in the venue's local time: a date alone where the hour is not known."""
    company: str | None = None
    request: str | None = None
    part: Part | None = None
    """With `trajectory`, where a published split puts it."""
    trajectory: str | None = None
