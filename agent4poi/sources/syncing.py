"""Removes what a source no longer has, and objects where that looks like an accident."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Table, func, select

from agent4poi.store import tables
from agent4poi.store.batches import batches
from agent4poi.store.holders import Key, held_by, held_outside
from agent4poi.store.removal import let_go
from agent4poi.store.writer import Writer
from agent4poi.text.words import join, name_key

STORED_IN: dict[str, tuple[Table, list[ColumnElement[bool]]]] = {
    "venues": (tables.venues, []),
    "images": (tables.photos, []),
    "visits": (tables.visits, []),
    **{
        f"{modality}s": (tables.evidence, [tables.evidence.c.modality == modality])
        for modality in ("review", "photo", "description")
    },
}
_FEW = 10
_GO_ON = "Nothing was changed. --dry-run shows all that would go, and --force goes on."


class Sync:
    def __init__(self, writer: Writer, *, force: bool) -> None:
        self._writer, self._force = writer, force
        self.seen: set[int] = set()
        """The hashes of the keys that were read."""
        self.objections: list[str] = []
        self.kept: Counter[tuple[str, str]] = Counter()
        """What is gone from the source and stays, by kind and reason."""
        self._clues: dict[str, dict[tuple[str, ...], set[tuple[Any, ...]]]] = defaultdict(dict)

    def spare(self, kind: str, clues: Mapping[str, Any]) -> None:
        """A skipped row may be any stored one that has these values. With none, it may be any."""
        self._clues[kind].setdefault(tuple(clues), set()).add(tuple(clues.values()))

    def run(
        self, covered: Mapping[str, Collection[str]], added: Mapping[str, int], names: set[str]
    ) -> None:
        """`covered` has each source's kinds, and `names` the keys of the new venues' names."""
        for origin, kinds in covered.items():
            for kind in (kind for kind in STORED_IN if kind in kinds):
                table = STORED_IN[kind][0]
                gone, held = self._gone(kind, origin)
                alone = let_go(self._writer, table, origin, gone)
                if _is_much(kind, len(alone), held - added.get(kind, 0), added.get(kind, 0)):
                    self.objections.append(
                        f"This sync would remove {len(alone):,} of the "
                        f"{held - added.get(kind, 0):,} {kind} of {origin}. Is it cut off, or have "
                        f"its ids changed? {_GO_ON}"
                    )
                if kind == "venues":
                    self._check_dependents([key[0] for key in alone], covered, names)
                self._writer.remove_keys(table, alone)

    def _gone(self, kind: str, origin: str) -> tuple[dict[Key, str], int]:
        """The rows that it no longer has, with who wrote each last, and how many it had."""
        table, where = STORED_IN[kind]
        clues, size = self._clues[kind], len(table.primary_key)
        telling = {name for names in clues for name in names} - set(
            table.primary_key.columns.keys()
        )
        query = select(*table.primary_key, table.c.origin, *(table.c[name] for name in telling))
        gone, held = {}, 0
        for row in self._writer.connection.execute(query.where(held_by(table, origin), *where)):
            key, held = row[:size], held + 1
            if hash(key if size > 1 else key[0]) in self.seen:
                continue
            if any(tuple(getattr(row, n) for n in by) in clues[by] for by in clues if by):
                self._keep(kind, key, "kept, since their row was skipped")
            elif () in clues and not self._force:
                self._keep(
                    kind, key, "kept, since a skipped row may be theirs; --force removes them"
                )
            else:
                gone[key] = row.origin
        return gone, held

    def _keep(self, kind: str, key: Key, reason: str) -> None:
        self.kept[kind, reason] += kind != "descriptions"
        for dependent in STORED_IN.keys() - {kind} if kind == "venues" else ():
            self.spare(dependent, {"venue_id": key[0]})

    def _check_dependents(
        self, ids: list[str], covered: Mapping[str, Collection[str]], names: set[str]
    ) -> None:
        lost: Counter[str] = Counter()
        example = None
        for kind, name, count in self._dependents(ids, covered, names):
            lost[kind] += count
            example = example or name
        if lost:
            self.objections.append(
                f"This sync would remove venues, such as {example!r}, with "
                f"{join([f'{count:,} {kind}' for kind, count in lost.items()])} that came from "
                "elsewhere. If they are the same venues, give them the ids, or the names and "
                f"addresses, that they had. {_GO_ON}"
            )

    def _dependents(
        self, ids: list[str], covered: Mapping[str, Collection[str]], names: set[str]
    ) -> Iterator[tuple[str, str, int]]:
        """Other sources' and, for a venue that is back under a new id, this one's other files'."""
        venue, read = tables.venues.c, set().union(*covered.values())
        for kind, (table, where) in STORED_IN.items():
            for batch in batches(ids) if kind != "venues" else ():
                is_foreign = held_outside(table, covered).label("is_foreign")
                query = select(venue.name, is_foreign).where(venue.id.in_(batch), *where)
                rows = query.join(table, table.c.venue_id == venue.id).subquery()
                counted = select(*rows.c, func.count()).group_by(*rows.c).order_by(*rows.c)
                found: Sequence[Any] = self._writer.connection.execute(counted).all()
                for name, foreign, count in found:
                    if foreign or (kind not in read and name_key(name) in names):
                        yield kind, name, count


def _is_much(kind: str, lost: int, had: int, added: int) -> bool:
    if lost >= _FEW:
        return kind != "descriptions" and 3 * lost > had
    if kind != "venues":  # an edit gives a row without an id a new one
        lost -= added
    return kind != "descriptions" and lost > 1 and 2 * lost > had
