"""Writes to the catalogue. A row that is already there, unchanged, is left alone."""

import uuid
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select, update

from agent4poi.domain.borrowing import still_borrowing
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.photo import Photo
from agent4poi.domain.venue import Venue, Visit
from agent4poi.store import tables
from agent4poi.store.batches import batches
from agent4poi.store.database import is_sqlite
from agent4poi.store.encoding import flat_values

REVISION = "revision"

Record = Venue | Evidence | Visit | Photo
Key = tuple[str, ...]

KEY_OF = {
    kind: attrgetter(*(column.name for column in table.primary_key))
    for kind, table in tables.OF.items()
}
_ROWS_AT_ONCE = 1000  # a statement holds at most 32,766 values


class Writer:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.removed: Counter[str] = Counter()
        """By kind: venues, reviews, photos, descriptions, images, visits."""
        self.bereft: set[str] = set()
        """The venues that lost something, whose cached results may still quote it."""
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

    def write(self, records: Sequence[Record], origin: str | None = None) -> Counter[str]:
        """Add or update records of one type, which then belong to `origin`. Counts what happened.

        Without an origin, a stored record keeps its own.
        """
        added = updated = 0
        for batch in batches(records, _ROWS_AT_ONCE):
            kept = self._with_loans(batch) if isinstance(batch[0], Venue) and origin else batch
            new, changed = self._upsert(kept, origin)
            added, updated = added + new, updated + changed
        self._changed |= bool(added or updated)
        return Counter(added=added, updated=updated, unchanged=len(records) - added - updated)

    def remove_evidence(self, keys: Iterable[tuple[str, str, str]]) -> None:
        """Each key is a venue's id, a modality and the evidence's id."""
        self.remove_keys(tables.evidence, keys)

    def remove_keys(self, table: Table, keys: Iterable[Key]) -> None:
        for key in keys:
            self.remove(table, *(c == part for c, part in zip(table.primary_key, key, strict=True)))

    def remove(self, table: Table, *where: ColumnElement[bool]) -> None:
        """Removes the rows and, with a venue, all that is about it."""
        about = table.c.id if table is tables.venues else table.c.venue_id
        shown = (about, table.c.modality) if table is tables.evidence else (about,)
        rows = self.connection.execute(delete(table).where(*where).returning(*shown)).all()
        self.removed.update(f"{row[1]}s" if row[1:] else tables.NOUNS[table] for row in rows)
        self._changed |= bool(rows)
        if table is not tables.visits:
            self.bereft.update(row[0] for row in rows)
        for batch in batches(row[0] for row in rows) if table is tables.venues else ():
            for dependent in (tables.evidence, tables.photos, tables.visits):
                self.remove(dependent, dependent.c.venue_id.in_(batch))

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

    def _with_loans(self, venues: list[Any]) -> list[Record]:
        column = tables.venues.c
        found = self.venues(column.id.in_([v.id for v in venues]), column.borrowed.is_not(None))
        before = {venue.id: venue for venue in found}
        return [still_borrowing(v, before[v.id]) if v.id in before else v for v in venues]

    def _upsert(self, records: Sequence[Any], origin: str | None) -> tuple[int, int]:
        # Plain SQL with many rows a statement: SQLAlchemy's work on each row would treble the time.
        kind = type(records[0])
        table, names = tables.OF[kind], [*kind.model_fields, "digest"]
        rows = dict(zip(map(KEY_OF[kind], records), records, strict=True)).values()
        values = flat_values(kind, rows, origin, self._revision)
        in_sqlite = is_sqlite(self.connection.engine.url)
        one_row = f"({', '.join(['?' if in_sqlite else '%s'] * (len(names) + 1))})"
        into = (
            f"INTO {table.name} AS t ({', '.join(names)}, origin) "
            f"VALUES {', '.join([one_row] * len(rows))}"
        )
        about = f"RETURNING {'id' if kind is Venue else 'venue_id'}"
        run = self.connection.exec_driver_sql
        # Twice as fast as ON CONFLICT, for which SQLite journals every page that it touches.
        adding = f"OR IGNORE {into}" if in_sqlite else f"{into} ON CONFLICT DO NOTHING"
        added = run(f"INSERT {adding} {about}", values).all()
        updated: Sequence[Any] = ()
        if len(added) < len(rows):
            key = ", ".join(column.name for column in table.primary_key)
            upsert = f"INSERT {into} ON CONFLICT ({key}) DO UPDATE SET"
            every = ", ".join(f"{name} = excluded.{name}" for name in names)
            updated = run(
                f"{upsert} {every} WHERE t.digest <> excluded.digest {about}", values
            ).all()
            if origin:
                unclaimed = "coalesce(t.origin, '') <> excluded.origin"
                run(f"{upsert} origin = excluded.origin WHERE {unclaimed}", values)
        if kind is Evidence:
            self._changed_venues.update(chain(*added, *updated))
        return len(added), len(updated)
