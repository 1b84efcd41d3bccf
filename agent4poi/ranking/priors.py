"""What speaks for a venue before any question is asked: nearness, habit and popularity."""

import numpy as np

from agent4poi.ranking.scores import Scores

_HALF_KM = 2.0  # the distance at which nearness is a half
_UNPLACED = 0.2
_WELL_KNOWN = 500  # reviews or visits
_TYPICAL_RATING, _PRIOR_RATINGS = 3.5, 15  # few ratings are shrunk toward the typical one


def nearness(distance_km: Scores, half_km: float = _HALF_KM) -> Scores:
    return np.where(np.isnan(distance_km), _UNPLACED, 1 / (1 + distance_km / half_km))


def habit(matching_visits: int, other_visits: int) -> float:
    """Visits in contexts like this one count four times as much."""
    visits = matching_visits + other_visits / 4
    return visits / (visits + 2)


def learned_habit(chance: float) -> float:
    """The trained ranker's chance that the user goes there next, on the same scale."""
    return chance / (chance + 0.05)


def popularity(rating: Scores, review_count: Scores, visits: Scores) -> Scores:
    """Popularity, and the rating where it is out of five. NaN is unknown."""
    known_to = np.fmax(review_count, visits)  # a review may be logged as a visit too
    popularity = np.minimum(1.0, np.log1p(known_to) / np.log1p(_WELL_KNOWN))
    count = np.nan_to_num(review_count, nan=_PRIOR_RATINGS).clip(0)
    lead = np.where((rating >= 0) & (rating <= 5), rating - _TYPICAL_RATING, 0)
    shrunk = _TYPICAL_RATING + lead * count / (count + _PRIOR_RATINGS)
    return np.asarray(0.4 * popularity + 0.6 * np.clip((shrunk - 2.5) / 2, 0, 1))


def prior(*, nearness: Scores | None, habit: Scores | None, popularity: Scores) -> Scores:
    """A mean of the parts that the context has."""
    parts = [(w, x) for w, x in ((3, nearness), (2, habit), (2, popularity)) if x is not None]
    return np.asarray(sum(w * x for w, x in parts) / sum(w for w, _ in parts))
