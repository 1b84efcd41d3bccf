"""What everyone else's visits say about each venue."""

from functools import lru_cache

import numpy as np

from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.log import DAY, HOUR, Flags, Floats, Ints, Time, Visits

_HOURS = np.arange(24) + 0.5
_ONE_OUTING = 12 * HOUR  # the longest gap over which one visit leads to the next
_NEIGHBOURS = 100
_PRIOR = 20  # visits; a rare kind of venue is taken to be like the average one


def hours_apart(hours: Floats, hour: float) -> Floats:
    apart = np.abs(hours - hour)
    return np.asarray(np.minimum(apart, 24 - apart))


def bell(apart: Floats, width: float) -> Floats:
    """1 at no distance, and 0 where the distance is NaN."""
    return np.fmax(0, np.exp(apart * apart * (-0.5 / width**2)))


def steps_of(visits: Visits, within: float = _ONE_OUTING) -> tuple[Ints, Ints]:
    """The venues of each visit and of the same user's next."""
    follows = (np.diff(visits.users) == 0) & (np.diff(visits.seconds) <= within)
    return visits.venues[:-1][follows], visits.venues[1:][follows]


class Lists:
    """For each of `size` keys, the values that were paired with it."""

    def __init__(self, keys: Ints, values: Ints, size: int) -> None:
        self.lengths = np.bincount(keys, minlength=size)
        self._starts = np.cumsum(self.lengths) - self.lengths
        self._values = values[np.argsort(keys, kind="stable")]

    def __getitem__(self, key: int) -> Ints:
        return self._values[self._starts[key] : self._starts[key] + self.lengths[key]]

    def tally(self, keys: Ints, weights: Floats, size: int) -> Floats:
        """For each of `size` values, the summed weights of the keys that list it."""
        lengths = self.lengths[keys]
        shifts = np.repeat(self._starts[keys] - np.cumsum(lengths) + lengths, lengths)
        values = self._values[shifts + np.arange(len(shifts))]
        return np.bincount(values, np.repeat(weights, lengths), size).astype(float)


class Crowd:
    def __init__(self, atlas: Atlas, visits: Visits) -> None:
        self.atlas, self.visits = atlas, visits
        size, venues, first = len(atlas), visits.venues, visits[visits.is_first]
        self.counts = np.bincount(venues, minlength=size)
        self.weekends = np.bincount(venues[visits.weekdays >= 5], minlength=size)
        known = np.unique(visits.weekdays).tolist() or [0]
        self.nearest_known_day = [min(known, key=lambda d: abs(d - day)) for day in range(7)]
        """For each weekday. Trees can make nothing of a day that is missing from the log."""
        self.hours = np.zeros((size, 24), dtype=np.float32)
        np.add.at(self.hours, (venues, visits.seconds % DAY // HOUR), visits.timed)
        self.next_venues = Lists(*steps_of(visits), size)
        self.venues_of = Lists(first.users, first.venues, len(visits.names))
        self.visitors_of = Lists(first.venues, first.users, size)
        hour = first.hours // 1
        self.kind_hours = np.array([atlas.tally_kinds(first.venues[hour == h]) for h in range(24)])
        self.kind_loyalty = (atlas.tally_kinds(venues) + _PRIOR) / (
            atlas.tally_kinds(first.venues) + _PRIOR
        )
        self.times = np.sort(visits.seconds)
        self._start = int(visits.seconds.min()) if len(visits) else 0
        self.end = int(visits.seconds.max(initial=self._start))
        self._span = self.end - self._start + 2
        self._timeline = np.sort(venues * self._span + visits.seconds - self._start)
        self.without = lru_cache(maxsize=8)(lambda user: Others(self, user))

    def until(self, rows: Ints, seconds: int) -> Ints:
        """A running total for each venue: two of them differ by its visits between their times."""
        since_start = min(max(seconds - self._start, 0), self._span - 1)
        return self._timeline.searchsorted(rows * self._span + since_start)


class Others:
    """The crowd less one user, whose logged visits would give a training case's answer away."""

    def __init__(self, crowd: Crowd, user: str) -> None:
        self.crowd = crowd
        self._user = crowd.visits.user_rows.get(user)
        self._own = own = crowd.visits.by(-1 if self._user is None else self._user)
        self._own_steps = steps_of(own)
        self.counts = crowd.counts - self._mine()
        self.visitors = crowd.visitors_of.lengths - np.minimum(1.0, self._mine())
        self.weekends = crowd.weekends - self._mine(own.weekdays >= 5)

    def at_hour(self, rows: Ints, time: Time) -> Floats:
        closeness = bell(hours_apart(_HOURS, time.hour), 1.5)
        mine = self._mine(closeness[self._own.seconds % DAY // HOUR] * self._own.timed)
        return np.maximum(0, self.crowd.hours[rows] @ closeness - mine[rows]).round(4)

    def kind_lift(self, rows: Ints, time: Time) -> Floats:
        """How much likelier than other kinds each venue's kind is to be visited at this hour."""
        table = self.crowd.kind_hours
        then, ever = bell(hours_apart(_HOURS, time.hour), 1.5) @ table, table.sum(axis=0)
        usual = (then.sum() + 1) / (ever.sum() + 1)
        return self.crowd.atlas.by_kind(rows, (then + _PRIOR * usual) / (ever + _PRIOR) / usual)

    def lately(self, rows: Ints, time: Time, days: int) -> Floats:
        start, end = time.seconds - days * DAY, time.seconds
        mine = self._mine((self._own.seconds >= start) & (self._own.seconds < end))
        return np.asarray(self.crowd.until(rows, end) - self.crowd.until(rows, start) - mine[rows])

    def lately_anywhere(self, time: Time, days: int) -> int:
        span = [time.seconds - days * DAY, time.seconds]
        everyone, mine = (
            np.diff(s.searchsorted(span)) for s in (self.crowd.times, self._own.seconds)
        )
        return int(everyone[0] - mine[0])

    def after(self, venue: int) -> Floats:
        """How often each venue was the next one after this."""
        origins, targets = self._own_steps
        size = len(self.counts)
        everyone = np.bincount(self.crowd.next_venues[venue], minlength=size).astype(float)
        return np.asarray(everyone - np.bincount(targets[origins == venue], minlength=size))

    def like_minded(self, visited: Ints) -> Floats:
        """For each venue, the share of the most similar users who went there."""
        crowd = self.crowd
        rarity = 1 / np.sqrt(1 + self.visitors[visited])
        similarity = crowd.visitors_of.tally(visited, rarity, len(crowd.visits.names))
        if self._user is not None:
            similarity[self._user] = 0
        some = np.flatnonzero(similarity)
        similarity[some] /= np.sqrt(crowd.venues_of.lengths[some])
        nearest = some[np.argsort(-similarity[some], kind="stable")[:_NEIGHBOURS]]
        shares = similarity[nearest] / similarity[nearest].sum()
        return crowd.venues_of.tally(nearest, shares, len(self.counts))

    def _mine(self, weights: Floats | Flags | None = None) -> Floats:
        return np.bincount(self._own.venues, weights, len(self.crowd.atlas)).astype(float)
