"""The two scorings. Both lie in [0, 1], and neither falls when a verdict improves."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from agent4poi.domain.question import Question, Role

Scores = NDArray[np.float64]

# The shares of stated needs, the situation's questions, and the prior.
_WITH_NEEDS = (0.72, 0.08, 0.20)
_WITHOUT_NEEDS = (0.0, 0.5, 0.5)
_WISH = 0.4  # of a must
_KIND = 2.0  # in "a quiet café", being a café matters more than being quiet
# No venue scores below this, and each failed must multiplies by it. So whatever else is in its
# favour, a venue never outranks one that fails fewer musts.
_FLOOR = 0.2


class KnownFor(NamedTuple):
    of_venues: Scores
    weight: float
    """The part of the verdicts' share that it takes."""


_NOT_COUNTED = KnownFor(np.zeros(1), 0.0)


def paper_score(weights: Sequence[float], adjusted: ArrayLike) -> Any:
    """Σ φᵢ × adjustedᵢ, of one venue or of each row of a table."""
    # Unlike a matrix product, this rounds every row alike, so that equal venues tie.
    return np.einsum("...i,i->...", np.asarray(adjusted), np.asarray(weights))


def emphasized(questions: Sequence[Question], weights: Sequence[float]) -> list[float]:
    """The blend's weights, in which a need for a kind of place counts for more."""
    return [
        weight * (_KIND if question.stated and question.asks_for_kind else 1)
        for question, weight in zip(questions, weights, strict=True)
    ]


def gravity(questions: Sequence[Question]) -> list[int]:
    """How many musts a failure counts as: a loud café is nearer to a quiet café than a library."""
    musts = sum(question.role == "must" for question in questions)
    return [
        2 * musts if q.guards_an_allergy else musts if q.asks_for_kind else 1 for q in questions
    ]


def blend_scores(
    roles: Sequence[Role],
    weights: Sequence[float],
    adjusted: ArrayLike,
    refused: ArrayLike,
    prior: ArrayLike,
    known: KnownFor = _NOT_COUNTED,
    counts_as: Sequence[int] = (),
) -> Scores:
    """`adjusted` and `refused` (the answer is no) are venue-by-question tables."""
    shares, prior_share, musts = _shares(tuple(roles), tuple(weights))
    fit, failed = paper_score(shares, adjusted), np.asarray(refused)
    if musts and (is_a_miss := failed[:, musts].any(axis=1)).any():
        # What only suits the occasion does not order the misses, so it need not be judged for them.
        stated = shares * [role != "context" for role in roles]
        fit = np.where(is_a_miss, paper_score(stated, adjusted), fit)
    if known.weight:
        fit = (1 - known.weight) * fit + known.weight * shares.sum() * known.of_venues
    scores: Scores = _FLOOR + fit + prior_share * np.asarray(prior)
    for place in musts:
        scores *= np.where(failed[:, place], _FLOOR ** (counts_as[place] if counts_as else 1), 1.0)
    return scores


@lru_cache(maxsize=1000)
def _shares(roles: tuple[Role, ...], weights: tuple[float, ...]) -> tuple[Any, float, list[int]]:
    """What each question and the prior can add to the floor, and the places of the musts."""
    role = np.array(roles)
    phi = np.array(weights) + 1e-12  # a very low temperature rounds weights to zero
    stated = phi * np.select([role == "must", role == "wish"], [1.0, _WISH])
    context = phi * (role == "context")
    *shares, prior_share = _WITH_NEEDS if stated.any() else _WITHOUT_NEEDS
    parts = zip(shares, (stated, context), strict=True)
    share = sum((s * part / part.sum() for s, part in parts if part.any()), np.zeros(len(roles)))
    scale = (1 - _FLOOR) / (share.sum() + prior_share)
    return share * scale, prior_share * scale, np.flatnonzero(role == "must").tolist()


def softmax(logits: NDArray[np.floating[Any]]) -> Scores:
    """SciPy's would add its import to every command's start."""
    powers = np.exp(logits - logits.max())
    return np.asarray(powers / powers.sum())
