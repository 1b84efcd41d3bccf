"""Writes to the catalogue. A row that is already there, unchanged, is left alone."""

import hashlib
import json
import uuid
from collections import Counter
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, Table, bindparam, delete, insert, select, update

from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue, Visit
from agent4poi.store import tables
from agent4poi.store.batches import batches

REVISION = "revision"

Record = Venue | Evidence | Visit
_TABLES: dict[type[Value], Table] = {
    Venue: tables.venues,
    Evidence: tables.evidence,
    Visit: tables.visits,
}


class Writer:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._revision = uuid.uuid4().hex
        self._changed_venues: set[str] = set()
        self._changed = False

    def venue_zones(self) -> dict[str, str | None]:
        """Every venue's id, with its time zone."""
        query = select(tables.venues.c.id, tables.venues.c.timezone)
        return {row.id: row.timezone for row in self._connection.execute(query)}

    def write(self, records: list[Record]) -> Counter[str]:
        """Add or update a few hundred records of one type. Counts them by what happened."""
        table = _TABLES[type(records[0])]
        names = [column.name for column in table.primary_key]
        rows = {tuple(getattr(record, name) for name in names): _row(record) for record in records}
        stored = self._digests(table, list(rows))
        added = [row for key, row in rows.items() if key not in stored]
        updated = [
            row for key, row in rows.items() if stored.get(key, row["digest"]) != row["digest"]
        ]
        if added:
            self._connection.execute(insert(table), added)
        if updated:
            same_key = [table.c[name] == bindparam(f"old_{name}") for name in names]
            keyed = [row | {f"old_{name}": row[name] for name in names} for row in updated]
            self._connection.execute(update(table).where(*same_key), keyed)
        if table is not tables.visits:
            owner = "id" if table is tables.venues else "venue_id"
            self._changed_venues.update(row[owner] for row in added + updated)
        self._changed |= bool(added or updated)
        unchanged = len(records) - len(added) - len(updated)
        return Counter(added=len(added), updated=len(updated), unchanged=unchanged)

    def remove_evidence(self, keys: Iterable[tuple[str, str, str]]) -> None:
        """Each key is a venue's id, a modality and the evidence's id."""
        for key in keys:
            same = (
                column == part
                for column, part in zip(tables.evidence.primary_key, key, strict=True)
            )
            if self._connection.execute(delete(tables.evidence).where(*same)).rowcount:
                self._changed_venues.add(key[0])
                self._changed = True

    def put_document(self, name: str, content: Any) -> None:
        self._connection.execute(delete(tables.documents).where(tables.documents.c.name == name))
        self._connection.execute(insert(tables.documents).values(name=name, content=content))

    def finish(self) -> None:
        """Give what changed a new revision, by which cached verdicts are found."""
        for batch in batches(self._changed_venues):
            changed = update(tables.venues).where(tables.venues.c.id.in_(batch))
            self._connection.execute(changed.values(revision=self._revision))
        if self._changed:
            self.put_document(REVISION, self._revision)

    def _digests(self, table: Table, keys: list[tuple[str, ...]]) -> dict[tuple[str, ...], str]:
        # Joining on the keys uses the primary key's index, where a row-value IN scans the table.
        names = [column.name for column in table.primary_key]
        one_row = f"({', '.join('?' * len(names))})"
        same_key = " AND ".join(f"t.{name} = k.{name}" for name in names)
        rows = self._connection.exec_driver_sql(
            f"WITH k({', '.join(names)}) AS (VALUES {', '.join([one_row] * len(keys))}) "
            f"SELECT k.*, t.digest FROM k CROSS JOIN {table.name} AS t WHERE {same_key}",
            tuple(part for key in keys for part in key),
        )
        return {tuple(row[:-1]): row[-1] for row in rows}


def _row(record: Record) -> dict[str, Any]:
    row = record.model_dump(mode="json")
    content = json.dumps([value for name, value in row.items() if name != "revision"])
    return row | {"digest": hashlib.blake2b(content.encode(), digest_size=8).hexdigest()}
