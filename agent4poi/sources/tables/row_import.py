"""Imports rows of venues, reviews, photos or visits, wherever they come from."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Visit
from agent4poi.errors import InputError
from agent4poi.sources.importing import Import
from agent4poi.sources.listings import Lister, Listing
from agent4poi.sources.photos.images import add_image
from agent4poi.sources.providers import google, yelp, yelp_api
from agent4poi.sources.tables.cells import (
    DateOrder,
    check_id,
    check_size,
    date_order,
    is_missing,
    needs_order,
    read_number,
    read_time,
)
from agent4poi.sources.tables.columns import COLUMNS, Kind
from agent4poi.sources.tables.records import RecordTable
from agent4poi.sources.tables.rows import Columns, Row, Rows
from agent4poi.sources.tables.venue_rows import layout_of, read_listing

HOLDS: dict[Kind, tuple[str, ...]] = {
    "venues": ("venues", "descriptions"),
    "reviews": ("reviews",),
    "photos": ("photos", "images"),
    "visits": ("visits",),
}
_CLOCK_ONLY = re.compile(r"\d\d?[:.]\d\d(:\d\d)?\s*([ap]\.?m\.?)?", re.IGNORECASE)


class RowImport:
    """`folder` is where the rows' image files may be."""

    def __init__(
        self, kind: Kind, rows: Rows, columns: Columns, order: DateOrder | None, folder: Path | None
    ) -> None:
        self._kind, self._rows, self._columns = kind, rows, columns
        self._given_order, self._folder = order, folder
        self._by_columns = False
        self._met: set[str] = set()

    def __call__(self, job: Import) -> None:
        lister = Lister(job)
        for row in self._rows:
            with self._rows.at(row):
                for cell in (*row.known.values(), *row.other.values()):
                    check_size(cell)
                if self._kind == "venues":
                    self._add_venue(job, lister, row)
                elif self._kind == "reviews" and yelp.is_text(row.raw):
                    job.understand("The records are those of the Yelp Open Dataset.")
                    yelp.add_text(job, "reviews", row.raw)
                else:
                    self._add_other(job, row)
        if self._by_columns:
            self._explain(job)

    def _add_venue(self, job: Import, lister: Lister, row: Row) -> None:
        if not self._columns.mapped and (layout := layout_of(row)):
            job.understand(f"The records are those of {layout.name}.")
            lister.add(layout.read(row.raw), self._where(row))
            return
        self._by_columns = True
        listing = read_listing(row)
        if isinstance(listing, Listing) and "id" in row.known:
            lister.check_id(listing.venue)
        lister.add(listing, self._where(row))
        if isinstance(listing, Listing):
            self._add_nested(job, listing.venue.id, row.raw)

    def _add_nested(self, job: Import, venue_id: str, record: Mapping[str, Any]) -> None:
        """A venue's own lists of reviews and photos."""
        nested: tuple[tuple[Kind, str], ...] = (("reviews", "text"), ("photos", "description"))
        for kind, text in nested:
            if isinstance(items := record.get(kind), list | tuple):
                given = [{text: item} if isinstance(item, str) else item for item in items]
                numbered = [(n, {**item, "venue_id": venue_id}) for n, item in enumerate(given, 1)]
                rows = RecordTable(f"its {kind}", numbered.__iter__, COLUMNS[kind], "number")
                inner = RowImport(kind, rows, COLUMNS[kind], self._given_order, self._folder)
                for row in rows:
                    with rows.at(row):
                        inner._add_other(job, row)

    def _add_other(self, job: Import, row: Row) -> None:
        self._by_columns = True
        kind, cells = self._kind, _completed(row)
        self._met.update(cells)
        if empty := next((name for name in self._columns.required if name not in cells), None):
            job.skip(kind, f"no {empty}", self._where(row))
            return
        check_id(cells["venue_id"], cells.get("id"), cells.get("user_id"))
        found = job.find(cells["venue_id"]) or [cells["venue_id"]]
        if len(found) > 1:
            job.skip(kind, "several venues have that name, so give an id", cells["venue_id"])
            return
        cells["venue_id"] = found[0]
        time = self._time(cells, job.zones.get(found[0]))
        if kind == "visits":
            cells.pop("date", None)
            job.add(kind, Visit.model_validate(cells | {"time": time}))
            return
        text = cells.get("text" if kind == "reviews" else "description", "").replace("\r\n", "\n")
        shared = {name: cells.get(name) for name in ("venue_id", "source", "user_id")}
        path = None if is_missing(cells.get("path")) else cells["path"]
        own_id = cells.get("id") or (path and Path(path).as_posix())  # a caption's is its image's
        if text:
            evidence = {
                "id": own_id or digest(cells.get("user_id"), time, text),
                "modality": "review" if kind == "reviews" else "photo",
                "rating": read_number(cells.get("rating"), "rating"),
            }
            job.add(kind, Evidence.model_validate(shared | evidence | {"text": text, "time": time}))
        if path:
            add_image(job, self._folder, path, id=own_id, time=time, **shared)
        elif not text:
            job.skip(kind, "no description or path", self._where(row))

    def _time(self, cells: dict[str, str], zone: str | None) -> str | None:
        cell = cells.get("time") or cells.get("date")
        if cell and "date" in cells and _CLOCK_ONLY.fullmatch(cell):
            cell = f"{cells['date']} {cell}"
        return read_time(cell, self._order if cell and needs_order(cell) else None, zone)

    @cached_property
    def _order(self) -> DateOrder | None:
        return self._given_order or date_order(self._dates())

    def _dates(self) -> Iterator[str]:
        return (row.known.get(name, "") for row in self._rows for name in ("date", "time"))

    def _where(self, row: Row) -> str:
        return f"{self._rows.unit} {row.line}"

    def _explain(self, job: Import) -> None:
        meanings = self._rows.meanings
        present = {*meanings.values(), *self._met}
        lacking = self._columns.lacking(present)
        if self._kind == "photos" and not {"description", "path"} & present:
            lacking.append("description or path")
        if lacking:
            raise InputError(
                f"{self._rows.label} has no field {', '.join(lacking)}. It has: "
                f"{', '.join(meanings)[:300]}. Say which is which with --map NAME=FIELD."
            )
        rest = "an attribute" if self._kind == "venues" else "not used"
        job.understand(*(f"{heading} → {name or rest}" for heading, name in meanings.items()))


def _completed(row: Row) -> dict[str, str]:
    """The row's cells, with what a known source leaves unsaid."""
    cells = dict(row.known)
    if "gmap_id" in row.raw and "text" in cells:
        cells.setdefault("source", google.LOCAL)
    return cells | yelp_api.review_cells(row.raw)
