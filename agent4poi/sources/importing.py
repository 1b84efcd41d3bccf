"""What every importer shares: batched writes in one transaction, and the report."""

from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Table, func, select

from agent4poi.domain.evidence import Evidence
from agent4poi.domain.photo import Photo
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.progress import Progress
from agent4poi.sources.report import ImportReport, Remark, Tally
from agent4poi.sources.tables.cells import check_size
from agent4poi.store import tables
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.removal import remove_unseen
from agent4poi.store.writer import KEY_OF, Record, Writer
from agent4poi.text.words import name_key

__all__ = ["Import", "ImportReport", "Remark", "Source", "Tally", "origin_of", "run_import"]

UNNAMED = "Python"
_BATCH = 2000
_SAMPLES = 3
_STORED_IN: dict[str, tuple[Table, list[ColumnElement[bool]]]] = {
    "venues": (tables.venues, []),
    "images": (tables.photos, []),
    "visits": (tables.visits, []),
    **{
        f"{modality}s": (tables.evidence, [tables.evidence.c.modality == modality])
        for modality in ("review", "photo", "description")
    },
}


class Import:
    """An importer hands its records to this, one at a time."""

    _NO_VENUE = "their venue is not in the catalogue"

    def __init__(
        self,
        writer: Writer,
        progress: Progress,
        *,
        name: str | None = None,
        sync: bool = False,
        dry_run: bool = False,
    ) -> None:
        self.writer = writer
        self.zones = writer.venue_zones()
        """The time zone of every venue that the catalogue has so far."""
        self.aliases: dict[str, str] = {}
        self.origin = name or UNNAMED
        self._name, self._sync, self._dry_run = name, sync, dry_run
        self._progress = progress
        self._named: dict[str, set[str]] | None = None
        self._waiting: dict[str, list[Record]] = defaultdict(list)
        self._tallies: dict[str, Counter[str]] = defaultdict(Counter)
        self._skipped: dict[tuple[str, str], tuple[int, str | None]] = {}
        self._notes: dict[tuple[str, str], tuple[int, str | None]] = {}
        self._understood: dict[str, None] = {}
        self._samples: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._covered: dict[str, set[str]] = defaultdict(set)
        self._seen: set[int] = set()

    def begin(self, origin: str, *kinds: str) -> None:
        """Names the source of what follows, and the kinds of record that it holds all of."""
        self._flush_all()
        self.origin = self._name or origin
        self._covered[self.origin].update(kinds)

    def add(self, kind: str, record: Venue | Evidence | Visit | Photo) -> None:
        if self._dry_run and len(self._samples[kind]) < _SAMPLES:
            self._samples[kind].append(record.model_dump(mode="json", exclude_defaults=True))
        if type(record) is Evidence:  # isinstance is slow on pydantic's classes
            check_size(record.text)
        if type(record) is not Evidence and type(record) is not Visit and isinstance(record, Venue):
            self.zones[record.id] = record.timezone
            self._named = None
        elif record.venue_id not in self.zones:
            self.skip(kind, self._NO_VENUE, record.venue_id)
            return
        self._queue(kind, record)

    def drop(self, venue_id: str, modality: str, evidence_id: str) -> None:
        """Evidence that the source may have had before, and no longer has."""
        self.writer.remove_evidence([(venue_id, modality, evidence_id)])

    def put_document(self, name: str, content: Any) -> None:
        self.writer.put_document(name, content)

    def find(self, id_or_name: str) -> list[str]:
        """The venue with that id or, failing that, all those of that name."""
        if id_or_name in self.zones:
            return [id_or_name]
        if id_or_name in self.aliases:
            return [self.aliases[id_or_name]]
        if self._named is None:
            self._named = defaultdict(set)
            for venue_id, name in self._names():
                self._named[name_key(name)].add(venue_id)
        return sorted(self._named.get(name_key(id_or_name), ()))

    def skip(self, kind: str, reason: str, example: str | None = None) -> None:
        count, first = self._skipped.get((kind, reason), (0, example))
        self._skipped[kind, reason] = count + 1, first

    def note(self, kind: str, reason: str, example: str | None = None) -> None:
        count, first = self._notes.get((kind, reason), (0, example))
        self._notes[kind, reason] = count + 1, first

    def understand(self, *statements: str) -> None:
        self._understood.update(dict.fromkeys(statements))

    def finish(self) -> ImportReport:
        self._flush_all()
        if not (self.zones or self._dry_run):
            reasons = [reason for kind, reason in self._skipped if kind == "venues"]
            hint = f"All were skipped: {'; '.join(reasons)}." if reasons else "Import those first."
            raise InputError(f"The catalogue has no venues. {hint}")
        if self._sync:
            self._remove_unseen()
        skipped, notes = (
            tuple(
                Remark(kind=kind, reason=reason, count=count, example=example)
                for (kind, reason), (count, example) in remarks.items()
            )
            for remarks in (self._skipped, self._notes)
        )
        return ImportReport(
            read={kind: Tally(**self._tallies[kind]) for kind in self._waiting},
            skipped=skipped,
            notes=notes,
            removed=self.writer.removed,
            sources=tuple(self._covered),
            understood=tuple(self._understood),
            samples=self._samples,
            dry_run=self._dry_run,
        )

    def _names(self) -> list[tuple[str, str]]:
        self._flush_all()
        query = select(tables.venues.c.id, tables.venues.c.name)
        return [(row.id, row.name) for row in self.writer.connection.execute(query)]

    def _queue(self, kind: str, record: Record) -> None:
        waiting = self._waiting[kind]
        waiting.append(record)
        if len(waiting) >= _BATCH:
            self._flush(kind)

    def _flush_all(self) -> None:
        for kind in self._waiting:
            self._flush(kind)

    def _flush(self, kind: str) -> None:
        if records := self._waiting[kind]:
            self._tallies[kind].update(self.writer.write(records, self.origin))
            self._covered[self.origin].update(_STORED_IN.keys() & {kind.replace("tips", "reviews")})
            if self._sync:
                self._seen.update(map(hash, map(KEY_OF[type(records[0])], records)))
            self._waiting[kind] = []
            self._progress.update(f"Reading {kind}", self._tallies[kind].total(), None)

    def _remove_unseen(self) -> None:
        if UNNAMED in self._covered:
            raise InputError("To sync records from Python, give their source a `name`.")
        if not self._seen:
            raise InputError(
                "Nothing was read, so a sync would empty this source. "
                "If that is the aim, use `agent4poi remove source`."
            )
        for origin, kinds in self._covered.items():
            for kind in sorted(kinds):
                table, where = _STORED_IN[kind]
                remove_unseen(self.writer, table, self._seen, table.c.origin == origin, *where)
        self._note_other_sources()

    def _note_other_sources(self) -> None:
        """A file that was renamed is a new source, and a sync leaves the old one's records."""
        for kind in sorted(set().union(*self._covered.values()) - {"descriptions"}):
            table, where = _STORED_IN[kind]
            others = func.coalesce(table.c.origin, "").not_in(self._covered)
            query = select(func.count(), func.max(table.c.origin)).where(others, *where)
            count, example = self.writer.connection.execute(query).one()
            if count:
                self._notes[kind, "kept, since another source holds them"] = count, example


Source = Callable[[Import], None]


def origin_of(path: str | Path) -> str:
    """The whole path: two cities' `venues.csv` must not be synced against each other."""
    return str(Path(path).absolute().parent.resolve() / Path(path).absolute().name)


def run_import(
    catalogue: Catalogue,
    source: Source,
    progress: Progress,
    *,
    start: Callable[..., Import] = Import,
    name: str | None = None,
    sync: bool = False,
    dry_run: bool = False,
) -> ImportReport:
    """All or nothing: any error leaves the catalogue as it was."""
    with catalogue.writing(dry_run=dry_run) as writer:
        job = start(writer, progress, name=name, sync=sync, dry_run=dry_run)
        source(job)
        return job.finish()
