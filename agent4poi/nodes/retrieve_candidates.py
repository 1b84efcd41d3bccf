"""Chooses the shortlist: venues that are open, within reach, and promising by cheap signals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np
from langgraph.runtime import Runtime

from agent4poi.domain.context import Context
from agent4poi.domain.geo import distance_km
from agent4poi.domain.query import Query
from agent4poi.domain.venue import Venue, Visit
from agent4poi.nodes.prediction import predict
from agent4poi.nodes.relevance import promise
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking import priors
from agent4poi.ranking.candidates import Candidate
from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.ranker import Prediction
from agent4poi.ranking.learned.reranking import softmax
from agent4poi.ranking.scores import Scores
from agent4poi.ranking.standings import best_rows
from agent4poi.store.directory import Directory, Rows

POOL = 20_000  # the nearest venues, or the most reviewed, that are considered at all
_FAR_KM = 100


def retrieve_candidates(state: State, runtime: Runtime[Run]) -> State:
    run, query, context = runtime.context, state["query"], state["context"]
    run.progress.update("Finding candidates", 0, 1)
    visits = run.visits(context.user)
    predicted = predict(query, context, visits, run)
    size = max(run.settings.shortlist, query.top, len(query.venues or ()))
    if predicted and not any(question.stated for question in state["questions"]):
        update = _by_prediction(*predicted, context, size)
    else:
        update = _by_promise(state, visits, _habits(context, visits, predicted), size, run)
    candidates, warnings = update["candidates"], update["warnings"]
    if context.user and not visits:
        warnings.append(
            f"User {context.user!r} has no visits here, so the ranking is not personal."
        )
    nearest = min((c.distance_km for c in candidates if c.distance_km is not None), default=0)
    if nearest > _FAR_KM:
        warnings.append(f"The nearest candidate is {nearest:,.0f} km away. Is the position right?")
    run.progress.update("Finding candidates", 1, 1)
    return update | {
        "pending": [candidate.id for candidate in candidates],
        "wave": {},
        "warnings": state["warnings"] + warnings,
    }


def _by_prediction(atlas: Atlas, found: Prediction, context: Context, size: int) -> State:
    venues = [atlas.venues[row] for row in found.rows.tolist()]
    figures = (softmax(found.logits).tolist(), found.logits.tolist(), found.is_new.tolist())
    return {
        "candidates": [
            Candidate(id=v.id, prior=share, distance_km=_distance(v, context), logit=x, is_new=new)
            for v, share, x, new in zip(venues[:size], *figures, strict=False)
        ],
        "runners_up": [venue.id for venue in venues[size:]],
        "verdict_weights": found.verdict_weights,
        "warnings": [],
    }


def _by_promise(
    state: State, visits: Sequence[Visit], habits: dict[str, float], size: int, run: Run
) -> State:
    query, context = state["query"], state["context"]
    directory = run.directory
    rows, km, reason = _admitted(_pool(query, context, visits, run), query, context, run)
    candidates: list[Candidate] = []
    if len(rows):
        prior = _priors(rows, km, habits, directory)
        scores = promise(state["questions"], rows, prior, context, run)
        ranked = _in_order(scores, 4 * size)
        # Hours are checked on the way down, so that most venues' are never read.
        while len(candidates) < size and (places := list(islice(ranked, size - len(candidates)))):
            venues = run.venues([directory.ids[row] for row in rows[places].tolist()])
            candidates += [
                Candidate(id=venue.id, prior=prior[place], distance_km=_distance(venue, context))
                for place, venue in zip(places, venues, strict=True)
                if not context.finds_closed(venue)
            ]
    warnings = [] if candidates else [reason]
    return {"candidates": candidates, "runners_up": [], "verdict_weights": [], "warnings": warnings}


def _in_order(scores: Scores, likely_enough: int) -> Iterator[int]:
    yield from best_rows(scores, likely_enough).tolist()
    yield from np.argsort(-scores, kind="stable")[likely_enough:].tolist()


def _habits(
    context: Context, visits: Sequence[Visit], predicted: tuple[Atlas, Prediction] | None
) -> dict[str, float]:
    if predicted:
        atlas, found = predicted
        shares = zip(found.rows.tolist(), softmax(found.logits).tolist(), strict=True)
        return {atlas.venues[row].id: priors.learned_habit(share) for row, share in shares}
    alike = Counter(visit.venue_id for visit in context.type.matching(visits))
    every = Counter(visit.venue_id for visit in visits)
    return {name: priors.habit(alike[name], count - alike[name]) for name, count in every.items()}


def _pool(query: Query, context: Context, visits: Sequence[Visit], run: Run) -> Rows:
    directory = run.directory

    def rows_of(ids: Iterable[str]) -> list[int]:
        return [directory.rows[name] for name in ids if name in directory.rows]

    been = rows_of(visit.venue_id for visit in visits)
    if query.candidates is not None:
        run.catalogue.existing([name for name in query.candidates if name not in directory.rows])
        chosen = np.zeros(len(directory.ids), dtype=bool)
        chosen[rows_of(query.candidates)] = True
    else:
        chosen = directory.pool(context.near, POOL, include_closed=query.include_closed)
        chosen[been] = True
    if query.new:
        chosen[been] = False
    if query.new or query.candidates is None:
        chosen[rows_of(context.recent)] = False
    chosen[rows_of(query.exclude)] = False
    return np.flatnonzero(chosen if query.include_closed else chosen & ~directory.closed)


def _admitted(
    rows: Rows, query: Query, context: Context, run: Run
) -> tuple[Rows, Scores | None, str]:
    """Those within reach that pass the filters, their distances, and why none may be left."""
    directory = run.directory
    if not len(rows):
        also = " and new to this user" * query.new + " and not excluded" * bool(query.exclude)
        return rows, None, f"There is no venue to choose from that is still in business{also}."
    if context.near and (radius := context.radius_km) is not None:
        rows = rows[directory.km(rows, context.near) <= radius]
        if not len(rows):
            return rows, None, f"No venue lies within {radius:g} km."
    if any(query.filters):

        def passing(_: object, some: Rows) -> list[list[float]]:
            venues = run.venues([directory.ids[row] for row in some.tolist()])
            return [[not query.filters_out(venue) for venue in venues]]

        rows = rows[directory.columns([query.filters], rows, passing)[0] > 0]
        if not len(rows):
            return rows, None, "No venue is known to be of that category and price."
    km = directory.km(rows, context.near) if context.near else None
    return rows, km, "No venue is open then."


def _distance(venue: Venue, context: Context) -> float | None:
    return distance_km(context.near, venue.position) if context.near and venue.position else None


def _priors(
    rows: Rows, km: Scores | None, habits: dict[str, float], directory: Directory
) -> Scores:
    habit = None
    if habits := {name: x for name, x in habits.items() if name in directory.rows}:
        habit = np.zeros(len(directory.ids))
        habit[[directory.rows[name] for name in habits]] = list(habits.values())
    return priors.prior(
        nearness=None if km is None else priors.nearness(km),
        habit=None if habit is None else habit[rows],
        renown=priors.renown(
            directory.rating[rows], directory.review_count[rows], directory.visits[rows]
        ),
    )
