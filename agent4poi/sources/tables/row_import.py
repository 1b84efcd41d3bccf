"""Imports rows of venues, reviews, photos or visits, wherever they come from."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Visit
from agent4poi.errors import InputError
from agent4poi.sources.importing import Import
from agent4poi.sources.lister import Lister
from agent4poi.sources.listings import Listing
from agent4poi.sources.origins import POSTED
from agent4poi.sources.photos.images import add_image, spare_image
from agent4poi.sources.providers import google, osm, osm_names, yelp, yelp_api
from agent4poi.sources.tables.cells import (
    DateOrder,
    NotADate,
    check_id,
    check_size,
    date_order,
    is_missing,
    is_null,
    needs_order,
    read_time,
)
from agent4poi.sources.tables.columns import COLUMNS, Kind
from agent4poi.sources.tables.figures import holds_amounts, rating_scale, read_rating
from agent4poi.sources.tables.markup import plain_text, unescaped
from agent4poi.sources.tables.positions import OFF_EARTH, SWAPPED
from agent4poi.sources.tables.records import RecordTable
from agent4poi.sources.tables.rows import Columns, Row, Rows
from agent4poi.sources.tables.venue_rows import Scales, layout_of, read_listing

HOLDS: dict[Kind, tuple[str, ...]] = {
    "venues": ("venues", "descriptions"),
    "reviews": ("reviews",),
    "photos": ("photos", "images"),
    "visits": ("visits",),
}
_CLOCK_ONLY = re.compile(r"\d\d?[:.]\d\d(:\d\d)?\s*([ap]\.?m\.?)?", re.IGNORECASE)
_NESTED: dict[Kind, str] = {"reviews": "text", "photos": "description"}
_TELLING_ROWS = 1000  # from which the scale of a column is told


class _Positions:
    """A few impossible positions are bad cells. Many mean that the others are wrong as well."""

    def __init__(self) -> None:
        self._sound = 0
        self._faults: Counter[str] = Counter()
        self._examples: dict[str, str] = {}

    def count(self, listing: Listing, where: str) -> None:
        self._sound += listing.venue.lat is not None
        for reason, example in listing.notes:
            self._faults[reason] += 1
            self._examples.setdefault(reason, f"{where}: {example}")

    def check(self, label: str) -> None:
        swapped, off_earth = self._faults[SWAPPED], self._faults[OFF_EARTH]
        if swapped and swapped >= min(self._sound, max(3, self._sound / 20)):
            example, hint = self._examples[SWAPPED], "Are latitude and longitude swapped?"
        elif off_earth and not self._sound:
            example, hint = self._examples[OFF_EARTH], "Give latitude and longitude in degrees."
        else:
            return
        raise InputError(f"{label}, {example} is not a place on Earth. {hint}")


class RowImport:
    """`folder` is where the rows' image files may be."""

    def __init__(
        self, kind: Kind, rows: Rows, columns: Columns, order: DateOrder | None, folder: Path | None
    ) -> None:
        self._kind, self._rows, self._columns = kind, rows, columns
        self._given_order, self._folder = order, folder
        self._by_columns = False
        self._positions = _Positions()
        self._scales = Scales(5, False)
        self._needed = [name for name in columns.required if name != "venue_id"]
        self._pieces: list[osm_names.Piece] = []
        self._met: set[str] = set()
        self._texts: dict[int, int] = {}

    def __call__(self, job: Import) -> None:
        lister, rows = Lister(job), iter(self._rows)
        first = list(islice(rows, _TELLING_ROWS))
        self._scales = _scales_of(first)
        for row in chain(first, rows):
            with self._rows.at(row):
                check_size(max(("", *row.known.values(), *row.other.values()), key=len))
                if self._kind == "venues":
                    self._add_venue(job, lister, row)
                elif self._kind == "reviews" and yelp.is_text(row.raw):
                    job.understand("The records are those of the Yelp Open Dataset.")
                    yelp.add_text(job, "reviews", row.raw)
                else:
                    self._add_other(job, row)
        if self._by_columns:
            self._explain(job, first[0])
        self._positions.check(self._rows.label)
        lister.finish()
        job.add_places(job.origin, osm_names.places(self._pieces))

    def _add_venue(self, job: Import, lister: Lister, row: Row) -> None:
        if not self._columns.mapped and (layout := layout_of(row)):
            job.understand(f"The records are those of {layout.name}.")
            # Whoever imports a file of stadiums or hospitals means them as venues.
            may_be_name = layout.read is osm.listing and not osm.has_kind(row.raw)
            if may_be_name and (piece := osm_names.piece(row.raw)):
                self._pieces.append(piece)
            else:
                lister.add(layout.read(row.raw), self._where(row))
            return
        self._by_columns = True
        listing = read_listing(row, self._scales)
        if isinstance(listing, Listing):
            lister.check_id(listing)
            self._positions.count(listing, self._where(row))
        has_lists = not row.raw.keys().isdisjoint(_NESTED)
        lister.add(listing, self._where(row), partial(self._nest, job, row) if has_lists else None)

    def _nest(self, job: Import, outer: Row, venue_id: str) -> None:
        """A venue's own lists of reviews and photos."""
        for kind, text in _NESTED.items():
            if isinstance(items := outer.raw.get(kind), list | tuple):
                given = [item if isinstance(item, Mapping) else {text: item} for item in items]
                numbered = [(n, {**item, "venue_id": venue_id}) for n, item in enumerate(given, 1)]
                label = f"{self._rows.label}, the {kind} in {self._where(outer)}"
                columns = COLUMNS[kind].mapping({"venue_id": "venue_id"})
                rows = RecordTable(label, numbered.__iter__, columns, "number")
                inner = RowImport(kind, rows, COLUMNS[kind], self._given_order, self._folder)
                for row in rows:
                    with rows.at(row):
                        inner._add_other(job, row)

    def _add_other(self, job: Import, row: Row) -> None:
        self._by_columns = True
        kind, cells = self._kind, _completed(row)
        self._met.update(cells)
        venue, fault = cells.pop("venue_id", None), None
        if empty := next((name for name in self._needed if name not in cells), None):
            fault = f"no {empty}", self._where(row)
        check_id(venue, cells.get("id"), cells.get("user_id"))
        found = (job.find(venue) or job.find(unescaped(venue)) or [venue]) if venue else []
        if len(found) == 1:
            cells["venue_id"] = found[0]
        elif found:
            fault = "several venues have that name, so give an id", venue or ""
        else:
            fault = "no venue_id", self._where(row)
        time = self._time(job, row, cells)
        if kind == "visits" and time is None:
            fault = fault or ("time not understood", f"{self._where(row)}: {cells['time'][:60]}")
        if fault:
            job.skip(kind, *fault)
            self._spare(job, cells, time)
        elif kind == "visits":
            cells.pop("date", None)
            job.add(kind, Visit.model_validate(cells | {"time": time}))
        else:
            self._add_evidence(job, row, cells, time)

    def _add_evidence(self, job: Import, row: Row, cells: dict[str, str], time: str | None) -> None:
        kind, written = self._kind, self._written(cells)
        shared = {name: cells.get(name) for name in ("venue_id", "source", "user_id")}
        path = None if is_missing(cells.get("path")) else cells["path"]
        own_id = cells.get("id") or (path and Path(path).as_posix())  # a caption's is its image's
        if text := plain_text(written):
            if own_id:
                own_id = self._distinct(job, cells["venue_id"], own_id, text)
            evidence = {
                "id": own_id or digest(cells.get("user_id"), time, written),
                "modality": "review" if kind == "reviews" else "photo",
                "rating": self._rating(job, cells.get("rating")),
            }
            job.add(kind, Evidence.model_validate(shared | evidence | {"text": text, "time": time}))
        if path:
            add_image(job, self._folder, path, id=own_id, time=time, **shared)
        elif not text:
            job.skip(
                kind, "no text" if kind == "reviews" else "no description or path", self._where(row)
            )
            self._spare(job, cells, time)

    def _written(self, cells: dict[str, str]) -> str:
        return cells.get(_NESTED.get(self._kind, ""), "").replace("\r\n", "\n")

    def _distinct(self, job: Import, venue_id: str, own_id: str, text: str) -> str:
        """The id, unless an earlier row gave it to another text."""
        if self._texts.setdefault(hash((venue_id, own_id)), hash(text)) == hash(text):
            return own_id
        job.note(self._kind, "an earlier row has their id, so both are kept", own_id)
        return f"{own_id}+{digest(text)[:6]}"

    def _spare(self, job: Import, cells: dict[str, str], time: str | None) -> None:
        clues: dict[str, Any] = cells | {"text": plain_text(self._written(cells)), "time": time}
        if cells.get("venue_id") not in job.zones:
            clues["venue_id"] = None
        job.spare_as(self._kind, clues)
        if self._kind == "photos" and (name := cells.get("id") or cells.get("path")):
            spare_image(job, name)

    def _rating(self, job: Import, cell: str | None) -> float | None:
        if cell is None or is_missing(cell):
            return None
        if (rating := read_rating(cell, self._scales.rating)) is None:
            job.note(self._kind, "rating not understood, so unknown", cell[:60])
        elif self._scales.rating != 5:
            said = f"ratings are out of {self._scales.rating}, and are stored out of 5"
            job.note(self._kind, said)
        return rating

    def _time(self, job: Import, row: Row, cells: dict[str, str]) -> str | None:
        cell = cells.get("time") or cells.get("date")
        if cell and "date" in cells and _CLOCK_ONLY.fullmatch(cell):
            cell = f"{cells['date']} {cell}"
        order = self._order if cell and needs_order(cell) else None
        try:
            return read_time(cell, order, job.zones.get(cells.get("venue_id", "")))
        except NotADate:
            if job.origin == POSTED:  # whoever posts can mend it and post again
                raise
            if self._kind != "visits":
                where = f"{self._where(row)}: {(cell or '')[:60]}"
                job.note(self._kind, "date not understood, so undated", where)
            return None

    @cached_property
    def _order(self) -> DateOrder | None:
        return self._given_order or date_order(self._dates())

    def _dates(self) -> Iterator[str]:
        return (row.known.get(name, "") for row in self._rows for name in ("date", "time"))

    def _where(self, row: Row) -> str:
        return f"{self._rows.unit} {row.line}"

    def _explain(self, job: Import, first: Row) -> None:
        meanings, header = self._rows.meanings, first.header
        present = {*meanings.values(), *self._met}
        lacking = self._columns.lacking(present)
        if self._kind == "photos" and not {"description", "path"} & present:
            lacking.append("description or path")
        if lacking:
            raise InputError(
                f"{self._rows.label} has no field {', '.join(lacking)}. It has: "
                f"{', '.join(meanings)[:300]}. Say which is which with --map NAME=FIELD."
            )
        if header.provider:
            job.understand(f"The records are those of {header.provider.name}.")
        for heading, name in meanings.items():
            is_used = self._kind == "venues" and not header.is_unused(heading)
            name = "category" if heading in header.more_categories else name
            job.understand(f"{heading} → {name or ('an attribute' if is_used else 'not used')}")


def _scales_of(rows: list[Row]) -> Scales:
    provider = rows[0].header.provider if rows else None
    ratings, prices = ([row.known.get(name, "") for row in rows] for name in ("rating", "price"))
    return Scales(
        (provider and provider.rating_scale) or rating_scale(ratings), holds_amounts(prices)
    )


def _completed(row: Row) -> dict[str, str]:
    """The row's cells that are not null, with what a known source leaves unsaid."""
    cells = {name: cell for name, cell in row.known.items() if not is_null(cell)}
    if "gmap_id" in row.raw and "text" in cells:
        cells.setdefault("source", google.LOCAL)
    return cells | yelp_api.review_cells(row.raw) if "time_created" in row.raw else cells
