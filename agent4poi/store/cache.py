"""Results stored under a hash of what they were computed from, so that none can go stale."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from sqlalchemy import (
    Column,
    Engine,
    LargeBinary,
    MetaData,
    Table,
    Text,
    delete,
    func,
    inspect,
    select,
)
from sqlalchemy.dialects.sqlite import insert

from agent4poi.store.batches import batches
from agent4poi.store.database import for_writing

Model = TypeVar("Model", bound=BaseModel)

_VENUE: ContextVar[str] = ContextVar("agent4poi_venue", default="")


@contextmanager
def derived_from(venue_id: str) -> Iterator[None]:
    """What is cached in this block goes when any of that venue's evidence is removed."""
    token = _VENUE.set(venue_id)
    try:
        yield
    finally:
        _VENUE.reset(token)


class Cache:
    """One table of bytes by key. A write is committed before it returns."""

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._table = Table(
            f"a4p_cache_{name}",
            MetaData(),
            Column("key", Text, primary_key=True),
            Column("value", LargeBinary, nullable=False),
            Column("venue", Text),  # empty for no venue, and NULL where it was not recorded
        )
        self._table.create(engine, checkfirst=True)
        if len(inspect(engine).get_columns(self._table.name)) < len(self._table.c):
            with for_writing(engine).begin() as connection:
                connection.exec_driver_sql(f"ALTER TABLE {self._table.name} ADD venue TEXT")

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        column = self._table.c
        with self._engine.connect() as connection:
            return {
                row.key: row.value
                for batch in batches(keys)
                for row in connection.execute(
                    select(column.key, column.value).where(column.key.in_(batch))
                )
            }

    def put(self, values: Mapping[str, bytes], venues: Mapping[str, str] | None = None) -> None:
        """`venues` gives each key's venue, in place of the one named by `derived_from`."""
        if not values:
            return
        statement = insert(self._table)
        new = statement.excluded
        upsert = statement.on_conflict_do_update(set_={"value": new.value, "venue": new.venue})
        rows = [
            {"key": key, "value": value, "venue": venues[key] if venues else _VENUE.get()}
            for key, value in values.items()
        ]
        with for_writing(self._engine).begin() as connection:
            connection.execute(upsert, rows)

    def get_models(self, keys: Iterable[str], kind: type[Model]) -> dict[str, Model]:
        """An entry that no longer fits its type counts as missing, and is computed again."""
        found = {}
        for key, value in self.get(keys).items():
            try:
                found[key] = kind.model_validate_json(value)
            except ValidationError:
                continue
        return found

    def put_models(
        self, values: Mapping[str, BaseModel], venues: Mapping[str, str] | None = None
    ) -> None:
        dumped = {k: v.model_dump_json(exclude_defaults=True).encode() for k, v in values.items()}
        self.put(dumped, venues)

    def forget(self, venue_ids: Iterable[str]) -> None:
        """Drops what was derived from those venues, or may have been."""
        venue = self._table.c.venue
        with for_writing(self._engine).begin() as connection:
            for batch in batches(venue_ids, 30_000):
                connection.execute(delete(self._table).where(venue.in_(batch) | venue.is_(None)))

    def count(self) -> int:
        with self._engine.connect() as connection:
            return connection.scalar(select(func.count()).select_from(self._table)) or 0
