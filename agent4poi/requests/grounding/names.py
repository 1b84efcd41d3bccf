"""Finds the places and venues that a request names, and the results that a follow-up points at."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from agent4poi.bank import Bank
from agent4poi.bank.rules import FactRules
from agent4poi.domain.context import Area
from agent4poi.domain.geo import Position, distance_km
from agent4poi.domain.reading import Place, RequestReading
from agent4poi.domain.venue import price_band
from agent4poi.errors import InputError
from agent4poi.requests.needs import entry_named
from agent4poi.search.places import Gazetteer, Named, likeliest
from agent4poi.store.venue_table import VenueTable
from agent4poi.text.addresses import key_of
from agent4poi.text.numbers import with_digits
from agent4poi.text.words import WORD, join, word_set, words

_CUES = word_set(
    """near nearby nearer close closer closest to by at on in off along around round up down from of
    next opposite across beside behind outside within a an the no not more than far less under walk
    walking distance stroll short quick easy minute min mile km m metre meter block corner just
    right away drive driving ride few couple half somewhere area side end part district over or so
    max door step stone throw vicinity toward handy for convenient and here there"""
)
_AREAS = word_set("district side end part")
_DISTANCE = re.compile(
    r"(\d{1,5}(?:\.\d+)?|half an?|an?)[ -]?(km|kilomet|mi(?:les?)?\b|m\b|met|min|block|yard)"
)
_KM = {"k": 1.0, "mi": 1.609, "mil": 1.609, "min": 0.08, "m": 0.001, "b": 0.12, "y": 0.0009}
_DRIVING = 6  # times as fast as walking
_NEAR_KM, _WALK_KM, _BESIDE_KM = 2.0, 1.0, 0.3
_ON_FOOT = re.compile(r"walk|stroll|next|opposite|across|corner|beside|behind|steps")
_ON_STREET = re.compile(r"(?:\w+ )??(?:on|along|in|down|up)\b")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_POINTING = word_set("it that this there these those them one place both they either top last")


@dataclass
class Names:
    """What cannot be found is noted, for the answer to report."""

    known: Callable[[], Gazetteer]
    table: VenueTable
    bank: Bank
    here: Position | None = None
    shown: Sequence[str] = ()
    """The ids of the last answer's results."""
    warnings: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    corrected: dict[str, str] = field(default_factory=dict)

    def place(self, said: str, earlier: Place | None = None) -> Place | None:
        """From a name, with any preposition and distance. A distance alone is from `earlier`."""
        if not (named := self._one(said, "place")):
            origin = earlier or (Place(lat=self.here[0], lon=self.here[1]) if self.here else None)
            return None if said in self.unused else self._around(origin, said)
        if named.place is None:
            self._report(said, f"{named.name} has no known position, so it was not used.")
            return None
        text, place = with_digits(said), Place(**named.place.model_dump())
        lead = text.partition(next(iter(WORD.findall(named.name.lower())), "").strip() or " ")[0]
        radius = _distance(text)
        is_on = place.kind == "street" and not radius and (not lead or _ON_STREET.match(lead))
        radius = radius or place.radius_km or (_WALK_KM if _ON_FOOT.search(lead) else _NEAR_KM)
        return place.model_copy(update={"radius_km": radius, "on": bool(is_on)})

    def place_called(self, name: str) -> Place:
        """For an argument, which is refused where a request's words would only be reported."""
        apart = replace(self, warnings=[], unused=[])
        if not (place := apart.place(f"near {name}" if not self.known().exactly(name) else name)):
            problem = [*apart.warnings, f"No place called {name!r} is known here."][0]
            raise InputError(problem.replace(", so it was not used", ""))
        return place.model_copy(update={"on": False})

    def area_of(self, reading: RequestReading) -> Area:
        place, only, named = reading.place, None, [reading.like] if reading.like else []
        if place and place.name and place.kind != "position":
            same = [n for n in self.known().exactly(place.name) if n.place]
            here = likeliest(same, (place.lat, place.lon))[:1]
            only = next((n.venues for n in here if place.on and n.venues), None)
            named += [v for n in same if n.is_venue and place.kind == "landmark" for v in n.venues]
        avoided = (v for name in reading.avoid_places for v in self._within(name))
        return Area(only=only, avoided=tuple(dict.fromkeys(avoided)), named=tuple(named))

    def is_an_area(self, name: str) -> bool:
        return any(named.place and not named.is_venue for named in self.known().exactly(name))

    def band_of(self, venue_id: str) -> int | None:
        row = self.table.rows.get(venue_id)
        return None if row is None else price_band(self.table.prices[row] or "")

    def km_to(self, venue_id: str, place: Place) -> float | None:
        there = next((named.place for named in self.known().of_venues([venue_id])), None)
        return distance_km((place.lat, place.lon), (there.lat, there.lon)) if there else None

    def _within(self, name: str) -> Iterator[str]:
        """An area's addresses. Of a landmark, or an area that only the map knows, what is near."""
        if not (found := self.known().exactly(name) or self.known().find(name)[0]):
            self._report(name, f"No place called {name!r} is known here, so it was not used.")
        for named in [n for n in found if not n.is_venue] or found:
            yield from named.venues
            if (place := named.place) and (named.is_venue or not named.venues):
                km = self.table.km_from((place.lat, place.lon), np.arange(len(self.table.ids)))
                near = np.flatnonzero(km <= (place.radius_km or _BESIDE_KM))
                yield from (self.table.ids[row] for row in near.tolist())

    def _around(self, origin: Place | None, said: str) -> Place | None:
        text = with_digits(said)
        if not (radius := _distance(text) or (_WALK_KM if _ON_FOOT.search(text) else None)):
            return None
        if origin is None:
            self._report(
                said, f"{said!r} was not used: name a place to measure from, or give `near`."
            )
        return origin and origin.model_copy(update={"radius_km": radius, "on": False})

    def area(self, said: str) -> str | None:
        named = self._one(said, "place")
        return named and named.name

    def venues(self, said: str, *, among: Sequence[str] | None = None) -> list[str]:
        """By name or, in a follow-up, by their places `among` the results."""
        among = self.shown if among is None else among
        is_a_name = any(named.is_venue for named in self.known().exactly(said))
        if among and not is_a_name and (pointed := _pointed_at(said, among)):
            return pointed
        if not is_a_name and (_POINTING | {"the"}).issuperset(words(said)):
            return []
        found, _ = self.known().find(said, venues_only=True)
        if listed := [named.venues[0] for named in found if named.venues[0] in among]:
            return listed
        if len(found) > 1 and len({key_of(named.name) for named in found}) == 1:
            return [named.venues[0] for named in found]  # the branches of a chain
        described = self._of_kind(said, among) if among and not found else []
        named = None if described else self._one(said, "venue")
        return described[:1] or list(named.venues if named else ())

    def _one(self, said: str, what: str) -> Named | None:
        name, found = self._found(said, venues_only=what == "venue")
        found = likeliest(found, self.here)
        if len(found) == 1:
            return found[0]
        if found:
            some = list(dict.fromkeys(named.name for named in found))
            choice = join(some[:4], "or") if len(some) > 1 else f"any of {len(found)} of that name"
            self._report(said, f"{name!r} could be {choice}, so it was not used. Say which.")
        elif name:
            self._report(said, f"No {what} called {name!r} is known here, so it was not used.")
        return None

    def _found(self, said: str, *, venues_only: bool) -> tuple[str, list[Named]]:
        spans, known = list(WORD.finditer(said)), self.known()
        is_cue = [w.isdecimal() or _is_cue(w) for w in (with_digits(span[0]) for span in spans)]
        if all(is_cue) and not known.exactly(said):
            return "", []
        first = is_cue.index(False) if False in is_cue else 0
        last = len(spans) - (is_cue[::-1].index(False) if False in is_cue else 0)

        def exact(runs: Sequence[tuple[int, int]]) -> list[Named]:
            texts = (said[spans[a].start() : spans[b - 1].end()] for a, b in runs)
            some = ([n for n in known.exactly(t) if n.is_venue or not venues_only] for t in texts)
            return next(filter(None, some), [])

        name = said[spans[first].start() : spans[last - 1].end()]
        wider = [(a, b) for a in range(first + 1) for b in range(len(spans), last - 1, -1)]
        if found := exact(wider[-100:]):
            return name, found
        is_an_area = not _AREAS.isdisjoint(words(said[spans[last - 1].end() :]))
        if not is_an_area and (ids := self._of_kind(name, self.table.ids)):  # the library
            some = known.of_venues(ids)
            return name, [n for n in some if {*words(name)} <= {*words(n.name)}] or some
        found, is_misspelt = known.find(name, venues_only=venues_only)
        if is_misspelt and len(found) == 1:
            self.corrected[name] = found[0].name
        inner = [(a, last) for a in range(first, last - 1)] + [
            (first, b) for b in range(last, first + 1, -1)
        ]
        return name, found or exact(inner[:40])

    def _of_kind(self, said: str, ids: Sequence[str]) -> list[str]:
        name = " ".join(word for word in words(said) if word not in _POINTING | {"the"})
        if not (entry := entry_named(name, self.bank)):
            return []
        rules, table = FactRules(entry.affordance), self.table
        rows = ((v, table.rows[v]) for v in ids if v in table.rows)
        listed = {v: table.categories[row] for v, row in rows if not table.closed[row]}
        found = [v for v, names in listed.items() if rules.categories(tuple(names)) == 1]
        # The zoo, and not every place with animals.
        return [v for v in found if any(words(c) == words(name) for c in listed[v])] or found

    def _report(self, said: str, warning: str) -> None:
        self.unused.append(said)
        self.warnings.append(warning)


