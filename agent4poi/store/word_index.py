"""Which texts use which words. It is derived from the catalogue, one venue at a time."""

import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Engine,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    delete,
    func,
    insert,
    inspect,
    select,
    update,
)

from agent4poi.errors import DamagedError
from agent4poi.progress import Progress
from agent4poi.store import tables
from agent4poi.store.batches import batches
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.database import for_writing, is_sqlite, upsert
from agent4poi.store.disk_cache import Mend
from agent4poi.store.full_text import FullText
from agent4poi.text.terms import DENIED, said_once, unnamed

T = TypeVar("T")

TEXT = np.dtype([("size", "<i4"), ("day", "<i4"), ("voice", "<i4")])
"""Its distinct words; its date as YYYYMMDD; the place of its author's first text in the venue."""

_ALWAYS, _NEVER = 0, 99_999_999  # an undated review might be the very visit, so it is never earlier
_AT_ONCE = 4000  # texts in one transaction
_LOCK = int.from_bytes(b"a4pw")

_metadata = MetaData()
_venues = Table(
    "a4p_words_venues",
    _metadata,
    Column("id", Text, primary_key=True),
    Column("revision", Text, nullable=False),
    Column("first", BigInteger, nullable=False),  # the number of its first text; the rest follow
    Column("texts", LargeBinary, nullable=False),
)
_vocabulary = Table(
    "a4p_words_vocabulary",
    _metadata,
    Column("word", Text, primary_key=True),
    Column("texts", Integer, nullable=False),
)
_state = Table(
    "a4p_words_state",
    _metadata,
    Column("revision", Text),  # of the catalogue, if the index has caught up with it
    Column("generation", Text, nullable=False),  # changes with any indexed text
    Column("next", BigInteger, nullable=False),  # a number is never used twice
)


class Contents(NamedTuple):
    """Every indexed text, venue after venue."""

    generation: str
    venue_ids: Sequence[str]
    lengths: NDArray[np.intp]
    texts: NDArray[Any]
    numbers: NDArray[np.int64]
    """Ascending."""


NOTHING = Contents("", (), np.zeros(0, np.intp), np.zeros(0, TEXT), np.zeros(0, np.int64))


class _Prepared(NamedTuple):
    id: str
    terms: list[str]
    texts: NDArray[Any]
    used: Counter[str]


