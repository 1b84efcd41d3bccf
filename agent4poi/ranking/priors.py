"""What speaks for a venue before any question is asked: nearness, habit and renown."""

import math

from agent4poi.domain.venue import Venue

_HALF_KM = 2.0  # the distance at which nearness is a half
_UNPLACED = 0.2
_WELL_KNOWN = 500  # reviews or visits
_TYPICAL_RATING, _PRIOR_RATINGS = 3.5, 15  # few ratings are shrunk toward the typical one


def nearness(distance_km: float | None) -> float:
    return _UNPLACED if distance_km is None else 1 / (1 + distance_km / _HALF_KM)


def habit(matching_visits: int, other_visits: int) -> float:
    """Visits in contexts like this one count four times as much."""
    visits = matching_visits + other_visits / 4
    return visits / (visits + 2)


def learned_habit(chance: float) -> float:
    """The trained ranker's chance that the user goes there next, on the same scale."""
    return chance / (chance + 0.05)


def renown(venue: Venue, visits: int) -> float:
    """Popularity, and the rating where it is out of five."""
    known_to = max(venue.review_count or 0, visits)  # a review may be logged as a visit too
    popularity = min(1.0, math.log1p(known_to) / math.log1p(_WELL_KNOWN))
    rating = _TYPICAL_RATING
    if venue.rating is not None and 0 <= venue.rating <= 5:
        count = _PRIOR_RATINGS if venue.review_count is None else venue.review_count
        rating += (venue.rating - rating) * count / (count + _PRIOR_RATINGS)
    return 0.4 * popularity + 0.6 * min(1.0, max(0.0, (rating - 2.5) / 2))


def prior(*, nearness: float | None, habit: float | None, renown: float) -> float:
    """A mean of the parts that the context has."""
    parts = [(w, x) for w, x in ((3, nearness), (2, habit), (2, renown)) if x is not None]
    return sum(w * x for w, x in parts) / sum(w for w, _ in parts)
