"""Matrix factorisation with Bayesian personalised ranking (Rendle et al., 2009)."""

import numpy as np
from numpy.typing import NDArray

from agent4poi.eval.visits.contract import Case, Ranker, Training
from agent4poi.ranking.learned.log import Floats, Ints, Visits

_FACTORS, _BATCH, _RATE, _DECAY = 64, 1024, 0.05, 0.01
_EPOCHS, _PATIENCE, _CHECKED = 60, 10, 1000


class BPR(Ranker):
    """Every visit is a positive, repeats included, against a venue that its user never visited."""

    def fit(self, training: Training) -> None:
        visits, size = training.visits, len(training.atlas)
        random = np.random.default_rng(training.seed)
        self._rows = visits.user_rows
        self._users, self._venues = (
            random.normal(0, 0.05, (count, _FACTORS)).astype(np.float32)
            for count in (len(visits.names), size)
        )
        pairs = np.unique(visits.users * size + visits.venues)
        checked = training.validation[random.permutation(len(training.validation))[:_CHECKED]]
        best, best_epoch, kept = -np.inf, 0, (self._users, self._venues)
        for epoch in range(_EPOCHS):
            negatives = random.integers(size, size=len(visits))
            usable = np.flatnonzero(~np.isin(visits.users * size + negatives, pairs))
            for batch in np.array_split(random.permutation(usable), 1 + len(usable) // _BATCH):
                self._step(visits.users[batch], visits.venues[batch], negatives[batch])
            if (quality := self._quality(checked)) >= best:
                best, best_epoch, kept = quality, epoch, (self._users.copy(), self._venues.copy())
            elif epoch - best_epoch >= _PATIENCE:
                break
        self._users, self._venues = kept

    def score(self, case: Case) -> Floats:
        row = self._rows.get(case.user)
        scores: Floats = self._venues @ (
            self._users.mean(axis=0) if row is None else self._users[row]
        )
        return scores

    def _step(self, users: Ints, visited: Ints, negatives: Ints) -> None:
        user, good, bad = self._users[users], self._venues[visited], self._venues[negatives]
        doubt = 0.5 - 0.5 * np.tanh((user * (good - bad)).sum(axis=1, keepdims=True) / 2)
        _add(self._users, users, _RATE * (doubt * (good - bad) - _DECAY * user))
        _add(self._venues, visited, _RATE * (doubt * user - _DECAY * good))
        _add(self._venues, negatives, _RATE * (-doubt * user - _DECAY * bad))

    def _quality(self, visits: Visits) -> float:
        """Summed reciprocal ranks. With no validation visits, the last epoch is as good as any."""
        scores = self._users[visits.users] @ self._venues.T
        own = np.take_along_axis(scores, visits.venues[:, None], axis=1)
        return float((1 / (scores >= own).sum(axis=1)).sum())


def _add(table: NDArray[np.float32], rows: Ints, changes: NDArray[np.float32]) -> None:
    """A row may come twice. NumPy's fast path for that needs flat arrays."""
    cells = rows[:, None] * _FACTORS + np.arange(_FACTORS)
    np.add.at(table.reshape(-1), cells.ravel(), changes.ravel())
