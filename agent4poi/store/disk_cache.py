"""Results stored under a hash of what they were computed from, so that none can go stale."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from pydantic import BaseModel, ValidationError
from sqlalchemy import (
    Column,
    Engine,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    bindparam,
    delete,
    func,
    select,
)

from agent4poi.errors import DamagedError
from agent4poi.store.batches import batches
from agent4poi.store.database import ensure_table, for_writing, upsert

Model = TypeVar("Model", bound=BaseModel)
T = TypeVar("T")
P = ParamSpec("P")
Mend = Callable[[Engine], None]

_VENUE: ContextVar[str | None] = ContextVar("agent4poi_venue", default="")


@contextmanager
def derived_from(venue_id: str | None) -> Iterator[None]:
    """What is cached in this block goes when any of that venue's evidence is removed.

    With None, it goes at any removal.
    """
    token = _VENUE.set(venue_id)
    try:
        yield
    finally:
        _VENUE.reset(token)


def _mending(method: Callable[Concatenate["Cache", P], T]) -> Callable[Concatenate["Cache", P], T]:
    """Damage deep in a file shows only when its page is read."""

    @wraps(method)
    def twice_if_need_be(cache: "Cache", /, *arguments: P.args, **named: P.kwargs) -> T:
        try:
            return method(cache, *arguments, **named)
        except DamagedError:
            cache._mend(cache._engine)
            return method(cache, *arguments, **named)

    return twice_if_need_be


class Cache:
    """One table of bytes by key. A write is committed before it returns."""

    def __init__(self, engine: Engine, name: str, mend: Mend) -> None:
        self._engine, self._mend = engine, mend
        self._table = Table(
            f"a4p_cache_{name}",
            MetaData(),
            Column("key", Text, primary_key=True),
            Column("value", LargeBinary, nullable=False),
            Column("venue", Text),  # empty for no venue, and NULL where it was not recorded
            Column("written", Integer),  # in hours since 1970
        )
        column = self._table.c
        wanted = column.key.in_(bindparam("keys", expanding=True))
        self._reading = select(column.key, column.value).where(wanted)
        adding = upsert(engine, self._table)
        renewed = {name: adding.excluded[name] for name in ("value", "venue", "written")}
        self._writing = adding.on_conflict_do_update(index_elements=["key"], set_=renewed)

    @_mending
    def ensure(self) -> None:
        ensure_table(self._engine, self._table)

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        return self._get(list(keys))

    @_mending
    def _get(self, keys: list[str]) -> dict[str, bytes]:
        with self._engine.connect() as connection:
            return {
                key: value
                for batch in batches(keys)
                for key, value in connection.execute(self._reading, {"keys": batch}).all()
            }

    @_mending
    def put(self, values: Mapping[str, bytes], venues: Mapping[str, str] | None = None) -> None:
        """`venues` gives each key's venue, in place of the one named by `derived_from`."""
        if not values:
            return
        rows = [
            {
                "key": k,
                "value": v,
                "venue": venues[k] if venues else _VENUE.get(),
                "written": _hour(),
            }
            for k, v in sorted(values.items())  # in one order, so that two writers cannot deadlock
        ]
        with for_writing(self._engine).begin() as connection:
            connection.execute(self._writing, rows)

    @_mending
    def drop(self, key: str) -> None:
        with for_writing(self._engine).begin() as connection:
            connection.execute(delete(self._table).where(self._table.c.key == key))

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

    @_mending
    def forget(self, venue_ids: Iterable[str]) -> None:
        """Drops what was derived from those venues, or may have been."""
        venue = self._table.c.venue
        with for_writing(self._engine).begin() as connection:
            connection.execute(delete(self._table).where(venue.is_(None)))
            for batch in batches(venue_ids, 30_000):
                connection.execute(delete(self._table).where(venue.in_(batch)))

    @_mending
    def count(self) -> int:
        with self._engine.connect() as connection:
            return connection.scalar(select(func.count()).select_from(self._table)) or 0

    @_mending
    def size(self) -> int:
        """Of the values, in bytes."""
        with self._engine.connect() as connection:
            return connection.scalar(select(func.sum(func.length(self._table.c.value)))) or 0

    @_mending
    def prune(self, older_than_days: float = 0) -> int:
        """Drops what was written that long ago, or at an unknown time. Returns how many."""
        written = func.coalesce(self._table.c.written, 0)
        old = delete(self._table).where(written <= _hour() - 24 * older_than_days)
        with for_writing(self._engine).begin() as connection:
            return connection.execute(old).rowcount


def _hour() -> int:
    return int(time.time() // 3600)
