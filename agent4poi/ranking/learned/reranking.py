"""The second stage: how far verdicts move the trees' scores, as a conditional logit."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from agent4poi.ranking.learned.log import Flags, Floats
from agent4poi.ranking.scores import paper_score, softmax

_NAMES = ("fit", "lead", "worst")
FEATURES = (*_NAMES, *(f"{name}_if_new" for name in _NAMES))
_RIDGE = 2.0  # a weight of 1 is what the fit takes to be large


def verdict_features(weights: Sequence[float], adjusted: ArrayLike, is_new: Flags) -> Floats:
    """For each venue: Σ φ × adjusted, its first question and its worst; again if it is new."""
    table = np.asarray(adjusted, dtype=float)
    base = np.column_stack([paper_score(weights, table), table[:, 0], table.min(axis=1)])
    return np.hstack([base, base * is_new[:, None]])


def fit_reranking(cases: Sequence[tuple[Floats, Floats, int]]) -> dict[str, float]:
    """Each case is a shortlist's logits, its verdict features, and the place of the target.

    No weight is negative, so that a better verdict never lowers a venue.
    """
    from scipy.optimize import minimize

    def loss(weights: Floats) -> tuple[float, Floats]:
        total, gradient = _RIDGE * weights @ weights / 2, _RIDGE * weights
        for logits, features, target in cases:
            shares = softmax(logits + features @ weights)
            total -= np.log(shares[target])
            gradient = gradient + shares @ features - features[target]
        return float(total), gradient

    found = minimize(loss, np.zeros(len(FEATURES)), jac=True, bounds=[(0, None)] * len(FEATURES))
    return dict(zip(FEATURES, found.x.round(3).tolist(), strict=True))
