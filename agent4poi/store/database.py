"""Opens databases, and brings a catalogue's tables up to date."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlalchemy import (
    URL,
    Column,
    Connection,
    Engine,
    Table,
    create_engine,
    delete,
    event,
    func,
    inspect,
    make_url,
    select,
    table,
    text,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError

from agent4poi.errors import BusyError, DamagedError, InputError, StoreError

VERSION_TABLE = "a4p_version"
HEAD = "0004"  # compared first, since importing Alembic would slow every command down
_LOCK_TIMEOUT_S = 60
_CHECKPOINT_WAIT_MS = 5000  # for readers; a longer one, such as an export, is not waited out
_WRITER_LOCK = int.from_bytes(b"a4p")
_PAGE_CACHE_KB = 256_000  # at most; it holds the indexes of an import of a million reviews


def database_url(location: str | Path) -> URL:
    """A PostgreSQL URL with its driver, or a SQLite URL with an absolute path."""
    path = str(location)
    if "://" in path:
        try:
            url = make_url(path)
        except (ArgumentError, ValueError):
            raise InputError("The database URL is malformed.") from None
        if url.get_backend_name() in ("postgresql", "postgres"):
            return url.set(drivername="postgresql+psycopg")
        if url.get_backend_name() != "sqlite":
            raise InputError(f"Use SQLite or PostgreSQL, not {url.get_backend_name()}.")
        path = url.database or ""
    if path in ("", ":memory:"):
        raise InputError("The database must be a file, because its caches are kept beside it.")
    return URL.create("sqlite", database=str(Path(path).expanduser().resolve()))


def name_of(url: URL) -> str:
    """For messages. It holds no password."""
    if is_sqlite(url):
        return url.database or ""
    return f"postgresql://{url.host or ''}{f':{url.port}' if url.port else ''}/{url.database or ''}"


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def connect(url: URL, *, durable: bool = True) -> Engine:
    """An engine whose failures are StoreErrors. A cache need not be `durable` past a power cut."""
    return _sqlite(url, durable) if is_sqlite(url) else _postgresql(url)


def _postgresql(url: URL) -> Engine:
    try:
        import psycopg
    except ImportError:
        raise InputError('PostgreSQL needs the postgres extra: pip install ".[postgres]"') from None
    # The ping replaces connections that a restart of the server has broken.
    engine = create_engine(url, pool_pre_ping=True, pool_size=8, max_overflow=0, pool_timeout=600)

    @event.listens_for(engine, "handle_error", retval=True)
    def explain(context: ExceptionContext) -> StoreError | None:
        error = context.original_exception
        if context.is_pre_ping or not isinstance(error, psycopg.Error):
            return None
        return StoreError(f"Cannot use {name_of(url)}: {str(error).splitlines()[0]}.")

    return engine


def _sqlite(url: URL, durable: bool) -> Engine:
    engine = create_engine(url, connect_args={"timeout": _LOCK_TIMEOUT_S}, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        connection.isolation_level = None  # the driver's own BEGIN leaves out DDL
        connection.execute("PRAGMA journal_mode=WAL")  # readers never wait for an import
        connection.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
        connection.execute("PRAGMA secure_delete=ON")  # what is removed leaves no trace in the file

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A reader that turns into a writer fails at once; a writer from the start waits its turn.
        writes = connection.get_execution_options().get("writes")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    @event.listens_for(engine, "handle_error", retval=True)
    def explain(context: ExceptionContext) -> StoreError | None:
        if not isinstance(context.original_exception, sqlite3.DatabaseError):
            return None
        return _failure(context.original_exception, url)

    return engine


def _failure(error: sqlite3.DatabaseError, url: URL) -> StoreError:
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_BUSY":
        return BusyError(f"Something else is writing to {url.database}. Try again later.")
    kind = DamagedError if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")) else StoreError
    return kind(f"Cannot use {url.database}: {error}.")


def for_writing(engine: Engine) -> Engine:
    return engine.execution_options(writes=True)


@contextmanager
def only_writer(engine: Engine) -> Iterator[Connection]:
    """A transaction that waits for any other of its kind, as every one does in SQLite."""
    path = engine.url.database if is_sqlite(engine.url) else None
    with for_writing(engine).connect() as connection:
        file = path and _inode(path)
        with connection.begin():
            if not is_sqlite(engine.url):
                connection.execute(select(func.pg_advisory_xact_lock(_WRITER_LOCK)))
            elif path:  # a catalogue in memory lives only as long as its connection
                connection.exec_driver_sql(f"PRAGMA cache_size=-{_PAGE_CACHE_KB}")
                connection.detach()  # so that readers do not come to hold that much each
            yield connection
            if path and _inode(path) != file:
                raise BusyError(f"{path} was replaced meanwhile, so nothing was saved. Try again.")
        if path:
            _move_log_into_file(connection)


def _inode(path: str) -> int | None:
    return Path(path).stat().st_ino if Path(path).exists() else None


def _move_log_into_file(connection: Connection) -> None:
    """SQLite would leave it beside the file for as long as a service has that open."""
    cursor = connection.connection.cursor()
    cursor.execute(f"PRAGMA busy_timeout={_CHECKPOINT_WAIT_MS}")
    with suppress(sqlite3.OperationalError):  # on a full disk, the write is safe in the log
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    cursor.close()


@contextmanager
def one_moment(engine: Engine) -> Iterator[Connection]:
    """Its queries all see the catalogue as it was at the first."""
    with engine.connect() as connection:
        if not is_sqlite(engine.url):
            connection.execution_options(isolation_level="REPEATABLE READ", yield_per=10_000)
        yield connection


def upsert(engine: Engine, into: Table) -> Any:
    """An INSERT that takes ON CONFLICT."""
    if is_sqlite(engine.url):
        return sqlite.insert(into)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(into)


def flush_log(engine: Engine) -> None:
    """Empties SQLite's write-ahead log, which still holds earlier versions of removed rows."""
    if not is_sqlite(engine.url):
        return
    _run_bare(engine, "PRAGMA wal_checkpoint(TRUNCATE)")


