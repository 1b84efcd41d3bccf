"""What every importer shares: batched writes in one transaction, and the report."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from sqlalchemy import func, select

from agent4poi.domain.evidence import Evidence
from agent4poi.domain.photo import Photo
from agent4poi.domain.reading import Place
from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import InputError
from agent4poi.progress import Progress
from agent4poi.sources.identity.likeness import Identity
from agent4poi.sources.identity.made_up_ids import Earlier
from agent4poi.sources.identity.texts import TextUpdates, completed
from agent4poi.sources.identity.venues import VenueUpdates
from agent4poi.sources.origins import POSTED, UNNAMED, may_have_become, origin_of
from agent4poi.sources.place_names import PlaceNames
from agent4poi.sources.report import ImportReport, Remark, Remarks, Tally
from agent4poi.sources.syncing import STORED_IN, Sync
from agent4poi.sources.tables.cells import check_size
from agent4poi.store import tables
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.holders import held_by
from agent4poi.store.inventory import Holding
from agent4poi.store.writer import KEY_OF, Record, Revise, Stored, Writer
from agent4poi.text.words import name_key

__all__ = ["Import", "ImportReport", "Remark", "Source", "Tally", "origin_of", "run_import"]

_BATCH = 2000
_SAMPLES = 3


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
        force: bool = False,
        dry_run: bool = False,
    ) -> None:
        self.writer = writer
        self.zones = writer.venue_zones()
        """The time zone of every venue that the catalogue has so far."""
        self.aliases: dict[str, str] = {}
        self.origin = name or UNNAMED
        self.listed: dict[str, bool] = {}
        """The venues that this import has listed, and whether each is new."""
        self.sync = Sync(writer, force=force) if sync else None
        self._name, self._force, self._dry_run = name, force, dry_run
        self._progress = progress
        self._venues, self._texts = VenueUpdates(self), TextUpdates(self)
        self._places = PlaceNames()
        self._named: dict[str, set[str]] | None = None
        self._waiting: dict[str, list[Record]] = defaultdict(list)
        self._tallies: dict[str, Counter[str]] = defaultdict(Counter)
        self._skipped, self._notes = Remarks(), Remarks()
        self._understood: dict[str, None] = {}
        self._samples: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._covered: dict[str, set[str]] = defaultdict(set)
        self._former: dict[str | None, bool] = {None: True}

    def begin(self, origin: str, *kinds: str) -> None:
        """Names the source of what follows, and the kinds of record that it holds all of."""
        self._flush_all()
        self.origin = self._name or origin
        self._covered[self.origin].update(kinds)
        if origin not in (self.origin, UNNAMED):
            self._former[origin] = True

    def add(self, kind: str, record: Venue | Evidence | Visit | Photo) -> None:
        if self._dry_run and len(self._samples[kind]) < _SAMPLES:
            self._samples[kind].append(record.model_dump(mode="json", exclude_defaults=True))
        if type(record) is Evidence:  # isinstance is slow on pydantic's classes
            check_size(record.text)
        if type(record) is not Evidence and type(record) is not Visit and isinstance(record, Venue):
            self.listed.setdefault(record.id, record.id not in self.zones)
            self.zones[record.id] = record.timezone
            self._named = None
        elif record.venue_id not in self.zones:
            self.skip(kind, self._NO_VENUE, record.venue_id)
            self.spare_as(kind, vars(record) | {"venue_id": None})
            return
        self._queue(kind, record)

    def add_part(self, venue: Venue, columns: frozenset[str]) -> None:
        """A venue from a table that says nothing of what it has no column for."""
        if venue.id in self.zones:
            self._venues.columns[venue.id] = columns
        self.add("venues", venue)

    def add_places(self, origin: str, places: Iterable[Place], *, is_whole: bool = False) -> None:
        """Names from a map. Where they are the whole of that source's, its others go."""
        self._places.add(self._name or origin, places, is_whole=is_whole)

    def drop(self, venue_id: str, modality: str, evidence_id: str) -> None:
        """Evidence that the source may have had before, and no longer has."""
        self.writer.remove_evidence([(venue_id, modality, evidence_id)])

    def drop_descriptions(self, own_id: str, unsaid: list[tuple[str, bool]]) -> None:
        """Of venues that were listed without one, each with whether its source has such a field."""
        has_field: dict[tuple[str, ...], bool] = {
            (venue_id, "description", own_id): has for venue_id, has in unsaid
        }
        for key, stored in self.writer.stored(Evidence, list(has_field)).items():
            if self.alone_holds(stored) or (has_field[key] and self._was_ours(stored)):
                self.drop(*key)

    def put_document(self, name: str, content: Any) -> None:
        self.writer.put_document(name, content)

    def share(self, holding: Holding) -> None:
        """A further source of a record that was added."""
        self._flush_all()
        kind: Any = next(kind for kind in tables.OF if kind.__name__ == holding.of)
        if len(holding.key) != len(tables.OF[kind].primary_key):
            raise InputError(f"{holding.key} is not the key of a record.")
        stored = self.writer.stored(kind, [holding.key]).get(holding.key)
        if stored and not self._name and holding.holder not in stored.holders:
            self.writer.holders.add(tables.OF[kind], [(holding.key, holding.holder)])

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

    def venues_now(self) -> dict[str, Earlier]:
        """Every venue that a listing of this source could be."""
        self._flush_all()
        wanted = (tables.venues.c[n] for n in ("id", "name", "address", "lat", "lon", "origin"))
        return {
            key: Earlier(
                Identity(name, address, None if lat is None else (lat, lon)).plain(), origin
            )
            for key, name, address, lat, lon, origin in self.writer.connection.execute(
                select(*wanted)
            )
        }

    def is_former(self, origin: str | None) -> bool:
        """Whether this source may have gone by that name."""
        if origin not in self._former:
            self._former[origin] = may_have_become(origin or "", self.origin)
        return self._former[origin]

    def alone_holds(self, stored: Stored) -> bool:
        """Then what it leaves out is gone. Unnamed records from Python may be anyone's."""
        return stored.holders == {self.origin} != {UNNAMED}

    def skip(self, kind: str, reason: str, example: str | None = None) -> None:
        self._skipped.add(kind, reason, example)

    def spare(self, kind: str, **clues: Any) -> None:
        """A sync keeps the stored records with these values, since their row was skipped."""
        if self.sync:
            self.sync.spare(kind.replace("tips", "reviews"), clues)

    def spare_as(self, kind: str, cells: dict[str, Any]) -> None:
        """The same, by whichever of a skipped row's cells best tell which record it is."""
        if not self.sync:
            return
        names = ("user_id", "venue_id", "time") if kind == "visits" else ("venue_id", "user_id")
        telling = [{name: cells[name]} for name in ("id", "text") if cells.get(name)]
        for clues in telling or [{name: cells[name] for name in names if cells.get(name)}]:
            self.spare(kind, **clues)

    def note(self, kind: str, reason: str, example: str | None = None) -> None:
        self._notes.add(kind, reason, example)

    def understand(self, *statements: str) -> None:
        self._understood.update(dict.fromkeys(statements))

    def finish(self) -> ImportReport:
        self._flush_all()
        stops = [*filter(None, [self._why_empty()])]
        if not stops:
            objections = [*self._venues.objections()]
            self._succeed_former_sources()
            if self.sync:
                objections += self._remove_unseen(self.sync)
            self._write_places()
            stops = [] if self._force else objections
        if stops and not self._dry_run:
            raise InputError(stops[0])
        return ImportReport(
            read={kind: Tally(**self._tallies[kind]) for kind in self._waiting},
            skipped=self._skipped.all(),
            notes=self._notes.all(),
            removed=self.writer.removed,
            sources=tuple(self._covered),
            understood=tuple(self._understood),
            samples=self._samples,
            dry_run=self._dry_run,
            stops=tuple(stops),
        )

    def _write_places(self) -> None:
        synced = [o for o, kinds in self._covered.items() if self.sync and "venues" in kinds]
        if tally := self._places.write(self.writer, synced):
            self._waiting["place names"], self._tallies["place names"] = [], tally

    def _was_ours(self, stored: Stored) -> bool:
        return all(one == self.origin or self.is_former(one) for one in stored.holders)

    def _has_read(self) -> bool:
        return bool(self._waiting)

    def _why_empty(self) -> str | None:
        skipped = "; ".join(map(str, self._skipped.all()))
        if not self.zones:
            only_venues = skipped and all(r.kind == "venues" for r in self._skipped.all())
            hint = f"All were skipped: {skipped}." if only_venues else "Import those first."
            return f"The catalogue has no venues. {hint}"
        if self._has_read() or self._places:
            return None
        if self.sync and not skipped:
            return (
                "Nothing was read, so a sync would empty this source. "
                "If that is the aim, use `agent4poi remove source`."
            )
        return f"Nothing was imported. {f'Skipped {skipped}' if skipped else 'It has no records'}."

    def _names(self) -> list[tuple[str, str]]:
        return [(key, one.identity.name) for key, one in self.venues_now().items()]

    def _queue(self, kind: str, record: Record) -> None:
        waiting = self._waiting[kind]
        waiting.append(record)
        if len(waiting) >= _BATCH:
            self._flush(kind)

    def _flush_all(self) -> None:
        for kind in self._waiting:
            self._flush(kind)
        for kind, record in self._texts.settled():
            self._write(kind, [record], None)

    def _flush(self, kind: str) -> None:
        if records := self._waiting[kind]:
            self._waiting[kind] = []
            if type(records[0]) is Evidence:
                records = self._texts.redirected(records)
            self._write(kind, records, partial(self._revise, kind))
            self._covered[self.origin].update(STORED_IN.keys() & {kind.replace("tips", "reviews")})
            self._progress.update(f"Reading {kind}", self._tallies[kind].total(), None)

    def _write(self, kind: str, records: list[Record], revise: Revise | None) -> None:
        self._tallies[kind].update(self.writer.write(records, self.origin, revise))
        if self.sync:
            self.sync.seen.update(map(hash, map(KEY_OF[type(records[0])], records)))

    def _revise(self, kind: str, new: Record, stored: Stored) -> Record | None:
        if isinstance(new, Venue):
            return self._venues.revise(new, stored)
        if isinstance(new, Evidence):
            return self._texts.revise(kind, new, stored)
        if isinstance(new, Visit) and not self.alone_holds(stored):
            return completed(new, stored.record)
        return new

    def _succeed_former_sources(self) -> None:
        """A renamed file is the same source, so its old name must not keep its records alive."""
        holders, count = self.writer.holders, self.writer.connection.scalar
        for origin, kinds in self._covered.items():
            for table in {STORED_IN[kind][0] for kind in kinds if origin not in (POSTED, UNNAMED)}:
                for other, shared in holders.sharing(table, origin).items():
                    total = select(func.count()).select_from(table).where(held_by(table, other))
                    is_candidate = other not in self._covered and self.is_former(other)
                    if is_candidate and 2 * shared > (count(total) or 0):
                        holders.succeed(table, other, origin)
                        if table is tables.venues:
                            self._places.successors[other] = origin

    def _remove_unseen(self, sync: Sync) -> list[str]:
        if UNNAMED in self._covered:
            raise InputError("To sync records from Python, give their source a `name`.")
        added = {kind: tally["added"] for kind, tally in self._tallies.items()}
        new = {key for key, is_new in self.listed.items() if is_new}
        names = {name_key(name) for key, name in self._names() if key in new} if new else set()
        sync.run(self._covered, added, names)
        for (kind, reason), count in (+sync.kept).items():
            self._notes.add(kind, reason, None, count)
        for kind in sorted(set().union(*self._covered.values()) - {"descriptions"}):
            table, where = STORED_IN[kind]
            others = func.coalesce(table.c.origin, "").not_in(self._covered)
            query = select(func.count(), func.max(table.c.origin)).where(others, *where)
            count, example = self.writer.connection.execute(query).one()
            if count:
                self._notes.add(kind, "kept, since another source holds them", example, count)
        return sync.objections


Source = Callable[[Import], None]


def run_import(
    catalogue: Catalogue,
    source: Source,
    progress: Progress,
    *,
    start: Callable[..., Import] = Import,
    dry_run: bool = False,
    **options: Any,
) -> ImportReport:
    """All or nothing: any error leaves the catalogue as it was. `options` are those of `Import`."""
    with catalogue.writing(dry_run=dry_run) as writer:
        job = start(writer, progress, dry_run=dry_run, **options)
        source(job)
        return job.finish()
