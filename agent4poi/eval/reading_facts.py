"""A reading as a set of facts, in which two ways to put one meaning are equal."""

from collections.abc import Iterator

from agent4poi.bank import Bank
from agent4poi.domain.hours import DAY
from agent4poi.domain.moment import today
from agent4poi.domain.reading import Need, RequestReading
from agent4poi.requests.allergies import family_of
from agent4poi.requests.needs import BOTH, entry_named, name_of, settled
from agent4poi.text.addresses import key_of
from agent4poi.text.moments import parse_when, spoken_time
from agent4poi.text.words import words

Fact = tuple[str, str]
"""A field, and one of its values."""


def facts_of(
    reading: RequestReading, expected: RequestReading, bank: Bank, zone: str | None
) -> set[Fact]:
    """A radius counts only where the `expected` reading gives one."""
    place, budget = reading.place, reading.budget
    company = reading.company or ("solo" if reading.party == 1 else None)
    single = {
        "place": place and " ".join(key_of(place.name)),
        "radius": place and expected.place and expected.place.radius_km and _km(place.radius_km),
        "like": reading.like,
        "budget": budget and budget.model_dump(exclude={"currency"}, exclude_none=True),
        "when": reading.when and _when(reading.when, zone),
        "stay_minutes": reading.stay_minutes,
        "company": company,
        "party": None if company == "solo" else reading.party,
    }
    stops = zip(reading.then, [*expected.then, *reading.then], strict=False)
    return {
        *((field, str(value)) for field, value in single.items() if value),
        *_needs(reading, bank),
        *(("avoid_places", " ".join(key_of(name))) for name in reading.avoid_places),
        *(("exclude", venue_id) for venue_id in reading.exclude if venue_id != reading.like),
        *(
            ("then", f"{n}: {sorted(facts_of(a, b, bank, zone))}")
            for n, (a, b) in enumerate(stops, 2)
        ),
    }


def _needs(reading: RequestReading, bank: Bank) -> Iterator[Fact]:
    def named(text: str) -> str:
        return name_of(entry) if (entry := entry_named(text, bank)) else " ".join(words(text))

    def plain(need: Need) -> Need:
        options = sorted(BOTH.join(sorted(map(named, o.split(BOTH)))) for o in need.any_of)
        text = " or ".join(options) or named(need.text)
        any_of = tuple(options) * (len(options) > 1)
        return Need(text=text or need.text, role=need.role, wanted=need.wanted, any_of=any_of)

    yield from (("allergy", family_of(need.text)) for need in reading.needs if need.allergy)
    kind = [plain(Need(text="-", any_of=reading.kinds))] if reading.kinds else []
    kinds, needs = settled([*kind, *(plain(n) for n in reading.needs if not n.allergy)], kind, bank)
    # The bank says which of its entries are kinds of place, whichever field they were put in.
    if kinds and all((e := entry_named(name, bank)) and not e.affordance.is_kind for name in kinds):
        kinds, needs = (), (*needs, Need(text=" or ".join(kinds)))
    yield from (("kinds", name) for name in kinds)
    yield from (("needs", f"{n.role} {'not ' * (not n.wanted)}{n.text}") for n in needs)


def _when(text: str, zone: str | None) -> str:
    window = (spoken_time(text.lower(), today(zone)) or parse_when(text, zone)).window
    day = None if window.day is None else (window.day + window.start // DAY) % 7
    start = window.start % DAY
    return f"day {day}, {start // 60:02}:{start % 60:02}, for {window.end - window.start} min"


def _km(radius: float | None) -> str:
    return f"{radius or 0:.1f}"
