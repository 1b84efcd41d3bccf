"""What the trained ranker needs of the venues: their kinds, hours and distances."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np

from agent4poi.domain.base import digest
from agent4poi.domain.geo import KM_PER_DEGREE
from agent4poi.domain.hours import Window
from agent4poi.domain.moment import Moment
from agent4poi.domain.venue import Venue
from agent4poi.ranking.learned.log import Floats, Ints
from agent4poi.store.venue_table import VenueTable, records_of

_EARTH_KM = np.degrees(KM_PER_DEGREE)
_KINDS = 5  # categories kept for one venue


class Atlas(VenueTable):
    """The table, with every venue at hand."""

    def __init__(self, venues: Iterable[Venue]) -> None:
        self.venues = sorted(venues, key=lambda venue: venue.id)
        super().__init__(records_of(self.venues), {})
        listed = Counter(name for venue in self.venues for name in venue.categories)
        numbers = {name: number for number, name in enumerate(sorted(listed), start=1)}
        self.kind_count = len(numbers) + 1
        width = min(_KINDS, max((len(venue.categories) for venue in self.venues), default=1)) or 1
        self.kinds = np.zeros((len(self), width), dtype=np.int64)
        self.kind_shares = np.zeros((len(self), width))
        for row, venue in enumerate(self.venues):
            # "Restaurants" says less of a place than "Ramen" does.
            telling = {name: np.log1p(len(self) / listed[name]) for name in venue.categories}
            names = sorted(telling, key=lambda name: (-telling[name], name))[:width]
            weights = np.array([telling[name] for name in names] or [1.0])
            self.kinds[row, : len(names)] = [numbers[name] for name in names]
            self.kind_shares[row, : len(weights)] = weights / weights.sum()

    def __len__(self) -> int:
        return len(self.venues)

    @property
    def checksum(self) -> str:
        return digest([(venue.id, venue.position, venue.categories) for venue in self.venues])

    def closed_at(self, when: Moment | None) -> list[int]:
        """The rows of those that are known to be closed then or, with no time, always."""
        minutes = cache(lambda zone: (when.in_zone(zone) if when else Window()).bits)
        return [row for row, zone, week in self._weeks if not week & minutes(zone)]

    @cached_property
    def _weeks(self) -> list[tuple[int, str | None, int]]:
        week = cache(lambda hours: hours.perhaps_open)
        return [
            (row, v.timezone, 0 if v.is_temporarily_closed else week(v.hours))
            for row, v in enumerate(self.venues)
            if v.hours or v.is_temporarily_closed
        ]

    def km(self, rows: Ints | slice, points: Floats) -> Floats:
        """A row for each venue and a column for each point; NaN where either has no position."""
        chords: Floats = np.sqrt(np.maximum(0, 2 - 2 * self.points[rows] @ points.T)) * _EARTH_KM
        return chords

    def tally_kinds(self, rows: Ints, weights: Floats | None = None) -> Floats:
        """How much of each category these venues are, in sum."""
        shares = self.kind_shares[rows] * (1 if weights is None else weights[:, None])
        return np.bincount(self.kinds[rows].ravel(), shares.ravel(), self.kind_count).astype(float)

    def by_kind(self, rows: Ints | slice, values: Floats) -> Floats:
        """For each venue, the mean of its categories' values."""
        means: Floats = (values[self.kinds[rows]] * self.kind_shares[rows]).sum(axis=1)
        return means
