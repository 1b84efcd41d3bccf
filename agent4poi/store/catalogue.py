"""Reads the catalogue: venues, their evidence, and visits."""

import hashlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import ColumnElement, Engine, Executable, bindparam, func, select, true

from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.store import tables
from agent4poi.store.batches import batches
from agent4poi.store.caches import venue_cache
from agent4poi.store.database import is_sqlite, only_writer
from agent4poi.store.venue_table import FIELDS, VenueTable
from agent4poi.store.writer import REVISION, Writer

MAX_EVIDENCE = 300  # the newest of each modality that are read for one venue

_DOCUMENT = select(tables.documents.c.content).where(tables.documents.c.name == bindparam("name"))
_VENUES, _EVIDENCE, _VISITS = (tables.selecting(kind) for kind in (Venue, Evidence, Visit))


class Catalogue:
    is_snapshot = False
    is_indexed = True
    """The word index holds its texts."""
    cut_off: str | None = None
    """The day from which it knows no evidence."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.after_removal: list[Callable[[set[str]], None]] = []
        """Each is given the venues that lost text, and drops what it derived from them."""
        self._remembered = venue_cache()
        self._table: tuple[str | None, VenueTable] | None = None
        self._lock = threading.Lock()

    @contextmanager
    def writing(self, *, dry_run: bool = False) -> Iterator[Writer]:
        """One transaction: all that is written in it is kept, or none of it."""
        with only_writer(self.engine) as connection:
            writer = Writer(connection)
            yield writer
            if dry_run:
                connection.rollback()
                return
            writer.finish()
        for forget in self.after_removal if writer.has_erased else ():
            forget(writer.bereft)

    def venues(self, ids: Iterable[str]) -> dict[str, Venue]:
        """Those that exist."""
        found = {}
        for batch in batches(ids):
            for row in self.rows(_VENUES.where(tables.venues.c.id.in_(batch))):
                found[row.id] = Venue(**row._mapping)
        return found

    def venues_at(self, revision: str | None, ids: Iterable[str]) -> dict[str, Venue]:
        """The same, from memory where that revision's table shows a venue to be unchanged."""
        if (held := self._table) is None or held[0] != revision:
            return self.venues(ids)
        kept = {name: self._remembered.get(name) for name in ids}
        known = {name: venue for name, venue in kept.items() if venue and held[1].lists(venue)}
        found = self.venues(name for name in kept if name not in known)
        for name, venue in found.items():
            self._remembered.put(name, venue)
        return known | found

    def table(self, revision: str | None) -> VenueTable:
        """Read again once the revision has changed, whichever process wrote."""
        with self._lock:
            if self._table is None or self._table[0] != revision:
                revision = self.revision()  # a request that began earlier must not turn it back
            if self._table is None or self._table[0] != revision:
                visited = tables.visits.c.venue_id
                visitors = func.count(tables.visits.c.user_id.distinct())  # each counts once
                counts = self.rows(select(visited, visitors).group_by(visited))
                records = self.rows(select(*(tables.venues.c[name] for name in FIELDS)))
                fresh = VenueTable(records, dict(counts))
                if self._table:
                    fresh.inherit(self._table[1])
                self._table = revision, fresh
            return self._table[1]

    def existing(self, ids: Sequence[str]) -> list[Venue]:
        """In the order given. An unknown id is the caller's mistake."""
        found = self.venues(ids)
        if (unknown := next((name for name in ids if name not in found), None)) is not None:
            raise InputError(f"There is no venue with the id {unknown!r}.")
        return [found[name] for name in ids]

    def with_evidence(self) -> list[str]:
        venue = tables.venues.c
        query = select(venue.id).where(venue.id.in_(select(tables.evidence.c.venue_id)))
        return [row.id for row in self.rows(query.order_by("id"))]

    def named(self, name: str, limit: int = 10) -> list[Venue]:
        """Venues whose name contains the text, the shortest names first."""
        column = tables.venues.c.name
        query = _VENUES.where(column.icontains(name, autoescape=True))
        rows = self.rows(query.order_by(func.length(column), "id").limit(limit))
        return [Venue(**row._mapping) for row in rows]

    def every_venue(self) -> Iterator[Venue]:
        return (Venue(**row._mapping) for row in self.stream(_VENUES))

    def whereabouts(self) -> Iterable[Sequence[Any]]:
        """The id, name, address, latitude and longitude of every venue."""
        column = tables.venues.c
        query = select(column.id, column.name, column.address, column.lat, column.lon)
        return self.rows(query.order_by(self._bytewise(column.id)))

    def evidence(self, venue_id: str, before: str | None = None) -> list[Evidence]:
        column = tables.evidence.c
        query = _EVIDENCE.where(column.venue_id == venue_id, _known(before))
        newest = query.order_by(column.time.desc().nulls_last(), column.id).limit(MAX_EVIDENCE)
        return [
            Evidence(**row._mapping)
            for modality in ("photo", "review", "description")
            for row in self.rows(newest.where(column.modality == modality))
        ]

    def texts(self, venue_ids: Sequence[str]) -> dict[str, list[str]]:
        """All that is written of each venue, however much."""
        column = tables.evidence.c
        found: dict[str, list[str]] = {name: [] for name in venue_ids}
        for batch in batches(found):
            query = select(column.venue_id, column.text).where(column.venue_id.in_(batch))
            for venue_id, text in self.rows(query):
                found[venue_id].append(text)
        return found

    def content_key(self, venue: Venue) -> str:
        """Changes with anything that the five steps or the hours could read of it."""
        return f"{venue.revision} {venue.id}"

    def vector_key(self, venue_id: str) -> str:
        """What the embeddings of its passages are kept under."""
        return venue_id

    def count_evidence(self, venue_id: str, before: str) -> int:
        query = select(func.count()).where(tables.evidence.c.venue_id == venue_id, _known(before))
        return int(self.rows(query)[0][0])

    def review_of(self, visit: Visit) -> str:
        """The text of the review that is this visit, if there is one."""
        column = tables.evidence.c
        query = select(column.text).filter_by(
            **visit.model_dump(include={"user_id", "venue_id", "time"})
        )
        return " ".join(row.text for row in self.rows(query))

    def visits(self, user_id: str) -> list[Visit]:
        """Oldest first."""
        query = _VISITS.where(tables.visits.c.user_id == user_id).order_by("time", "venue_id")
        return [Visit(**row._mapping) for row in self.rows(query)]

    def visit_log(self) -> Iterator[tuple[str, str, str]]:
        """The user, venue and time of every visit, in order of user."""
        column = tables.visits.c
        query = select(column.user_id, column.venue_id, column.time)
        return self.stream(query.order_by(self._bytewise(column.user_id)))

    def given_split(self) -> Iterator[tuple[str, str, str, str, str]]:
        """The same for the visits of a published split, with their part and trajectory."""
        column = tables.visits.c
        query = select(column.user_id, column.venue_id, column.time, column.part, column.trajectory)
        query = query.where(column.part.is_not(None))
        return self.stream(query.order_by(self._bytewise(column.user_id)))

    def counts(self) -> dict[str, int]:
        modality = tables.evidence.c.modality
        by_modality = self.rows(select(modality, func.count()).group_by(modality))
        return {
            "venues": self.rows(select(func.count()).select_from(tables.venues))[0][0],
            **{f"{name}s": count for name, count in by_modality},
            "visits": self.rows(select(func.count()).select_from(tables.visits))[0][0],
        }

    def checksum(self) -> str:
        """Of the venues and their evidence. The same files give the same one anywhere."""
        total = hashlib.blake2b(digest_size=16)
        for table in (tables.venues, tables.evidence):
            for row in self.stream(
                select(table.c.digest).order_by(*map(self._bytewise, table.primary_key))
            ):
                total.update(row.digest.encode())
        return total.hexdigest()

    def document(self, name: str) -> Any:
        with self.engine.connect() as connection:
            return connection.scalar(_DOCUMENT, {"name": name})

    def revision(self) -> str | None:
        """Changes with every write. None while the catalogue is empty."""
        revision: str | None = self.document(REVISION)
        return revision

    def rows(self, query: Executable) -> Sequence[Any]:
        with self.engine.connect() as connection:
            return connection.execute(query).all()

    def stream(self, query: Executable) -> Iterator[Any]:
        with self.engine.connect() as connection:
            yield from connection.execution_options(yield_per=10_000).execute(query)

    def _bytewise(self, column: ColumnElement[str]) -> ColumnElement[str]:
        """SQLite's order, in place of the one of a server's language."""
        return column if is_sqlite(self.engine.url) else column.collate("C")


def _known(before: str | None) -> ColumnElement[bool]:
    """Evidence from before that day. An undated review might be the very visit, so it is not."""
    column = tables.evidence.c
    undated = column.time.is_(None) & (column.modality != "review")
    return true() if before is None else (column.time < before) | undated
