"""Finds the venue that a second source's record is of, by name and distance."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from agent4poi.domain.geo import Position, distance_km
from agent4poi.store.venue_table import points_at
from agent4poi.text.words import word_set, words

# Metres within which a match is sure, and within which it is worth a look, by likeness of name.
_REACH = {"same": (150, 500), "alike": (60, 250), "similar": (-1, 60)}
_FARTHEST, _EARTH = _REACH["same"][1], 6.3e6  # metres; a low radius, so that none is missed
_UNINDEXED = 200  # places that may be added before the tree is built again
_ALIKE, _SIMILAR = 0.9, 0.7
_FILLERS = word_set("the a an and of at le la el de")
_KINDS = word_set(
    "cafe caffe coffee restaurant restaurante ristorante bar pub grill kitchen bistro bakery hotel "
    "inn shop store house co company inc ltd llc"
)
_HOSTS = word_set("museum gallery library theatre theater park garden zoo market station hotel")


class Place(NamedTuple):
    id: str
    name: str
    position: Position | None
    address: str | None


class Match(NamedTuple):
    place: Place
    metres: int | None
    sure: bool


class Matcher:
    def __init__(self, places: Iterable[Place]) -> None:
        self._placed: list[Place] = []
        self._tree: Any = None
        self._named: dict[str, list[Place]] = defaultdict(list)
        for place in places:
            self.add(place)

    def add(self, place: Place) -> None:
        self._named["".join(_name(place.name))].append(place)
        if place.position:
            self._placed.append(place)

    def match(self, theirs: Place) -> Match | None:
        """Never sure where two venues fit about equally, as a chain's branches may."""
        ranked = sorted(self._candidates(theirs), key=lambda found: found[0])
        if not ranked:
            return None
        (rank, best), *others = ranked
        rivals = (
            other
            for other_rank, other in others
            if other_rank[:2] == rank[:2] and (other.metres or 0) <= 2 * (best.metres or 0) + 10
        )
        return best._replace(sure=False) if any(rivals) else best

    def _candidates(self, theirs: Place) -> Iterator[tuple[tuple[bool, int, int], Match]]:
        name, door = _name(theirs.name), _door(theirs.address)
        for place in self._named.get("".join(name), ()):
            if not (place.position and theirs.position):
                sure = door is not None and door == _door(place.address)
                yield (not sure, len(_REACH), 0), Match(place, None, sure)
        for place, metres in self._near(theirs.position):
            if likeness := _likeness(name, _name(place.name)):
                sure_within, doubtful_within = _REACH[likeness]
                same_door = door is not None and door == _door(place.address)
                sure = metres <= sure_within or (same_door and likeness != "similar")
                if metres <= doubtful_within:
                    rank = not sure, list(_REACH).index(likeness), metres
                    yield rank, Match(place, metres, sure)

    def _near(self, position: Position | None) -> Iterator[tuple[Place, int]]:
        if position is None or not self._placed:
            return
        from scipy.spatial import KDTree

        if self._tree is None or len(self._placed) > self._tree.n + _UNINDEXED:
            self._tree = KDTree(points_at([place.position for place in self._placed]))
        rows = self._tree.query_ball_point(points_at([position])[0], _FARTHEST / _EARTH)
        for place in (*(self._placed[row] for row in sorted(rows)), *self._placed[self._tree.n :]):
            metres = round(1000 * distance_km(position, place.position or position))
            if metres <= _FARTHEST:
                yield place, metres


def _name(text: str) -> tuple[str, ...]:
    said = words(re.sub(r"\(.*?\)", " ", text)) or words(text) or (text,)
    return tuple(word for word in said if word not in _FILLERS) or said


def _likeness(a: tuple[str, ...], b: tuple[str, ...]) -> str | None:
    if "".join(a) == "".join(b):
        return "same"
    own_a, own_b = (set(name) - _KINDS for name in (a, b))
    shorter, longer = sorted((set(a), set(b)), key=len)
    # "Alder" is "Alder Café". But that is not "Alder Hotel", a museum is not its café,
    # and "Pier 3" is not "Pier 39".
    if own_a and own_a == own_b and shorter <= longer and shorter.isdisjoint(_HOSTS):
        return "alike"
    spelling = SequenceMatcher(None, " ".join(a), " ".join(b))
    ratio = spelling.ratio() if spelling.quick_ratio() >= _SIMILAR else 0
    if (
        ratio >= _ALIKE
        and not shorter < longer
        and re.findall(r"\d+", "".join(a)) == re.findall(r"\d+", "".join(b))
    ):
        return "alike"
    contained = own_a and own_b and (own_a <= own_b or own_b <= own_a)
    return "similar" if contained or ratio >= _SIMILAR else None


def _door(address: str | None) -> tuple[str, str] | None:
    """The house number, and the longest word of the street's name."""
    said = words((address or "").partition(",")[0])
    number = next((word for word in said if word.isdigit()), None)
    street = [w for w in said if w != number and w not in ("street", "avenue", "road", "suite")]
    return (number, max(street, key=len)) if number and street else None
