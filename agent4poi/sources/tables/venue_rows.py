"""Turns a row into a listing: by a known source's own rules, or else by its columns."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from agent4poi.errors import InputError
from agent4poi.sources.listings import Listing, Unlisted, new_venue
from agent4poi.sources.providers import google, osm, yelp, yelp_api
from agent4poi.sources.tables.cells import cell_text, check_id, is_missing, unpacked
from agent4poi.sources.tables.hours_forms import by_day, day_of
from agent4poi.sources.tables.rows import Row
from agent4poi.text.words import name_key

Record = Mapping[str, Any]

_FLAGS = {"true": "yes", "yes": "yes", "y": "yes", "false": "no", "no": "no", "n": "no"}
_MEANS_CLOSED = {"permanentlyclosed": "yes", "isclosed": "yes", "closed": "yes", "isopen": "no"}
_NUMBER = r"([-−+]?\d+\.?\d*)"


class Layout(NamedTuple):
    name: str
    fits: Callable[[Record], bool]
    read: Callable[[Record], Listing | Unlisted]


_LAYOUTS = (
    Layout("Google Local", lambda r: "gmap_id" in r and "MISC" in r, google.local_listing),
    Layout(
        "a Google Places reply",
        lambda r: isinstance(r.get("displayName"), Mapping),
        google.place_listing,
    ),
    Layout(
        "a Yelp API reply",
        lambda r: "alias" in r and isinstance(r.get("coordinates"), Mapping),
        yelp_api.listing,
    ),
    Layout("the Yelp Open Dataset", yelp.is_business, lambda r: Listing(yelp.read_venue(r))),
    Layout("OpenStreetMap", osm.is_osm, osm.listing),
)


def layout_of(row: Row) -> Layout | None:
    return next((layout for layout in _LAYOUTS if layout.fits(row.raw)), None)


def read_listing(row: Row) -> Listing | Unlisted:
    if "name" not in row.known:
        return Unlisted("no name")
    cells = {k: v for k, v in row.known.items() if k in ("id", "name") or not is_missing(v)}
    other = dict(row.other)
    days = {heading: day for heading in other if (day := day_of(heading)) is not None}
    week = by_day(((day, other[heading]) for heading, day in days.items()), others_closed=False)
    attributes = {
        heading.replace("_", " ").capitalize(): _FLAGS.get(value.lower(), value)
        for heading, value in sorted(other.items(), key=lambda item: item[0].lower())
        if (value.lower() == "none" or not is_missing(value)) and not (week and heading in days)
    }
    position, description = cells.pop("position", None), cells.pop("description", None)
    if position and "lat" not in cells:
        cells |= _position(position)
    kinds = cell_text(unpacked(cells.pop("category", "")))
    closed = any(
        _MEANS_CLOSED.get(name_key(name)) == {"1": "yes", "0": "no"}.get(value, value)
        for name, value in attributes.items()
    )
    check_id(cells.get("id"))
    venue = new_venue(
        categories=re.split(r"[,;|]", kinds), attributes=attributes, closed=closed, **cells
    )
    if week and not venue.hours:
        venue = venue.model_copy(update={"hours": week})
    return Listing(venue, description)


def _position(cell: str) -> dict[str, str]:
    if point := re.fullmatch(rf"(?i)point\s*\(\s*{_NUMBER}\s+{_NUMBER}\s*\)", cell):
        return {"lon": point[1], "lat": point[2]}
    if pair := re.fullmatch(rf"\(?\s*{_NUMBER}\s*[,; ]\s*{_NUMBER}\s*\)?", cell):
        return {"lat": pair[1], "lon": pair[2]}
    raise InputError(f"Cannot read the position {cell[:60]!r}. Write it like 34.42,-119.70.")
