"""One user at one time: the venues worth scoring, and the features of each."""

from functools import lru_cache
from typing import Literal

import numpy as np

from agent4poi.ranking.learned.crowd import Others
from agent4poi.ranking.learned.habits import Columns, Habits
from agent4poi.ranking.learned.log import HOUR, Flags, Floats, Ints, Time, Visits

Choice = Literal["any", "new", "unseen"]
"""What is chosen among: any venue, those new to the user, or those that nobody has visited."""

POOL = 150  # venues that the trees score
_VISITED = 80  # of them, at most
_HISTORY = 600  # the latest visits that are read
_ANCHORS = 16  # visited venues whose surroundings stand for where the user goes


class Outing:
    def __init__(
        self,
        others: Others,
        history: Visits,
        time: Time,
        allowed: Flags,
        choice: Choice | None = None,
    ) -> None:
        """`history` is not empty, and is earlier than `time`. `allowed` implies the `choice`."""
        self.others, self.time, self.allowed = others, time, allowed
        self.atlas = others.crowd.atlas
        self.been = np.zeros(len(self.atlas), dtype=bool)
        self.been[history.venues] = True
        self.choice = choice or self._implied_choice()
        self.whole_history, self.history = history, history[-_HISTORY:]
        self.weekday = others.crowd.nearest_known_day[time.weekday]
        self.habits = Habits(self.atlas, self.history, time, self.weekday)
        self.last = int(history.venues[-1])
        self.gap_hours = (time.seconds - int(history.seconds[-1])) / HOUR
        self._after_last = others.after(self.last)
        found = tuple(dict.fromkeys(history.venues.tolist()))
        self._liked, self._familiar, self._aptness = _repertoire(others, found)

    def pool(self) -> Ints:
        """The user's own likeliest venues, then those that are popular near where they go."""
        votes = self.habits.votes
        likelihood = votes["lately"] + 0.1 * votes["hour"] + 0.01 * votes["ever"]
        own = self.habits.venues[np.argsort(-likelihood, kind="stable")]
        own = own[self.allowed[own]][:_VISITED]
        from_last = self.atlas.km(slice(None), self.atlas.points[[self.last]])[:, 0]
        near = np.fmax(0, (0.2 + 3 / (1 + self.gap_hours)) / (0.3 + from_last))
        promise = (near + self._familiar + 0.02) * self._aptness
        if self.choice != "unseen":
            promise *= self.others.visitors + 1 + 100 * self._liked + 5 * self._after_last
        free = self.allowed.copy()
        free[own] = False
        rest = np.flatnonzero(free)
        if len(rest) > POOL:
            rest = rest[np.argpartition(-promise[rest], POOL)[:POOL]]
        return np.concatenate([own, rest[np.argsort(-promise[rest], kind="stable")]])[:POOL]

    def features(self, rows: Ints, choice: Choice) -> Columns:
        columns = self._occasion() | self._place(rows) | self._kind(rows)
        if choice != "unseen":
            columns |= self._crowd(rows)
        if choice == "any":
            columns |= self.habits.features(rows)
        return columns

    def _implied_choice(self) -> Choice:
        if (self.been & self.allowed).any():
            return "any"
        return "new" if self.others.visitors[self.allowed].any() else "unseen"

    def _occasion(self) -> Columns:
        recent = self.history.venues[-30:].tolist()
        return {
            "gap_hours": self.gap_hours,
            "hour_of_day": self.time.hour,
            "weekday": self.weekday,
            "history": len(self.history),
            "variety": len(self.habits.venues) / len(self.history),
            "variety_lately": len(set(recent)) / len(recent),
            "routine": self.habits.votes["all_alike"].sum(),
        }

    def _place(self, rows: Ints) -> Columns:
        visited, shares = self.habits.venues, self.habits.shares
        km = self.atlas.km(rows, self.atlas.points[visited])
        from_before, from_last = km[:, visited.searchsorted(self.history.venues[-2:])][:, [0, -1]].T
        elsewhere = np.where(rows[:, None] == visited, np.nan, km)
        block, district = (np.fmax(0, 1 / (1 + (elsewhere / wide) ** 2)) for wide in (0.25, 2))
        names = ("ever", "last_few", "all_alike")
        return {
            "km_from_last": from_last,
            "km_from_last_but_one": from_before,
            "km_an_hour": from_last / (self.gap_hours + 0.01),
            "km_from_favourite": km[:, shares["ever"].argmax()],
            "km_from_any": np.fmin.reduce(elsewhere, axis=1),
            "familiar": self._familiar[rows],
            **{f"block_{name}": block @ shares[name] for name in names},
            **{f"district_{name}": district @ shares[name] for name in names},
        }

    def _kind(self, rows: Ints) -> Columns:
        atlas, visited = self.atlas, self.habits.venues
        weights = {name: self.habits.shares[name] for name in ("ever", "day", "loose_hour")}
        weights["known"] = np.full(len(visited), 1 / len(visited))
        weights["last"] = 1.0 * (visited == self.last)
        return {
            **{
                f"taste_{name}": atlas.by_kind(rows, atlas.tally_kinds(visited, weight))
                for name, weight in weights.items()
            },
            "kind_at_hour": self.others.kind_lift(rows, self.time),
            "kind_loyalty": atlas.by_kind(rows, self.others.crowd.kind_loyalty),
        }

    def _crowd(self, rows: Ints) -> Columns:
        others, time = self.others, self.time
        counts, visitors = others.counts[rows], others.visitors[rows]
        weekends = (others.weekends[rows] + 0.5) / (counts + 2)
        everywhere = others.lately_anywhere(time, 365) / len(self.atlas)
        return {
            "visitors": visitors.astype(float),
            "loyalty": (counts + 1) / (visitors + 1),
            "its_crowd_at_hour": (others.at_hour(rows, time) + 0.3) / (counts + 2),
            "its_crowd_that_day": weekends * 3.5 if self.weekday >= 5 else (1 - weekends) * 1.4,
            "crowd_after_last": self._after_last[rows],
            "like_minded": self._liked[rows],
            "crowd_this_year": others.lately(rows, time, 365) / (everywhere + 0.05),
        }


@lru_cache(maxsize=4)
def _repertoire(others: Others, found: tuple[int, ...]) -> tuple[Floats, Floats, Floats]:
    """What changes only with a first visit. For every venue: who liked it, how near, how apt."""
    atlas, venues = others.crowd.atlas, np.array(found)
    liked = others.like_minded(venues)
    anchors = venues[:: -1 - (len(venues) - 1) // _ANCHORS]
    km = atlas.km(slice(None), atlas.points[anchors])
    familiar = np.fmax(0, 1 / (0.3 + km)) @ np.full(len(anchors), 1 / len(anchors))
    taste = atlas.by_kind(slice(None), atlas.tally_kinds(venues) / len(venues))
    return liked, familiar, 1 + 10 * taste


def as_table(columns: Columns, rows: int) -> Floats:
    table = np.empty((len(columns), rows), dtype=np.float32)
    for place, column in enumerate(columns.values()):
        table[place] = column
    return table.T
