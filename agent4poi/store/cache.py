"""Results stored under a hash of what they were computed from, so that none can go stale."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from sqlalchemy import Column, Engine, LargeBinary, MetaData, Table, Text, func, select
from sqlalchemy.dialects.sqlite import insert

from agent4poi.store.batches import batches
from agent4poi.store.database import for_writing

Model = TypeVar("Model", bound=BaseModel)


class Cache:
    """One table of bytes by key. A write is committed before it returns."""

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self._table = Table(
            f"a4p_cache_{name}",
            MetaData(),
            Column("key", Text, primary_key=True),
            Column("value", LargeBinary, nullable=False),
        )
        self._table.create(engine, checkfirst=True)

    def get(self, keys: Iterable[str]) -> dict[str, bytes]:
        with self._engine.connect() as connection:
            return {
                row.key: row.value
                for batch in batches(keys)
                for row in connection.execute(
                    select(self._table).where(self._table.c.key.in_(batch))
                )
            }

    def put(self, values: Mapping[str, bytes]) -> None:
        if not values:
            return
        statement = insert(self._table)
        upsert = statement.on_conflict_do_update(set_={"value": statement.excluded.value})
        with for_writing(self._engine).begin() as connection:
            connection.execute(upsert, [{"key": k, "value": v} for k, v in values.items()])

    def get_models(self, keys: Iterable[str], kind: type[Model]) -> dict[str, Model]:
        """An entry that no longer fits its type counts as missing, and is computed again."""
        found = {}
        for key, value in self.get(keys).items():
            try:
                found[key] = kind.model_validate_json(value)
            except ValidationError:
                continue
        return found

    def put_models(self, values: Mapping[str, BaseModel]) -> None:
        self.put({k: v.model_dump_json(exclude_defaults=True).encode() for k, v in values.items()})

    def count(self) -> int:
        with self._engine.connect() as connection:
            return connection.scalar(select(func.count()).select_from(self._table)) or 0
