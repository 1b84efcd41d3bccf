"""Turns a row into a listing: by a known source's own rules, or else by its columns."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from agent4poi.domain.venue import STATUS, TEMPORARILY_CLOSED, price_band
from agent4poi.sources.listings import Listing, Note, Unlisted, nameless, new_listing
from agent4poi.sources.providers import google, osm, yelp, yelp_api
from agent4poi.sources.tables import closures, shapes
from agent4poi.sources.tables.cells import check_id, is_missing, is_null, unpacked
from agent4poi.sources.tables.figures import read_count, read_price, read_rating
from agent4poi.sources.tables.hours_forms import by_day, day_of
from agent4poi.sources.tables.markup import unescaped
from agent4poi.sources.tables.positions import COORDINATES, split_position
from agent4poi.sources.tables.rows import Header, Row
from agent4poi.text.words import name_key

Record = Mapping[str, Any]

# Headings that mean one of our columns only where the cell can be read as that.
_IF_READABLE: dict[str, tuple[str, Callable[[str], object]]] = {
    "review": ("review_count", lambda cell: read_count(cell) is not None),
    "range": ("price", lambda cell: price_band(cell)),
    **dict.fromkeys(
        ("location", "geo", "point", "gps", "locationcoordinate", "geometrycoordinate"),
        ("position", lambda cell: "." in cell and split_position(cell, lon_first=None)),
    ),
}
_LON_FIRST = {"latlon": False, "latlng": False, "latlong": False, "lonlat": True, "lnglat": True}
_NO_VENUE = re.compile(r"(?i)(grand |sub)?total:?|```")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_FLAG_GROUPS = ("about", "additionalinfo")


class Layout(NamedTuple):
    name: str
    fits: Callable[[Record], bool]
    read: Callable[[Record], Listing | Unlisted]


class Scales(NamedTuple):
    """What only a whole column tells of its cells."""

    rating: int
    has_amounts: bool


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


def read_listing(row: Row, scales: Scales) -> Listing | Unlisted:
    plan, other = _plan(row.header), dict(row.other)
    cells: dict[str, Any] = {
        name: cell
        for name, cell in row.known.items()
        if not (is_null if name in ("id", "name") else is_missing)(cell)
    }
    for heading, (name, is_readable) in plan.perhaps.items():
        if name not in cells and heading in other and is_readable(other[heading]):
            cells[name] = other.pop(heading)
    notes = _split_position(cells, plan)
    if cells.get("address", "").startswith(("{", "[")):
        cells["address"] = shapes.address_in(cells["address"])
    if "name" in cells and cells["name"].startswith("{"):
        cells["name"] = shapes.name_in(cells["name"])
    if not cells.get("name"):
        return nameless(*map(cells.get, ("id", "address", "lat", "lon")))
    if _NO_VENUE.fullmatch(cells["name"]) and not cells.keys() & {"id", "address", "category"}:
        return Unlisted("not a venue", cells["name"])
    check_id(cells.get("id"))
    closure = closures.closure_in(other, cells["name"], cells.get("hours", ""))
    by_weekday = [(day, other[heading]) for heading, day in plan.days.items() if heading in other]
    week = by_day(by_weekday, others_closed=False) if by_weekday else None
    attributes = _flags(cells, other, plan)
    categories = _categories(cells, other, row.header)
    attributes |= _attributes(other, plan, without=plan.days if week else {})
    if closure == "for now":
        attributes[STATUS] = TEMPORARILY_CLOSED
    amount = cells.pop("price", None) if scales.has_amounts else None
    if scales.rating != 5 and (rating := read_rating(cells.get("rating", ""), scales.rating)):
        cells["rating"] = rating
        notes.append((f"ratings are out of {scales.rating}, and are stored out of 5", None))
    if row.header.provider:
        cells.setdefault("source", row.header.provider.credit)
    listing = new_listing(
        categories=categories, attributes=attributes, closed=closure == "for good", **cells
    )
    listing.notes += notes
    listing.columns = plan.columns
    if week and not listing.venue.hours:
        _amend(listing, hours=week)
    if amount:
        _amend(listing, price=amount if amount[0].isdigit() else read_price(amount))
        if listing.venue.price_band is None:
            listing.notes.append(
                ("prices are amounts, so a filter on price leaves them out", amount)
            )
    _close_days(listing, row, plan)
    return listing


class _Plan(NamedTuple):
    """What a header's other columns are for."""

    days: dict[str, int]
    perhaps: dict[str, tuple[str, Callable[[str], object]]]
    flag_groups: list[str]
    attributes: dict[str, str]
    """Readable names by heading, in order."""
    closing: list[str]
    lon_first: bool | None
    columns: frozenset[str]


