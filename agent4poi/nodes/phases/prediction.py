"""Puts a request to the trained ranker: its time, its user's history, and what may be chosen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from agent4poi.domain.context import Context
from agent4poi.domain.query import Query
from agent4poi.domain.venue import Visit
from agent4poi.nodes.run import Run
from agent4poi.ranking import priors
from agent4poi.ranking.eligibility import Eligibility
from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.log import DAY, HOUR, Flags, Floats, Time, Visits
from agent4poi.ranking.learned.ranker import Prediction
from agent4poi.store.venue_table import points_at

_NEARNESS = 3.0  # the power of nearness, where the caller says where the user is
_NEAREST = 400  # unvisited venues around there


def predict(
    query: Query, context: Context, visits: Sequence[Visit], run: Run
) -> tuple[Atlas, Prediction] | None:
    ranker = run.trained.ranker() if visits else None
    if ranker is None or context.user is None:
        return None
    atlas = ranker.crowd.atlas
    time = _time(context, ranker.crowd.end)
    just_now = [
        (context.user, venue_id, Time(time.seconds - HOUR * back).iso)
        for back, venue_id in enumerate(reversed(context.recent), start=1)
    ]
    logged = Visits.of([(v.user_id, v.venue_id, v.time) for v in visits] + just_now, atlas.rows)
    allowed = _allowed(atlas, query, context, logged)
    found = ranker.predict(context.user, logged.before(time), time, allowed)
    if found and context.near:
        found = _drawn_to(found, atlas.km(found.rows, points_at([context.near]))[:, 0])
    return (atlas, found) if found else None


def _time(context: Context, end_of_log: int) -> Time:
    """Without a date, the first such time after the log ends, so that the clock ages no log."""
    when, timed = context.when, context.type.part_of_day is not None
    clock = when.window.start * 60 + when.second if when and timed else 0
    if context.date:
        return Time(Time.of(context.date.isoformat()).seconds + clock, timed)
    day = end_of_log // DAY
    while day * DAY + clock <= end_of_log or context.day not in (None, day % 7):
        day += 1
    return Time(day * DAY + clock, timed)


def _allowed(atlas: Atlas, query: Query, context: Context, logged: Visits) -> Flags:
    been = (atlas.ids[row] for row in logged.venues.tolist())
    eligible = Eligibility(
        query, context, been, atlas, lambda ids: [atlas.venues[atlas.rows[name]] for name in ids]
    )
    rows, _ = eligible.admitted()
    rows = rows[eligible.hours.admits(rows)]
    allowed = np.zeros(len(atlas), dtype=bool)
    allowed[rows] = True
    if context.near:  # the ranker looks around the user's haunts, which may be in another city
        rows = np.setdiff1d(rows, logged.venues)
        by_distance = np.argsort(atlas.km_from(context.near, rows), kind="stable")
        allowed[rows[by_distance[_NEAREST:]]] = False
    return allowed


def _drawn_to(found: Prediction, distances: Floats) -> Prediction:
    """A log does not say where its users stood, so the trees cannot have learned this."""
    logits = found.logits + _NEARNESS * np.log(priors.nearness(distances.astype(float)))
    order = np.argsort(-logits, kind="stable")
    return replace(found, rows=found.rows[order], logits=logits[order], is_new=found.is_new[order])
