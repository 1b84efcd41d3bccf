"""Reads records with named fields, from JSON, Parquet, a database or Python, as a table."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any

from agent4poi.errors import InputError
from agent4poi.sources.files import located
from agent4poi.sources.tables.cells import cell_text
from agent4poi.sources.tables.positions import COORDINATES, centre, points_in
from agent4poi.sources.tables.rows import Columns, Header, Row, Rows
from agent4poi.sources.tables.shapes import address_in, name_in
from agent4poi.text.words import name_key, word_set

Numbered = Iterable[tuple[int, Mapping[str, Any]]]

_BAGS = ("attribute", "tag", "property")  # their members need no prefix
_POSITIONS = word_set(
    "position coordinates location geo geometry geom thegeom wkb wkbgeometry latlon latlng latlong "
    "lonlat lnglat locationcoordinates geometrycoordinates"
)
_SUMMED_UP = {"name": name_in, "category": name_in, "address": address_in}
_DEEPEST = 4


class RecordTable:
    """A nested field is a column named like `contact.phone`."""

    def __init__(
        self, label: str, read: Callable[[], Numbered], columns: Columns, unit: str = "record"
    ) -> None:
        self.label, self.unit = label, unit
        self.meanings: dict[str, str | None] = {}
        self._read, self._columns = read, columns
        self._header = lru_cache(maxsize=1000)(self._new_header)
        self._kept_whole = {name_key(heading) for heading in columns.mapped.values()}

    def at(self, row: Row) -> AbstractContextManager[None]:
        return located(self.label, row.line, self.unit)

    def __iter__(self) -> Iterator[Row]:
        for number, record in self._read():
            with located(self.label, number, self.unit):
                if not isinstance(record, Mapping):
                    raise InputError("not an object with named fields.")
                flat: dict[str, str] = {}
                self._flatten(record, "", flat)
            if any(flat.values()):
                yield self._header(tuple(flat)).row(number, list(flat.values()), record)

    def _new_header(self, headings: tuple[str, ...]) -> Header:
        header = self._columns.header(headings, 0)
        for at, name in enumerate(headings):
            self.meanings[name] = header.places.get(at) or self.meanings.get(name)
        return header

    def _flatten(self, record: Mapping[Any, Any], prefix: str, flat: dict[str, str]) -> None:
        nested = {}
        for field, value in record.items():
            name = f"{prefix}{field}"
            key = name_key(name)
            whole = key in self._kept_whole or "hour" in key or prefix.count(".") >= _DEEPEST
            if type(value) is not str and not whole and (shape := _as_position(key, value)):
                flat.setdefault(name if key in _POSITIONS else "geometry", shape)
            elif isinstance(value, Mapping) and not whole:
                nested[name] = value
                if key in _SUMMED_UP and (summary := _SUMMED_UP[key](value)):
                    flat.setdefault(name, summary)
            elif name_key(str(field)) in COORDINATES and not whole:
                flat.setdefault(str(field), cell_text(value))
            elif "categor" in key and isinstance(value, list | tuple):
                flat.setdefault(name, json.dumps(value, default=str, ensure_ascii=False))
            elif not (key in ("review", "photo") and isinstance(value, list | tuple)):
                flat.setdefault(name, cell_text(value))
        for name, value in nested.items():
            self._flatten(value, prefix if name_key(name) in _BAGS else f"{name}.", flat)


def as_records_if_flattened(grid: Rows, columns: Columns) -> Rows:
    """Scrapers save a record as a row with headings such as `openingHours/0/day`."""
    if not any(re.search(r"\w/\d+(/|$)", heading) for heading in grid.meanings):
        return grid
    return RecordTable(
        grid.label, lambda: ((row.line, _nested(row.raw)) for row in grid), columns, grid.unit
    )


def _nested(cells: Mapping[str, Any]) -> Any:
    if list(cells) == [""]:
        return cells[""]
    groups: dict[str, dict[str, Any]] = defaultdict(dict)
    for heading, cell in cells.items():
        first, _, rest = heading.partition("/")
        if cell and heading:
            groups[first][rest] = cell
    if groups and all(map(str.isdecimal, groups)):
        return [_nested(groups[number]) for number in sorted(groups, key=int)]
    return {name: _nested(group) for name, group in groups.items()}


def _as_position(key: str, value: Any) -> str | None:
    """A geometry, or a pair of coordinates, as a cell that still shows which it is."""
    if isinstance(value, bytes):
        return value.hex() if key in _POSITIONS else None
    is_shape = isinstance(value, Mapping) and {"type", "coordinates"} <= value.keys()
    is_pair = isinstance(value, list) and key in _POSITIONS and len(value) in (2, 3)
    if is_shape and (middle := centre(points_in(value))):
        return f"POINT ({middle[1]} {middle[0]})"
    return json.dumps(value, default=str) if is_pair else None
