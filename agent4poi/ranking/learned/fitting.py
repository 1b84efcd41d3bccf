"""Fits the trees: each logged visit is a choice among venues, given the user's earlier visits."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from agent4poi.progress import Progress
from agent4poi.ranking.learned.crowd import Crowd
from agent4poi.ranking.learned.features import Choice, Outing, as_table
from agent4poi.ranking.learned.log import DAY, Floats, Ints, Time
from agent4poi.ranking.learned.ranker import Head, lightgbm

MIN_CASES = 300  # with fewer, the fixed blend is the safer ranker
# The sizes and tree settings were chosen on the validation parts of New York and Santa Barbara.
_MAX_CASES: dict[Choice, int] = {"any": 70_000, "new": 12_000, "unseen": 10_000}
_HELD_OUT, _MAX_HELD_OUT = 0.12, 2000
_TOP, _DRAWN = 20, 16  # rivals of the target: the pool's first, and a sample of its others
_FOLDS = 10
_HOUR_HIDDEN = 25  # one case in so many, for requests that name no time
_MAX_TREES, _PATIENCE = 500, 40
_WORTH_THREADS = 1_000_000  # rows; with fewer, threads on a busy machine mostly wait
_SETTINGS = {
    "learning_rate": 0.07,
    "feature_fraction": 0.25,
    "min_data_in_leaf": 100,
    "lambda_l2": 60,
    "max_bin": 63,
    "metric": "none",
    "force_row_wise": True,
    "deterministic": True,
    "verbose": -1,
}


@dataclass(frozen=True)
class Lesson:
    user: str
    outing: Outing
    target: int


class Lessons:
    """Each user's latest visits that are a choice of this kind, with a seeded part held out."""

    def __init__(self, crowd: Crowd, choice: Choice, seed: int) -> None:
        self.crowd, self.choice, self.seed = crowd, choice, seed
        visits = crowd.visits
        earlier, total = visits.positions()
        places = np.flatnonzero((earlier > 0) & (visits.is_first | (choice != "new")))
        lateness = (earlier[places] + 1) / total[places]
        places = places[np.argsort(-lateness, kind="stable")[: _MAX_CASES[choice]]]
        places = np.random.default_rng(seed).permutation(places)
        held = min(_MAX_HELD_OUT, int(len(places) * _HELD_OUT))
        self.held_out, self.fitted = places[:held], np.sort(places[held:])

    def at(self, places: Ints, *, hiding_hours: bool = False) -> Iterator[Lesson]:
        visits, rows = self.crowd.visits, np.arange(len(self.crowd.atlas))
        for place in places.tolist():
            user, target, time = visits.users[place], visits.venues[place], visits.time(place)
            if hiding_hours and place % _HOUR_HIDDEN == 0:
                time = Time(time.seconds // DAY * DAY, timed=False)
            history = visits.by(user).before(time)
            allowed = np.ones(len(rows), dtype=bool)
            if self.choice == "new":
                allowed[history.venues] = False
            elif self.choice == "unseen":  # as if the target's tenth of the venues had just opened
                allowed = rows % _FOLDS == target % _FOLDS
                history = history[~allowed[history.venues]]
            if len(history):
                others = self.crowd.without(visits.names[user])
                outing = Outing(others, history, time, allowed, self.choice)
                yield Lesson(visits.names[user], outing, int(target))


class _Examples:
    """Rows of features in groups. Each group's first row is the venue that was visited."""

    def __init__(self, lessons: Lessons, places: Ints, progress: Progress) -> None:
        random = np.random.default_rng(lessons.seed)
        tables, offsets = [], []
        self.names: list[str] = []
        for done, lesson in enumerate(lessons.at(places, hiding_hours=True), start=1):
            progress.update("Reading visits to learn from", done, len(places))
            pool = lesson.outing.pool()
            if lesson.target not in pool or len(pool) < 2:
                continue
            top, tail = np.split(pool[pool != lesson.target], [_TOP])
            drawn = random.permutation(tail)[:_DRAWN]
            rows = np.concatenate([[lesson.target], top, drawn])
            columns = lesson.outing.features(rows, lessons.choice)
            self.names = list(columns)
            tables.append(as_table(columns, len(rows)))
            stands_for = len(tail) / len(drawn) if len(drawn) else 1  # a drawn rival, for so many
            offsets.append(np.log([1] * (1 + len(top)) + [stands_for] * len(drawn)))
        progress.update("Reading visits to learn from", len(places), len(places))
        self.sizes = np.array([len(table) for table in tables], dtype=np.int64)
        self.table = np.concatenate(tables) if tables else np.empty((0, 0))
        self._offsets = np.concatenate([[], *offsets])
        self._starts = np.cumsum(self.sizes) - self.sizes

    def gradients(self, scores: Floats, _: Any) -> tuple[Floats, Floats]:
        """Of the softmax loss, whose scores are log-odds that verdicts can later be added to."""
        shares = self._shares(scores)
        curvature = np.maximum(shares * (1 - shares), 1e-6)
        shares[self._starts] -= 1
        return shares, curvature

    def loss(self, scores: Floats, _: Any) -> tuple[str, float, bool]:
        return "loss", float(-np.log(self._shares(scores)[self._starts]).mean()), False

    def _shares(self, scores: Floats) -> Floats:
        powers = np.exp(scores + self._offsets)
        shares: Floats = powers / np.repeat(np.add.reduceat(powers, self._starts), self.sizes)
        return shares


def fit_trees(lessons: Lessons, progress: Progress) -> Head | None:
    """None where there is too little to learn from."""
    if len(lessons.fitted) < MIN_CASES:
        return None
    fitted, held = (
        _Examples(lessons, some, progress) for some in (lessons.fitted, lessons.held_out)
    )
    if len(fitted.sizes) < MIN_CASES or not len(held.sizes):
        return None
    library = lightgbm()
    leaves = int(np.clip(len(fitted.sizes) // 600, 5, 63))
    settings = _SETTINGS | {
        "objective": fitted.gradients,
        "num_leaves": leaves,
        "seed": lessons.seed,
        "num_threads": 0 if len(fitted.table) > _WORTH_THREADS else 1,
    }
    data = library.Dataset(fitted.table, np.zeros(len(fitted.table)), feature_name=fitted.names)
    try:
        booster = library.train(
            settings,
            data,
            _MAX_TREES,
            valid_sets=[data.create_valid(held.table, np.zeros(len(held.table)))],
            feval=held.loss,
            callbacks=[
                library.early_stopping(_PATIENCE, verbose=False),
                lambda state: progress.update("Fitting trees", state.iteration + 1, _MAX_TREES),
            ],
        )
    finally:
        progress.update("Fitting trees", _MAX_TREES, _MAX_TREES)
    return Head(trees=booster.model_to_string(), cases=len(fitted.sizes))
