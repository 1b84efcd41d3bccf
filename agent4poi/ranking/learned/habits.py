"""Features from a user's own visits: how often, how lately, at what hour, and after what."""

import numpy as np

from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.crowd import bell, hours_apart
from agent4poi.ranking.learned.log import DAY, HOUR, Floats, Ints, Time, Visits

Columns = dict[str, Floats | float]

_TRAIL = 0.6 ** np.arange(4)  # the weights of the last few visits, the latest first


class Habits:
    """Each earlier visit votes for its venue, once for each way that it can resemble this one."""

    def __init__(self, atlas: Atlas, history: Visits, time: Time, weekday: int) -> None:
        self._history, self._time, self._weekday = history, time, weekday
        self._order = np.argsort(history.venues, kind="stable")
        ordered = history.venues[self._order]
        self._starts = np.flatnonzero(ordered != _shifted(ordered))
        self.venues = ordered[self._starts]
        """Each venue of the history, once and in order."""
        self._latest = self._order[np.append(self._starts[1:], len(history)) - 1]
        self._apart = hours_apart(history.hours, time.hour)
        self._weights = self._resemblance(atlas)
        table = np.array(list(self._weights.values()))[:, self._order]
        sums = np.add.reduceat(table, self._starts, axis=1)
        self.votes: dict[str, Floats] = dict(zip(self._weights, sums, strict=True))
        self._shares = sums / (sums.sum(axis=1, keepdims=True) + 0.1)
        self.shares: dict[str, Floats] = dict(zip(self._weights, self._shares, strict=True))

    def features(self, rows: Ints) -> Columns:
        """NaN for a venue that is not in the history."""
        votes, seconds = self.votes, self._history.seconds
        count, lately = votes["ever"], votes["lately"] + 0.2
        since_last = (self._time.seconds - seconds[self._latest]) / DAY
        since_first = (self._time.seconds - seconds[self._order[self._starts]]) / DAY
        known = self.shares | {
            "count": count,
            "count_after_last": votes["after_last"],
            "count_alike": votes["all_alike"],
            "its_hour": votes["hour"] / (count + 0.5),
            **{
                f"its_{name}": votes[name] / lately
                for name in ("kind_of_day", "gap", "wait", "trail")
            },
            "days_since_last": since_last,
            "days_since_first": since_first,
            "overdue": since_last * count / since_first,
            "visits_since_last": len(seconds) - 1.0 * self._latest,
            "nearest_hour": np.fmin.reduceat(self._apart[self._order], self._starts),
            "most_alike": np.fmax.reduceat(self._weights["all_alike"][self._order], self._starts),
        }
        places = np.minimum(self.venues.searchsorted(rows), len(self.venues) - 1)
        table = np.where(
            self.venues[places] == rows, np.array(list(known.values()))[:, places], np.nan
        )
        return dict(zip(known, table, strict=True))

    def _resemblance(self, atlas: Atlas) -> dict[str, Floats]:
        history, time = self._history, self._time
        venues, seconds, weekdays = history.venues, history.seconds, history.weekdays
        days, back = (seconds[-1] - seconds) / DAY, np.arange(len(venues))[::-1]
        lately, this_season = np.exp(back / -40), np.exp(back / -80)
        sharp, hour, loose = (bell(self._apart, hours) for hours in (0.33, 1, 3))
        kind_of_day = (weekdays >= 5) == (self._weekday >= 5)
        previous, gaps = _shifted(venues), seconds - _shifted(seconds, seconds[0] - 1000 * DAY)
        gap = bell(np.log((60 + gaps) / (60 + time.seconds - seconds[-1])), 1)
        after_last, after_the_one_before = (
            previous == venues[-1],
            _shifted(previous) == previous[-1],
        )
        left_last = np.maximum.accumulate(np.where(after_last, seconds - gaps, -np.inf))
        from_last = atlas.km(previous, atlas.points[venues[-1:]])[:, 0]
        after_nearby = np.fmax(0, 1 / (1 + from_last**2)) * (previous >= 0)
        trail, wait = self._like_trail(), self._like_wait()
        return {
            "ever": np.ones(len(venues)),
            "day": np.exp(days / -1.5),
            "week": np.exp(days / -7),
            "month": np.exp(days / -30),
            "last_few": np.exp(back / -6),
            "lately": lately,
            "sharp_hour": sharp * this_season,
            "hour": hour,
            "loose_hour": loose * lately,
            "hour_lately": hour * lately,
            "hour_this_week": hour * np.exp(days / -5),
            "hour_and_kind_of_day": hour * kind_of_day * this_season,
            "hour_and_day": loose * (weekdays == self._weekday) * this_season,
            "kind_of_day": kind_of_day * lately,
            "after_last": after_last * this_season,
            "after_last_at_hour": after_last * loose,
            "after_last_with_gap": after_last * gap,
            "after_last_lately": after_last * gap * np.exp(back / -25),
            "after_last_two": after_last * after_the_one_before * this_season,
            "after_last_but_one": after_the_one_before * gap,
            "soon_after_last": 1.0 * (seconds - left_last < 4 * HOUR),
            "before_last": 1.0 * np.append(venues[1:] == venues[-1], False),
            "after_nearby": after_nearby * gap * this_season,
            "gap": gap * lately,
            "gap_and_hour": gap * loose * this_season,
            "trail": trail * this_season,
            "trail_and_gap": trail * gap * (loose + 0.1) * lately,
            "wait": wait * this_season,
            "wait_and_hour": wait * loose * this_season,
            "all_alike": (after_nearby + 0.1)
            * (gap + 0.05)
            * (hour + 0.3 * loose + 0.02)
            * (kind_of_day + 0.3)
            * (lately + 0.05),
        }

    def _like_trail(self) -> Floats:
        """How far the venues that led up to each visit are those that lead up to this one."""
        venues = self._history.venues
        trail = venues[::-1][: len(_TRAIL)]
        on_trail = ((venues[:, None] == trail) * _TRAIL[: len(trail)]).max(axis=1)
        like: Floats = np.convolve(on_trail, np.append(0, _TRAIL))[: len(venues)] ** 2
        return like

    def _like_wait(self) -> Floats:
        """How far each visit's venue had gone unvisited for as long then as it has now."""
        seconds = self._history.seconds
        waited = 1.0 * seconds[self._order] - _shifted(seconds[self._order])
        waited[self._starts] = np.nan
        latest = np.repeat(seconds[self._latest], np.diff(self._starts, append=len(seconds)))
        like = np.empty(len(seconds))
        like[self._order] = bell(np.log((600 + waited) / (600 + self._time.seconds - latest)), 0.5)
        return like


def _shifted(values: Ints, first: int = -1) -> Ints:
    return np.concatenate([[first], values[:-1]])
