"""Metrics for verdicts and for rankings. One that is undefined for its input is NaN."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from agent4poi.domain.base import Value

Array = NDArray[Any]

BINS = 10
RESAMPLES = 1000


class Bin(Value):
    rows: int
    predicted: float
    observed: float


def mean(values: Sequence[float] | Array) -> float:
    """Of the values that are defined."""
    array = np.asarray(values, dtype=float)
    defined = array[~np.isnan(array)]
    return float(defined.mean()) if len(defined) else math.nan


def auroc(scores: Array, labels: Array) -> float:
    """The chance that a positive outscores a negative, with ties as a half."""
    from scipy.stats import rankdata

    yes, no = labels.sum(), (~labels).sum()
    ranks = rankdata(scores)[labels].sum()
    return float((ranks - yes * (yes + 1) / 2) / (yes * no)) if yes and no else math.nan


def reliability(probabilities: Array, labels: Array) -> list[Bin]:
    """Ten bins of equal width, without the empty ones."""
    places = np.minimum((probabilities * BINS).astype(int), BINS - 1)
    members = (places == place for place in np.unique(places))
    return [
        Bin(rows=m.sum(), predicted=probabilities[m].mean(), observed=labels[m].mean())
        for m in members
    ]


def calibration_error(probabilities: Array, labels: Array) -> float:
    """Σ share of rows × |predicted - observed| over the bins (Naeini et al., 2015)."""
    bins = reliability(probabilities, labels)
    return sum(item.rows * abs(item.predicted - item.observed) for item in bins) / len(labels)


def ranking_metrics(ranking: Sequence[str], gains: Mapping[str, float]) -> dict[str, float]:
    """As trec_eval: gains are linear, and rank r is discounted by log2(r + 1)."""
    found = [max(gains.get(venue, 0), 0) for venue in ranking]
    ideal = sorted((gain for gain in gains.values() if gain > 0), reverse=True)
    first = next((rank for rank, gain in enumerate(found, start=1) if gain), math.inf)
    return {
        **{f"hit@{k}": float(first <= k) for k in (1, 5)},
        **{f"recall@{k}": sum(gain > 0 for gain in found[:k]) / len(ideal) for k in (1, 5, 10)},
        **{f"ndcg@{k}": _dcg(found[:k]) / _dcg(ideal[:k]) for k in (5, 10)},
        "mrr": 1 / first,
    }


def bootstrap(
    statistics: Callable[[Array], dict[str, float]], strata: Array
) -> dict[str, tuple[float, float]]:
    """95% percentile intervals. `statistics` takes row numbers, drawn within each row's stratum.

    The seed is fixed, so every system of a run sees the same resamples.
    """
    random = np.random.default_rng(0)
    groups = [np.flatnonzero(strata == stratum) for stratum in np.unique(strata)]
    draws = [
        statistics(np.concatenate([random.choice(rows, len(rows)) for rows in groups]))
        for _ in range(RESAMPLES)
    ]
    intervals = {}
    for name in draws[0]:
        if defined := [draw[name] for draw in draws if not math.isnan(draw[name])]:
            low, high = np.percentile(defined, [2.5, 97.5])
            intervals[name] = (float(low), float(high))
    return intervals


def _dcg(gains: Sequence[float]) -> float:
    return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(gains, start=1))
