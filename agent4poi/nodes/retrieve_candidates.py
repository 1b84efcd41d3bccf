"""Chooses the shortlist: venues that are open, within reach, and promising by cheap signals."""

from collections import Counter
from collections.abc import Sequence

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

POOL = 20_000  # the nearest venues, or the most reviewed, that are considered at all
_FAR_KM = 100


def retrieve_candidates(state: State, runtime: Runtime[Run]) -> State:
    run, query, context = runtime.context, state["query"], state["context"]
    run.progress.update("Finding candidates", 0, 1)
    visits = run.catalogue.visits(context.user) if context.user else []
    predicted = predict(query, context, visits, run)
    size = max(run.settings.shortlist, query.top)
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
    venues, warnings = _admitted(_pool(query, context, visits, run), query, context)
    candidates = _candidates(venues, context, habits, run)
    if candidates:
        scores = promise(
            state["questions"], venues, np.array([c.prior for c in candidates]), context, run
        )
        candidates = [candidates[place] for place in np.argsort(-scores, kind="stable")[:size]]
    return {"candidates": candidates, "runners_up": [], "verdict_weights": [], "warnings": warnings}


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


def _pool(query: Query, context: Context, visits: Sequence[Visit], run: Run) -> list[Venue]:
    catalogue = run.catalogue
    if query.candidates is not None:
        found = catalogue.existing(query.candidates)
    else:
        found = catalogue.pool(
            context.near, context.radius_km, POOL, include_closed=query.include_closed
        )
        found += catalogue.venues({visit.venue_id for visit in visits}).values()
        found = [venue for venue in found if venue.id not in context.recent]
    if query.new:
        been = {*context.recent, *(visit.venue_id for visit in visits)}
        found = [venue for venue in found if venue.id not in been]
    return sorted({venue.id: venue for venue in found}.values(), key=lambda venue: venue.id)


def _admitted(venues: list[Venue], query: Query, context: Context) -> tuple[list[Venue], list[str]]:
    """Those that pass the hard constraints or, if none does, a warning that says why."""
    venues = [venue for venue in venues if query.include_closed or not venue.closed]
    if (radius := context.radius_km) is not None:
        venues = [v for v in venues if (km := _distance(v, context)) is not None and km <= radius]
        if not venues:
            return [], [f"No venue lies within {radius:g} km."]
    if not venues:
        also = " and new to this user" if query.new else ""
        return [], [f"There is no venue to choose from that is still in business{also}."]
    venues = [venue for venue in venues if not context.finds_closed(venue)]
    return venues, [] if venues else ["No venue is open then."]


def _distance(venue: Venue, context: Context) -> float | None:
    return distance_km(context.near, venue.position) if context.near and venue.position else None


def _candidates(
    venues: Sequence[Venue], context: Context, habits: dict[str, float], run: Run
) -> list[Candidate]:
    everyone = run.catalogue.visit_counts(venue.id for venue in venues)
    candidates = []
    for venue in venues:
        distance = _distance(venue, context)
        prior = priors.prior(
            nearness=priors.nearness(distance) if context.near else None,
            habit=habits.get(venue.id, 0.0) if habits else None,
            renown=priors.renown(venue, everyone.get(venue.id, 0)),
        )
        candidates.append(Candidate(id=venue.id, prior=prior, distance_km=distance))
    return candidates
