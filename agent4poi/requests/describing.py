"""A reading in words, and what a follow-up changed in it."""

from collections.abc import Callable, Sequence

from agent4poi.domain.reading import Budget, Need, Place, RequestReading
from agent4poi.text.words import join

NOT_UNDERSTOOD = "Nothing in that follow-up was understood, so nothing has changed."
ALREADY_SO = "That follow-up changes nothing."

_NAMED = 10  # venues
_PER = {"person": " a head", "total": " in all", "item": " each", "night": " a night", None: ""}


def described(reading: RequestReading, name: Callable[[str], str] = str) -> dict[str, list[str]]:
    """The parts that it has, under their headings. `name` gives a venue's name for its id."""
    needs, minutes = reading.needs, reading.stay_minutes
    parts: dict[str, Sequence[object]] = {
        "kind": [join(reading.kinds, "or")],
        "needs": [_need(need) for need in needs if need.role == "must" and not need.allergy],
        "wishes": [_need(need) for need in needs if need.role != "must" and not need.allergy],
        "allergy": [need.text for need in needs if need.allergy],
        "like": [reading.like and name(reading.like)],
        "where": [reading.place and _place(reading.place)],
        "away from": reading.avoid_places,
        "budget": [reading.budget and _budget(reading.budget)],
        "when": [reading.when],
        "stay": [minutes and (f"{minutes} min" if minutes % 30 else f"{minutes / 60:g} h")],
        "company": [reading.company],
        "party": [reading.party],
        "left out": _named(reading.exclude, name),
        "then": [in_a_line(stop, name) for stop in reading.then],
        "corrected": [f"{typed} → {meant}" for typed, meant in reading.corrected.items()],
        "not used": reading.unused,
    }
    filled = {heading: [str(item) for item in items if item] for heading, items in parts.items()}
    return {heading: items for heading, items in filled.items() if items}


def in_a_line(reading: RequestReading, name: Callable[[str], str] = str) -> str:
    parts = described(reading, name)
    asked = [*parts.pop("kind", ()), *parts.pop("needs", ())]
    rest = (f"{heading}: {', '.join(items)}" for heading, items in parts.items())
    return "; ".join(filter(None, [", ".join(asked), *rest]))


def changes(before: RequestReading, after: RequestReading, name: Callable[[str], str]) -> list[str]:
    old, new, sentences = described(before, name), described(after, name), []
    for heading in dict.fromkeys([*new, *old]):
        added = join([item for item in new.get(heading, ()) if item not in old.get(heading, ())])
        gone = join([item for item in old.get(heading, ()) if item not in new.get(heading, ())])
        if heading not in ("left out", "corrected", "not used") and (added or gone):
            said = f"{added} in place of {gone}" if added and gone else added or f"no longer {gone}"
            sentences.append(f"{heading.capitalize()}: {said}.")
    for verb, these, those in (("Left out", after, before), ("Brought back", before, after)):
        others = set(those.exclude)
        if ids := [venue_id for venue_id in these.exclude if venue_id not in others]:
            sentences.append(f"{verb} {join(_named(ids, name))}.")
    return [sentence[:2000] for sentence in sentences]


def _named(ids: Sequence[str], name: Callable[[str], str]) -> list[str]:
    return [*map(name, ids[:_NAMED]), *[f"{len(ids) - _NAMED} more"] * (len(ids) > _NAMED)]


def _need(need: Need) -> str:
    return need.text if need.wanted else f"not {need.text}"


def _place(place: Place) -> str:
    name = place.name or f"{place.lat:.4f}, {place.lon:.4f}"
    if place.on:
        return f"on {name}"
    return f"within {place.radius_km:g} km of {name}" if place.radius_km else f"near {name}"


def _budget(budget: Budget) -> str:
    sums = [None if x is None else f"{budget.currency}{x:,g}" for x in (budget.low, budget.high)]
    bands = [(x and "$" * x) or None for x in (budget.min_band, budget.max_band)]
    return ", ".join(filter(None, [_span(sums, _PER[budget.per]), _span(bands)]))


def _span(ends: Sequence[str | None], per: str = "") -> str:
    low, high = ends
    if low and high:
        return f"{low} to {high}{per}"
    return f"up to {high}{per}" if high else f"from {low}{per}" if low else ""
