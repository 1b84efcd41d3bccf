"""Which sources hold a row. Its `origin` is the one that wrote it last; the others are here."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    and_,
    delete,
    exists,
    func,
    select,
    update,
)

from agent4poi.store import tables
from agent4poi.store.batches import batches
from agent4poi.store.database import is_sqlite

Key = tuple[str, ...]

_ALSO = tables.holders
_PARTS = ("key1", "key2", "key3")
_KEYS_AT_ONCE = 1000


def joins(table: Table) -> ColumnElement[bool]:
    """Pairs a table's rows with their further holders."""
    pairs = zip(_PARTS, table.primary_key, strict=False)
    return and_(_ALSO.c.held_in == table.name, *(_ALSO.c[part] == own for part, own in pairs))


def held_by(table: Table, origin: str) -> ColumnElement[bool]:
    return (table.c.origin == origin) | exists().where(joins(table), _ALSO.c.origin == origin)


def held_outside(table: Table, origins: Collection[str]) -> ColumnElement[bool]:
    further = exists().where(joins(table), _ALSO.c.origin.not_in(origins))
    return func.coalesce(table.c.origin, "").not_in(origins) | further


def by_keys(
    connection: Connection, table: Table, wanted: Sequence[str], keys: Iterable[Key]
) -> Iterator[Any]:
    """Those columns of the rows whose primary key starts with one of the keys."""
    mark = "?" if is_sqlite(connection.engine.url) else "%s"
    for batch in batches(keys, _KEYS_AT_ONCE):
        names = [column.name for column in table.primary_key][: len(batch[0])]
        listed = ", ".join([f"({', '.join([mark] * len(names))})"] * len(batch))
        same = " AND ".join(f"t.{name} = k.column{n}" for n, name in enumerate(names, start=1))
        # SQLite would scan the table for `(a, b) IN (...)`.
        yield from connection.exec_driver_sql(
            f"SELECT {', '.join(f't.{name}' for name in wanted)} "
            f"FROM (VALUES {listed}) AS k CROSS JOIN {table.name} AS t WHERE {same}",
            tuple(chain.from_iterable(batch)),
        ).all()


class Holders:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._mark = "?" if is_sqlite(connection.engine.url) else "%s"

    def further(self, table: Table, keys: Iterable[Key]) -> dict[Key, set[str]]:
        """For each row, its holders other than its origin."""
        found, wanted = defaultdict(set), ["origin", *_PARTS[: len(table.primary_key)]]
        for origin, *key in by_keys(
            self._connection, _ALSO, wanted, ((table.name, *key) for key in keys)
        ):
            found[tuple(key)].add(origin)
        return found

    def add(self, table: Table, held: Iterable[tuple[Key, str]]) -> None:
        marks = ", ".join([self._mark] * len(_ALSO.c))
        self._run(
            f"INSERT INTO {_ALSO.name} VALUES ({marks}) ON CONFLICT DO NOTHING",
            [(*_padded(table, key), origin) for key, origin in held],
        )

    def drop(self, table: Table, keys: Iterable[Key], origin: str | None = None) -> None:
        """That further holder of the rows, or all of them."""
        if not self._connection.scalar(select(exists().where(_ALSO.c.held_in == table.name))):
            return
        only = () if origin is None else (origin,)
        where = self._equal(["held_in", *_PARTS, *["origin"] * len(only)])
        rows = [(*_padded(table, key), *only) for key in keys]
        self._run(f"DELETE FROM {_ALSO.name} WHERE {where}", rows)

    def make_origin(self, table: Table, keys: Sequence[Key], origin: str) -> None:
        where = self._equal(column.name for column in table.primary_key)
        rows = [(origin, *key) for key in keys]
        self._run(f"UPDATE {table.name} SET origin = {self._mark} WHERE {where}", rows)
        self.drop(table, keys, origin)

    def sharing(self, table: Table, origin: str) -> Counter[str]:
        """How many of the rows that a source wrote last each other source holds too."""
        query = select(_ALSO.c.origin, func.count()).join(table, joins(table))
        query = query.where(table.c.origin == origin).group_by(_ALSO.c.origin)
        return Counter({row[0]: row[1] for row in self._connection.execute(query)})

    def succeed(self, table: Table, former: str, origin: str) -> None:
        """The `former` source lets go of the rows that it shares with its successor."""
        shared = exists().where(joins(table), table.c.origin == origin)
        self._connection.execute(delete(_ALSO).where(_ALSO.c.origin == former, shared))

    def withdraw(self, table: Table, origins: Collection[str]) -> None:
        """Leaves those sources only the rows that no other holds."""
        run = self._connection.execute
        run(delete(_ALSO).where(_ALSO.c.held_in == table.name, _ALSO.c.origin.in_(origins)))
        heir = select(func.min(_ALSO.c.origin)).where(joins(table)).scalar_subquery()
        shared = table.c.origin.in_(origins) & exists().where(joins(table))
        run(update(table).where(shared).values(origin=heir))
        run(delete(_ALSO).where(exists().where(joins(table), table.c.origin == _ALSO.c.origin)))

    def _equal(self, names: Iterable[str]) -> str:
        return " AND ".join(f"{name} = {self._mark}" for name in names)

    def _run(self, statement: str, rows: list[tuple[str, ...]]) -> None:
        if rows:
            self._connection.exec_driver_sql(statement, rows)


def _padded(table: Table, key: Key) -> Key:
    return (table.name, *key, "", "")[: len(_PARTS) + 1]
