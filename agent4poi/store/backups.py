"""Copies a catalogue, as of one moment, to a SQLite file, and puts such a copy back."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, Engine, Table, delete, insert, select

from agent4poi.domain.base import Value
from agent4poi.errors import InputError, StoreError
from agent4poi.store import database, tables
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.writer import OWN_DOCUMENTS, Writer

_ROWS_AT_ONCE = 2000


class Restored(Value):
    before: dict[str, int]
    """What the catalogue held, by kind."""
    after: dict[str, int]
    dry_run: bool = False


def backup(catalogue: Catalogue, path: Path, *, force: bool) -> dict[str, int]:
    """Counts what it copied. The file appears only once it is whole."""
    if path.is_dir() or database.database_url(path) == catalogue.engine.url:
        raise InputError(f"{path} is a folder or the catalogue itself. Give a new file.")
    if path.exists() and not force:
        raise InputError(f"{path} is in the way. Give a new file, or add --force to replace it.")
    try:
        with tempfile.TemporaryDirectory(dir=path.absolute().parent) as scratch:
            partial = Path(scratch) / path.name
            with _opened(partial) as engine:
                database.migrate(engine)
                copy = Catalogue(engine)
                with database.one_moment(catalogue.engine) as source, copy.writing() as writer:
                    _replace_all(source, writer)
                counts = copy.counts()
            partial.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    return counts


def restore(catalogue: Catalogue, path: Path, *, dry_run: bool) -> Restored:
    """In one transaction, so that a service answers from the old rows or from the new."""
    with readable_copy(path) as engine:
        report = Restored(
            before=catalogue.counts(), after=Catalogue(engine).counts(), dry_run=dry_run
        )
        if not dry_run:
            with database.one_moment(engine) as source, catalogue.writing() as writer:
                _replace_all(source, writer)
    return report


def set_aside(location: str | Path) -> Path:
    """Moves a damaged catalogue out of the way, with its log. Returns where it is now."""
    path = Path(database.database_url(location).database or "")
    names = (path.with_name(f"{path.name}.damaged{number or ''}") for number in count())
    aside = next(name for name in names if not name.exists())
    for old, new in zip(database.files_of(path), database.files_of(aside), strict=True):
        if old.exists():
            old.rename(new)
    return aside


@contextmanager
def readable_copy(path: Path) -> Iterator[Engine]:
    """The backup, checked and migrated, while the file itself stays as it is."""
    if not path.is_file():
        raise InputError(f"{path} is not a file that `agent4poi backup` wrote.")
    with tempfile.TemporaryDirectory() as scratch, _opened(Path(scratch) / "copy.db") as engine:
        try:
            for ending in ("", "-wal"):  # a catalogue that is in use has part of itself in its log
                if Path(f"{path}{ending}").exists():
                    shutil.copyfile(f"{path}{ending}", f"{engine.url.database}{ending}")
            with engine.connect() as connection:
                is_whole = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from None
        except StoreError:
            is_whole = False
        if not (is_whole and database.has_catalogue(engine)):
            raise InputError(f"{path} is damaged, or is not a file that `agent4poi backup` wrote.")
        database.migrate(engine, str(path))
        yield engine


@contextmanager
def _opened(path: Path) -> Iterator[Engine]:
    engine = database.connect(database.database_url(path))
    try:
        yield engine
    finally:
        engine.dispose()


def _replace_all(source: Connection, writer: Writer) -> None:
    target, revisions = writer.connection, select(tables.venues.c.id, tables.venues.c.revision)
    differing = set(target.execute(revisions)) - set(source.execute(revisions))
    writer.erase(venue_id for venue_id, _ in differing)
    for table in tables.metadata.sorted_tables:
        _replace(table, source, target)


def _replace(table: Table, source: Connection, target: Connection) -> None:
    copied = [table.c.name.not_in(OWN_DOCUMENTS)] if table is tables.documents else []
    target.execute(delete(table).where(*copied))
    for rows in source.execute(select(table).where(*copied)).mappings().partitions(_ROWS_AT_ONCE):
        target.execute(insert(table), [dict(row) for row in rows])
