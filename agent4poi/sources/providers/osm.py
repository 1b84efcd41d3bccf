"""An OpenStreetMap object's tags, as a listing of readable facts."""

import re
from collections.abc import Mapping
from typing import Any

from agent4poi.sources.listings import Listing, Unlisted, nameless, new_listing
from agent4poi.sources.tables.cells import cell_text
from agent4poi.sources.tables.closures import closure_in, has_passed
from agent4poi.sources.tables.documents import Feature

CREDIT = "© OpenStreetMap contributors (ODbL)"

_KINDS = ("amenity", "shop", "tourism", "leisure", "historic", "craft")
_LIFECYCLE = (
    "disused", "abandoned", "was", "demolished", "razed", "removed", "destroyed", "closed",
    "former", "ruins", "proposed", "planned", "construction",
)  # fmt: skip
_FORMER_KINDS = {
    key
    for state in _LIFECYCLE
    for kind in (*_KINDS, "building")
    for key in (f"{state}:{kind}", f"{kind}:{state}")
}
_VACANT = ("vacant", "disused", "abandoned", "closed", "empty")
_ID = re.compile(r"(node|way|relation)/\d+")
_CATEGORIES = {
    "biergarten": "Beer garden pub",
    "books": "Bookshop",
    "clothes": "Clothing store",
    "fitness_centre": "Gym",
    "marketplace": "Market",
    "nightclub": "Dance club",
}
_FACTS = {
    "access": "Access",
    "breakfast": "Breakfast",
    "diet:gluten_free": "Gluten-free",
    "dog": "Dogs allowed",
    "drive_through": "Drive-through",
    "opening_hours:kitchen": "Kitchen hours",
    "min_age": "Minimum age",
    "payment:cash": "Cash",
    "payment:credit_cards": "Credit cards",
    "payment:debit_cards": "Debit cards",
    "reservation": "Reservations",
    "takeaway": "Takeout",
    "toilets:wheelchair": "Wheelchair toilet",
    "wheelchair": "Wheelchair accessible",
}
_VALUES = {
    "Dogs allowed": {"leashed": "yes, leashed", "outside": "outside only"},
    "Smoking": {"outside": "outdoor", "separated": "yes, separated", "isolated": "yes, isolated"},
    "Reservations": {"recommended": "yes, recommended", "required": "yes, required"},
    "Wheelchair accessible": {"designated": "yes"},
}
# Read elsewhere, or of use to mappers alone.
_NOT_FACTS = re.compile(
    r"@.*|id|osm_\w+|lat|lon|name|\w+_name|brand|branch|operator|cuisine|description|opening_hours"
    r"|internet_access|check_date|created_by|source|note|fixme|ref|wiki\w+|image|layer|level|type"
    r"|building|area|facebook|email|fax|start_date|\w+:.*|" + "|".join(_KINDS),
    re.IGNORECASE,
)
_DRINKS = ("beer", "wine", "cocktail")


def is_osm(record: Mapping[str, Any]) -> bool:
    if _ID.fullmatch(str(record.get("@id") or record.get("id"))):
        return True
    return (
        isinstance(record, Feature)
        and not record.get("category")
        and bool(_kinds(record) or _was_a_place(record))
    )


def has_kind(record: Mapping[str, Any]) -> bool:
    """Whether its tags give a venue a category."""
    return bool(_kinds(record))


def listing(record: Mapping[str, Any]) -> Listing | Unlisted:
    tags = {key: text for key, value in record.items() if (text := cell_text(value))}
    name = tags.get("name") or tags.get("name:en") or tags.get("brand")
    if not name:
        return nameless(tags.get("@id") or tags.get("id"), None, tags.get("lat"), tags.get("lon"))
    if tags.get("access") in ("private", "no"):
        return Unlisted("not open to the public", name)
    street = " ".join(filter(None, [tags.get("addr:street"), tags.get("addr:housenumber")]))
    found = new_listing(
        id=tags.get("@id") or tags.get("id"),
        name=name,
        categories=[*_kinds(tags), *map(_readable, _items(tags.get("cuisine")))],
        lat=tags.get("lat"),
        lon=tags.get("lon"),
        address=street and ", ".join(filter(None, [street, tags.get("addr:city")])),
        hours=tags.get("opening_hours"),
        attributes=dict(sorted(_facts(tags).items())),
        closed=_is_gone(tags),
        source=CREDIT,
        description=tags.get("description:en") or tags.get("description"),
    )
    week = found.venue.hours
    if week and week.never_opens:
        found.venue = found.venue.model_copy(update={"closed": True})
    return found


def _is_gone(tags: Mapping[str, str]) -> bool:
    """A working cafe may keep the `disused:shop` of what was there before it."""
    return (
        any(
            tags.get(state) == "yes"
            for state in _LIFECYCLE
            if state not in ("ruins", "construction")
        )
        or (_was_a_place(tags) and not _kinds(tags))
        or (has_passed(tags.get("end_date", "").lstrip("~")) and "historic" not in tags)
        or closure_in({"status": tags.get("operational_status", "")}, tags.get("name", ""), "")
        == "for good"
    )


def _was_a_place(tags: Mapping[str, Any]) -> bool:
    is_vacant = any(tags.get(key) in _VACANT for key in (*_KINDS, "office"))
    return is_vacant or any(tags.get(key) for key in _FORMER_KINDS.intersection(tags))


def _kinds(tags: Mapping[str, Any]) -> list[str]:
    return [
        _CATEGORIES.get(value) or _readable(f"{value} store" if key == "shop" else value)
        for key in _KINDS
        for value in _items(tags.get(key))
        if re.fullmatch(r"[a-z_]+", value) and value not in ("yes", "no", *_VACANT)
    ]


def _facts(tags: dict[str, str]) -> dict[str, str]:
    facts = {}
    for key, value in tags.items():
        name = _FACTS.get(key)
        if name is None and key.startswith("diet:"):
            name = _readable(key.removeprefix("diet:"))
        elif name is None and not _NOT_FACTS.fullmatch(key):
            name = _readable(key)
        if name:
            facts[name] = _VALUES.get(name, {}).get(value) or ", ".join(_items(value))
    if internet := tags.get("internet_access"):
        cost = {"no": "free", "customers": "free", "yes": "paid"}
        if "wlan" in internet or internet == "yes":
            facts["Wi-Fi"] = cost.get(tags.get("internet_access:fee", ""), "yes")
        elif internet == "no":
            facts["Wi-Fi"] = "no"
    if served := [d for d in _DRINKS if tags.get(f"drink:{d}") in ("yes", "served", "draught")]:
        facts["Alcohol"] = ", ".join(["yes", *served])
    return facts


def _items(value: Any) -> list[str]:
    return [item.strip() for item in str(value or "").split(";") if item.strip()]


def _readable(tag: str) -> str:
    return tag.replace("_", " ").capitalize()
