"""When an outing starts, and when each stop may. Times are minutes after its first midnight."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from agent4poi.bank import Bank
from agent4poi.domain.hours import DAY, clock
from agent4poi.domain.moment import Moment
from agent4poi.domain.reading import RequestReading
from agent4poi.features.stops import entries_of, stays_of
from agent4poi.ranking.itinerary import USUAL_WALK, Slot
from agent4poi.text.moments import parse_when, spoken_time

_MORNING, _AFTERNOON, _EVENING = 10 * 60, 15 * 60, 19 * 60
_FIRST_START, _LAST_START, _STEP = 7 * 60, 22 * 60, 30
_INTO_THE_MEAL = 60  # minutes after a meal's hours begin, when people usually sit down
_BY_DAY, _BY_NIGHT = 9, 12  # a kind of visit whose earliest hour is before, or from, this
_SHORTEST_STAY = 15


class Timetable(NamedTuple):
    date: date
    starts: list[int]
    """The best first. There are several where no exact time was given."""
    slots: list[Slot]
    notes: list[str]

    def expected(self) -> list[int]:
        """Each stop's arrival, before any venue is chosen."""
        arrivals, free = [], self.starts[0]
        for slot in self.slots:
            arrivals.append(max(free, slot.earliest))
            free = arrivals[-1] + slot.stay + USUAL_WALK
        return arrivals


def timetable(
    stops: Sequence[RequestReading], when: Moment | None, now: datetime, bank: Bank
) -> Timetable:
    """`when` is the first stop's, and `now` is in the town's time."""
    when = when or _moment(stops[0].when, now)
    day = when.window.day if when else None
    moments = [when, *(_moment(stop.when, now) for stop in stops[1:])]
    slots: list[Slot] = []
    for stop, moment in zip(stops, moments, strict=True):
        slots.append(_slot(stop, moment, day, slots, bank))
    slots = _fitted(slots, stops)
    first, best = slots[0], _usual_start(stops, slots, bank)
    low = first.earliest or min(_FIRST_START, best)
    high = max(_LAST_START, best) if first.latest is None else first.latest
    best = min(max(best, low), high)
    starts = [t for t in range(best % _STEP, high + 1, _STEP) if t >= low]
    starts.sort(key=lambda start: abs(start - best))
    on = (when and when.date) or now.date() + timedelta(((day or 0) - now.weekday()) % 7)
    minute, notes = now.hour * 60 + now.minute, []
    if day is None:
        on = now.date() + timedelta(days=best < minute)
        notes.append(f"No day was given, so this is for {on:%A} {on.day} {on:%B}.")
    elif on == now.date():
        if ahead := [start for start in starts if start >= minute - _STEP]:
            starts = ahead
        elif not (when and when.date):  # said on Friday night, "Friday at noon" is next week's
            on += timedelta(weeks=1)
    return Timetable(on, starts, slots, notes)


def note_on_start(table: Timetable, start: int) -> list[str]:
    is_ours = all(slot.earliest != slot.latest for slot in table.slots)
    return [f"No exact time was given, so it starts at {clock(start)}."] * is_ours


def _moment(text: str | None, now: datetime) -> Moment | None:
    return (spoken_time(text.lower(), now.weekday()) or parse_when(text, None)) if text else None


def _slot(
    stop: RequestReading, moment: Moment | None, day: int | None, before: Sequence[Slot], bank: Bank
) -> Slot:
    stays, window = stays_of(stop, bank), moment.window if moment else None
    is_next_day = bool(window and day is not None and window.day == (day + 1) % 7)
    if not (moment and window and moment.part_of_day):
        meal = _meal_time(stop, bank)
        return Slot(*stays, DAY + (meal or _MORNING) if is_next_day else meal or 0)
    so_far = max((slot.earliest for slot in before), default=0)
    is_after_midnight = bool(before) and window.end < max(so_far - DAY // 4, 5 * 60 * (so_far == 0))
    later = DAY * (is_next_day or is_after_midnight)
    return Slot(*stays, window.start + later, window.end - 1 + later)


def _meal_time(stop: RequestReading, bank: Bank) -> int | None:
    hours = (entry.affordance.hours for entry in entries_of(stop, bank) if entry.topic == "meal")
    return min((window.start for window in hours if window), default=None)


def _fitted(slots: Sequence[Slot], stops: Sequence[RequestReading]) -> list[Slot]:
    """Dinner at seven is cut short for drinks at eight, unless its length was stated."""
    fitted = list(slots)
    for at, (slot, following) in enumerate(pairwise(slots)):
        room = (following.latest or 0) - slot.earliest - USUAL_WALK
        if slot.earliest == slot.latest and room >= _SHORTEST_STAY and not stops[at].stay_minutes:
            fitted[at] = slot._replace(stay=min(slot.stay, room), shortest=min(slot.shortest, room))
    return fitted


def _usual_start(stops: Sequence[RequestReading], slots: Sequence[Slot], bank: Bank) -> int:
    """In time for the first stop that has an hour of its own, or else by the kinds of place."""
    needed = 0
    for stop, slot in zip(stops, slots, strict=True):
        if slot.earliest:
            usual = slot.earliest + _INTO_THE_MEAL * (slot.latest is None)
            if (meal := _meal_time(stop, bank)) and slot.latest is not None:
                usual = min(max(usual, meal + _INTO_THE_MEAL), slot.latest)
            if usual < DAY + 5 * 60:
                return max(0, usual - needed)
        needed += slot.stay + USUAL_WALK
    entries = [entry for stop in stops for entry in entries_of(stop, bank)]
    hours = [entry.earliest for entry in entries if entry.earliest is not None]
    is_by_night = any(hour >= _BY_NIGHT for hour in hours)
    if min(hours, default=0) >= _BY_DAY:
        return _EVENING
    return _AFTERNOON if is_by_night else _MORNING
