"""Grounds what a reader marked. A follow-up edits the last reading, and a request an empty one."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from agent4poi.bank import Bank, Entry
from agent4poi.domain.draft import Draft, Mention, Part
from agent4poi.domain.reading import MAX_STOPS, Budget, Need, Per, Place, RequestReading
from agent4poi.errors import InputError
from agent4poi.requests.grounding import money, party
from agent4poi.requests.grounding.names import Names, is_a_pronoun
from agent4poi.requests.grounding.times import When, is_always, read_length, read_when
from agent4poi.requests.needs import Wants
from agent4poi.requests.revising import revised
from agent4poi.requests.routing import asked_in
from agent4poi.requests.wording import searched_in
from agent4poi.text.words import lowered

_CLOSER = 0.9  # of the way to the first result
_BY_THE_GLASS = ("alcohol", "coffee", "tea", "bubble_tea", "juice")
_A_BITE, _USUAL_STAY = 30, 60  # minutes


@dataclass(frozen=True)
class Ground:
    """What a request's words are held against."""

    bank: Bank
    names: Names
    now: datetime
    first_shown: Sequence[str] = ()
    """The results of the conversation's first answer."""


def edited(before: RequestReading, draft: Draft, ground: Ground) -> RequestReading:
    draft = draft.model_copy(update={"mentions": tuple(_placed(m, ground) for m in draft.mentions)})
    edit = _Edit(before, draft.for_the_whole_outing(), ground)
    for part in (edit.venues, edit.needs, edit.party, edit.time, edit.place, edit.budget):
        part()
    later = [edited(RequestReading(), stop, ground) for stop in edit.draft.later]
    stops = (*before.then, *(stop for stop in later if stop.kinds or stop.needs or stop.like))
    if len(stops) >= MAX_STOPS:
        raise InputError(f"That is {len(stops) + 1} stops; the limit is {MAX_STOPS}.")
    edit.set(then=stops, **_from_later_stops(edit.reading, stops, ground.now))
    return edit.reading


def usual_stay(reading: RequestReading, bank: Bank) -> int | None:
    """In minutes. A sandwich for lunch takes as long as a sandwich."""
    for entries in _narrow_then_broad(reading, bank):
        if stays := [entry.stay_minutes for entry in entries if entry.stay_minutes]:
            return min(stays)
    return (
        _A_BITE if any(e.scene == "dining" for e in _narrow_then_broad(reading, bank)[0]) else None
    )


