"""The user's own data as sources: a file, records in Python, or a query on their database."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from sqlalchemy import Engine

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.sources.files import read_text
from agent4poi.sources.importing import Import
from agent4poi.sources.lister import add_listings
from agent4poi.sources.origins import UNNAMED, origin_of
from agent4poi.sources.providers import wikivoyage
from agent4poi.sources.tables.cells import DateOrder
from agent4poi.sources.tables.columns import COLUMNS, Kind
from agent4poi.sources.tables.databases import engine_of, run_query
from agent4poi.sources.tables.formats import open_rows, suffix
from agent4poi.sources.tables.records import RecordTable
from agent4poi.sources.tables.row_import import HOLDS, RowImport
from agent4poi.sources.tables.rows import Columns

__all__ = ["Kind", "Records", "Sql", "Table"]


@dataclass(frozen=True)
class Table:
    """A file of one kind of record. `columns` maps our names to its headings, where need be."""

    kind: Kind
    path: str | Path
    encoding: str | None = None
    date_order: DateOrder | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None

    def __call__(self, job: Import) -> None:
        path, columns = Path(self.path), _columns(self.kind, self.columns)
        job.begin(origin_of(path) + (f" ({self.sheet})" if self.sheet else ""), *HOLDS[self.kind])
        if self.kind == "venues" and suffix(path) in wikivoyage.SUFFIXES:
            job.understand("The file is a page of Wikivoyage.")
            add_listings(job, wikivoyage.listings(read_text(path, self.encoding or "utf-8-sig")))
        else:
            rows = open_rows(path, self.kind, columns, self.encoding, self.sheet)
            RowImport(self.kind, rows, columns, self.date_order, path.parent)(job)


@dataclass(frozen=True)
class Records:
    """Dicts, objects with attributes, or a data frame. Image paths are read within `folder`."""

    kind: Kind
    records: Iterable[Any]
    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None
    folder: str | Path | None = None

    def __call__(self, job: Import) -> None:
        columns, given = _columns(self.kind, self.columns), self.records
        job.begin(UNNAMED, *HOLDS[self.kind])
        to_dicts = getattr(given, "to_dicts", None) or getattr(given, "to_pylist", None)
        if to_dicts or hasattr(given, "iloc"):  # polars and pyarrow, or pandas
            given = to_dicts() if to_dicts else given.to_dict("records")  # type: ignore[attr-defined]
        numbered = []
        for number, record in enumerate(given, start=1):
            if isinstance(record, Venue | Evidence | Visit):
                job.add(self.kind, record)
            else:
                numbered.append((number, fields_of(record)))
        rows = RecordTable(f"The list of {self.kind}", numbered.__iter__, columns)
        folder = None if self.folder is None else Path(self.folder)
        RowImport(self.kind, rows, columns, self.date_order, folder)(job)


@dataclass(frozen=True)
class Sql:
    """The rows of a query. `database` is a SQLAlchemy URL or engine, or a SQLite file."""

    kind: Kind
    database: str | Path | Engine = field(repr=False)
    query: str
    columns: Mapping[str, str] = field(default_factory=dict)
    date_order: DateOrder | None = None

    def __call__(self, job: Import) -> None:
        columns = _columns(self.kind, self.columns)
        with engine_of(self.database) as (engine, name):

            def read() -> Iterator[tuple[int, Mapping[str, Any]]]:
                return enumerate(run_query(engine, name, self.query), start=1)

            job.begin(f"{name} (query {digest(self.query.split())[:6]})", *HOLDS[self.kind])
            rows = RecordTable("The query's result", read, columns, "row")
            RowImport(self.kind, rows, columns, self.date_order, None)(job)


def _columns(kind: Kind, given: Mapping[str, str]) -> Columns:
    if kind not in COLUMNS:
        raise InputError(f"There is no kind {kind!r}. Choose from: {', '.join(COLUMNS)}.")
    return COLUMNS[kind].mapping(given)


def fields_of(record: Any) -> Any:
    if isinstance(record, BaseModel):
        return record.model_dump()
    if is_dataclass(record):
        return {item.name: getattr(record, item.name) for item in fields(record)}
    if hasattr(record, "_asdict"):
        return record._asdict()
    if isinstance(record, Mapping) or not hasattr(record, "__dict__"):
        return record
    return {name: value for name, value in vars(record).items() if not name.startswith("_")}
