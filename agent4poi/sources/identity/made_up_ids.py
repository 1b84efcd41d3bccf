"""Gives a listing that has no id the one that its venue has had so far, or else a new one."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from agent4poi.domain.base import digest
from agent4poi.sources.identity.likeness import Identity
from agent4poi.sources.origins import UNNAMED
from agent4poi.text.words import name_key

_MADE_UP = re.compile(r"(.*-)?[0-9a-f]{6}")
_WORD = re.compile(r"[^\W_]+")
_NEXT_DOOR_KM = 0.1
_MOST_COMPARED = 200  # of the venues that share a name, a door or an initial


class Earlier(NamedTuple):
    """A venue as the catalogue had it before this import."""

    identity: Identity
    origin: str | None


def made_up_id(name: str, place: object) -> str:
    """The same for the same venue in any file, and readable enough to type."""
    slug = "-".join(_WORD.findall(name.lower().replace("'", "")))[:40].strip("-")
    return f"{slug}-{digest(name.lower(), place)[:6]}".lstrip("-")


class MadeUpIds:
    """For one source. `is_former` tells the origins that it may have gone by."""

    def __init__(
        self, earlier: Mapping[str, Earlier], origin: str, is_former: Callable[[str | None], bool]
    ) -> None:
        self._all, self._origin, self._is_former = earlier, origin, is_former
        self._earlier = {name: one for name, one in earlier.items() if _MADE_UP.fullmatch(name)}
        self._unchanged = {one.identity: name for name, one in self._earlier.items()}
        self._taken: dict[str, Identity] = {}
        self.corrected: list[tuple[Identity, Identity]] = []
        """Each as it was, and as it is."""
        self.namesakes: list[Identity] = []
        """New venues that have the name of one which the source no longer lists."""

    def at_once(self, new: Identity, usual: str) -> str | None:
        """None if it depends on what else the source lists. `usual` is the id that it came with."""
        if not self._earlier:
            return self._new_id(new, usual)
        if found := self._unchanged.get(new):
            self._taken[found] = new
        return found

    def settle(self, waiting: Mapping[Identity, str], *, is_whole: bool) -> dict[Identity, str]:
        """The ids of the others. A source that `is_whole` lists every venue that it has."""
        found = self._pair(list(waiting), lambda new, old: _is_listed_as(new, old.identity))
        relisted = Counter(
            self._earlier[name].origin for name in self._taken if name in self._earlier
        )
        held = Counter(one.origin for one in self._earlier.values())
        # Only from a whole edition does a venue's absence say that it is now listed otherwise.
        editions = {origin for origin in relisted if 2 * relisted[origin] >= held[origin]}
        own = {origin for origin in held if origin == self._origin or self._is_former(origin)}
        if is_whole or len(self._taken) + len(waiting) - len(found) >= held[self._origin]:
            editions.add(self._origin)
        editions.discard(UNNAMED)

        def closeness(new: Identity, old: Earlier) -> int:
            if old.origin in editions:
                return _is_correction(new, old.identity) or _may_be_correction(new, old.identity)
            return _is_correction(new, old.identity) if old.origin in own else 0

        corrected = self._pair([new for new in waiting if new not in found], closeness)
        self.corrected = [(self._earlier[name].identity, new) for new, name in corrected.items()]
        found |= corrected
        absent = (one for name, one in self._earlier.items() if name not in self._taken)
        names = {name_key(one.identity.name) for one in absent if one.origin in editions | own}
        for new in (new for new in waiting if new not in found):
            found[new] = self._new_id(new, waiting[new])
            self.namesakes += [new] * (name_key(new.name) in names and self._origin != UNNAMED)
        return found

    def _new_id(self, new: Identity, usual: str) -> str:
        name, tries = usual, 0
        while name in self._taken or name in self._all:
            if name in self._taken and _is_listed_as(new, self._taken[name]):
                return name
            name, tries = made_up_id(new.name, (new.address, new.position, tries)), tries + 1
        self._taken[name] = new
        return name

    def _pair(
        self, waiting: Sequence[Identity], closeness: Callable[[Identity, Earlier], float]
    ) -> dict[Identity, str]:
        """Each with the absent venue that is closest to it, if no other is as close to either."""
        absent: dict[Hashable, list[str]] = defaultdict(list)
        for name, old in self._earlier.items() if waiting else ():
            for key in _keys(old.identity) if name not in self._taken else ():
                absent[key].append(name)
        rivals: dict[Identity | str, list[float]] = defaultdict(list)
        pairs = []
        for new in waiting:
            groups = (absent.get(key, []) for key in _keys(new))
            for name in {name for some in groups if len(some) <= _MOST_COMPARED for name in some}:
                if score := closeness(new, self._earlier[name]):
                    pairs.append((new, name, score))
                    rivals[new].append(score)
                    rivals[name].append(score)
        found = {
            new: name
            for new, name, score in pairs
            if sum(other >= score for other in (*rivals[new], *rivals[name])) == 2
        }
        self._taken |= {name: new for new, name in found.items()}
        return found


def _keys(one: Identity) -> Iterator[Hashable]:
    """A correction leaves at least one of these as it was."""
    yield name_key(one.name), one.house
    yield name_key(one.name)
    if one.address:
        yield one.house, one.street[:1]
    if one.position:
        yield round(one.position[0], 3), round(one.position[1], 3)
    if one.position or not one.address:
        area = [round(degrees, 2) for degrees in one.position or ()]
        yield from ((initial, *area) for initial in one.initials)


def _is_listed_as(new: Identity, old: Identity) -> float:
    """By the same name and address, or position without one. The nearer, the higher."""
    same_place = new.address == old.address and (new.address or new.position == old.position)
    if new.name.lower() != old.name.lower() or not same_place or new.is_far_from(old):
        return 0
    return 1 / (1 + (new.km_to(old) or 0))


def _is_correction(new: Identity, old: Identity) -> int:
    if new.has_name_of(old) and not (new.is_placed or old.is_placed):
        return 5
    if not (new.has_door_of(old) and new.has_name_like(old)) or new.is_far_from(old):
        return 0
    return 5 if new.has_name_of(old) else 4


def _may_be_correction(new: Identity, old: Identity) -> int:
    if not new.can_be_compared_with(old):
        return 2 if new.has_name_of(old) else int(new.has_name_like(old))
    if new.has_name_of(old):
        return 3 if new.has_door_of(old) or new.is_near(old) else 0
    is_next_door = new.house == old.house and (new.km_to(old) or math.inf) <= _NEXT_DOOR_KM
    return int(is_next_door and new.has_name_like(old))
