"""The listings in a page of English Wikivoyage."""

import re
from collections.abc import Iterator
from typing import Any

from agent4poi.domain.geo import Position
from agent4poi.sources.listings import Listing, Unlisted, new_listing

SUFFIXES = (".wikitext", ".wiki", ".mediawiki")

_KINDS = ("see", "do", "buy", "eat", "drink", "sleep")
_PRICES = {"budget": "$", "mid-range": "$$", "splurge": "$$$"}
_UNITS = {"mi": "mi", "km": "km", "ft": "ft", "m": "m", "in": "in", "f": "°F", "c": "°C"}


def listings(wikitext: str, title: str | None = None) -> Iterator[Listing | Unlisted]:
    import mwparserfromhell

    credit = f"Wikivoyage{f': {title}' if title else ''} (CC BY-SA)"
    headings: dict[int, str] = {}
    # An unclosed '' or <ref> would otherwise swallow the listings after it.
    for node in mwparserfromhell.parse(wikitext, skip_style_tags=True).ifilter():
        if isinstance(node, mwparserfromhell.nodes.Heading):
            headings = {level: name for level, name in headings.items() if level < node.level}
            headings[node.level] = _plain(node.title).lower()
        elif isinstance(node, mwparserfromhell.nodes.Template):
            name = _plain(node.name).lower()
            if name in (*_KINDS, "listing"):
                fields = {str(part.name).strip(): _plain(part.value) for part in node.params}
                kind = next((k for k in (name, fields.get("type")) if k in _KINDS), None)
                kinds = [kind or headings.get(2), *(h for n, h in headings.items() if n > 2)]
                yield _listing(fields, list(filter(None, kinds)), credit)


def is_outing(listing: Listing) -> bool:
    """A page also lists stations, hospitals and consulates."""
    return any(category.lower() in _KINDS for category in listing.venue.categories[:1])


def page_position(wikitext: str) -> Position | None:
    match = re.search(r"\{\{\s*geo\s*\|([^|}]*)\|([^|}]*)", wikitext, re.IGNORECASE)
    return _position(match[1], match[2]) if match else None


def _listing(fields: dict[str, str], headings: list[str], credit: str) -> Listing | Unlisted:
    name = fields.get("name")
    if not name:
        address = fields.get("address")  # pages hold empty templates, for editors to fill
        return Unlisted("no name", clues={"address": address} if address else None)
    lat, lon = _position(fields.get("lat", ""), fields.get("long", "")) or (None, None)
    band = next((_PRICES[heading] for heading in headings if heading in _PRICES), None)
    said = fields.get("price")
    return new_listing(
        name=name,
        categories=[heading.capitalize() for heading in headings if heading not in _PRICES],
        lat=lat,
        lon=lon,
        address=fields.get("address"),
        hours=fields.get("hours"),
        price=band or said,
        attributes={"Prices": said} if band and said else {},
        source=credit,
        description=fields.get("content"),
    )


def _position(lat: str, lon: str) -> Position | None:
    """Anyone may edit a page, so a bad position is no position rather than an error."""
    try:
        place = float(lat), float(lon)
    except ValueError:
        return None
    return place if abs(place[0]) <= 90 and abs(place[1]) <= 180 else None


def _plain(code: Any) -> str:
    """strip_code() alone would erase an amount such as {{EUR|5}}."""
    import mwparserfromhell

    code = mwparserfromhell.parse(str(code))
    for template in code.filter_templates(recursive=False):
        name = str(template.name).strip()
        values = [_plain(part.value) for part in template.params if not part.showkey]
        if values and re.fullmatch(r"[A-Z]{3}", name) and name != "FAA":
            code.replace(template, f"{name} {values[0]}")
        elif values and name.lower() in _UNITS:
            code.replace(template, f"{values[0]} {_UNITS[name.lower()]}")
        elif values and name.lower() in ("convert", "station", "phone", "lang"):
            shown = {"convert": values[:2], "lang": values[1:2]}.get(name.lower(), values[:1])
            code.replace(template, " ".join(shown))
    return " ".join(code.strip_code().split())
