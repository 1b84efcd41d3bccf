"""Opens databases, and brings a catalogue's tables up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Connection,
    Engine,
    create_engine,
    delete,
    event,
    inspect,
    make_url,
    table,
    text,
)
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError

from agent4poi.errors import InputError, StoreError

VERSION_TABLE = "a4p_version"
HEAD = "0003"  # compared first, since importing Alembic would slow every command down
_LOCK_TIMEOUT_S = 60
_PAGE_CACHE_KB = 256_000  # at most; it holds the indexes of an import of a million reviews


def database_url(location: str | Path) -> URL:
    """A path or a `sqlite:///` URL, as a URL with an absolute path."""
    path = str(location)
    if "://" in path:
        try:
            url = make_url(path)
        except (ArgumentError, ValueError):
            raise InputError("The database URL is malformed.") from None
        if url.get_backend_name() != "sqlite":
            raise InputError(f"Only SQLite is supported, not {url.get_backend_name()}.")
        path = url.database or ""
    if path in ("", ":memory:"):
        raise InputError("The database must be a file, because its caches are kept beside it.")
    return URL.create("sqlite", database=str(Path(path).expanduser().resolve()))


def connect(url: URL, *, durable: bool = True) -> Engine:
    """An engine whose failures are StoreErrors. A cache need not be `durable` past a power cut."""
    engine = create_engine(url, connect_args={"timeout": _LOCK_TIMEOUT_S}, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None  # the driver's own BEGIN leaves out DDL
        connection.execute("PRAGMA journal_mode=WAL")  # readers never wait for an import
        connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
        connection.execute("PRAGMA secure_delete=ON")  # what is removed leaves no trace in the file
        connection.execute(f"PRAGMA cache_size=-{_PAGE_CACHE_KB if durable else 2000}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A reader that turns into a writer fails at once; a writer from the start waits its turn.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    @event.listens_for(engine, "handle_error", retval=True)
    def explain(context: ExceptionContext) -> StoreError | None:
        if not isinstance(context.original_exception, sqlite3.DatabaseError):
            return None
        return StoreError(f"Cannot use {url.database}: {context.original_exception}.")

    return engine


def for_writing(engine: Engine) -> Engine:
    return engine.execution_options(writes=True)


def flush_log(engine: Engine) -> None:
    """Empties the write-ahead log, which still holds earlier versions of removed rows."""
    with closing(engine.raw_connection()) as connection:
        connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")


def empty(path: Path) -> None:
    """Deletes every row of a cache file that others may have open."""
    engine = connect(database_url(path), durable=False)
    try:
        with for_writing(engine).begin() as connection:
            for name in inspect(connection).get_table_names():
                connection.execute(delete(table(name)))
        flush_log(engine)
    finally:
        engine.dispose()


def migrate(engine: Engine) -> None:
    with engine.connect() as connection:
        found = None
        if inspect(connection).has_table(VERSION_TABLE):
            found = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if found == HEAD:
        return
    if found and found > HEAD:
        raise StoreError(f"{engine.url.database} was written by a newer Agent4POI. Upgrade it.")

    from alembic import command
    from alembic.config import Config

    with for_writing(engine).begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "agent4poi.store:migrations")
        command.upgrade(config, "head")
