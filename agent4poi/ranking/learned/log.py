"""Visits as arrays: everyone's, and one user's history."""

import hashlib
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from agent4poi.domain.base import digest

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]

HOUR, DAY = 3600, 86400  # seconds
_MONDAY = datetime(1970, 1, 5)


@dataclass(frozen=True)
class Time:
    """A local time, in seconds from a Monday's midnight."""

    seconds: int
    timed: bool = True
    """False where only the day is known."""

    @staticmethod
    @lru_cache(maxsize=8192)
    def of(iso: str) -> "Time":
        return Time(int((datetime.fromisoformat(iso) - _MONDAY).total_seconds()), "T" in iso)

    @property
    def iso(self) -> str:
        time = _MONDAY + timedelta(seconds=self.seconds)
        return time.isoformat() if self.timed else time.date().isoformat()

    @property
    def hour(self) -> float:
        return self.seconds % DAY / HOUR if self.timed else np.nan

    @property
    def weekday(self) -> int:
        return self.seconds // DAY % 7


@dataclass(frozen=True)
class Visits:
    """In order of user, then time. A venue is its row in the atlas, a user their row in `names`."""

    names: tuple[str, ...]
    users: Ints
    venues: Ints
    seconds: Ints
    timed: Flags

    @classmethod
    def of(cls, records: Iterable[tuple[str, str, str]], rows: Mapping[str, int]) -> Self:
        """`records` are a user, a venue and an ISO time. Venues not in `rows` are left out."""
        users: dict[str, int] = {}
        flat = array("q")  # millions of visits would not fit as tuples
        for user, venue, iso in records:
            if venue in rows:
                time = Time.of(iso)
                flat.extend(
                    (users.setdefault(user, len(users)), rows[venue], time.seconds, time.timed)
                )
        table = np.array(flat, dtype=np.int64).reshape(-1, 4)
        user_rows, venues, seconds, timed = table[np.lexsort(table.T[[1, 2, 0]])].T.copy()
        return cls(tuple(users), user_rows, venues, seconds, timed.astype(bool))

    def __len__(self) -> int:
        return len(self.venues)

    def __getitem__(self, keep: Flags | Ints | slice) -> "Visits":
        return Visits(
            self.names, self.users[keep], self.venues[keep], self.seconds[keep], self.timed[keep]
        )

    def time(self, place: int) -> Time:
        return Time(int(self.seconds[place]), bool(self.timed[place]))

    def by(self, user: int) -> "Visits":
        return self[slice(*np.searchsorted(self.users, [user, user + 1]))]

    def before(self, time: Time) -> "Visits":
        """Those known to be earlier. A bare date may mean any time of that day."""
        latest = self.seconds + np.where(self.timed, 0, DAY - 1)
        return self[latest < time.seconds]

    def positions(self) -> tuple[Ints, Ints]:
        """For each visit: how many of its user's come before it, and how many they have."""
        earlier = np.arange(len(self)) - self.users.searchsorted(self.users)
        return earlier, np.bincount(self.users)[self.users]

    @property
    def hours(self) -> Floats:
        return np.where(self.timed, self.seconds % DAY / HOUR, np.nan)

    @property
    def weekdays(self) -> Ints:
        return self.seconds // DAY % 7

    @cached_property
    def user_rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.names)}

    @cached_property
    def is_first(self) -> Flags:
        """Whether each is its user's first visit to that venue."""
        first = np.zeros(len(self), dtype=bool)
        pairs = self.users * (self.venues.max(initial=0) + 1) + self.venues
        first[np.unique(pairs, return_index=True)[1]] = True
        return first

    @cached_property
    def checksum(self) -> str:
        columns = (self.users, self.venues, self.seconds, self.timed)
        return digest(self.names, [hashlib.blake2b(c.tobytes()).hexdigest() for c in columns])
