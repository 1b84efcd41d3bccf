"""Divides an outing's reading into stops, and gives each what holds for all of them."""

from collections.abc import Sequence

from agent4poi.bank import Bank, Entry
from agent4poi.domain.reading import MAX_STOPS, Budget, Need, Place, RequestReading
from agent4poi.errors import InputError
from agent4poi.requests.asking import hours_of
from agent4poi.requests.editing import usual_stay
from agent4poi.requests.needs import Wants, entry_named
from agent4poi.text.words import join

_OF_THE_PARTY = ("kids", "wheelchair", "dogs")  # who comes to one stop comes to all
_UNHURRIED = 1.5  # the bank's stays are the least that a visit takes
_UNKNOWN_STAY, _ROUNDED_TO = 60, 15  # minutes


def stops_of(whole: RequestReading, bank: Bank, max_walk: float) -> list[RequestReading]:
    given = [whole, *whole.then]
    if len(given) > MAX_STOPS or any(stop.then for stop in whole.then):
        raise InputError(f"An outing has at most {MAX_STOPS} stops, all in the first one's `then`.")
    shared = [need for stop in given for need in stop.needs if is_shared(need, bank)]
    stops = [stop for stop in given if stop.kinds or stop.like or own_needs(stop, bank)]
    if not stops:
        raise InputError("Say what the stops are, as in 'dinner, then drinks nearby'.")
    for_all = {
        "then": (),
        "party": next((stop.party for stop in given if stop.party), None),
        "company": next((stop.company for stop in given if stop.company), None),
        "exclude": tuple(dict.fromkeys(v for stop in given for v in stop.exclude)),
        "avoid_places": tuple(dict.fromkeys(v for stop in given for v in stop.avoid_places)),
    }
    budgets = _budgets(stops, [stop.budget for stop in given if stop.budget], bank)
    return [
        stop.model_copy(
            update=for_all
            | {
                "needs": tuple(dict.fromkeys([*stop.needs, *shared])),
                "budget": budgets[number],
                "place": stop.place or _around(number, stops, whole.place, max_walk),
            }
        )
        for number, stop in enumerate(stops)
    ]


def is_shared(need: Need, bank: Bank) -> bool:
    entry = entry_named(need.text, bank)
    return need.allergy or bool(need.wanted and entry and entry.id in _OF_THE_PARTY)


def own_needs(stop: RequestReading, bank: Bank) -> list[Need]:
    return [need for need in stop.needs if need.wanted and not is_shared(need, bank)]


def entries_of(stop: RequestReading, bank: Bank) -> list[Entry]:
    """With the broader ones that go without saying."""
    named = Wants(stop.kinds, tuple(own_needs(stop, bank))).entries(bank)
    return [*named, *(bank[name] for entry in named for name in entry.covers if name in bank)]


def label_of(stop: RequestReading, bank: Bank) -> str:
    """Its kind and its meal or, with neither, its needs, in the request's own words."""

    def as_said(name: str) -> str:
        return " ".join(word for word, need in stop.searched.items() if need == name) or name

    needs = [need.text for need in own_needs(stop, bank) if not hours_of(need)]
    meals = [text for text in needs if (e := entry_named(text, bank)) and e.topic == "meal"]
    named = [join([*map(as_said, stop.kinds)], "or"), *map(as_said, meals)]
    return " ".join(filter(None, named)) or ", ".join(map(as_said, needs)) or "stop"


def stays_of(stop: RequestReading, bank: Bank) -> tuple[int, int]:
    """In minutes: the usual one, and the shortest."""
    if stop.stay_minutes:
        return stop.stay_minutes, stop.stay_minutes
    least = usual_stay(stop, bank) or _UNKNOWN_STAY
    return max(least, int(_UNHURRIED * least // _ROUNDED_TO) * _ROUNDED_TO), least


def _budgets(
    stops: Sequence[RequestReading], stated: Sequence[Budget], bank: Bank
) -> list[Budget | None]:
    """A total is divided by the length of the stays. Any other ceiling holds at each stop."""
    total = next((b for b in stated if b.per == "total" and b.high is not None), None)
    ceiling = next((b for b in stated if b.per in (None, "person")), None)
    band = next((budget.max_band for budget in stated if budget.max_band), None)
    minutes = [stays_of(stop, bank)[0] for stop in stops]
    budgets: list[Budget | None] = []
    for stop, stay in zip(stops, minutes, strict=True):
        budget = stop.budget
        if total and len(stops) > 1 and (budget is None or budget.per == "total"):
            share = (total.high or 0) * stay // sum(minutes)
            budget = (budget or total).model_copy(update={"low": None, "high": share})
        elif ceiling and budget is None:
            budget = ceiling.model_copy(update={"low": None, "min_band": None})
        if budget and band and not budget.max_band:
            budget = budget.model_copy(update={"max_band": band})
        if budget and not any(entry.scene == "dining" for entry in entries_of(stop, bank)):
            # A park has no price band, and a filter on bands would leave it out.
            budget = budget.model_copy(update={"min_band": None, "max_band": None})
        budgets.append(budget if budget and budget != Budget(per=budget.per) else None)
    return budgets


def _around(
    number: int, stops: Sequence[RequestReading], start: Place | None, max_walk: float
) -> Place | None:
    """Within a walk of where the nearest stop that names a place is to be."""
    placed = [(abs(at - number), at, stop.place) for at, stop in enumerate(stops) if stop.place]
    if not placed:
        return start
    legs, _, place = min(placed, key=lambda item: item[:2])
    radius = place.radius_km and place.radius_km + legs * max_walk
    return place.model_copy(update={"radius_km": radius, "on": False})