def is_a_pronoun(said: str) -> bool:
    return words(said)[:1] in (("that",), ("this",), ("it",)) and _POINTING.issuperset(words(said))


def _is_cue(word: str) -> bool:
    return _CUES.issuperset(words(word)) or bool(_DISTANCE.fullmatch(word))


def _distance(text: str) -> float | None:
    if not (found := _DISTANCE.search(text)) or found[0] in ("am", "a m", "an m"):
        return None
    count = {"h": 0.5, "a": 1}.get(found[1][0]) or float(found[1])
    unit = _KM.get(found[2][:3]) or _KM[found[2][0]]
    is_driven = found[2] == "min" and re.search("driv|car|taxi|cab|ride", text)
    return round(count * unit * (_DRIVING if is_driven else 1), 3) or None


def _pointed_at(said: str, shown: Sequence[str]) -> list[str]:
    text = re.sub(r"(?<!number )(?<!no )(?<!option )(?<!#)\bones?\b", "that", said.lower())
    text = with_digits(text)
    if run := re.search(r"\b(first|top|last|bottom) ([2-9])\b", text):
        return list(shown[: int(run[2])] if run[1] in ("first", "top") else shown[-int(run[2]) :])
    if re.search(r"\b(?:these|those|them|both|they|either)\b", text):
        return list(shown[:2] if re.search(r"\b(?:both|2|either)\b", text) else shown)
    numbers = {word: n for n, word in enumerate(_ORDINALS, 1)} | {"top": 1}
    numbers |= {"last": len(shown), "bottom": len(shown), "middle": (len(shown) + 1) // 2}
    places = [numbers.get(w) or int(w) for w in re.findall(rf"\d{{1,9}}|{'|'.join(numbers)}", text)]
    if beyond := [place for place in places if not 1 <= place <= len(shown)]:
        raise InputError(f"There is no number {beyond[0]} among {len(shown)} places.")
    is_that_one = (_POINTING | {"the", "spot"}).issuperset(words(text))
    return [shown[place - 1] for place in places or [1] * is_that_one]
