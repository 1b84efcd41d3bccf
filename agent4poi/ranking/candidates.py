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
from agent4poi.ranking.scores import KnownFor, Scores, blend_scores, emphasized, gravity

_HINT = 1.3  # on the scale of log odds
_BY_HOURS = 2.0  # beyond any other signal of a listing
REFUSED = 0.06  # a guess up to this stands for a no
_OTHER_KIND = 0.1  # the guess for a venue that is listed as another kind, with no word for this one


class Candidate(Value):
    id: str
    prior: float
    distance_km: float | None = None
    logit: float | None = None
    """The trained ranker's score, where that leads."""
    is_new: bool = False
    known_for: float = 0.0
    """How well it is known for what was asked. The best known has 1."""
    out_of_place: tuple[int, ...] = ()
    """The questions, by their places, for which it is the wrong kind of venue."""


def chance(listing: Scores, hint: Scores) -> Scores:
    """A rough probability that each venue has the affordance. `hint` is what its texts suggest."""
    text = _HINT * hint
    guess = STATED / (1 + np.exp(1.2 - 2 * listing - text))
    # Text still orders venues whose listing says yes: many have a full bar, few are known for it.
    stated = STATED - 0.1 * np.exp(-text)
    known = [listing == _BY_HOURS, listing == 1, listing == -1, listing == -_BY_HOURS]
    return np.select(known, [1.0, stated, 1 - STATED, 0.0], guess)


def with_hours(
    listing: Scores, affordance: Affordance, venues: Sequence[Venue], day: int | None
) -> Scores:
    """The listing's signal, apart from where the hours settle it."""
    if affordance.hours is None:
        return listing
    is_open = [affordance.is_open_for(venue, day) for venue in venues]
    yes = [state is True and affordance.hours_settle for state in is_open]
    return np.select([[state is False for state in is_open], yes], [-_BY_HOURS, _BY_HOURS], listing)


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
    questions: Sequence[Question], chances: Mapping[str, Scores], priors: Scores, known: KnownFor
) -> Scores:
    """The blended score that each venue would get if the guesses were its verdicts."""
    table = guesses(questions, chances)
    roles = [question.role for question in questions]
    weights = emphasized(questions, uniform(len(questions)))
    refused = table <= [
        _OTHER_KIND if question.asks_for_kind else REFUSED for question in questions
    ]
    return blend_scores(roles, weights, table, refused, priors, known, gravity(questions))
