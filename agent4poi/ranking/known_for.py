"""How well a venue is known for what was asked, from how often its reviews say so."""

import math

import numpy as np
from numpy.typing import ArrayLike

from agent4poi.ranking.scores import Scores

# Set on half of the requests for Philadelphia and Chicago: see docs/search.md.
_TOGETHER, _REGARD, _BANK_NEED, _OPEN_NEED = 2.0, 0.2, 0.08, 0.1
_SPREAD = 0.4  # the lead over a venue at which its figure is 1/e
_WEIGHT = 0.7  # the most that it takes of what verdicts can add to a score
_AS_NEEDS = 2  # it counts for as much as so many stated needs
_FEW_WORDS, _MANY_WORDS = 300, 6000  # in one venue's texts


def strength(
    *, often: ArrayLike, together: ArrayLike, regard: ArrayLike, bank: ArrayLike, other: ArrayLike
) -> Scores:
    """The request's words, praise, and the prominence of its needs in the bank and outside it."""
    parts = np.array([often, together, regard, bank, other], dtype=float)
    return np.asarray(np.einsum("i,ij->j", [1, _TOGETHER, _REGARD, _BANK_NEED, _OPEN_NEED], parts))


def relative(strengths: Scores) -> Scores:
    """1 for the best of these venues, and falling toward 0."""
    return np.asarray(np.exp((strengths - strengths.max()) / _SPREAD))


def weight(words_of_a_venue: float, needs: int) -> float:
    """Counts of a few reviews are chance, and the judge can read them all."""
    depth = math.log(max(1, words_of_a_venue / _FEW_WORDS)) / math.log(_MANY_WORDS / _FEW_WORDS)
    return min(1, depth) * min(_WEIGHT, _AS_NEEDS / (_AS_NEEDS + needs))


def is_decisive(words_of_a_venue: float) -> bool:
    """Whether counts rank so well that a venue far down their list is not worth judging."""
    return words_of_a_venue >= _MANY_WORDS
