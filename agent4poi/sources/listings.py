"""A venue as any source lists it, with the texts that come with it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.geo import check_position, timezone_at
from agent4poi.domain.venue import Venue
from agent4poi.errors import InputError
from agent4poi.sources.importing import Import
from agent4poi.sources.tables.cells import cell_text, is_missing, read_number
from agent4poi.sources.tables.hours_forms import read_hours

_OWN = "own"  # the id of a listing's description


@dataclass(frozen=True)
class Listing:
    venue: Venue
    description: str | None = None
    reviews: list[Evidence] = field(default_factory=list)
    note: str | None = None
    """Something to tell whoever imports it."""
    alias: str | None = None
    """Another id, by which the same source's reviews know it."""


@dataclass(frozen=True)
class Unlisted:
    reason: str
    example: str | None = None


def new_venue(
    *,
    name: Any,
    id: Any = None,
    categories: Iterable[str] = (),
    lat: Any = None,
    lon: Any = None,
    address: Any = None,
    hours: Any = None,
    price: Any = None,
    rating: Any = None,
    review_count: Any = None,
    **fields: Any,
) -> Venue:
    """From values as a source has them: text or numbers, present or not."""
    lat, lon = read_number(cell_text(lat), "lat"), read_number(cell_text(lon), "lon")
    if (lat is None) != (lon is None):
        raise InputError("A position needs both lat and lon.")
    position = None if lat is None else check_position(lat, lon)
    name, address, week = cell_text(name), _stated(address), read_hours(hours)
    count = re.sub(r"\.0$|[,.' ]", "", _stated(review_count) or "")
    return Venue(
        id=cell_text(id) or _derived_id(name, address or position),
        name=name,
        categories=tuple(dict.fromkeys(filter(None, (" ".join(c.split()) for c in categories)))),
        lat=lat,
        lon=lon,
        timezone=timezone_at(position) if position else None,
        address=address,
        hours=week,
        hours_text=_stated(hours) if week is None or week.is_vague else None,
        price=_price(_stated(price)),
        rating=read_number(cell_text(rating), "rating"),
        review_count=int(count) if re.fullmatch(r"[0-9]{1,9}", count) else None,
        **fields,
    )


class Lister:
    """Adds one source's listings. The first of a venue's listings counts."""

    def __init__(self, job: Import) -> None:
        self._job = job
        self._names: dict[str, str] = {}

    def add(self, listing: Listing | Unlisted, where: str | None = None) -> None:
        job = self._job
        if isinstance(listing, Unlisted):
            job.skip("venues", listing.reason, listing.example or where)
            return
        venue = listing.venue
        if venue.id in self._names:
            job.skip("venues", "listed already", where or venue.name)
            return
        self._names[venue.id] = venue.name
        was_there = venue.id in job.zones
        job.add("venues", venue)
        self._remark(listing)
        if listing.alias:
            job.aliases[listing.alias] = venue.id
        if text := listing.description:
            about = Evidence(
                id=_OWN, venue_id=venue.id, modality="description", text=text, source=venue.source
            )
            job.add("descriptions", about)
        elif was_there:
            job.drop(venue.id, "description", _OWN)
        for review in listing.reviews:
            job.add("reviews", review)

    def check_id(self, venue: Venue) -> None:
        if self._names.get(venue.id, venue.name) != venue.name:
            raise InputError(f"{venue.name!r} has the same id as {self._names[venue.id]!r}.")

    def _remark(self, listing: Listing) -> None:
        venue, note = listing.venue, self._job.note
        if venue.hours_text and not venue.hours:
            note("venues", "hours not understood, so unknown", venue.hours_text[:100])
        if venue.position is None:
            note("venues", "no position", venue.name)
        if venue.closed:
            note("venues", "closed for good, so kept but not recommended")
        if listing.note:
            note("venues", listing.note)


def _stated(value: Any) -> str | None:
    text = cell_text(value)
    return None if is_missing(text) or text in ("{}", "[]") else text


def _derived_id(name: str, place: object) -> str:
    """The same for the same venue in any file, and readable enough to type."""
    slug = "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))[:40].strip("-")
    return f"{slug}-{digest(name.lower(), place)[:6]}".lstrip("-")


def _price(cell: str | None) -> str | None:
    if cell and re.fullmatch(r"[1-4](\.0)?", cell):
        return "$" * int(cell[0])
    return "$" * len(cell) if cell and re.fullmatch(r"[$€£¥₩₹]{1,4}", cell) else cell
