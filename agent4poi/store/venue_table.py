"""Every venue's position and standing as arrays, with what retrieval has worked out about it."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from agent4poi.domain.geo import KM_PER_DEGREE, Position
from agent4poi.domain.venue import Venue
from agent4poi.store.caches import column_cache
from agent4poi.store.locks import KeyLocks

Rows = NDArray[np.intp]
Column = NDArray[Any]
Key = TypeVar("Key", bound=Hashable)


FIELDS = (
    "id", "lat", "lon", "closed", "rating", "review_count", "timezone", "revision", "categories",
    "price",
)  # fmt: skip


class VenueTable:
    """Of one revision of the catalogue. Rows are in order of id, and NaN is unknown."""

    def __init__(self, records: Iterable[Sequence[Any]], visits: Mapping[str, int]) -> None:
        """Each record holds a venue's FIELDS."""
        fields = list(zip(*sorted(records, key=itemgetter(0)), strict=True)) or [()] * len(FIELDS)
        self.ids, lat, lon, closed, rating, reviews, self._zones, self._revisions = fields[:8]
        self.categories, self.prices = fields[8:]
        self.rows = {name: row for row, name in enumerate(self.ids)}
        self.closed = np.array(closed, dtype=bool)
        self.rating, self.review_count = np.array([rating, reviews], dtype=float)
        self.visits = np.array([visits.get(name, 0) for name in self.ids], dtype=float)
        self.points = points_at(np.array([lat, lon], dtype=float).T)
        self._by_axis = np.ascontiguousarray(self.points.T)
        known_to = np.nan_to_num(self.review_count, nan=-1)
        self._obscurity = np.lexsort((-self.visits, -known_to)).argsort()
        self._zone_counts = Counter(filter(None, self._zones))
        self._columns = column_cache()
        self._lock, self._key_locks = threading.Lock(), KeyLocks()

    def lists(self, venue: Venue) -> bool:
        """Whether this is the venue as it stands at this revision."""
        return venue.id in self.rows and self._revisions[self.rows[venue.id]] == venue.revision

    def inherit(self, earlier: "VenueTable") -> None:
        """Keeps what was worked out about the venues that have not changed since."""
        was = np.array([earlier.rows.get(name, -1) for name in self.ids], dtype=np.intp)
        pairs = zip(was.tolist(), self._revisions, strict=True)
        same = [row >= 0 and earlier._revisions[row] == revision for row, revision in pairs]
        kept = np.array(same, dtype=bool)
        with earlier._lock:
            for key, column in list(earlier._columns.items()):
                self._columns[key] = np.where(kept, column[was], np.nan)

    def foremost(self, rows: Rows, near: Position | None, limit: int) -> Rows:
        """Of those rows, the nearest or, with no position, the most reviewed."""
        if len(rows) <= limit:
            return rows
        remoteness = self._obscurity[rows] if near is None else -self._cosines(near)[rows]
        return np.sort(rows[np.argpartition(remoteness, limit)[:limit]])

    def km_from(self, near: Position, rows: Rows) -> Column:
        cosines = np.minimum(points_at([near])[0] @ self._by_axis.take(rows, axis=1), 1)
        km: Column = np.degrees(np.arccos(cosines)) * KM_PER_DEGREE
        return km

    def timezone(self, near: Position | None) -> str | None:
        """That of the nearest venue or, with no position, of most venues."""
        if near is None or len(self._zone_counts) <= 1:
            return next((zone for zone, _ in self._zone_counts.most_common(1)), None)
        zone: str | None = self._zones[np.nan_to_num(self._cosines(near), nan=-2).argmax()]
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
        with self._key_locks.on(keys[place] for place in places):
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

    def _cosines(self, near: Position) -> Column:
        cosines: Column = points_at([near])[0] @ self._by_axis
        return cosines

    def _held(self, keys: Sequence[Hashable]) -> list[Column]:
        with self._lock:
            return [self._column(key) for key in keys]

    def _column(self, key: Hashable) -> Column:
        if key not in self._columns:
            self._columns[key] = np.full(len(self.ids), np.nan, dtype=np.float32)
        column: Column = self._columns[key]
        return column


def records_of(venues: Iterable[Venue]) -> Iterable[Sequence[Any]]:
    return map(attrgetter(*FIELDS), venues)


def points_at(positions: Sequence[Position | None] | Column) -> Column:
    """Unit vectors, between which a distance is one product."""
    if not isinstance(positions, np.ndarray):
        positions = [place or (np.nan, np.nan) for place in positions]
    lat, lon = np.radians(np.array(positions, dtype=float)).reshape(-1, 2).T
    return np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
