"""Baselines that count or measure, and learn nothing."""

import numpy as np

from agent4poi.eval.visits.contract import Case, Ranker, Training
from agent4poi.ranking.learned.crowd import Lists, bell, hours_apart, steps_of
from agent4poi.ranking.learned.log import Floats, Ints


class _Counting(Ranker):
    def fit(self, training: Training) -> None:
        self.atlas = training.atlas
        self.popularity = self.tally(training.visits.venues)
        self.backoff: Floats = 1e-6 * self.popularity / self.popularity.max()
        """Too small to do more than order venues that are otherwise level."""

    def tally(self, venues: Ints, weights: Floats | None = None) -> Floats:
        return np.bincount(venues, weights, len(self.atlas)).astype(float)


class Random(_Counting):
    """Every venue ties, and the runner breaks ties by a seeded hash."""

    def score(self, case: Case) -> Floats:
        return np.zeros(len(self.atlas))


class Popularity(_Counting):
    """Visits in the training part."""

    def score(self, case: Case) -> Floats:
        return self.popularity


class History(_Counting):
    """The user's own visits, then popularity."""

    def score(self, case: Case) -> Floats:
        return self.tally(case.history.venues) + self.backoff


class HistoryByHour(_Counting):
    """The user's own visits, counted by how near their time of day is; then popularity."""

    sees_time = True

    def score(self, case: Case) -> Floats:
        weights = 0.05 + bell(hours_apart(case.history.hours, case.time.hour), 2)
        return self.tally(case.history.venues, weights) + self.backoff


class Markov(_Counting):
    """What came next after the user's last venue, for them and for others; then popularity."""

    def fit(self, training: Training) -> None:
        super().fit(training)
        self._next = Lists(*steps_of(training.visits, np.inf), len(self.atlas))

    def score(self, case: Case) -> Floats:
        venues = case.history.venues
        if not len(venues):
            return self.backoff
        everyone = self._next[venues[-1]]
        own = self.tally(venues[1:][venues[:-1] == venues[-1]])
        return own + self.tally(everyone) / (len(everyone) + 1) + self.backoff


class Nearest(_Counting):
    """Nearness to the user's last venue."""

    def score(self, case: Case) -> Floats:
        if not len(case.history):
            return np.zeros(len(self.atlas))
        km = self.atlas.km(slice(None), self.atlas.points[case.history.venues[-1:]])[:, 0]
        return np.fmax(-np.inf, -km)