class _Edit:
    def __init__(self, before: RequestReading, draft: Draft, ground: Ground) -> None:
        self.reading, self.draft = before, draft
        self._ground, self._names, self._bank = ground, ground.names, ground.bank

    def set(self, **fields: Any) -> None:
        self.reading = self.reading.model_copy(update=fields)

    def venues(self) -> None:
        names, exclude = self._names, list(self.reading.exclude)
        for mention in self._said("like"):
            found = names.venues(mention.text)
            self.set(like=found[0] if found else self.reading.like)
            exclude += found[1:]  # its other branches
        refusals = self._said("skip")
        # "The second one is loud, not that one" points at one venue.
        for mention in [m for m in refusals if not is_a_pronoun(m.text)] or refusals:
            is_all = mention.meaning == "all" and names.shown
            exclude += names.shown if is_all else names.venues(mention.text)
        for mention in self._said("keep") if exclude else ():
            meant = names.venues(mention.text, among=self._ground.first_shown or exclude)
            exclude = [v for v in exclude if v not in meant]
        asked = (v for m in self._said("about", "versus") for v in names.venues(m.text)[:5])
        refused = (v for v in exclude if v != self.reading.like or v in self.reading.exclude)
        self.set(exclude=tuple(dict.fromkeys(refused)), about=tuple(dict.fromkeys(asked)))
        self.set(asks=asked_in(self.draft, self.reading.about, self._bank))

    def needs(self) -> None:
        before, bank = self.reading, self._bank
        kinds, needs = revised(Wants(before.kinds, before.needs), self.draft, bank)
        is_first = not (before.kinds or before.needs or before.searched)
        is_whole = set(before.kinds) <= set(kinds) and set(before.needs) <= set(needs)
        kept = {word: need for word, need in before.searched.items() if need or is_whole}
        added = {w: need for w, need in searched_in(self.draft, bank).items() if need or is_first}
        self.set(kinds=kinds, needs=needs, searched=kept | added)
        if is_first or self.draft.needs.questions:
            self.set(language=self.draft.needs.language)

    def party(self) -> None:
        if not (said := self._said("party")):
            return
        company, size = party.company_of(said), party.count(said)
        self.set(company=company or self.reading.company, party=size or self.reading.party)
        if self.reading.company == "solo" and (size or 0) > 1:
            self.set(company=None)
        elif company not in (None, "solo") and self.reading.party == 1:
            self.set(party=None)
        if any(mention.meaning == "children" for mention in said) and "kids" in self._bank:
            self._add(Need(text="kids"))

    def time(self) -> None:
        if self._withdraws("time"):
            needs = tuple(need for need in self.reading.needs if not need.text.startswith("open "))
            self.set(when=None, stay_minutes=None, needs=needs)
        for mention in self._said("stay"):
            self._use(mention.text, stay_minutes=read_length(mention.text))
        groups: dict[bool, list[str]] = {}
        for mention in self._said("when"):
            groups.setdefault(bool(self._when(mention.text).hours), []).append(mention.text)
        for said in (text for texts in groups.values() for text in self._together(texts)):
            when = self._when(said)
            if when.hours:
                self._add(Need(text=when.hours.label))
            if when.text():
                earlier = When.of(self.reading.when, self._ground.now)
                self.set(when=when.after(earlier).text())
                self.set(stay_minutes=when.length or self.reading.stay_minutes)
            elif not when.hours:
                self._names.unused.append(said)

    def place(self) -> None:
        names = self._names
        if self._withdraws("area"):
            self.set(place=None, avoid_places=())
        for mention in self._said("near")[:3]:
            if place := names.place(mention.text, self.reading.place):
                avoided = tuple(name for name in self.reading.avoid_places if name != place.name)
                self.set(place=place, avoid_places=avoided)
                named = set(lowered(mention.text))
                self.set(
                    searched={w: n for w, n in self.reading.searched.items() if w not in named}
                )
        for name in filter(None, (names.area(mention.text) for mention in self._said("away"))):
            self.set(avoid_places=tuple(dict.fromkeys([*self.reading.avoid_places, name])))
            if self.reading.place and self.reading.place.name == name:
                self.set(place=None)
        if self._said("closer") and names.shown and not self._said("near"):
            self.set(place=self._closer())

    def budget(self) -> None:
        if self._withdraws("budget"):
            needs = tuple(need for need in self.reading.needs if need.text != "cheap")
            self.set(budget=None, needs=needs)
        said = self._said("money")
        if sums := [mention for mention in said if mention.meaning not in ("cheaper", "dearer")]:
            self.set(party=self.reading.party or money.shared_by(sums))
            found = money.budget_of(sums, self._priced_by(), self.reading.party)
            self._use(", ".join(mention.text for mention in sums), budget=found)
        elif said:
            self._shift(is_down=said[-1].meaning == "cheaper")

    def _priced_by(self) -> Per:
        if money.speaks_of_a_total(self.draft.text):
            return "total"
        narrow, broad = _narrow_then_broad(self.reading, self._bank)
        names = {entry.id for entry in (*narrow, *broad)}
        is_drinks = "restaurant" not in names and not names.isdisjoint(_BY_THE_GLASS)
        return "night" if "hotel" in names else "item" if is_drinks else "person"

    def _shift(self, *, is_down: bool) -> None:
        """From the band of the venue to resemble, or of the first result."""
        like = [self.reading.like] if self.reading.like else []
        others = [*self._names.shown[:1], *like]
        band = self._names.band_of(others[-1 if self._said("like") else 0]) if others else None
        if band and is_down and band > 1:
            self.set(budget=Budget(max_band=band - 1))
        elif band and not is_down and band < 4:
            self.set(budget=Budget(min_band=band + 1))
        else:  # no band is known to lie beyond it, so only the evidence can tell
            opposite = "upscale" if is_down else "cheap"
            self.set(needs=tuple(need for need in self.reading.needs if need.text != opposite))
            self._add(Need(text="cheap" if is_down else "upscale"))

    def _closer(self) -> Place:
        names, place = self._names, self.reading.place
        place = place or (Place(lat=names.here[0], lon=names.here[1]) if names.here else None)
        if not place or (km := names.km_to(names.shown[0], place)) is None:
            raise InputError("Closer to where? Name a place, or give `near`.")
        radius = max(0.001, round(_CLOSER * km, 3))
        return place.model_copy(update={"radius_km": radius, "on": False})

    def _together(self, texts: list[str]) -> list[str]:
        """ "Friday" and "at 8" are one time. Of two clock times, the later corrects the earlier."""
        timed = [text for text in texts if self._when(text).minute is not None]
        return texts if len(timed) > 1 else [", ".join(texts)]

    def _when(self, said: str) -> When:
        entries = [e for some in _narrow_then_broad(self.reading, self._bank) for e in some]
        entries.sort(key=lambda entry: entry.topic not in ("meal", "hours"))
        earliest = next((entry.earliest for entry in entries if entry.earliest is not None), 8)
        stay = self.reading.stay_minutes or usual_stay(self.reading, self._bank) or _USUAL_STAY
        return read_when(said, self._ground.now, earliest, stay)

    def _add(self, need: Need) -> None:
        if all(need.text != other.text for other in self.reading.needs):
            self.set(needs=(*self.reading.needs, need))

    def _use(self, said: str, **found: Any) -> None:
        if None in found.values():
            self._names.unused.append(said)
        else:
            self.set(**found)

    def _said(self, *parts: Part) -> list[Mention]:
        return [mention for mention in self.draft.mentions if mention.part in parts]

    def _withdraws(self, what: str) -> bool:
        return any(mention.meaning == what for mention in self._said("drop"))


def _placed(mention: Mention, ground: Ground) -> Mention:
    """What is exact overrules the model: all hours, and the name of a street here."""
    if mention.part == "want" and is_always(mention.text):
        return mention.model_copy(update={"part": "when", "meaning": ""})
    is_open = mention.part in ("kind", "want") and mention.meaning == "thing"
    if is_open and " " in mention.text and ground.names.is_an_area(mention.text):
        return mention.model_copy(update={"part": "near", "meaning": ""})
    return mention


def _narrow_then_broad(reading: RequestReading, bank: Bank) -> tuple[list[Entry], list[Entry]]:
    entries = Wants(reading.kinds, reading.needs).entries(bank)
    return entries, [bank[name] for entry in entries for name in entry.covers if name in bank]


def _from_later_stops(
    first: RequestReading, stops: Sequence[RequestReading], now: datetime
) -> dict[str, Any]:
    """A day or a total that is named at the end is that of the whole outing."""
    days = (When.of(stop.when, now) for stop in stops)
    day = next((when._replace(minute=None) for when in days if when.day is not None), When())
    totals = (stop.budget for stop in stops if stop.budget and stop.budget.per == "total")
    when = When.of(first.when, now)
    return {
        "when": when.after(day).text() if when.day is None and day.text() else first.when,
        "budget": first.budget or next(totals, None),
    }
