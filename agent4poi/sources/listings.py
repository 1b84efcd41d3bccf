"""A venue as any source lists it, with the texts that come with it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from agent4poi.domain.evidence import Evidence
from agent4poi.domain.geo import timezone_at
from agent4poi.domain.venue import Venue, price_band
from agent4poi.sources.identity.made_up_ids import made_up_id
from agent4poi.sources.tables.cells import cell_text, is_missing, is_null
from agent4poi.sources.tables.figures import read_count, read_price, read_rating
from agent4poi.sources.tables.hours_forms import read_hours
from agent4poi.sources.tables.markup import plain_name, plain_text
from agent4poi.sources.tables.positions import read_position

Note = tuple[str, str | None]
"""Something to tell whoever imports it, with an example."""


@dataclass
class Listing:
    venue: Venue
    description: str | None = None
    reviews: list[Evidence] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    alias: str | None = None
    """Another id, by which the same source's reviews know it."""
    has_own_id: bool = True
    columns: frozenset[str] | None = None
    """What its table has a column for. None if its source states all that it knows."""


@dataclass(frozen=True)
class Unlisted:
    reason: str
    example: str | None = None
    clues: Mapping[str, Any] | None = None
    """Values that the stored venue would have. None if no venue is meant, or it is unwanted."""


def nameless(own_id: Any = None, address: Any = None, lat: Any = None, lon: Any = None) -> Unlisted:
    clues: dict[str, Any] = {}
    if not is_null(cell_text(own_id)):
        clues = {"id": cell_text(own_id)}
    elif address := _stated(address):
        clues = {"address": plain_name(address)}
    elif lat is not None and lon is not None:
        position = read_position(lat, lon)[0] or (0, 0)
        clues = {"lat": position[0], "lon": position[1]}
    return Unlisted("no name", clues=clues)


def new_listing(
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
    description: Any = None,
    **fields: Any,
) -> Listing:
    """From values as a source has them: text or numbers, present or not. A bad one is unknown."""
    notes: list[Note] = []
    position, fault = read_position(lat, lon)
    if fault:
        notes.append((fault, f"{cell_text(lat)[:30]}, {cell_text(lon)[:30]}"))
    stars = read_rating(cell) if (cell := _stated(rating)) else None
    if cell and stars is None:
        notes.append(("rating not understood, so unknown", cell[:60]))
    count = read_count(cell) if (cell := _stated(review_count)) else None
    if cell and count is None:
        notes.append(("review count not understood, so unknown", cell[:60]))
    name, address, week = plain_name(cell_text(name)), _stated(address), read_hours(hours)
    address, price = address and plain_name(address), read_price(_stated(price))
    if price and price_band(price) is None:
        notes.append(("price is no band, so a filter on price leaves them out", price[:60]))
    own_id = "" if is_null(cell := cell_text(id)) else cell
    venue = Venue(
        id=own_id or made_up_id(name, address or position),
        name=name,
        categories=_distinct(tuple(categories)),
        lat=position and position[0],
        lon=position and position[1],
        timezone=timezone_at(position) if position else None,
        address=address,
        hours=week,
        hours_text=_stated(hours) if week is None or week.is_vague else None,
        price=price,
        rating=stars,
        review_count=count,
        **fields,
    )
    about = _stated(description)
    return Listing(venue, about and plain_text(about), notes=notes, has_own_id=bool(own_id))


@lru_cache(maxsize=10_000)
def _distinct(categories: tuple[str, ...]) -> tuple[str, ...]:
    kinds: dict[str, str] = {}
    for kind in filter(None, (" ".join(plain_name(kind).split()) for kind in categories)):
        kinds.setdefault(kind.casefold(), kind)
    return tuple(kinds.values())


def _stated(value: Any) -> str | None:
    if value is None:
        return None
    text = cell_text(value)
    return None if is_missing(text) or text in ("{}", "[]") else text
