"""Yelp's attributes and hours, in the spellings of every release, as readable facts."""

import re
from functools import lru_cache
from typing import Any

from agent4poi.domain.hours import DAY, DAY_NAMES, Hours, Interval, interval
from agent4poi.text.words import name_key

_READABLE = {
    "Wi-Fi": "WiFi",
    "Price": "RestaurantsPriceRange2, Price Range",
    "Credit cards": "BusinessAcceptsCreditCards, Accepts Credit Cards",
    "Bitcoin": "BusinessAcceptsBitcoin",
    "Parking": "BusinessParking",
    "Catering": "Caters",
    "Good for": "GoodForMeal",
    "Good for groups": "RestaurantsGoodForGroups",
    "TV": "HasTV",
    "Dress code": "RestaurantsAttire, Attire",
    "Delivery": "RestaurantsDelivery",
    "Reservations": "RestaurantsReservations, Takes Reservations",
    "Table service": "RestaurantsTableService, Waiter Service",
    "Counter service": "RestaurantsCounterService, Order at Counter",
    "Takeout": "RestaurantsTakeOut, Take-out",
    "Drive-through": "DriveThru",
    "Diets": "DietaryRestrictions",
    "BYOB": "BYOB",
    "BYOB corkage": "BYOBCorkage",
    "Open 24 hours": "Open24Hours",
}
_NAMES = {name_key(old): new for new, olds in _READABLE.items() for old in olds.split(", ")}
_VALUES = {
    "true": "yes",
    "false": "no",
    "latenight": "late night",
    "dj": "DJ",
    "no_music": "none",
    "background_music": "background",
}
# In these groups, all false means that there is none. In the others it means that nobody voted.
_NONE_IF_EMPTY = ("Parking",)


def read_attributes(raw: dict[str, Any] | list[str] | None) -> dict[str, str]:
    if isinstance(raw, list):  # 2017: ["WiFi: free", ...]
        raw = dict(item.split(": ", 1) for item in raw)
    attributes = {}
    for key, value in (raw or {}).items():
        name = _name(key)
        # Nested groups are JSON in old releases. str() makes them the repr that new ones hold.
        if text := _value(name, str(value)):
            attributes[name] = text
    if attributes.get("Price", "").isdigit():
        attributes["Price"] = "$" * min(int(attributes["Price"]), 4)
    return dict(sorted(attributes.items()))


def read_hours(raw: dict[str, Any] | list[str] | None) -> Hours | None:
    """A day that is not listed is closed."""
    if isinstance(raw, list):  # 2017: ["Monday 11:0-21:0", ...]
        listed = [tuple(item.split(" ", 1)) for item in raw]
    else:
        listed = list((raw or {}).items())
    return _week(tuple((day, _as_text(times)) for day, times in listed))


def _as_text(times: Any) -> str:
    return f"{times['open']}-{times['close']}" if isinstance(times, dict) else times or ""


@lru_cache(maxsize=10_000)
def _week(listed: tuple[tuple[str, str], ...]) -> Hours | None:
    week: dict[int, list[Interval]] = {}
    for day, text in listed:
        span = _span(text)
        if span is None or day not in DAY_NAMES:
            return None
        week.setdefault(DAY_NAMES.index(day), []).append(span)
    # Beside ordinary days, 0:0-0:0 is an artefact of the export and does not mean 24 hours.
    midnights = {day for day, intervals in week.items() if intervals == [(0, DAY)]}
    if not week or set(week) == midnights == {0}:
        return None
    unknown = midnights if midnights != set(week) else set()
    return Hours(days=tuple(None if d in unknown else tuple(week.get(d, ())) for d in range(7)))


@lru_cache(maxsize=10_000)
def _span(text: str) -> Interval | None:
    match = re.fullmatch(r"(\d\d?):(\d\d?)-(\d\d?):(\d\d?)", text)
    if match is None:
        return None
    return interval(int(match[1]) * 60 + int(match[2]), int(match[3]) * 60 + int(match[4]))


@lru_cache(maxsize=1000)
def _name(key: str) -> str:
    return _NAMES.get(name_key(key)) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key).capitalize()


@lru_cache(maxsize=10_000)
def _value(name: str, text: str) -> str | None:
    if text.startswith("{"):
        flags = re.findall(r"['\"]([^'\"]+)['\"]\s*:\s*(True|False)", text)
        chosen = [_VALUES.get(key, key.replace("_", " ")) for key, on in flags if on == "True"]
        return ", ".join(sorted(chosen)) or ("none" if flags and name in _NONE_IF_EMPTY else None)
    if text == "None":  # unknown, where the quoted 'none' is a value
        return None
    plain = re.sub(r"^u?(['\"])(.*)\1$", r"\2", text)
    return _VALUES.get(plain.lower(), plain.replace("_", " "))
