"""The names that a catalogue knows: its streets, neighbourhoods, landmarks and venues."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from agent4poi.domain.geo import Position, distance_km
from agent4poi.domain.reading import Place
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.mapped import MAPPED, places_in
from agent4poi.store.venue_table import VenueTable
from agent4poi.text.addresses import Key, key_of, parts_of

_SAME_KM = 8.0  # within which two stretches of a street are one
_LEAST_KM = {"street": 0.4, "neighbourhood": 1.0}
_LANDMARK_KM = 0.5
_PRECEDENCE = ("neighbourhood", "landmark", "street")  # of those that share a name and a spot
_ALIKE = 84  # of 100, for a misspelt name
_CLEAR_LEAD = 4  # times as many venues

Member = tuple[str, str, Position | None]
"""A venue of an area: how its address spells the name, its id, and its position."""


class Named(NamedTuple):
    name: str
    place: Place | None
    """None where no position is known."""
    venues: tuple[str, ...]
    is_venue: bool = False


class Gazetteer:
    def __init__(self, catalogue: Catalogue) -> None:
        self._named: dict[Key, list[Named]] = defaultdict(list)
        self._venues: dict[str, Named] = {}
        groups: dict[tuple[str, Key], list[Member]] = defaultdict(list)
        for venue_id, name, address, lat, lon in catalogue.whereabouts():
            at = None if lat is None or lon is None else (lat, lon)
            place = at and Place.model_construct(name=name, kind="landmark", lat=lat, lon=lon)
            self._venues[venue_id] = Named(name, place, (venue_id,), is_venue=True)
            self._named[key_of(name)].append(self._venues[venue_id])
            for kind, part in parts_of(address or ""):
                groups[kind, key_of(part)].append((part, venue_id, at))
        for (sort, key), members in groups.items():
            self._named[key] += [_area(sort, some) for some in _clusters(members)]
        mapped = [p for some in places_in(catalogue.document(MAPPED)).values() for p in some]
        for one in sorted(mapped, key=lambda p: (_PRECEDENCE.index(p.kind), -(p.radius_km or 0))):
            _add_mapped(self._named[key_of(one.name)], one)
        self._named.pop((), None)
        self._spelt = {" ".join(key): key for key in self._named}

    def exactly(self, name: str) -> list[Named]:
        return self._named.get(key_of(name), [])

    def of_venues(self, ids: Iterable[str]) -> list[Named]:
        return [self._venues[venue_id] for venue_id in ids if venue_id in self._venues]

    def find(self, name: str, *, venues_only: bool = False) -> tuple[list[Named], bool]:
        """By the whole name, a part of it, or its likely spelling; and whether it was misspelt."""
        from rapidfuzz import fuzz, process

        def at(keys: Iterable[Key]) -> list[Named]:
            return [n for key in keys for n in self._named[key] if n.is_venue or not venues_only]

        if not (key := key_of(name)):
            return [], False
        if found := at([key] if key in self._named else []) or at(self._holding(key)):
            return found, False
        for scorer in (fuzz.ratio, *[fuzz.partial_ratio] * (len(name) >= 12)):
            close = process.extract(" ".join(key), list(self._spelt), scorer=scorer, limit=20)
            close = [(text, x, _) for text, x, _ in close if len(text) >= 0.75 * len(" ".join(key))]
            best = max([_ALIKE + 6 * (scorer is not fuzz.ratio), *(x for _, x, _ in close)])
            if found := at(self._spelt[text] for text, x, _ in close if x == best):
                return found, True
        return [], False

    def search(self, text: str) -> list[Place]:
        """Those with words that begin as the text's do. Areas come first, the largest foremost."""
        typed = key_of(text, as_typed=True)
        found = [
            named
            for key, some in self._named.items()
            for named in some
            if named.place and _begins(typed, key_of(named.name, as_typed=True) + key)
        ]
        found.sort(key=lambda named: (named.is_venue, -len(named.venues), named.name))
        return [Place(**named.place.model_dump()) for named in found if named.place]

    def _holding(self, key: Key) -> Iterator[Key]:
        return (known for known in self._named if key[0] in known and set(key) <= set(known))


_built: WeakKeyDictionary[VenueTable, Gazetteer] = WeakKeyDictionary()
_building = threading.Lock()


def gazetteer(catalogue: Catalogue, table: VenueTable) -> Gazetteer:
    """It lasts as long as the table, which is of one revision."""
    with _building:
        if table not in _built:
            _built[table] = Gazetteer(catalogue)
        return _built[table]


def likeliest(found: Sequence[Named], here: Position | None) -> list[Named]:
    """One, where it is clear which is meant: an area before a venue, the nearest, the largest."""
    found = [named for named in found if not named.is_venue] or found
    if here and len({key_of(named.name) for named in found}) == 1:
        placed = [(distance_km(here, (n.place.lat, n.place.lon)), n) for n in found if n.place]
        return [min(placed, key=lambda item: item[0])[1]] if placed else list(found)
    ranked = sorted(found, key=lambda named: -len(named.venues))
    sizes = [max(1, len(named.venues)) for named in ranked]  # a name from the map has no venues
    is_clear = len(sizes) > 1 and sizes[0] >= _CLEAR_LEAD * sizes[1]
    return ranked[:1] if is_clear else ranked


def _add_mapped(namesakes: list[Named], place: Place) -> None:
    """Unless addresses, or another source, have given the same place already."""
    for at, named in enumerate(namesakes):
        if named.is_venue:
            continue
        if not (known := named.place):
            namesakes[at] = named._replace(place=place)
            return
        reach = sum(one.radius_km or _LANDMARK_KM for one in (known, place))
        km = distance_km((known.lat, known.lon), (place.lat, place.lon))
        if km <= max(reach, _SAME_KM if named.venues else 0):
            return
    namesakes.append(Named(place.name, place, ()))


def _begins(typed: Sequence[str], words: Key) -> bool:
    return all(any(word.startswith(start) for word in words) for start in typed)


def _clusters(members: Sequence[Member]) -> list[list[Member]]:
    """Two towns may each have a street of one name."""
    clusters: list[tuple[Position, list[Member]]] = []
    for member in members:
        if at := member[2]:
            near = (some for first, some in clusters if distance_km(first, at) <= _SAME_KM)
            if (cluster := next(near, None)) is None:
                clusters.append((at, cluster := []))
            cluster.append(member)
    found = sorted((some for _, some in clusters), key=len, reverse=True) or [[]]
    found[0] += [member for member in members if not member[2]]
    return found


def _area(kind: str, members: Sequence[Member]) -> Named:
    spellings = [name for name, _, _ in members]
    name, place = max(sorted(set(spellings)), key=spellings.count), None
    if points := [at for _, _, at in members if at]:
        lat, lon = np.median(points, axis=0).round(6).tolist()
        distances = sorted(distance_km((lat, lon), at) for at in points)
        reach = distances[round(0.9 * (len(distances) - 1))]  # a few are always misplaced
        radius = round(max(_LEAST_KM[kind], reach + 0.2), 1)
        place = Place.model_validate(
            {"name": name, "kind": kind, "lat": lat, "lon": lon, "radius_km": radius}
        )
    return Named(name, place, tuple(venue_id for _, venue_id, _ in members))
