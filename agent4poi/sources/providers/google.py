"""Google's places: the Google Local research files, and saved replies of the Places API."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import STATUS, TEMPORARILY_CLOSED
from agent4poi.sources.listings import Listing, Unlisted, nameless, new_listing
from agent4poi.sources.tables.cells import cell_text, read_time, unpacked
from agent4poi.sources.tables.figures import read_rating
from agent4poi.sources.tables.markup import plain_text

LOCAL, PLACES = "Google Local", "Google Places"
TERMS = "Google's standard terms restrict storing this content, so check that yours allow it"

_NO_KIND = ("establishment", "point_of_interest", "food", "store", "food_store")
_PRICES = {
    "FREE": "free",
    "INEXPENSIVE": "1",
    "MODERATE": "2",
    "EXPENSIVE": "3",
    "VERY_EXPENSIVE": "4",
}
# Google's wording, where the bank knows a fact by another name or as a value.
_FACTS = {
    "wheelchair accessible entrance": ("Wheelchair accessible", None),
    "accepts reservations": ("Reservations", None),
    "reservable": ("Reservations", None),
    "accepts credit cards": ("Credit cards", None),
    "allows dogs": ("Dogs allowed", None),
    "good for children": ("Good for kids", None),
    "groups": ("Good for groups", None),
    "vegetarian options": ("Vegetarian", None),
    "vegetarian food": ("Vegetarian", None),
    "vegan options": ("Vegan", None),
    "halal food": ("Halal", None),
    "happy hour drinks": ("Happy hour", None),
    "restroom": ("Restrooms", None),
    "dancing": ("Good for dancing", None),
    "wi fi": ("Wi-Fi", None),
    "free wi fi": ("Wi-Fi", None),
    "cocktails": ("Alcohol", "full bar"),
    "hard liquor": ("Alcohol", "full bar"),
    "alcohol": ("Alcohol", "yes"),
    "late night food": ("Good for", "late night"),
    **{f"free {kind}": ("Parking", "free") for kind in ("parking lot", "street parking")},
    **{meal: ("Good for", meal) for meal in ("breakfast", "brunch", "lunch", "dinner", "dessert")},
    **{mood: ("Ambience", mood) for mood in ("casual", "cozy", "romantic", "upscale", "trendy")},
}


def local_listing(record: Mapping[str, Any]) -> Listing | Unlisted:
    if not (name := cell_text(record.get("name"))):
        return nameless(record["gmap_id"])
    state = cell_text(record.get("state"))
    groups = unpacked(record.get("MISC")) or {}
    stated = [item for group, items in groups.items() if "safety" not in group for item in items]
    attributes = facts((item, True) for item in stated)
    return new_listing(
        id=record["gmap_id"],
        name=name,
        categories=unpacked(record.get("category")) or (),
        lat=record.get("latitude"),
        lon=record.get("longitude"),
        address=cell_text(record.get("address")).removeprefix(f"{name}, "),
        hours=record.get("hours"),
        price=record.get("price"),
        rating=record.get("avg_rating"),
        review_count=record.get("num_of_reviews"),
        attributes=attributes | ({STATUS: state} if state == TEMPORARILY_CLOSED else {}),
        closed=state == "Permanently closed",
        source=LOCAL,
        description=record.get("description"),
    )


def place_listing(record: Mapping[str, Any]) -> Listing | Unlisted:
    """A place in the reply of a search, or of a request for details. Photos are only addresses."""
    own_id = record.get("id") or record.get("name", "").removeprefix("places/")
    if not _text(record["displayName"]):
        return nameless(own_id)
    place = record.get("location") or {}
    groups = [record, *(value for key, value in record.items() if key.endswith("Options"))]
    flags = [pair for group in groups for pair in group.items() if isinstance(pair[1], bool)]
    status = record.get("businessStatus")
    listing = new_listing(
        id=own_id,
        name=_text(record["displayName"]),
        categories=[
            kind.replace("_", " ").capitalize()
            for kind in record.get("types", ())
            if kind not in _NO_KIND
        ],
        lat=place.get("latitude"),
        lon=place.get("longitude"),
        address=record.get("formattedAddress"),
        hours=record.get("regularOpeningHours"),
        price=_PRICES.get(record.get("priceLevel", "").removeprefix("PRICE_LEVEL_")),
        rating=record.get("rating"),
        review_count=record.get("userRatingCount"),
        attributes=facts(flags)
        | ({STATUS: TEMPORARILY_CLOSED} if status == "CLOSED_TEMPORARILY" else {}),
        closed=status == "CLOSED_PERMANENTLY",
        source=PLACES,
        description=_text(record.get("editorialSummary")),
    )
    venue = listing.venue
    listing.notes.append((TERMS, None))
    listing.reviews = [
        Evidence(
            id=review.get("name") or digest(review.get("publishTime"), text),
            venue_id=venue.id,
            modality="review",
            text=text,
            time=read_time(review.get("publishTime"), None, venue.timezone),
            source=", ".join(
                filter(None, [review.get("authorAttribution", {}).get("displayName"), PLACES])
            ),
            rating=read_rating(cell_text(review.get("rating"))),
        )
        for review in record.get("reviews", ())
        if (text := plain_text(_text(review.get("text") or review.get("originalText"))))
    ]
    return listing


def _text(localized: Any) -> str:
    return cell_text(localized.get("text") if isinstance(localized, Mapping) else localized)


def facts(flags: Iterable[tuple[str, bool]]) -> dict[str, str]:
    facts: dict[str, set[str]] = {}
    for key, holds in flags:
        said = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|-", " ", key).lower().removeprefix("serves ")
        name, value = _FACTS.get(said) or (said.capitalize(), None)
        if holds or value is None:
            facts.setdefault(name, set()).add(value or ("yes" if holds else "no"))
    return {name: ", ".join(sorted(values)) for name, values in sorted(facts.items())}