def vacuum(engine: Engine) -> None:
    if is_sqlite(engine.url):
        _run_bare(engine, "VACUUM")
        flush_log(engine)


def _run_bare(engine: Engine, statement: str) -> None:
    """Outside any transaction."""
    try:
        with closing(engine.raw_connection()) as connection:
            connection.cursor().execute(statement)
    except sqlite3.DatabaseError as error:
        raise _failure(error, engine.url) from None


def files_of(path: Path) -> list[Path]:
    """A SQLite file's log and the log's index, then the file."""
    return [Path(f"{path}{ending}") for ending in ("-wal", "-shm", "")]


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


def has_catalogue(engine: Engine) -> bool:
    return inspect(engine).has_table(VERSION_TABLE)


def ensure_table(engine: Engine, wanted: Table) -> None:
    """Makes a cache's table, or adds the columns that an earlier release's lacks."""

    def lacking(connection: Connection) -> list[Column[Any]]:
        found = inspect(connection)
        columns = found.get_columns(wanted.name) if found.has_table(wanted.name) else []
        return [c for c in wanted.c if c.name not in {column["name"] for column in columns}]

    with engine.connect() as connection:
        if not lacking(connection):
            return
    with only_writer(engine) as connection:
        wanted.create(connection, checkfirst=True)
        for column in lacking(connection):
            connection.exec_driver_sql(f"ALTER TABLE {wanted.name} ADD {column.name} {column.type}")


def migrate(engine: Engine, name: str | None = None) -> None:
    with engine.connect() as connection:
        found = None
        if inspect(connection).has_table(VERSION_TABLE):
            found = connection.scalar(text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if found == HEAD:
        return
    if found and found > HEAD:
        name = name or name_of(engine.url)
        raise StoreError(f"{name} was written by a newer Agent4POI. Upgrade it.")

    from alembic import command
    from alembic.config import Config

    with only_writer(engine) as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "agent4poi.store:migrations")
        command.upgrade(config, "head")
