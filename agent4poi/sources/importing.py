"""What every importer shares: batched writes in one transaction, and the report."""

from collections import Counter, defaultdict
from collections.abc import Callable

from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.progress import Progress
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.writer import Record, Writer

_BATCH = 2000
_NO_VENUE = "their venue is not in the catalogue"


class Tally(Value):
    added: int = 0
    updated: int = 0
    unchanged: int = 0


class Remark(Value):
    kind: str
    reason: str
    count: int
    example: str | None = None


class ImportReport(Value):
    read: dict[str, Tally]
    """By kind: venues, reviews, tips, photos, descriptions, visits."""
    skipped: tuple[Remark, ...] = ()
    notes: tuple[Remark, ...] = ()
    """Rows that were imported, with something about them to know."""


class Import:
    """An importer hands its records to this, one at a time."""

    def __init__(self, writer: Writer, progress: Progress) -> None:
        self.writer = writer
        self.zones = writer.venue_zones()
        """The time zone of every venue that the catalogue has so far."""
        self._progress = progress
        self._waiting: dict[str, list[Record]] = defaultdict(list)
        self._tallies: dict[str, Counter[str]] = defaultdict(Counter)
        self._skipped: dict[tuple[str, str], tuple[int, str | None]] = {}
        self._notes: dict[tuple[str, str], tuple[int, str | None]] = {}

    def add(self, kind: str, record: Venue | Evidence | Visit) -> None:
        if isinstance(record, Venue):
            self.zones[record.id] = record.timezone
        elif record.venue_id not in self.zones:
            self.skip(kind, _NO_VENUE, record.venue_id)
            return
        self._waiting[kind].append(record)
        if len(self._waiting[kind]) >= _BATCH:
            self._flush(kind)

    def skip(self, kind: str, reason: str, example: str | None = None) -> None:
        count, first = self._skipped.get((kind, reason), (0, example))
        self._skipped[kind, reason] = count + 1, first

    def note(self, kind: str, reason: str, example: str | None = None) -> None:
        count, first = self._notes.get((kind, reason), (0, example))
        self._notes[kind, reason] = count + 1, first

    def finish(self) -> ImportReport:
        for kind in self._waiting:
            self._flush(kind)
        if not self.zones:
            raise InputError("The catalogue has no venues. Import those first.")
        skipped, notes = (
            tuple(
                Remark(kind=kind, reason=reason, count=count, example=example)
                for (kind, reason), (count, example) in remarks.items()
            )
            for remarks in (self._skipped, self._notes)
        )
        read = {kind: Tally(**self._tallies[kind]) for kind in self._waiting}
        return ImportReport(read=read, skipped=skipped, notes=notes)

    def _flush(self, kind: str) -> None:
        if self._waiting[kind]:
            self._tallies[kind].update(self.writer.write(self._waiting[kind]))
            self._waiting[kind] = []
            self._progress.update(f"Reading {kind}", self._tallies[kind].total(), None)


Source = Callable[[Import], None]


def run_import(catalogue: Catalogue, source: Source, progress: Progress) -> ImportReport:
    """All or nothing: any error leaves the catalogue as it was."""
    with catalogue.writing() as writer:
        job = Import(writer, progress)
        source(job)
        return job.finish()
