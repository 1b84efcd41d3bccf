"""Writes to the catalogue. A row that is already there, unchanged, is left alone."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select, update

from agent4poi.domain.borrowing import still_borrowing
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.photo import Photo
from agent4poi.domain.venue import Venue, Visit
from agent4poi.store import erasures, tables
from agent4poi.store.batches import batches
from agent4poi.store.database import is_sqlite
from agent4poi.store.encoding import flat_values
from agent4poi.store.holders import Holders, Key, by_keys

REVISION = "revision"
OWN_DOCUMENTS = (REVISION, erasures.LATEST, erasures.LOG)
"""They are about this one database, so no export or backup carries them."""

Record = Venue | Evidence | Visit | Photo

KEY_OF = {
    kind: attrgetter(*(column.name for column in table.primary_key))
    for kind, table in tables.OF.items()
}
_ROWS_AT_ONCE = 1000  # a statement holds at most 32,766 values


class Stored(NamedTuple):
    record: Any
    origin: str | None
    holders: set[str]
    """With the origin."""


Revise = Callable[[Any, Stored], Record | None]
"""What to write in place of a stored record that differs. None leaves that one alone."""


class Writer:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.holders = Holders(connection)
        self.removed: Counter[str] = Counter()
        """By kind: venues, reviews, photos, descriptions, images, visits."""
        self.bereft: set[str] = set()
        """The venues that lost something, whose cached results may still quote it."""
        self.has_erased = False
        self._revision = uuid.uuid4().hex
        self._changed_venues: set[str] = set()
        self._changed = False

    def venue_zones(self) -> dict[str, str | None]:
        """Every venue's id, with its time zone."""
        query = select(tables.venues.c.id, tables.venues.c.timezone)
        return {row.id: row.timezone for row in self.connection.execute(query)}

    def venues(self, *where: ColumnElement[bool]) -> list[Venue]:
        rows = self.connection.execute(tables.selecting(Venue).where(*where))
        return [Venue(**row._mapping) for row in rows]

    def stored(self, kind: type[Record], keys: Sequence[Key]) -> dict[Key, Stored]:
        """Those that exist."""
        table, names = tables.OF[kind], [*kind.model_fields, "origin"]
        rows: Iterable[Any] = by_keys(self.connection, table, names, keys)
        if kind is Venue:  # its JSON is decoded only by a typed query
            query = select(*(table.c[name] for name in names))
            queries = (query.where(table.c.id.in_(ids)) for ids in batches(k[0] for k in keys))
            rows = chain.from_iterable(map(self.connection.execute, queries))
        further, found = self.holders.further(table, keys), {}
        for *values, origin in rows:
            record = kind(**dict(zip(names, values, strict=False)))
            key = key_of(record)
            found[key] = Stored(record, origin, further[key] | ({origin} if origin else set()))
        return found

    def write(
        self, records: Sequence[Record], origin: str | None = None, revise: Revise | None = None
    ) -> Counter[str]:
        """Add or update records of one type, which `origin` then holds. Counts what happened.

        Without an origin, a stored record keeps its own.
        """
        tally: Counter[str] = Counter()
        for batch in batches(records, _ROWS_AT_ONCE):
            tally.update(self._write(batch, origin, revise))
        self._changed |= bool(tally["added"] or tally["updated"])
        return tally

    def remove_evidence(self, keys: Iterable[tuple[str, str, str]]) -> None:
        """Each key is a venue's id, a modality and the evidence's id."""
        self.remove_keys(tables.evidence, keys)

    def remove_keys(self, table: Table, keys: Iterable[Key]) -> None:
        for key in keys:
            self.remove(table, *(c == part for c, part in zip(table.primary_key, key, strict=True)))

    def remove(self, table: Table, *where: ColumnElement[bool]) -> None:
        """Removes the rows and, with a venue, all that is about it."""
        about = table.c.id if table is tables.venues else table.c.venue_id
        removing = delete(table).where(*where).returning(*table.primary_key)
        if not (rows := self.connection.execute(removing).all()):
            return
        noun = tables.NOUNS.get(table)
        self.removed.update(noun or f"{row.modality}s" for row in rows)
        self.holders.drop(table, map(tuple, rows))
        self.erase(() if table is tables.visits else (getattr(row, about.name) for row in rows))
        for batch in batches(row.id for row in rows) if table is tables.venues else ():
            for dependent in tables.DEPENDENT:
                self.remove(dependent, dependent.c.venue_id.in_(batch))

    def erase(self, venue_ids: Iterable[str]) -> None:
        """Something is gone from the catalogue, and must go from what was derived from it."""
        self.bereft.update(venue_ids)
        self._changed = self.has_erased = True

    def mark_changed(self) -> None:
        """Gives the catalogue a new revision, for a change that erases nothing from any venue."""
        self._changed = True

    def put_document(self, name: str, content: Any) -> None:
        self.connection.execute(delete(tables.documents).where(tables.documents.c.name == name))
        self.connection.execute(insert(tables.documents).values(name=name, content=content))

    def finish(self) -> None:
        """Give what changed a new revision, by which cached verdicts are found."""
        venue = tables.venues.c
        for batch in batches(self._changed_venues | self.bereft):
            stale = update(tables.venues).where(
                venue.id.in_(batch), venue.revision != self._revision
            )
            self.connection.execute(stale.values(revision=self._revision))
        if self._changed:
            self.put_document(REVISION, self._revision)
        if self.has_erased:
            self._log_erasure()

    def _log_erasure(self) -> None:
        document = tables.documents.c
        log = self.connection.scalar(select(document.content).where(document.name == erasures.LOG))
        log = erasures.extended(log or [], self.bereft)
        self.put_document(erasures.LOG, log)
        self.put_document(erasures.LATEST, log[-1][0])

    def _write(
        self, records: Sequence[Any], origin: str | None, revise: Revise | None
    ) -> dict[str, int]:
        kind = type(records[0])
        rows = list(dict(zip(map(KEY_OF[kind], records), records, strict=True)).values())
        values = flat_values(kind, rows, origin, self._revision)
        added, updated, left = self._insert(kind, values, len(rows), replacing=False), 0, 0
        if added < len(rows):
            width = len(values) // len(rows)
            updated, left = self._update(rows, values[width - 2 :: width], origin, revise)
        unchanged = len(records) - added - updated - left
        return {"added": added, "updated": updated, "unchanged": unchanged}

    def _update(
        self, rows: Sequence[Any], digests: Sequence[str], origin: str | None, revise: Revise | None
    ) -> tuple[int, int]:
        """Counts the rows that it changed, and those that `revise` left alone."""
        kind = type(rows[0])
        table, given = tables.OF[kind], dict(zip(map(key_of, rows), rows, strict=True))
        wanted = ["digest", "origin", *(column.name for column in table.primary_key)]
        found = {row[2:]: row[:2] for row in by_keys(self.connection, table, wanted, given)}
        differing = [key for key, new in zip(given, digests, strict=True) if found[key][0] != new]
        revised = []
        for key, stored in self.stored(kind, differing).items():
            record, old = revise(given[key], stored) if revise else given[key], stored.record
            if record is None:
                del found[key]
                continue
            if isinstance(record, Venue) and origin and old.borrowed:
                record = still_borrowing(record, old)
            if isinstance(record, Evidence) and record.text != old.text:
                self.erase([record.venue_id])
            revised.append(record)
        values = flat_values(kind, revised, origin, self._revision)
        updated = self._insert(kind, values, len(revised), replacing=True) if revised else 0
        if origin and (taken := {key: was for key, (_, was) in found.items() if was != origin}):
            self.holders.add(table, ((key, was) for key, was in taken.items() if was))
            self.holders.make_origin(table, list(taken), origin)
        return updated, len(given) - len(found)

    def _insert(self, kind: Any, values: tuple[Any, ...], count: int, *, replacing: bool) -> int:
        # Plain SQL with many rows a statement: SQLAlchemy's work on each row would treble the time.
        table, names = tables.OF[kind], [*kind.model_fields, "digest"]
        in_sqlite = is_sqlite(self.connection.engine.url)
        one_row = f"({', '.join(['?' if in_sqlite else '%s'] * (len(names) + 1))})"
        into = (
            f"INTO {table.name} AS t ({', '.join(names)}, origin) "
            f"VALUES {', '.join([one_row] * count)}"
        )
        if replacing:
            key = ", ".join(column.name for column in table.primary_key)
            every = ", ".join(f"{name} = excluded.{name}" for name in names)
            into += f" ON CONFLICT ({key}) DO UPDATE SET {every} WHERE t.digest <> excluded.digest"
        else:  # twice as fast as ON CONFLICT, for which SQLite journals every page that it touches
            into = f"OR IGNORE {into}" if in_sqlite else f"{into} ON CONFLICT DO NOTHING"
        if kind is not Evidence:
            return self.connection.exec_driver_sql(f"INSERT {into}", values).rowcount
        written = self.connection.exec_driver_sql(f"INSERT {into} RETURNING venue_id", values).all()
        self._changed_venues.update(chain(*written))
        return len(written)


def key_of(record: Record) -> Key:
    key: Any = KEY_OF[type(record)](record)
    return (key,) if type(key) is str else key
