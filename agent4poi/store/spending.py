"""Each day's model calls and tokens, counted across every process that shares the caches."""

from datetime import UTC, datetime

from sqlalchemy import BigInteger, Column, Engine, MetaData, Table, Text, update

from agent4poi.store.database import ensure_table, for_writing, upsert

_DAYS = Table(
    "a4p_spending",
    MetaData(),
    Column("day", Text, primary_key=True),
    Column("calls", BigInteger, nullable=False),
    Column("tokens", BigInteger, nullable=False),
)


class DailyBudget:
    def __init__(self, engine: Engine, max_calls: int | None, max_tokens: int | None) -> None:
        self._engine, self._max_calls, self._max_tokens = engine, max_calls, max_tokens
        self.ensure()

    def ensure(self) -> None:
        ensure_table(self._engine, _DAYS)

    def spend(self, calls: int, tokens: int) -> bool:
        """False, and nothing is counted, where the calls would pass a limit. Days are UTC's."""
        day, column = datetime.now(UTC).date().isoformat(), _DAYS.c
        adding = update(_DAYS).where(column.day == day)
        adding = adding.values(calls=column.calls + calls, tokens=column.tokens + tokens)
        if calls and self._max_calls is not None:
            adding = adding.where(column.calls + calls <= self._max_calls)
        if calls and self._max_tokens is not None:
            adding = adding.where(column.tokens < self._max_tokens)
        opening = upsert(self._engine, _DAYS).values(day=day, calls=0, tokens=0)
        with for_writing(self._engine).begin() as connection:
            connection.execute(opening.on_conflict_do_nothing())
            return bool(connection.execute(adding).rowcount)
