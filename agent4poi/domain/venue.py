"""A venue's metadata, and a visit to it."""

from typing import Literal

from pydantic import Field

from agent4poi.domain.base import Value
from agent4poi.domain.geo import Position
from agent4poi.domain.hours import Hours

Part = Literal["train", "validation", "test"]


class Facts(Value):
    """The part of a venue's metadata that step 3 reads. Hours are checked elsewhere, in code."""

    name: str
    categories: tuple[str, ...] = ()
    attributes: dict[str, str] = {}
    """Readable names and values, such as `Outdoor seating: yes`, and the price."""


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
    """The hours as the source gave them, kept where they could not be parsed."""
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

    @property
    def position(self) -> Position | None:
        return None if self.lat is None or self.lon is None else (self.lat, self.lon)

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