class WordIndex:
    def __init__(self, engine: Engine, catalogue: Catalogue, mend: Mend) -> None:
        self._engine, self._catalogue, self._mend = engine, catalogue, mend

    def ensure(self) -> None:
        self._mending(self._create)

    def catch_up(self, progress: Progress) -> str:
        """Indexes the venues that changed, and gives the generation. It resumes if interrupted."""
        return self._mending(lambda: self._catch_up(progress))

    def drop_removed(self) -> None:
        """Leaves nothing of the venues that changed. The next catching up indexes them again."""

        def drop() -> None:
            self._drop_changed(self._revisions())
            with self._writing() as connection:
                FullText(connection).purge()

        self._mending(drop)

    def contents(self) -> Contents:
        with self._engine.connect() as connection:
            generation = connection.execute(select(_state.c.generation)).scalar_one()
            rows = connection.execute(select(_venues).order_by(_venues.c.first)).all()
        lengths = np.array([len(row.texts) // TEXT.itemsize for row in rows], dtype=np.intp)
        firsts = np.array([row.first for row in rows], dtype=np.int64)
        texts = np.frombuffer(b"".join(row.texts for row in rows), TEXT)
        numbers = np.repeat(firsts - lengths.cumsum() + lengths, lengths) + np.arange(len(texts))
        return Contents(generation, [row.id for row in rows], lengths, texts, numbers)

    def matching(self, phrases: Sequence[str]) -> NDArray[np.int64]:
        """The numbers of the texts that hold any of these runs of terms."""
        with self._engine.connect() as connection:
            return np.fromstring(FullText(connection).matching(phrases), np.int64, sep=",")

    def vocabulary(self, least: int, limit: int) -> list[str]:
        """The commonest of the words that so many texts use."""
        word, texts = _vocabulary.c
        query = select(word).where(texts >= least).order_by(texts.desc(), word).limit(limit)
        with self._engine.connect() as connection:
            return sorted(connection.scalars(query))

    def discard(self) -> None:
        """After a search has met damage."""
        self._mend(self._engine)

    def _mending(self, work: Callable[[], T]) -> T:
        try:
            return work()
        except DamagedError as error:
            if str(self._engine.url.database) not in str(error):
                raise  # it is the catalogue that is damaged
            self._mend(self._engine)
            return work()

    def _create(self) -> None:
        if inspect(self._engine).has_table(_state.name):
            return
        with self._writing() as connection:
            if not inspect(connection).has_table(_state.name):
                _metadata.create_all(connection)
                FullText(connection).create()
                connection.execute(insert(_state).values(generation=uuid.uuid4().hex, next=0))

    def _catch_up(self, progress: Progress) -> str:
        revision = self._catalogue.revision()
        with self._engine.connect() as connection:
            state = connection.execute(select(_state)).one()
        if state.revision == revision and revision:
            return str(state.generation)
        current = self._revisions()
        missing, done = self._drop_changed(current), 0
        for batch in self._prepared(missing):
            self._add(batch, current)
            done += len(batch)
            progress.update("Indexing words (venues)", done, len(missing))
        with self._writing() as connection:
            is_whole = _indexed(connection) == current  # unless another process has moved on
            marking = update(_state).values(revision=revision if is_whole else None)
            return str(connection.execute(marking.returning(_state.c.generation)).scalar_one())

    def _revisions(self) -> dict[str, str]:
        venue = tables.venues.c
        has_texts = venue.id.in_(select(tables.evidence.c.venue_id))
        return dict(self._catalogue.rows(select(venue.id, venue.revision).where(has_texts)))

    def _drop_changed(self, current: Mapping[str, str]) -> list[str]:
        """Returns the venues that the index then lacks."""
        with self._writing() as connection:
            indexed = _indexed(connection)
            changed = [name for name, at in indexed.items() if current.get(name) != at]
            for batch in batches(changed):
                removing = delete(_venues).where(_venues.c.id.in_(batch)).returning(_venues)
                used: Counter[str] = Counter()
                for row in connection.execute(removing).all():
                    count = len(row.texts) // TEXT.itemsize
                    for terms in FullText(connection).take_out(row.first, count):
                        used.subtract(set(terms.split()))
                self._record(connection, used)
            if changed:
                connection.execute(delete(_vocabulary).where(_vocabulary.c.texts <= 0))
        return sorted(name for name, at in current.items() if indexed.get(name) != at)

    def _prepared(self, venue_ids: Sequence[str]) -> Iterator[list[_Prepared]]:
        column, venue = tables.evidence.c, tables.venues.c
        query = select(column.venue_id, column.modality, column.time, column.user_id, column.text)
        batch: list[_Prepared] = []
        count = 0
        for some in batches(venue_ids, 50):
            rows = self._catalogue.rows(query.where(column.venue_id.in_(some)).order_by("venue_id"))
            names = dict(
                self._catalogue.rows(select(venue.id, venue.name).where(venue.id.in_(some)))
            )
            for venue_id, texts in groupby(rows, attrgetter("venue_id")):
                batch.append(_prepare(venue_id, names.get(venue_id, ""), texts))
                if (count := count + len(batch[-1].terms)) >= _AT_ONCE:
                    yield batch
                    batch, count = [], 0
        if batch:
            yield batch

    def _add(self, batch: Sequence[_Prepared], current: Mapping[str, str]) -> None:
        with self._writing() as connection:
            there = select(_venues.c.id).where(_venues.c.id.in_([venue.id for venue in batch]))
            taken = set(connection.scalars(there))  # by another process, meanwhile
            first = connection.execute(select(_state.c.next)).scalar_one()
            rows, terms, used = [], list[str](), Counter[str]()
            for venue in (venue for venue in batch if venue.id not in taken):
                rows.append(
                    (venue.id, current[venue.id], first + len(terms), venue.texts.tobytes())
                )
                terms += venue.terms
                used.update(venue.used)
            if rows:
                connection.execute(insert(_venues).values(rows))
                FullText(connection).add(first, terms)
                connection.execute(update(_state).values(next=first + len(terms)))
                self._record(connection, used)

    def _record(self, connection: Connection, used: Mapping[str, int]) -> None:
        """Of a change: how many more texts use each word."""
        adding = upsert(self._engine, _vocabulary)
        total = {"texts": _vocabulary.c.texts + adding.excluded.texts}
        if rows := [{"word": w, "texts": n} for w, n in used.items() if not w.startswith(DENIED)]:
            connection.execute(
                adding.on_conflict_do_update(index_elements=["word"], set_=total), rows
            )
        connection.execute(update(_state).values(revision=None, generation=uuid.uuid4().hex))

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        """One at a time, with a lock of its own, so that it never waits for an import."""
        with for_writing(self._engine).begin() as connection:
            if not is_sqlite(self._engine.url):
                connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
            yield connection


def day_number(time: str) -> int:
    return int(time[:10].replace("-", "").ljust(8, "0"))


def _indexed(connection: Connection) -> dict[str, str]:
    rows = connection.execute(select(_venues.c.id, _venues.c.revision))
    return {row.id: row.revision for row in rows}


def _prepare(venue_id: str, name: str, rows: Iterable[Any]) -> _Prepared:
    """Oldest first, so that it is the later of two copies that counts for nothing."""

    def day(row: Any) -> int:
        return day_number(row.time) if row.time else _NEVER if row.modality == "review" else _ALWAYS

    ordered = sorted(rows, key=lambda row: (day(row), row.text, row.user_id or ""))
    found = [unnamed(terms, name) for terms in said_once(row.text for row in ordered)]
    firsts: dict[str, int] = {}
    used: Counter[str] = Counter()
    texts = []
    for place, (row, terms) in enumerate(zip(ordered, found, strict=True)):
        used.update(distinct := set(terms))
        voice = firsts.setdefault(row.user_id, place) if row.user_id else place
        texts.append((len(distinct), day(row), voice))
    return _Prepared(venue_id, [" ".join(terms) for terms in found], np.array(texts, TEXT), used)
