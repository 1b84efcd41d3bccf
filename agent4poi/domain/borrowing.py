"""Fills the gaps in a venue's listing from a second source, in a way that can be undone."""

from collections.abc import Callable
from typing import Any

from agent4poi.domain.venue import Lender, Venue
from agent4poi.text.words import name_key

_FIELDS = {
    "Hours": ("hours",),
    "Price": ("price",),
    "Address": ("address",),
    "Position": ("lat", "lon", "timezone"),
}


def borrow(venue: Venue, other: Venue, origin: str) -> Venue:
    """What the venue states already always stays."""
    lender = Lender(origin=origin, credit=other.source)
    return _filled(venue, other, dict.fromkeys([*_FIELDS, *other.attributes], lender))


def still_borrowing(venue: Venue, before: Venue) -> Venue:
    """A newly imported venue, with what it borrowed before and still lacks."""
    return _filled(venue, before, before.borrowed)


def give_back(venue: Venue, is_gone: Callable[[str], bool]) -> Venue:
    """Without what it borrowed from the origins that are gone."""
    names = {name for name, lender in venue.borrowed.items() if is_gone(lender.origin)}
    update: dict[str, Any] = {field: None for name in names for field in _FIELDS.get(name, ())}
    update["attributes"] = {k: v for k, v in venue.attributes.items() if k not in names}
    update["borrowed"] = {k: v for k, v in venue.borrowed.items() if k not in names}
    return venue.model_copy(update=update)


def _filled(venue: Venue, other: Venue, offered: dict[str, Lender]) -> Venue:
    update: dict[str, Any] = {}
    attributes, borrowed = dict(venue.attributes), dict(venue.borrowed)
    stated = set(map(name_key, attributes))
    for name, lender in offered.items():
        if fields := _FIELDS.get(name):
            if getattr(venue, fields[0]) is None and getattr(other, fields[0]) is not None:
                update |= {field: getattr(other, field) for field in fields}
                borrowed[name] = lender
        elif name_key(name) not in stated:
            attributes[name], borrowed[name] = other.attributes[name], lender
    # In one order however they were added, so that importing again changes nothing.
    ordered = sorted(attributes, key=lambda name: name if name in borrowed else "")
    update["attributes"] = {name: attributes[name] for name in ordered}
    return venue.model_copy(update=update | {"borrowed": dict(sorted(borrowed.items()))})
