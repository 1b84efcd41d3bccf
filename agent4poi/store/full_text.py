"""Each database's own full-text search, over texts that are already cut into terms."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, text

from agent4poi.store.database import is_sqlite

TEXTS = "a4p_words_texts"


class _Statements(NamedTuple):
    create: Sequence[str]
    key: str
    matching: str
    purge: Sequence[str] = ()


_SQLITE = _Statements(
    create=[f"CREATE VIRTUAL TABLE {TEXTS} USING fts5(terms, tokenize=ascii, columnsize=0)"],
    key="rowid",
    matching=f"SELECT group_concat(rowid) FROM {TEXTS} WHERE terms MATCH :query",
    purge=[f"INSERT INTO {TEXTS}({TEXTS}) VALUES ('optimize')"],
)
_POSTGRESQL = _Statements(
    create=[
        f"""CREATE TABLE {TEXTS} (id bigint PRIMARY KEY, terms text NOT NULL,
            searched tsvector GENERATED ALWAYS AS (to_tsvector('simple', terms)) STORED)""",
        f"CREATE INDEX {TEXTS}_searched ON {TEXTS} USING gin (searched)",
    ],
    key="id",
    matching=f"""SELECT string_agg(id::text, ',') FROM {TEXTS}
        WHERE searched @@ websearch_to_tsquery('simple', :query)""",
)


class FullText:
    def __init__(self, connection: Connection) -> None:
        self._run = connection.execute
        self._sql = _SQLITE if is_sqlite(connection.engine.url) else _POSTGRESQL

    def create(self) -> None:
        for statement in self._sql.create:
            self._run(text(statement))

    def add(self, first: int, texts: Sequence[str]) -> None:
        """They are numbered from `first`."""
        adding = text(f"INSERT INTO {TEXTS} ({self._sql.key}, terms) VALUES (:id, :terms)")
        self._run(adding, [{"id": n, "terms": terms} for n, terms in enumerate(texts, first)])

    def take_out(self, first: int, count: int) -> Sequence[str]:
        which = f"FROM {TEXTS} WHERE {self._sql.key} >= :first AND {self._sql.key} < :end"
        bounds = {"first": first, "end": first + count}
        gone = self._run(text(f"SELECT terms {which}"), bounds).scalars().all()
        self._run(text(f"DELETE {which}"), bounds)
        return gone

    def matching(self, phrases: Sequence[str]) -> str:
        """The numbers of the texts with any of them, as one string: rows would take far longer."""
        query = " OR ".join('"{}"'.format(phrase.replace('"', " ")) for phrase in phrases)
        return self._run(text(self._sql.matching), {"query": query}).scalar() or ""

    def purge(self) -> None:
        """SQLite only marks a text's words as gone, until it merges the index."""
        for statement in self._sql.purge:
            self._run(text(statement))
