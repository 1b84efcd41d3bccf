"""Metrics of one target's rank, and paired tests that treat a user's cases as one unit."""

from collections.abc import Sequence

import numpy as np

from agent4poi.domain.base import Value
from agent4poi.errors import InputError
from agent4poi.ranking.learned.log import Floats, Ints

_RESAMPLES, _AT_ONCE = 2000, 100


class Difference(Value):
    mean: float
    low: float
    high: float
    p: float


def metric_names(cutoffs: Sequence[int] = ()) -> list[str]:
    if any(k < 1 for k in cutoffs):
        raise InputError("A cut-off must be 1 or more.")
    recall, ndcg = (sorted({*usual, *cutoffs}) for usual in ((1, 5, 10), (5, 10)))
    return [*(f"recall@{k}" for k in recall), *(f"ndcg@{k}" for k in ndcg), "mrr"]


def case_metrics(ranks: Floats, names: Sequence[str]) -> Floats:
    """A row for each case, as trec_eval has them. An unranked target's rank is infinite."""
    gains = {"recall": np.ones(len(ranks)), "ndcg": 1 / np.log2(ranks + 1), "mrr": 1 / ranks}
    parsed = (name.partition("@") for name in names)
    return np.column_stack([gains[kind] * (ranks <= float(k or "inf")) for kind, _, k in parsed])


def paired(differences: Floats, users: Ints) -> list[Difference]:
    """For each column: a 95% bootstrap interval, and the two-sided p of a sign-flip test.

    A user's cases are not independent, so it is users that are resampled and flipped.
    """
    _, groups, sizes = np.unique(users, return_inverse=True, return_counts=True)
    sums = np.column_stack([np.bincount(groups, column) for column in differences.T])
    random, means, flipped = np.random.default_rng(0), [], []
    for _ in range(_RESAMPLES // _AT_ONCE):
        drawn = random.integers(len(sizes), size=(_AT_ONCE, len(sizes)))
        times = np.array([np.bincount(row, minlength=len(sizes)) for row in drawn], dtype=float)
        means.append(times @ sums / (times @ sizes)[:, None])
        flipped.append(random.choice([-1.0, 1.0], drawn.shape) @ sums)
    low, high = np.percentile(np.concatenate(means), [2.5, 97.5], axis=0)
    as_large = (np.abs(np.concatenate(flipped)) >= np.abs(sums.sum(axis=0)) - 1e-9).sum(axis=0)
    columns = zip(
        differences.mean(axis=0), low, high, (as_large + 1) / (_RESAMPLES + 1), strict=True
    )
    return [Difference(mean=mean, low=a, high=b, p=p) for mean, a, b, p in columns]
