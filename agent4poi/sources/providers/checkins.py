"""Imports Foursquare check-ins: the TSMC 2014 files, and GETNext's split of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from agent4poi.domain.geo import Position, check_position, timezone_at
from agent4poi.domain.venue import Part, Venue, Visit
from agent4poi.errors import InputError
from agent4poi.sources.files import located
from agent4poi.sources.importing import Import, origin_of
from agent4poi.sources.tables.cells import DateOrder, date_order, is_missing, read_number, read_time
from agent4poi.sources.tables.delimited import DelimitedTable, Row

_COLUMNS = {
    "user_id": (),
    "venue_id": ("POI_id",),
    "category_id": ("venueCategoryId", "POI_catid"),
    "category": ("venueCategory", "POI_catname"),
    "latitude": ("lat",),
    "longitude": ("lon",),
    "offset": ("timezoneOffset", "timezone"),
    "utc_time": ("utcTimestamp",),
}  # in the order of the original files, which have no header
_NEEDED = ("user_id", "venue_id", "offset", "utc_time")
_PARTS: dict[Part, str] = {"train": "train", "validation": "val(id(ation)?)?", "test": "test"}
_ORIGINAL_TIME = "%a %b %d %H:%M:%S %z %Y"
_MAX_OFFSET = 14 * 60  # minutes


@dataclass(frozen=True)
class Foursquare:
    """The original tab-separated file of a city, plain or gzip, or the CSV with a header."""

    path: str | Path
    encoding: str | None = None
    """By default Latin-1 for a .txt file, as the originals are, and otherwise UTF-8."""
    date_order: DateOrder | None = None

    def __call__(self, job: Import) -> None:
        path = Path(self.path)
        encoding = self.encoding or ("latin-1" if ".txt" in path.name.lower() else None)
        table = DelimitedTable(path, _COLUMNS, _NEEDED, encoding, headless=list(_COLUMNS))
        job.begin(f"Foursquare ({origin_of(path)})")
        _import({None: table}, self.date_order, job)


@dataclass(frozen=True)
class GetNext:
    """A folder with GETNext's training, validation and test files."""

    path: str | Path
    encoding: str | None = None
    date_order: DateOrder | None = None

    def __call__(self, job: Import) -> None:
        columns = _COLUMNS | {"trajectory_id": ()}
        needed = (*_NEEDED, "trajectory_id")
        tables: dict[Part | None, DelimitedTable] = {
            part: DelimitedTable(self._file(part), columns, needed, self.encoding)
            for part in _PARTS
        }
        job.begin(f"Foursquare ({origin_of(self.path)})")
        _import(tables, self.date_order, job)

    def _file(self, part: Part) -> Path:
        folder = Path(self.path)
        if not folder.is_dir():
            raise InputError(f"{folder} must be the folder that holds the three files.")
        name = re.compile(rf"([^.].*[_-])?{_PARTS[part]}\.csv(\.gz)?", re.IGNORECASE)
        found = sorted(path for path in folder.iterdir() if name.fullmatch(path.name))
        if len({path.name.removesuffix(".gz") for path in found}) != 1:
            raise InputError(
                f"{folder} must hold one {part} file, named like NYC_train.csv, NYC_val.csv and "
                f"NYC_test.csv. It has {len(found)}."
            )
        return found[0]


def _import(
    tables: dict[Part | None, DelimitedTable], given: DateOrder | None, job: Import
) -> None:
    for venue in _venues(tables.values()):
        job.add("venues", venue)
    for part, table in tables.items():
        order = given or date_order(row.known.get("utc_time", "") for row in table)
        for row in table:
            with located(table.path, row.line):
                job.add("visits", _visit(row, part, order))


def _venues(tables: Iterable[DelimitedTable]) -> Iterator[Venue]:
    """Rows disagree about a venue, so it gets its commonest category and position."""
    categories: dict[str, Counter[str]] = defaultdict(Counter)
    positions: dict[str, Counter[Position]] = defaultdict(Counter)
    for table in tables:
        for row in table:
            with located(table.path, row.line):
                venue_id, words = row.known["venue_id"], row.known.get("category", "-").split()
                kind = " ".join(words)
                categories[venue_id].update([] if is_missing(kind) else [kind])
                lat, lon = (read_number(row.known.get(n), n) for n in ("latitude", "longitude"))
                if lat is not None and lon is not None:
                    positions[venue_id][check_position(round(lat, 6), round(lon, 6))] += 1
    for venue_id, names in categories.items():
        places = positions[venue_id]
        category = max(sorted(names), key=names.__getitem__, default=None)
        position = max(sorted(places), key=places.__getitem__, default=None)
        yield Venue(
            id=venue_id,
            name=category or "Unnamed place",
            categories=(category,) if category else (),
            lat=position[0] if position else None,
            lon=position[1] if position else None,
            timezone=timezone_at(position) if position else None,
            source="Foursquare",
        )


def _visit(row: Row, part: Part | None, order: DateOrder | None) -> Visit:
    cells = row.known
    offset = read_number(cells["offset"], "the offset")
    if offset is None or abs(offset) > _MAX_OFFSET:
        raise InputError(f"{cells['offset']!r} is not an offset from UTC in minutes.")
    # GETNext's own local_time column claims to be UTC, so local time is always worked out.
    local = _utc(cells["utc_time"], order) + timedelta(minutes=offset)
    return Visit(
        user_id=cells["user_id"],
        venue_id=cells["venue_id"],
        time=local.isoformat(timespec="seconds"),
        part=part,
        trajectory=cells["trajectory_id"] if part else None,
    )


def _utc(cell: str, order: DateOrder | None) -> datetime:
    try:  # the published forms, which are read ten times faster this way
        time = datetime.strptime(
            cell, _ORIGINAL_TIME if cell[0].isalpha() else "%Y-%m-%d %H:%M:%S%z"
        )
    except ValueError:
        written = read_time(cell, order, "UTC") or ""
        if "T" not in written:
            raise InputError(f"{cell!r} is not a date with a time of day.") from None
        return datetime.fromisoformat(written)
    return time.astimezone(UTC).replace(tzinfo=None)
