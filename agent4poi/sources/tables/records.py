"""Reads records with named fields, from JSON, Parquet, a database or Python, as a table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any

from agent4poi.errors import InputError
from agent4poi.sources.files import located
from agent4poi.sources.tables.cells import cell_text
from agent4poi.sources.tables.rows import Columns, Header, Row
from agent4poi.text.words import name_key

Numbered = Iterable[tuple[int, Mapping[str, Any]]]

_BAGS = ("attribute", "tag", "property")  # their members need no prefix
_COORDINATES = ("lat", "latitude", "lon", "lng", "long", "longitude")
_DEEPEST = 4


class RecordTable:
    """A nested field is a column named like `contact.phone`."""

    def __init__(
        self, label: str, read: Callable[[], Numbered], columns: Columns, unit: str = "record"
    ) -> None:
        self.label, self.unit = label, unit
        self.meanings: dict[str, str | None] = {}
        self._read, self._columns = read, columns
        self._kept_whole = {name_key(heading) for heading in columns.mapped.values()}

    def at(self, row: Row) -> AbstractContextManager[None]:
        return located(self.label, row.line, self.unit)

    def __iter__(self) -> Iterator[Row]:
        header = Header((), {}, 0)
        for number, record in self._read():
            with located(self.label, number, self.unit):
                if not isinstance(record, Mapping):
                    raise InputError("not an object with named fields.")
                flat: dict[str, str] = {}
                self._flatten(record, "", flat)
            if header.headings != list(flat):
                header = Header(list(flat), self._columns.match(list(flat)), 0)
                self.meanings |= {name: header.places.get(at) for at, name in enumerate(flat)}
            if any(flat.values()):
                yield header.row(number, list(flat.values()), record)

    def _flatten(self, record: Mapping[Any, Any], prefix: str, flat: dict[str, str]) -> None:
        nested = {}
        for field, value in record.items():
            name = f"{prefix}{field}"
            key = name_key(name)
            whole = key in self._kept_whole or "hour" in key or prefix.count(".") >= _DEEPEST
            if isinstance(value, Mapping) and not whole:
                nested[name] = value
            elif name_key(str(field)) in _COORDINATES and not whole:
                flat.setdefault(str(field), cell_text(value))
            elif not (key in ("review", "photo") and isinstance(value, list | tuple)):
                flat.setdefault(name, cell_text(value))
        for name, value in nested.items():
            self._flatten(value, prefix if name_key(name) in _BAGS else f"{name}.", flat)