@lru_cache(maxsize=1000)
def _plan(header: Header) -> _Plan:
    others = [heading for at, heading in enumerate(header.headings) if at not in header.places]
    keys = {heading: name_key(heading) for heading in others}
    days = {heading: day for heading in others if (day := day_of(heading)) is not None}
    perhaps = {heading: _IF_READABLE[key] for heading, key in keys.items() if key in _IF_READABLE}
    position = next((header.headings[at] for at, n in header.places.items() if n == "position"), "")
    columns = {*header.places.values(), *keys.values()}
    columns |= {"position"} if "lat" in columns else set()
    columns |= {"hours"} if days else set()
    columns |= {"closed", name_key(STATUS)} if any(map(closures.can_close, others)) else set()
    return _Plan(
        days=days,
        perhaps=perhaps,
        flag_groups=[h for h in others if name_key(h.partition(".")[0]) in _FLAG_GROUPS],
        attributes={
            heading: _readable(heading, header)
            for heading in sorted(others, key=str.lower)
            if not (header.is_unused(heading) or keys[heading] in COORDINATES)
        },
        closing=[heading for heading in others if closures.names_closed_days(heading, "")],
        lon_first=_LON_FIRST.get(name_key(position)),
        columns=frozenset(columns),
    )


def _readable(heading: str, header: Header) -> str:
    spaced = _CAMEL_HUMP.sub(" ", heading) if header.provider else heading
    return spaced.replace("_", " ").capitalize()


def _split_position(cells: dict[str, Any], plan: _Plan) -> list[Note]:
    if not (cell := cells.pop("position", None)) or "lat" in cells:
        return []
    if (pair := split_position(cell, lon_first=plan.lon_first)) is None:
        return [("position not understood, so unknown", cell[:60])]
    cells["lat"], cells["lon"] = pair
    is_list = cell.startswith("[") and plan.lon_first is None
    is_guess = is_list and pair[0] is not None and [pair[1], pair[0]] == unpacked(cell)[:2]
    said = "read as [longitude, latitude], as in GeoJSON. If it is not so, call the field latlon"
    return [(said, cell[:60])] if is_guess else []


def _flags(cells: dict[str, Any], other: dict[str, str], plan: _Plan) -> dict[str, str]:
    """The groups of amenities that scrapers of Google Maps give."""
    if not (plan.flag_groups or cells.get("description", "").startswith("{")):
        return {}
    groups = {h: unpacked(other[h]) for h in plan.flag_groups if h in other}
    if cells.get("description", "").startswith("{"):
        groups[""] = unpacked(cells["description"])
    flags = []
    for heading, group in groups.items():
        if found := list(shapes.flags_in({heading.rpartition(".")[2]: group})):
            flags += found
        if found or group == {}:
            (other if heading else cells).pop(heading or "description")
    return google.facts(flags) if flags else {}


def _categories(cells: dict[str, Any], other: dict[str, str], header: Header) -> list[str]:
    given = [cells.pop("category", "")]
    given += [other.pop(heading) for heading in header.more_categories if heading in other]
    kinds = [kind for cell in given if cell for kind in shapes.categories_in(cell)]
    if header.provider:  # theirs may be keys, such as coffee_shop
        return [kind.replace("_", " ").capitalize() if kind.islower() else kind for kind in kinds]
    return kinds


def _attributes(other: dict[str, str], plan: _Plan, without: Mapping[str, int]) -> dict[str, str]:
    return {
        name: value
        for heading, name in plan.attributes.items()
        if heading in other and heading not in without and (value := _value(other[heading]))
    }


@lru_cache(maxsize=2000)
def _value(cell: str) -> str | None:
    if cell in ("[]", "{}") or (is_missing(cell) and cell.lower() != "none"):
        return None
    return closures.FLAGS.get(cell.lower()) or unescaped(shapes.names_of_objects(cell))


def _close_days(listing: Listing, row: Row, plan: _Plan) -> None:
    for heading in plan.closing:
        cell = row.other.get(heading)
        if cell and not is_missing(cell) and closures.names_closed_days(heading, cell):
            if week := closures.without_days(listing.venue.hours, cell):
                _amend(listing, hours=week)
            else:
                listing.notes.append(
                    (f"the column {heading} was not used for the hours", cell[:60])
                )


def _amend(listing: Listing, **fields: Any) -> None:
    listing.venue = listing.venue.model_copy(update=fields)
