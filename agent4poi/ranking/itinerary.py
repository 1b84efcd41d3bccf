"""Chooses an outing's stops together. Times are minutes after its first midnight."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from agent4poi.domain.geo import distance_km
from agent4poi.domain.hours import DAY, Window
from agent4poi.domain.venue import Venue

DETOUR = 1.25  # streets, over the straight line
USUAL_WALK = 15  # minutes, where a position is unknown
_KM_A_MINUTE = 0.08
_TICK = 5  # minutes, to which walks and waits are rounded up
_LONGEST_WAIT = 30  # minutes, for a door to open
# What each costs, on the scale of a venue's score.
_A_KM, _A_MINUTE_WAITED, _A_MINUTE_CUT, _UNKNOWN_HOURS = 0.1, 0.002, 0.005, 0.1
_FILLED, _SOONER = 1000.0, 10.0  # no score makes up for a stop, and the earlier stop comes first
_PATIENCE = 5000  # steps of the search, after which a plan with every stop filled will do


class Slot(NamedTuple):
    stay: int
    shortest: int
    """What the stay may be cut to, where a venue closes."""
    earliest: int = 0
    latest: int | None = None
    """Of the arrival."""


class Option(NamedTuple):
    venue: Venue
    score: float


class Visit(NamedTuple):
    number: int
    """Of its slot, from 0."""
    venue: Venue
    arrive: int
    leave: int
    walk_km: float | None
    cost: float


Itinerary = tuple[Visit, ...]
Options = Sequence[Sequence[Option]]


def walk_minutes(km: float | None) -> int:
    return USUAL_WALK if km is None else max(1, math.ceil(km / _KM_A_MINUTE / _TICK)) * _TICK


def is_open(venue: Venue, weekday: int, arrive: int, stay: int) -> bool | None:
    """For the whole stay. None where that is not known."""
    days, start = divmod(arrive, DAY)
    window = Window(day=(weekday + days) % 7, start=start, end=start + stay, throughout=True)
    return venue.hours.is_open(window) if venue.hours else None


class Planner:
    def __init__(self, slots: Sequence[Slot], weekday: int, max_walk: float) -> None:
        self.slots, self._weekday, self._max_walk = slots, weekday, max_walk
        self._venues: dict[str, Venue] = {}
        self._km, self._entry = cache(self._km_between), cache(self._entry_from)

    def best(self, options: Options, starts: Sequence[int]) -> tuple[int, Itinerary]:
        """With its start: the first of `starts` at which the most stops can be filled."""
        best = starts[0], _Search(self, options, starts[0]).run()
        for start in starts[1:]:
            if len(best[1]) == sum(map(bool, options)):
                break
            if len(found := _Search(self, options, start).run()) > len(best[1]):
                best = start, found
        return best

    def alternatives(
        self, plan: Itinerary, start: int, at: int, options: Sequence[Option]
    ) -> Iterator[Option]:
        """For one of its visits, the best first: those with which the rest still works."""
        taken, costs = {visit.venue.id for visit in plan}, {}
        arrive, stay = plan[at].arrive, plan[at].leave - plan[at].arrive
        for option in (option for option in options if option.venue.id not in taken):
            last, cost = None, -option.score
            for place, visit in enumerate(plan):
                venue = option.venue if place == at else visit.venue
                if not (last := self.visit(visit.number, venue, last, start)):
                    break
                cost += last.cost
            if last and is_open(option.venue, self._weekday, arrive, stay) is not False:
                costs[option.venue.id] = cost
        fitting = (option for option in options if option.venue.id in costs)
        return iter(sorted(fitting, key=lambda option: costs[option.venue.id]))

    def visit(self, number: int, venue: Venue, last: Visit | None, start: int) -> Visit | None:
        """None where it is too far, too late, or not open for the whole stay."""
        self._venues[venue.id] = venue
        slot, km, cost, free = self.slots[number], None, 0.0, start
        if last:
            km = self._km(last.venue.id, venue.id)
            if km is not None and km > self._max_walk:
                return None
            free = last.leave + walk_minutes(km)
            cost = _A_KM * (self._max_walk if km is None else km)
        if not (entry := self._entry(number, venue.id, max(free, slot.earliest))):
            return None
        arrive, stay, more = entry
        if number == 0 and arrive != start:  # nobody waits at the first door
            return None
        return Visit(number, venue, arrive, arrive + stay, km, cost + more)

    def _km_between(self, one: str, other: str) -> float | None:
        a, b = self._venues[one].position, self._venues[other].position
        return round(DETOUR * distance_km(a, b), 2) if a and b else None

    def _entry_from(self, number: int, venue_id: str, time: int) -> tuple[int, int, float] | None:
        """The arrival, the stay, and what they cost."""
        slot, venue = self.slots[number], self._venues[venue_id]
        last = min(time + _LONGEST_WAIT, time + DAY if slot.latest is None else slot.latest)
        for arrive in range(time, last + 1, _TICK):
            if is_open(venue, self._weekday, arrive, slot.shortest) is False:
                continue
            for stay in (*range(slot.stay, slot.shortest, -_TICK), slot.shortest):
                if (state := is_open(venue, self._weekday, arrive, stay)) is not False:
                    lost = _A_MINUTE_WAITED * (arrive - time) + _A_MINUTE_CUT * (slot.stay - stay)
                    return arrive, stay, lost + _UNKNOWN_HOURS * (not state)
        return None


class _Search:
    """Depth first, with a bound. It never stops early while a fuller plan may exist."""

    def __init__(self, planner: Planner, options: Options, start: int) -> None:
        self._planner, self._options, self._start = planner, options, start
        self._worth = [_FILLED + _SOONER * 2.0**-number for number in range(len(options))]
        tops = [
            worth + max(option.score for option in some) if some else 0.0
            for worth, some in zip(self._worth, options, strict=True)
        ]
        self._at_most = [sum(tops[number:]) for number in range(len(options) + 1)]
        self._later = [
            {option.venue.id for some in options[number:] for option in some}
            for number in range(len(options) + 1)
        ]
        self._seen: dict[object, float] = {}
        self._best: Itinerary = ()
        self._value, self._steps = 0.0, 0

    def run(self) -> Itinerary:
        self._extend(0, (), 0.0)
        return self._best

    def _extend(self, number: int, so_far: Itinerary, value: float) -> None:
        if value + self._at_most[number] <= self._value or self._has_searched_enough():
            return
        if number == len(self._options):
            self._best, self._value = so_far, value
            return
        last, taken = so_far[-1] if so_far else None, {visit.venue.id for visit in so_far}
        state = number, last and (last.venue.id, last.leave), frozenset(taken & self._later[number])
        if self._seen.get(state, -1.0) >= value:
            return
        self._seen[state], steps = value, []
        for venue, score in self._options[number]:
            self._steps += 1
            if venue.id not in taken and (
                visit := self._planner.visit(number, venue, last, self._start)
            ):
                steps.append((self._worth[number] + score - visit.cost, visit))
        for gain, visit in sorted(steps, key=lambda step: -step[0]):
            self._extend(number + 1, (*so_far, visit), value + gain)
        self._extend(number + 1, so_far, value)

    def _has_searched_enough(self) -> bool:
        return self._steps > _PATIENCE and len(self._best) == sum(map(bool, self._options))
