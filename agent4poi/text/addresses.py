"""The streets and neighbourhoods in an address, and the form in which names are compared."""

import re
from functools import lru_cache
from typing import Literal

from agent4poi.text.words import words

Key = tuple[str, ...]
Kind = Literal["street", "neighbourhood"]

_SHORT = {"st": "street", "ave": "avenue", "av": "avenue", "rd": "road", "blvd": "boulevard"}
_SHORT |= {"dr": "drive", "ln": "lane", "sq": "square", "pl": "place", "hwy": "highway"}
_SHORT |= {"pkwy": "parkway", "ct": "court", "n": "north", "e": "east", "w": "west", "s": "south"}
_UNIT = re.compile(
    r"(?:#|\b(?:ste|suite|unit|apt|fl|floor|bldg|level|room|space|po box|parking lot)\b).*", re.I
)
_NUMBERED = re.compile(r"\d[\d/–-]*[a-z]?(?: 1/2)? +(?:[NSEW]\.? +(?=\S+ ))?(.+)|(\D+) \d\S*", re.I)
_CORNER = re.compile(r"(?:corner of )?(.+?) (?:and|&) (.+)", re.I)
_SOMEWHERE_ON = re.compile(r"^(?:\w+ )?(?:end|top|foot|side) of ", re.I)
_POSTCODE = re.compile(r"\S*\d\S*")


@lru_cache(maxsize=100_000)
def key_of(name: str, *, as_typed: bool = False) -> Key:
    """`Capstan St` and `capstan street` have the same."""
    return tuple(w if as_typed else _SHORT.get(w, w) for w in words(name) if w != "the")


def parts_of(address: str) -> list[tuple[Kind, str]]:
    parts = [p.strip() for p in address.split(",") if not re.search(r"\bfloor\s*$", p, re.I)]
    parts = [plain for part in parts if (plain := _UNIT.sub("", part).strip())]
    numbered = [at for at, part in enumerate(parts[:2]) if _NUMBERED.fullmatch(part)]
    if not parts:
        return []
    at = numbered[0] if numbered else 0
    if numbered and (found := _NUMBERED.fullmatch(parts[at])):
        streets = [found[1] or found[2]]
    elif corner := _CORNER.fullmatch(parts[0]):
        streets = [corner[1], corner[2]]
    else:
        streets = [_SOMEWHERE_ON.sub("", parts[0])]
    # One word with no number is likelier a town than a street.
    is_street = bool(numbered) or len(parts) > 1 or " " in parts[0]
    areas = (" ".join(_POSTCODE.sub("", part).split()) for part in parts[at + is_street :])
    named: list[tuple[Kind, str]] = [("street", street) for street in streets * is_street]
    return named + [("neighbourhood", area) for area in areas if len(area) > 3]
