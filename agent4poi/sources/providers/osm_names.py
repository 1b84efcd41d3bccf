"""The neighbourhoods, landmarks and streets among OpenStreetMap's objects."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from agent4poi.domain.geo import Position, distance_km
from agent4poi.domain.reading import Place
from agent4poi.sources.tables.cells import cell_text
from agent4poi.sources.tables.documents import Feature
from agent4poi.sources.tables.positions import read_position
from agent4poi.text.addresses import Key, key_of

# Most are mapped as a point, so their size is a guess from their rank.
AREA_KM = {
    "city": 8.0,
    "borough": 4.0,
    "town": 3.0,
    "suburb": 1.5,
    "village": 1.5,
    "quarter": 1.0,
    "neighbourhood": 0.7,
    "hamlet": 0.5,
}
LANDMARKS = {
    "railway": ("station", "halt"),
    "amenity": ("bus_station", "ferry_terminal", "university", "college", "hospital", "townhall"),
    "place": ("square",),
    "leisure": ("stadium", "marina"),
    "man_made": ("pier", "bridge", "lighthouse"),
    "aeroway": ("aerodrome",),
    "natural": ("beach",),
}
STREETS = ("trunk", "primary", "secondary", "tertiary", "pedestrian")

_LONGEST_NAME = 255  # as in OpenStreetMap
_GAP_KM = 1.0  # things of one name that lie further apart are namesakes
_BESIDE_KM, _LEAST_STREET_KM = 0.2, 0.4

Kind = Literal["neighbourhood", "landmark", "street"]


class Piece(NamedTuple):
    """One object. A street is mapped as many, and a station often as several."""

    names: tuple[str, ...]
    kind: Kind
    at: Position
    reach_km: float
    """From there to its furthest corner."""
    radius_km: float | None


def piece(record: Mapping[str, Any]) -> Piece | None:
    """None for any other object, and for one that lacks a name or a position."""
    keys = ("name", "name:en", "highway", *LANDMARKS)
    tags = {key: cell_text(record.get(key)) for key in keys}
    names = [tags[key][:_LONGEST_NAME] for key in ("name", "name:en") if tags[key]]
    if not (kind := _kind(tags)) or not names:
        return None
    if not (at := read_position(record.get("lat"), record.get("lon"))[0]):
        return None
    if tags["railway"] in LANDMARKS["railway"]:  # mapped under the bare name of what it serves
        names += [f"{name} station" for name in names[-1:] if "station" not in name.lower()]
    outline = record.outline if isinstance(record, Feature) else ()
    reach = max((distance_km(at, (lat, lon)) for lon, lat in outline), default=0)
    return Piece(tuple(names), kind, at, reach, AREA_KM.get(tags["place"]))


def places(pieces: Iterable[Piece]) -> list[Place]:
    groups: dict[tuple[Kind, Key], list[Piece]] = defaultdict(list)
    for one in sorted(pieces, key=lambda one: (one.at, one.names, one.reach_km)):
        for key, name in {key_of(name): name for name in reversed(one.names)}.items():
            groups[one.kind, key].append(one._replace(names=(name,)))
    return [_merged(some) for key in sorted(groups) for some in _joined(groups[key])]


def _kind(tags: Mapping[str, str]) -> Kind | None:
    if tags["place"] in AREA_KM:
        return "neighbourhood"
    if any(tags[key] in values for key, values in LANDMARKS.items()):
        return "landmark"
    return "street" if tags["highway"] in STREETS else None


def _joined(pieces: Sequence[Piece]) -> Iterator[list[Piece]]:
    """The groups in which each piece is next to another."""
    left = list(pieces)
    while left:
        group = [left.pop(0)]
        for one in group:  # it grows meanwhile
            apart: list[Piece] = []
            for other in left:
                gap = distance_km(one.at, other.at) - one.reach_km - other.reach_km
                (group if gap <= _GAP_KM else apart).append(other)
            left = apart
        yield group


def _merged(pieces: Sequence[Piece]) -> Place:
    # A mapper's point marks the heart of a place, which the middle of its outline may miss.
    first = min(pieces, key=lambda one: one.reach_km)
    at, radius = first.at, first.radius_km
    if first.kind == "street":
        lats, lons = zip(*(one.at for one in pieces), strict=True)
        at = (min(lats) + max(lats)) / 2, (min(lons) + max(lons)) / 2
        reach = max(distance_km(at, one.at) + one.reach_km for one in pieces)
        radius = round(max(_LEAST_STREET_KM, reach + _BESIDE_KM), 1)
    lat, lon = (round(degrees, 6) for degrees in at)
    return Place(name=first.names[0], kind=first.kind, lat=lat, lon=lon, radius_km=radius)
