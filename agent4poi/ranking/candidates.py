"""Guesses each venue's verdicts from cheap signals, to choose which ones are worth judging."""

from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import Value
from agent4poi.domain.question import Claim, Question
from agent4poi.domain.venue import Venue
from agent4poi.domain.verdict import STATED
from agent4poi.ranking.preferences import uniform
from agent4poi.ranking.scores import Scores, blend_scores, emphasized

_CLOSE, _CLOSEST = 0.35, 0.7  # the cosines between which a passage's closeness counts
REFUSED = 0.06  # a guess up to this stands for a no


class Candidate(Value):
    id: str
    prior: float
    distance_km: float | None = None
    logit: float | None = None
    """The trained ranker's score, where that leads."""
    is_new: bool = False


def text_signal(mentioning: Scores, closeness: Scores) -> Scores:
    """From how many texts name the thing, and how close the closest one comes. Never negative."""
    named = np.log1p(np.minimum(mentioning, 8)) + 0.7 * (mentioning > 0)
    signal: Scores = named + 1.5 * np.clip((closeness - _CLOSE) / (_CLOSEST - _CLOSE), 0, 1)
    return signal


def chance(listing: Scores, text: Scores) -> Scores:
    """A rough probability that each venue has the affordance."""
    guess = 1 / (1 + np.exp(1.2 - 2 * listing - text))
    # Text still orders venues whose listing says yes: many have a full bar, few are known for it.
    stated = STATED - 0.1 * np.exp(-text)
    return np.where(listing == 1, stated, np.where(listing == -1, 1 - STATED, STATED * guess))


def with_hours(
    chances: Scores, affordance: Affordance, venues: Sequence[Venue], day: int | None
) -> Scores:
    if affordance.hours is None:
        return chances
    is_open = [affordance.is_open_for(venue, day) for venue in venues]
    yes = np.array([state is True and affordance.hours_settle for state in is_open])
    return np.where([state is False for state in is_open], 0.0, np.where(yes, 1.0, chances))


def guesses(questions: Sequence[Question], chances: Mapping[str, Scores]) -> Scores:
    """From each affordance's chances to a table of venues by questions."""

    def of(claim: Claim) -> Scores:
        return 1 - chances[claim.affordance.key] if claim.negated else chances[claim.affordance.key]

    columns = [
        reduce(np.maximum, (reduce(np.minimum, map(of, option)) for option in question.options))
        for question in questions
    ]
    return np.array(columns, dtype=float).T


def shortlist_score(
    questions: Sequence[Question], chances: Mapping[str, Scores], priors: Scores
) -> Scores:
    """The blended score that each venue would get if the guesses were its verdicts."""
    table = guesses(questions, chances)
    roles = [question.role for question in questions]
    weights = emphasized(questions, uniform(len(questions)))
    return blend_scores(roles, weights, table, table <= REFUSED, priors)
