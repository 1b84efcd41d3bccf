"""Runs a query on the user's own database, which is read and never changed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from agent4poi.errors import InputError


@contextmanager
def engine_of(database: str | Path | Engine) -> Iterator[tuple[Engine, str]]:
    """The engine, and a name for it that holds no password."""
    if isinstance(database, Engine):
        yield database, _name(database.url)
        return
    given = str(database)
    try:
        url = make_url(given) if "://" in given else URL.create("sqlite", database=given)
        if url.get_backend_name() == "sqlite":
            path = Path(url.database or "").resolve()
            if not path.is_file():
                raise InputError(f"{path} does not exist.")
            url = url.set(database=str(path))
            engine = create_engine(
                url.set(database=path.as_uri(), query={"mode": "ro", "uri": "true"})
            )
        else:
            engine = create_engine(url)
    except InputError:
        raise
    except (ArgumentError, ValueError):
        raise InputError("The database URL is malformed, or of an unknown kind.") from None
    except ImportError as error:
        raise InputError(f"That database needs a driver: pip install {error.name}") from None
    try:
        yield engine, _name(url)
    finally:
        engine.dispose()


def run_query(engine: Engine, name: str, query: str) -> Iterator[Mapping[str, Any]]:
    """Its transaction is rolled back."""
    try:
        with engine.connect() as connection:
            streaming = connection.execution_options(stream_results=True, no_parameters=True)
            result = streaming.exec_driver_sql(query)
            names = list(result.keys())
            if twice := next((column for column in names if names.count(column) > 1), None):
                raise InputError(f"The query gives two columns called {twice}. Rename one with AS.")
            yield from map(dict, result.mappings())
    except SQLAlchemyError as error:
        said = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
        secret = engine.url.password
        raise InputError(
            f"Cannot query {name}: {said.replace(secret, '***') if secret else said}"
        ) from None


def _name(url: URL) -> str:
    bare = URL.create(url.get_backend_name(), host=url.host, port=url.port, database=url.database)
    return bare.render_as_string()
