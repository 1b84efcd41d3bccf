"""Lets a review or a caption update the stored one of its id only if it is that very one."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from sqlalchemy import select

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Visit
from agent4poi.sources.origins import POSTED
from agent4poi.store import tables
from agent4poi.store.holders import held_by
from agent4poi.store.writer import Stored
from agent4poi.text.words import word_set

if TYPE_CHECKING:
    from agent4poi.sources.importing import Import

R = TypeVar("R", Evidence, Visit)

_SUFFIXED = re.compile(r"(.+)~[0-9a-f]{6}")


class Clash(NamedTuple):
    kind: str
    new: Evidence
    stored: Stored


def beside(own_id: str, origin: str) -> str:
    """The id under which a source's record is kept when another source's has its own."""
    return f"{own_id}~{digest(origin)[:6]}"


def completed(new: R, old: R) -> R:
    """With what only the stored one says."""
    return new.model_copy(update={name: getattr(old, name) for name, x in new if x is None})


def _is_edit(new: Evidence, old: Evidence) -> bool:
    shorter, longer = sorted((word_set(new.text), word_set(old.text)), key=len)
    return 2 * len(shorter & longer) > len(shorter)


class TextUpdates:
    def __init__(self, job: "Import") -> None:
        self._job = job
        self._clashes: list[Clash] = []
        self._kept_beside: dict[str, dict[tuple[str, str, str], list[str]]] = {}

    def redirected(self, records: list[Any]) -> list[Any]:
        """One that was kept beside another's has that id for good, even once the other is gone."""
        origin = self._job.origin
        if origin not in self._kept_beside:
            self._kept_beside[origin] = self._read_kept_beside()
        kept = self._kept_beside[origin]
        for at, new in enumerate(records if kept else ()):
            ids = kept.get((new.venue_id, new.modality, new.id), [])
            if origin == POSTED:
                ids = [one for one in ids if one == self._own_id_beside(new)]
            if ids:
                records[at] = new.model_copy(update={"id": ids[0]})
        return records

    def revise(self, kind: str, new: Evidence, stored: Stored) -> Evidence | None:
        """None for one that must wait until all of its source is read."""
        job, old = self._job, stored.record
        by_another = bool(new.user_id and old.user_id and new.user_id != old.user_id)
        if new.text == old.text and not by_another:
            if job.origin == POSTED and stored.holders != {POSTED}:
                return completed(old, new)
            return new if job.alone_holds(stored) else completed(new, old)
        if job.origin == POSTED:  # anyone may post, so only an author replaces a post
            is_own = stored.holders == {POSTED} and new.user_id == old.user_id
        else:
            is_own = job.origin in stored.holders or stored.origin is None
        if is_own or new.modality == "description":
            return new
        self._clashes.append(Clash(kind, new, stored))
        return None

    def settled(self) -> Iterator[tuple[str, Evidence]]:
        """Those that waited, each under the id that it is to be written with."""
        job, clashes = self._job, self._clashes
        if not clashes:
            return
        self._clashes = []
        agreeing = job.writer.holders.sharing(tables.evidence, job.origin)
        clashing = Counter(clash.stored.origin for clash in clashes)
        for kind, new, (old, other, _) in clashes:
            shared = agreeing[other or ""]
            is_renamed = job.is_former(other) and (shared or new.user_id or _is_edit(new, old))
            is_edition = is_renamed or shared >= clashing[other]
            if POSTED in (job.origin, other) or new.user_id != old.user_id or not is_edition:
                job.note(kind, "another one has their id, so both are kept", new.id)
                yield kind, new.model_copy(update={"id": self._id_beside(new)})
            else:
                job.note(kind, f"they replace the text that {other} had", new.id)
                yield kind, new

    def _id_beside(self, new: Evidence) -> str:
        """That of its copy, if its file had another name before."""
        job, column = self._job, tables.evidence.c
        copies = select(column.id).filter_by(
            **new.model_dump(include={"venue_id", "modality", "text", "user_id"})
        )
        copies = copies.where(column.id.startswith(f"{new.id}~", autoescape=True))
        return job.writer.connection.scalar(copies) or self._own_id_beside(new)

    def _own_id_beside(self, new: Evidence) -> str:
        origin = self._job.origin
        return beside(new.id, f"{origin} {new.user_id or new.text}" if origin == POSTED else origin)

    def _read_kept_beside(self) -> dict[tuple[str, str, str], list[str]]:
        column, found = tables.evidence.c, defaultdict(list)
        query = select(column.venue_id, column.modality, column.id)
        query = query.where(tables.IS_BESIDE, held_by(tables.evidence, self._job.origin))
        for row in self._job.writer.connection.execute(query):
            if suffixed := _SUFFIXED.fullmatch(row.id):
                found[row.venue_id, row.modality, suffixed[1]].append(row.id)
        return dict(found)
