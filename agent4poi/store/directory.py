"""Every venue's position and standing as arrays, with what retrieval has worked out about it."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from agent4poi.domain.geo import KM_PER_DEGREE, Position
from agent4poi.domain.venue import Venue
from agent4poi.store.claims import Claims

Rows = NDArray[np.intp]
Column = NDArray[Any]
Key = TypeVar("Key", bound=Hashable)

FIELDS = ("id", "lat", "lon", "closed", "rating", "review_count", "timezone", "revision")
_COLUMN_BYTES = 256 << 20  # some 400 columns at 150,000 venues; a new need takes two


class Directory:
    """Of one revision of the catalogue. Rows are in order of id, and NaN is unknown."""

    def __init__(self, records: Iterable[Sequence[Any]], visits: Mapping[str, int]) -> None:
        """Each record holds a venue's FIELDS."""
        fields = list(zip(*sorted(map(tuple, records)), strict=True)) or [()] * len(FIELDS)
        self.ids, lat, lon, closed, rating, reviews, self._zones, self._revisions = fields
        self.rows = {name: row for row, name in enumerate(self.ids)}
        self.closed = np.array(closed, dtype=bool)
        self.rating, self.review_count = np.array([rating, reviews], dtype=float)
        self.visits = np.array([visits.get(name, 0) for name in self.ids], dtype=float)
        self._points = _unit(*np.array([lat, lon], dtype=float))
        self._unplaced = np.isnan(self._points[0])
        self._points[:, self._unplaced] = 0
        known_to = np.nan_to_num(self.review_count, nan=-1)
        self._by_fame = np.lexsort((-self.visits, -known_to))
        self._zone_counts = Counter(filter(None, self._zones))
        self._columns: dict[Hashable, Column] = {}
        self._generation: bytes | None = None
        self._stamps = np.zeros(len(self.ids), dtype=np.uint64)
        self._lock, self._claims = threading.Lock(), Claims()

    def lists(self, venue: Venue) -> bool:
        """Whether this is the venue as it stands at this revision."""
        return venue.id in self.rows and self._revisions[self.rows[venue.id]] == venue.revision

    def inherit(self, earlier: "Directory") -> None:
        """Keeps what was worked out about the venues that have not changed since."""
        was = np.array([earlier.rows.get(name, -1) for name in self.ids], dtype=np.intp)
        pairs = zip(was.tolist(), self._revisions, strict=True)
        same = [row >= 0 and earlier._revisions[row] == revision for row, revision in pairs]
        kept = np.array(same, dtype=bool)
        with earlier._lock:
            self._columns = {k: np.where(kept, c[was], np.nan) for k, c in earlier._columns.items()}
            self._stamps[kept] = earlier._stamps[was[kept]]

    def follow(self, generation: bytes | None, stamps: Callable[[Sequence[str]], Column]) -> None:
        """At a new generation of embeddings, forgets the venues whose stamp has changed."""
        with self._lock:
            if generation != self._generation:
                before, self._stamps, self._generation = self._stamps, stamps(self.ids), generation
                same = before == self._stamps
                # Copies, so that what is being computed from the old embeddings is lost.
                self._columns = {k: np.where(same, c, np.nan) for k, c in self._columns.items()}

    def pool(self, near: Position | None, limit: int, *, include_closed: bool) -> NDArray[np.bool_]:
        """The nearest venues or, with no position, the most reviewed."""
        usable = np.ones(len(self.ids), dtype=bool) if include_closed else ~self.closed
        if np.count_nonzero(usable) <= limit:
            return usable
        chosen = np.zeros_like(usable)
        if near is None:
            chosen[self._by_fame[usable[self._by_fame]][:limit]] = True
        else:
            remoteness = 2.0 * self._unplaced + 4.0 * ~usable - _unit(*near) @ self._points
            chosen[np.argpartition(remoteness, limit)[:limit]] = True
        return chosen

    def km(self, rows: Rows, near: Position) -> Column:
        cosines = np.minimum(_unit(*near) @ self._points.take(rows, axis=1), 1)
        return np.where(
            self._unplaced[rows], np.nan, np.degrees(np.arccos(cosines)) * KM_PER_DEGREE
        )

    def timezone(self, near: Position | None) -> str | None:
        """That of the nearest venue or, with no position, of most venues."""
        if near is None or len(self._zone_counts) <= 1:
            return next((zone for zone, _ in self._zone_counts.most_common(1)), None)
        zone: str | None = self._zones[(_unit(*near) @ self._points - 2 * self._unplaced).argmax()]
        return zone

    def columns(
        self,
        keys: Sequence[Key],
        rows: Rows,
        compute: Callable[[list[Key], Rows], Iterable[Sequence[float] | Column]],
    ) -> list[Column]:
        """A figure for each key and row. `compute` gets the keys and rows that lack one."""
        found = [column[rows] for column in self._held(keys)]
        if not (places := [place for place, some in enumerate(found) if np.isnan(some).any()]):
            return found
        with self._claims.on(keys[place] for place in places):
            # Another request may have computed these while this one waited.
            whole = dict(zip(places, self._held([keys[place] for place in places]), strict=True))
            for place in places:
                found[place] = whole[place][rows]
            if places := [place for place in places if np.isnan(found[place]).any()]:
                missing = np.isnan([found[place] for place in places]).any(axis=0)
                computed = compute([keys[place] for place in places], rows[missing])
                for place, values in zip(places, computed, strict=True):
                    whole[place][rows[missing]] = found[place][missing] = values
        return found

    def _held(self, keys: Sequence[Hashable]) -> list[Column]:
        with self._lock:
            return [self._column(key) for key in keys]

    def _blank(self) -> Column:
        return np.full(len(self.ids), np.nan, dtype=np.float32)

    def _column(self, key: Hashable) -> Column:
        column = self._columns.pop(key, None)
        self._columns[key] = column = self._blank() if column is None else column
        while len(self._columns) * max(column.nbytes, 50_000) > _COLUMN_BYTES:
            del self._columns[next(iter(self._columns))]
        return column


def _unit(lat: Any, lon: Any) -> Column:
    lat, lon = np.radians(lat), np.radians(lon)
    return np.array([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
