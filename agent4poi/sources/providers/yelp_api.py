"""Saved replies of Yelp's API: searches, business details and review excerpts."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

from agent4poi.sources.listings import Listing, new_listing

CREDIT = "Yelp"
TERMS = "Yelp's standard terms restrict storing this content, so check that yours allow it"

_PAGE = re.compile(r"https://www\.yelp\.[a-z.]+/biz/([^?/]+)")
_TRANSACTIONS = {
    "delivery": "Delivery",
    "pickup": "Takeout",
    "restaurant_reservation": "Reservations",
}


def listing(record: Mapping[str, Any]) -> Listing:
    place = record["coordinates"] or {}
    offered = [_TRANSACTIONS.get(name) for name in record.get("transactions") or ()]
    found = new_listing(
        id=record["id"],
        name=record["name"],
        categories=[category["title"] for category in record.get("categories") or ()],
        lat=place.get("latitude"),
        lon=place.get("longitude"),
        address=(record.get("location") or {}).get("display_address"),
        hours=record.get("hours") or record.get("business_hours"),
        price=record.get("price"),
        rating=record.get("rating"),
        review_count=record.get("review_count"),
        attributes=dict.fromkeys(sorted(filter(None, offered)), "yes"),
        closed=bool(record.get("is_closed")),
        source=CREDIT,
    )
    found.notes.append((TERMS, None))
    found.alias = record["alias"]
    return found


def review_cells(record: Mapping[str, Any]) -> dict[str, str]:
    """What a review excerpt's fields leave out. Only its address says which business it is of."""
    if "time_created" not in record or not (page := _PAGE.match(str(record.get("url")))):
        return {}
    # The time is Pacific, wherever the business is, so only the date is kept.
    return {"venue_id": unquote(page[1]), "date": record["time_created"][:10], "source": CREDIT}
