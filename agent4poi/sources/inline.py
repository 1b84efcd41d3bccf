"""Venues that come with a request, as a catalogue that lasts as long as it does."""

from collections.abc import Iterable, Sequence
from typing import Any

from pydantic_core import to_jsonable_python
from sqlalchemy import StaticPool, create_engine

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.progress import Progress
from agent4poi.sources.importing import run_import
from agent4poi.sources.tables.sources import Records, fields_of
from agent4poi.store import tables
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.venue_table import VenueTable, records_of


class Inline(Catalogue):
    """Read as an import would read them. Verdicts are found again by each venue's content."""

    is_snapshot, is_indexed = True, False

    def __init__(self, records: Sequence[Any]) -> None:
        if not records:
            raise InputError("The list of venues is empty.")
        super().__init__(create_engine("sqlite://", poolclass=StaticPool))
        scratch = Catalogue(self.engine)
        try:
            tables.metadata.create_all(self.engine)
            report = run_import(scratch, Records("venues", records), Progress())
            read = list(scratch.every_venue())
            self._evidence = {venue.id: scratch.evidence(venue.id) for venue in read}
        finally:
            self.engine.dispose()
        self.warnings = [f"Skipped {r.count} {r.kind}: {r.reason}." for r in report.skipped]
        contents = (digest(v.model_dump(exclude={"revision"}), self._evidence[v.id]) for v in read)
        self._venues = {
            venue.id: venue.model_copy(update={"revision": content})
            for venue, content in zip(read, contents, strict=True)
        }
        self._whole = VenueTable(records_of(self._venues.values()), {})

    def venues(self, ids: Iterable[str]) -> dict[str, Venue]:
        return {name: self._venues[name] for name in ids if name in self._venues}

    def table(self, revision: str | None) -> VenueTable:
        return self._whole

    def named(self, name: str, limit: int = 10) -> list[Venue]:
        return [v for v in self._venues.values() if name.casefold() in v.name.casefold()][:limit]

    def whereabouts(self) -> Iterable[Sequence[Any]]:
        return [(v.id, v.name, v.address, v.lat, v.lon) for v in self._venues.values()]

    def evidence(self, venue_id: str, before: str | None = None) -> list[Evidence]:
        return self._evidence[venue_id]

    def vector_key(self, venue_id: str) -> str:
        return self._venues[venue_id].revision

    def visits(self, user_id: str) -> list[Visit]:
        return []

    def document(self, name: str) -> Any:
        return None

    def revision(self) -> str | None:
        return digest([venue.revision for venue in self._venues.values()])


def as_records(venues: Iterable[Any]) -> list[Any]:
    """Dicts or objects as plain values, so that the query that holds them can be saved and sent."""
    try:
        return [to_jsonable_python(fields_of(venue), fallback=fields_of) for venue in venues]
    except (TypeError, ValueError):
        raise InputError(
            "`venues` must be a list of dicts, or of objects with attributes."
        ) from None
