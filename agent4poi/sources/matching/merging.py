"""An import that adds a second source to the venues that the catalogue has."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from agent4poi.domain.base import digest
from agent4poi.domain.borrowing import borrow, give_back
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.photo import Photo
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.progress import Progress
from agent4poi.sources.identity.made_up_ids import Earlier
from agent4poi.sources.importing import Import
from agent4poi.sources.matching.matcher import Matcher, Place
from agent4poi.sources.report import DoubtfulMatch, ImportReport, Matching
from agent4poi.store import tables
from agent4poi.store.batches import batches
from agent4poi.store.inventory import Holding
from agent4poi.store.removal import return_loans
from agent4poi.store.writer import Record, Writer

_SAME_DOOR = 25  # metres; two of one source's records that lie further apart are two branches


class Merging(Import):
    """The source works with its own ids, which are translated on their way to the catalogue.

    `matches` settles doubts, from their id to ours. With `add`, unmatched venues are added.
    """

    _NO_VENUE = "their venue has no match"

    def __init__(
        self,
        writer: Writer,
        progress: Progress,
        *,
        matches: Mapping[str, str],
        add: bool,
        **options: Any,
    ) -> None:
        super().__init__(writer, progress, **options)
        column = tables.venues.c
        wanted = ("id", "name", "lat", "lon", "address", "source", "origin")
        rows = writer.connection.execute(select(*(column[name] for name in wanted))).all()
        if not (rows or add):
            raise InputError("The catalogue has no venues to enrich. Import those first.")
        self._stored = {row.id: (row.source, row.origin) for row in rows}
        self._before = len(rows)
        if unknown := next((ours for ours in matches.values() if ours not in self._stored), None):
            raise InputError(f"There is no venue with the id {unknown!r}.")
        self._matcher = Matcher(
            Place(r.id, r.name, None if r.lat is None else (r.lat, r.lon), r.address) for r in rows
        )
        self._given, self._adds = dict(matches), add
        self._our_zones, self.zones = self.zones, {}
        self._ours: dict[str, str] = {}
        self._own: set[str] = set()
        self._their_names: list[tuple[str, str]] = []
        self._lenders: dict[str, list[tuple[Venue, str]]] = defaultdict(list)
        self._gained: dict[str, set[str]] = defaultdict(set)
        self._doubtful: list[DoubtfulMatch] = []
        self._unmatched = 0

    def begin(self, origin: str, *kinds: str) -> None:
        """A second source comes whole, in one run."""
        super().begin(origin, "venues", "descriptions", "reviews", "photos", "images")

    def add(self, kind: str, record: Venue | Evidence | Visit | Photo) -> None:
        if isinstance(record, Venue):
            self._place(record)
        elif not isinstance(record, Visit):
            super().add(kind, record)

    def drop(self, venue_id: str, modality: str, evidence_id: str) -> None:
        if venue_id in self._ours:
            super().drop(self._ours[venue_id], modality, self._translated(venue_id, evidence_id))

    def add_part(self, venue: Venue, columns: frozenset[str]) -> None:
        self._place(venue)

    def drop_descriptions(self, own_id: str, unsaid: list[tuple[str, bool]]) -> None:
        for venue_id, _ in unsaid:
            self.drop(venue_id, "description", own_id)

    def venues_now(self) -> dict[str, Earlier]:
        """Their ids are their own. Which of our venues each is, the matcher says."""
        return {}

    def share(self, holding: Holding) -> None:
        """The other catalogue's sources hold nothing in this one."""

    def put_document(self, name: str, content: Any) -> None:
        """What was fitted to another catalogue says nothing of this one."""

    def finish(self) -> ImportReport:
        if unknown := next((theirs for theirs in self._given if theirs not in self._ours), None):
            raise InputError(f"The source has no venue with the id {unknown!r}.")
        self._flush_all()
        self._lend()
        if self.sync:
            for origin in self._covered:
                lent = {v for v, some in self._lenders.items() if origin in (o for _, o in some)}
                return_loans(self.writer, {origin}, keep=lent)
        self.zones = self._our_zones | self.zones
        matching = Matching(
            venues=self._before,
            matched=len(self._lenders),
            unmatched=self._unmatched,
            gained={kind: len(venues) for kind, venues in self._gained.items()},
            doubtful=tuple(self._doubtful),
        )
        return super().finish().model_copy(update={"matching": matching})

    def _has_read(self) -> bool:
        """A source with no match has still been read, and its doubts are worth a report."""
        return bool(self._their_names)

    def _place(self, venue: Venue) -> None:
        self._their_names.append((venue.id, venue.name))
        self._named = None
        source, origin = self._stored.get(venue.id, (None, None))
        is_stored = origin == self.origin or (source is not None and source == venue.source)
        if self._adds and is_stored:
            self._keep(venue, venue.id)
        elif ours := self._given.get(venue.id) or (venue.id if is_stored else self._match(venue)):
            self._ours[venue.id] = ours
            self.zones[venue.id] = self._our_zones[ours] or venue.timezone
            self._lenders[ours].append((venue, self.origin))
            if self.sync:
                self.sync.seen.add(hash(ours))
        elif self._adds:
            taken = venue.id in self._stored
            ours = f"{venue.id}-{digest(venue.name, venue.position)[:6]}" if taken else venue.id
            self._keep(venue, ours)
            self._matcher.add(Place(ours, venue.name, venue.position, venue.address))

    def _match(self, venue: Venue) -> str | None:
        match = self._matcher.match(Place(venue.id, venue.name, venue.position, venue.address))
        if match and self._stored[match.place.id][0] == venue.source is not None:
            # A source tells its own venues apart, unless it has mapped one twice.
            twice = match.sure and (match.metres or 0) <= _SAME_DOOR
            match = match if twice or not self._adds else None
        if match and match.sure:
            return match.place.id
        if match is None:
            self._unmatched += 1
            return None
        self._doubtful.append(
            DoubtfulMatch(
                their_id=venue.id,
                their_name=venue.name,
                venue_id=match.place.id,
                name=match.place.name,
                metres=match.metres,
            )
        )
        return None

    def _keep(self, venue: Venue, ours: str) -> None:
        self._ours[venue.id] = ours
        self._own.add(venue.id)
        self._stored[ours] = venue.source, self.origin
        self.zones[venue.id] = self._our_zones[ours] = venue.timezone
        super()._queue("venues", venue.model_copy(update={"id": ours}))

    def _queue(self, kind: str, record: Record) -> None:
        assert isinstance(record, Evidence | Photo)
        ours = self._ours[record.venue_id]
        if record.venue_id not in self._own:
            self._gained[kind].add(ours)
        update = {"venue_id": ours, "id": self._translated(record.venue_id, record.id)}
        super()._queue(kind, record.model_copy(update=update))

    def _translated(self, their_venue: str, evidence_id: str) -> str:
        """Their review 1 must not overwrite our review 1."""
        return evidence_id if their_venue in self._own else f"{their_venue}/{evidence_id}"

    def _names(self) -> list[tuple[str, str]]:
        return self._their_names

    def _lend(self) -> None:
        facts: Counter[str] = Counter()
        for batch in batches(self._lenders):
            filled = []
            for venue in self.writer.venues(tables.venues.c.id.in_(batch)):
                lenders = self._lenders[venue.id]
                origins = {origin for _, origin in lenders}
                venue = give_back(venue, origins.__contains__)
                for other, origin in lenders:
                    venue = borrow(venue, other, origin)
                for name, lender in venue.borrowed.items():
                    if lender.origin in origins:
                        fact = "attributes" if name in venue.attributes else name.lower()
                        self._gained[fact].add(venue.id)
                filled.append(venue)
            facts.update(self.writer.write(filled))
        if facts:
            self._waiting.setdefault("listings", [])
            self._tallies["listings"].update(facts)
