"""Lets a listing update the stored venue of its id, and objects if that is another venue."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from agent4poi.domain.borrowing import give_back
from agent4poi.domain.venue import Venue
from agent4poi.sources.identity.likeness import Identity
from agent4poi.sources.identity.made_up_ids import made_up_id
from agent4poi.sources.origins import UNNAMED
from agent4poi.store import tables
from agent4poi.store.writer import Stored
from agent4poi.text.words import name_key

if TYPE_CHECKING:
    from agent4poi.sources.importing import Import

# By our name for the column that states them.
_FIELDS = {
    "category": ("categories",),
    "position": ("lat", "lon", "timezone"),
    "address": ("address",),
    "hours": ("hours", "hours_text"),
    "price": ("price",),
    "rating": ("rating",),
    "review_count": ("review_count",),
    "closed": ("closed",),
    "source": ("source",),
}
_AGREEING = 9  # ids that name the same venue in both, for each that does not, in two editions
_RENAMED_AT_ONCE = 3


class Change(NamedTuple):
    id: str
    old: Identity
    new: Identity
    origin: str
    before: str | None
    """The source that wrote it last."""
    is_stranger: bool


class VenueUpdates:
    def __init__(self, job: "Import") -> None:
        self._job = job
        self._changes: list[Change] = []
        self.columns: dict[str, frozenset[str]] = {}
        """What each venue's table has a column for: our names, and attributes' keys."""

    def revise(self, new: Venue, stored: Stored) -> Venue:
        job, old = self._job, give_back(stored.record, lambda _: True)
        is_own = stored.origin in (job.origin, None)
        is_stranger = _is_stranger(new, old, by_place=not is_own)
        if new.id in self.columns and not is_stranger and not job.alone_holds(stored):
            new = _completed(new, old, self.columns[new.id])
        for fact in _lost(old, new):
            job.note("venues", f"the {fact} is no longer stated, so it was dropped", old.name)
        if not is_own and not job.is_former(stored.origin) and _contradicts(new, old):
            job.note("venues", f"they replace what {stored.origin} said of them", old.name)
        was, now = Identity.of(old), Identity.of(new)
        if is_stranger or was != now:
            self._changes.append(Change(new.id, was, now, job.origin, stored.origin, is_stranger))
        return new

    def objections(self) -> Iterator[str]:
        """Once every venue is written."""
        strangers: dict[tuple[str, str | None], list[Change]] = defaultdict(list)
        for change in self._changes:
            if change.is_stranger:
                strangers[change.origin, change.before].append(change)
                self._job.note("venues", "their id now has another name or place", _told(change))
        for (origin, before), some in strangers.items():
            if before not in (origin, None) and not self._is_edition(origin, before, len(some)):
                yield (
                    f"{len(some):,} of this source's ids name other venues in {before}: "
                    f"{_told(some[0])}. Give the new venues ids of their own, or add them with "
                    "`agent4poi enrich FILE --add`, which keeps both. To overwrite, add --force."
                )
                return
        if moved := self._renumbered():
            yield (
                f"The ids now name other venues, which would get each other's reviews and visits: "
                f"{_told(moved)}. Are they row numbers? Give each venue the id that it had. "
                "To overwrite, add --force."
            )

    def _is_edition(self, origin: str, before: str, strangers: int) -> bool:
        agreeing = self._job.writer.holders.sharing(tables.venues, origin)[before] - strangers
        return agreeing >= strangers * (1 if self._job.is_former(before) else _AGREEING)

    def _renumbered(self) -> Change | None:
        """A change that gave an id to another venue, or the first of too many renamings."""
        if not self._changes:
            return None
        job = self._job
        now = job.venues_now()
        vacated = [(change.id, change.old) for change in self._changes]
        vacated += [
            (name, one.identity)
            for name, one in now.items()
            if name not in job.listed and one.origin == job.origin != UNNAMED
        ]
        arrived = [(name, one.identity) for name, one in now.items() if job.listed.get(name)]
        owners: dict[tuple[bool, Any], set[str]] = defaultdict(set)
        for was_vacated, some in ((True, vacated), (False, arrived)):
            for name, identity in some:
                for key in (identity, name_key(identity.name)):
                    owners[was_vacated, key].add(name)
        for change in self._changes:
            took, gave = (
                name_key(one.name) if change.is_stranger else one
                for one in (change.new, change.old)
            )
            if (owners[True, took] | owners[False, gave]) - {change.id}:
                return change
        strangers = [change for change in self._changes if change.is_stranger]
        for change in strangers:
            new, old = change.new, change.old
            is_elsewhere = new.can_be_compared_with(old) and not new.is_near(old)
            if is_elsewhere and change.before in (change.origin, None):  # and of another name
                return change
        updated = Counter(job.listed.values())[False] or len(self._changes)
        is_most = len(strangers) >= _RENAMED_AT_ONCE and 2 * len(strangers) > updated
        return strangers[0] if is_most else None


def _is_stranger(new: Venue, old: Venue, *, by_place: bool) -> bool:
    """A source may move its own venue anywhere. Another must agree on where it is."""
    if new.source and new.source == old.source and not new.id.isdigit():
        return False  # a provider's own id
    now, was = Identity.of(new), Identity.of(old).plain()
    if not now.has_name_like(was):
        return not now.has_door_of(was)
    if not by_place:
        return False
    if now.can_be_compared_with(was):
        return not (now.has_door_of(was) or now.is_near(was))
    kinds = [set(map(name_key, venue.categories)) for venue in (new, old)]
    return _has_made_up_id(new) and all(kinds) and kinds[0].isdisjoint(kinds[1])


def _has_made_up_id(venue: Venue) -> bool:
    return venue.id == made_up_id(venue.name, venue.address or venue.position)


def _completed(new: Venue, old: Venue, columns: frozenset[str]) -> Venue:
    """With what was stored of the things that its table has no column for."""
    kept: dict[str, Any] = {
        field: getattr(old, field)
        for column, fields in _FIELDS.items()
        if column not in columns and not _states(new, fields)
        for field in fields
    }
    stated = columns | set(map(name_key, new.attributes))
    others = {name: value for name, value in old.attributes.items() if name_key(name) not in stated}
    if others:  # in the stored order, so that importing either table again changes nothing
        both = others | new.attributes
        kept["attributes"] = {name: both[name] for name in old.attributes if name in both} | both
    return new.model_copy(update=kept)


def _states(venue: Venue, fields: tuple[str, ...]) -> bool:
    values = (getattr(venue, field) for field in fields)
    return any(value is not None and value is not False and value != () for value in values)


def _lost(old: Venue, new: Venue) -> list[str]:
    lost = [name for name, f in _FIELDS.items() if _states(old, f) and not _states(new, f)]
    kept = set(map(name_key, new.attributes))
    named = {"closed": "closure", "hours": "week of hours", "review_count": "review count"}
    facts = [f"attribute {name}" for name in old.attributes if name_key(name) not in kept]
    return [named.get(name, name) for name in lost] + facts


def _contradicts(new: Venue, old: Venue) -> bool:
    fields = (field for some in _FIELDS.values() if _states(old, some) for field in some)
    return any(getattr(new, field) != getattr(old, field) for field in ("name", *fields)) or any(
        new.attributes.get(name, value) != value for name, value in old.attributes.items()
    )


def _told(change: Change) -> str:
    def described(one: Identity) -> str:
        place = one.address or (one.position and "{:g}, {:g}".format(*one.position))
        return f"{one.name!r} at {place}" if place else repr(one.name)

    return f"{change.id} was {described(change.old)}, and is {described(change.new)} here"
