"""Imports plain tables of venues, reviews, photo descriptions and visits."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.geo import check_position, timezone_at
from agent4poi.domain.hours_text import parse_hours
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.sources.cells import DateOrder, date_order, is_missing, read_number, read_time
from agent4poi.sources.delimited import DelimitedTable, Row
from agent4poi.sources.files import located
from agent4poi.sources.importing import Import

Kind = Literal["venues", "reviews", "photos", "visits"]

_VENUE_ID = ("business_id", "place_id", "venue")
_DATE = ("time", "timestamp", "datetime", "created_at")
_COLUMNS: dict[Kind, dict[str, tuple[str, ...]]] = {
    "venues": {
        "name": ("venue_name", "title"),
        "id": ("venue_id", *_VENUE_ID[:2]),
        "category": ("categories", "type"),
        "lat": ("latitude",),
        "lon": ("lng", "long", "longitude"),
        "address": (),
        "hours": ("opening_hours",),
        "price": ("price_range",),
        "description": (),
        "rating": ("stars",),
        "source": ("source_url",),
    },
    "reviews": {
        "venue_id": _VENUE_ID,
        "text": ("review", "review_text", "comment"),
        "id": ("review_id",),
        "date": _DATE,
        "user_id": ("user",),
        "rating": ("stars",),
        "source": ("source_url",),
    },
    "photos": {
        "venue_id": _VENUE_ID,
        "description": ("caption",),
        "id": ("photo_id",),
        "date": _DATE,
        "source": ("source_url",),
    },
    "visits": {
        "user_id": ("user",),
        "venue_id": _VENUE_ID,
        "time": ("date", *_DATE[1:]),
        "company": (),
        "request": (),
    },
}
_REQUIRED: dict[Kind, tuple[str, ...]] = {
    "venues": ("name",),
    "reviews": ("venue_id", "text"),
    "photos": ("venue_id", "description"),
    "visits": ("user_id", "venue_id", "time"),
}
_FLAGS = {"true": "yes", "yes": "yes", "y": "yes", "false": "no", "no": "no", "n": "no"}


@dataclass(frozen=True)
class Table:
    """A CSV or TSV file, plain or gzip, of one kind of record."""

    kind: Kind
    path: str | Path
    encoding: str | None = None
    date_order: DateOrder | None = None

    def __call__(self, job: Import) -> None:
        path = Path(self.path)
        table = DelimitedTable(path, _COLUMNS[self.kind], _REQUIRED[self.kind], self.encoding)
        dated = "time" if self.kind == "visits" else "date"
        order = self.date_order
        if order is None and table.has(dated):
            order = date_order(row.known.get(dated, "") for row in table)
        seen: dict[str, str] = {}
        for row in table:
            empty = next((name for name in _REQUIRED[self.kind] if name not in row.known), None)
            if empty:
                job.skip(self.kind, f"no {empty}", f"line {row.line}")
                continue
            with located(path, row.line):
                if self.kind == "venues":
                    self._add_venue(job, row, seen)
                else:
                    zone = job.zones.get(row.known["venue_id"])
                    time = read_time(row.known.get(dated), order, zone)
                    job.add(self.kind, self._record(row.known, time))

    def _record(self, cells: dict[str, str], time: str | None) -> Evidence | Visit:
        if self.kind == "visits":
            return Visit.model_validate(cells | {"time": time})
        text = cells["text" if self.kind == "reviews" else "description"].replace("\r\n", "\n")
        return Evidence(
            id=cells.get("id") or digest(cells.get("user_id"), time, text),
            venue_id=cells["venue_id"],
            modality="review" if self.kind == "reviews" else "photo",
            text=text,
            time=time,
            source=cells.get("source"),
            user_id=cells.get("user_id"),
            rating=read_number(cells.get("rating"), "rating"),
        )

    def _add_venue(self, job: Import, row: Row, seen: dict[str, str]) -> None:
        venue = _venue(row)
        if venue.id in seen:
            if seen[venue.id] != venue.name and "id" in row.known:
                raise InputError(f"{venue.name!r} has the same id as {seen[venue.id]!r}.")
            job.skip("venues", "listed already", f"line {row.line}")
            return
        seen[venue.id] = venue.name
        job.add("venues", venue)
        if venue.hours_text:
            job.note("venues", "hours not understood, so unknown", venue.hours_text)
        if venue.position is None:
            job.note("venues", "no position", venue.name)
        if text := row.known.get("description"):
            about = Evidence(
                id="own", venue_id=venue.id, modality="description", text=text, source=venue.source
            )
            job.add("descriptions", about)
        elif venue.id in job.zones:
            job.writer.remove_evidence([(venue.id, "description", "own")])


def _venue(row: Row) -> Venue:
    cells = {k: v for k, v in row.known.items() if k in ("id", "name") or not is_missing(v)}
    lat, lon = read_number(cells.get("lat"), "lat"), read_number(cells.get("lon"), "lon")
    if (lat is None) != (lon is None):
        raise InputError("A position needs both lat and lon.")
    position = None if lat is None or lon is None else check_position(lat, lon)
    hours = parse_hours(cells.get("hours", ""))
    categories = (name.strip() for name in re.split(r"[,;|]", cells.get("category", "")))
    return Venue(
        id=cells.get("id") or _derived_id(cells["name"], cells.get("address") or position),
        name=cells["name"],
        categories=tuple(dict.fromkeys(filter(None, categories))),
        lat=lat,
        lon=lon,
        timezone=timezone_at(position) if position else None,
        address=cells.get("address"),
        hours=hours,
        hours_text=None if hours else cells.get("hours"),
        price=_price(cells.get("price")),
        attributes={
            heading.replace("_", " ").capitalize(): _FLAGS.get(value.lower(), value)
            for heading, value in sorted(row.other.items(), key=lambda item: item[0].lower())
            if value.lower() == "none" or not is_missing(value)
        },
        rating=read_number(cells.get("rating"), "rating"),
        source=cells.get("source"),
    )


def _derived_id(name: str, place: object) -> str:
    """The same for the same venue in any file, and readable enough to type."""
    slug = "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))[:40].strip("-")
    return f"{slug}-{digest(name.lower(), place)[:6]}".lstrip("-")


def _price(cell: str | None) -> str | None:
    if cell in ("1", "2", "3", "4"):
        return "$" * int(cell)
    return "$" * len(cell) if cell and re.fullmatch(r"[$€£¥]{1,4}", cell) else cell
