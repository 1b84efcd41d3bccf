"""Chooses the shortlist: venues that are open, within reach, and promising by cheap signals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, islice

import numpy as np
from langgraph.runtime import Runtime

from agent4poi.domain.context import Context
from agent4poi.domain.geo import distance_km
from agent4poi.domain.venue import Venue, Visit, price_band
from agent4poi.nodes.phases.prediction import predict
from agent4poi.nodes.phases.relevance import how_well_known, shortlist_score
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking import priors
from agent4poi.ranking.candidates import Candidate
from agent4poi.ranking.eligibility import Eligibility
from agent4poi.ranking.known_for import is_decisive
from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.ranker import Prediction
from agent4poi.ranking.misses import out_of_place
from agent4poi.ranking.scores import KnownFor, Scores, softmax
from agent4poi.ranking.standings import best_rows
from agent4poi.store.venue_table import Rows, VenueTable

POOL = 20_000  # the nearest venues, or the most reviewed, that are considered at all
_FEWEST = 8  # on a shortlist that many reviews have chosen
_FAR_KM = 100
_BESIDE = 0.4  # the part of the verdicts' share that nearness to a named landmark takes
_NOTHING: State = {"runners_up": [], "verdict_weights": [], "known_for_weight": 0.0}


def retrieve_candidates(state: State, runtime: Runtime[Run]) -> State:
    run, query, context = runtime.context, state["query"], state["context"]
    run.progress.update("Finding candidates", 0, 1)
    if not state["questions"]:  # the request could not be read
        return _NOTHING | {"candidates": [], "pending": [], "wave": {}}
    run.catalogue.existing([v for v in query.candidates or () if v not in run.view.table.rows])
    visits = run.visits(context.user)
    predicted = predict(query, context, visits, run)
    size = max(run.settings.shortlist, query.top, len(query.venues or ()))
    if predicted and not any(question.stated for question in state["questions"]):
        update = _by_prediction(*predicted, context, size)
    else:
        update = _by_shortlist_score(state, visits, _habits(context, visits, predicted), size, run)
    candidates, warnings = update["candidates"], update["warnings"]
    if context.user and not visits:
        warnings.append(
            f"User {context.user!r} has no visits here, so the ranking is not personal."
        )
    if (query.min_price or query.max_price) and (count := _without_band(run.view.table)):
        warnings.append(f"The filter on price left out {count:,} with a price that is no band.")
    nearest = min((c.distance_km for c in candidates if c.distance_km is not None), default=0)
    if nearest > _FAR_KM:
        warnings.append(f"The nearest candidate is {nearest:,.0f} km away. Is the position right?")
    run.progress.update("Finding candidates", 1, 1)
    return update | {
        "pending": [candidate.id for candidate in candidates],
        "wave": {},
        "warnings": state["warnings"] + warnings,
    }


def _without_band(table: VenueTable) -> int:
    def flags(_: object, rows: Rows) -> list[list[bool]]:
        prices = (table.prices[row] for row in rows.tolist())
        return [[bool(price) and price_band(price) is None for price in prices]]

    return int(table.columns(["without band"], np.arange(len(table.ids)), flags)[0].sum())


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
        "known_for_weight": 0.0,
        "warnings": [],
    }


def _by_shortlist_score(
    state: State, visits: Sequence[Visit], habits: dict[str, float], size: int, run: Run
) -> State:
    query, context = state["query"], state["context"]
    table, been = run.view.table, [visit.venue_id for visit in visits]
    eligible = Eligibility(query, context, been, table, run.venues)
    rows, reason = eligible.admitted()
    if query.candidates is None and len(rows) > POOL:
        pooled = np.zeros(len(table.ids), dtype=bool)
        pooled[table.foremost(rows, context.near, POOL)] = True
        pooled[[table.rows[name] for name in been if name in table.rows]] = True
        rows = rows[pooled[rows]]
    km = table.km_from(context.near, rows) if context.near else None
    candidates: list[Candidate] = []
    weight = 0.0
    if len(rows):
        known = how_well_known(state["questions"], rows, context, run)
        prior = _priors(rows, km, habits, known.weight, table)
        is_short = known.weight and is_decisive(run.view.said.counts.typical_size)
        known_for, weight = known = _drawn_to_the_landmark(known, km, context)
        scores = shortlist_score(state["questions"], rows, prior, known, context, run)
        if is_short and "shortlist" not in run.settings.model_fields_set:
            size = min(size, max(2 * query.top, _FEWEST))
        ranked = _in_order(scores, 4 * size)
        # Hours are checked on the way down, so that most venues' are never read.
        while len(candidates) < size and (places := list(islice(ranked, size - len(candidates)))):
            places = list(compress(places, eligible.hours.admits(rows[places])))
            venues = run.venues([table.ids[row] for row in rows[places].tolist()])
            candidates += [
                Candidate(
                    id=venue.id,
                    prior=prior[place],
                    distance_km=_distance(venue, context),
                    known_for=known_for[place],
                    out_of_place=out_of_place(state["questions"], venue, run.bank),
                )
                for place, venue in zip(places, venues, strict=True)
            ]
    warnings = [] if candidates else [reason]
    return _NOTHING | {"candidates": candidates, "known_for_weight": weight, "warnings": warnings}


def _drawn_to_the_landmark(known: KnownFor, km: Scores | None, context: Context) -> KnownFor:
    """Who asks for a place near the station minds the distance more than who only stands there."""
    place = context.reading.place if context.reading else None
    if km is None or not place or place.on or place.kind not in ("landmark", "street"):
        return known
    added = (1 - known.weight) * _BESIDE
    nearness = priors.nearness(km, (place.radius_km or 2) / 4)
    mixed = (known.weight * known.of_venues + added * nearness) / (known.weight + added)
    return KnownFor(mixed, known.weight + added)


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


def _distance(venue: Venue, context: Context) -> float | None:
    return distance_km(context.near, venue.position) if context.near and venue.position else None


def _priors(
    rows: Rows, km: Scores | None, habits: dict[str, float], known: float, table: VenueTable
) -> Scores:
    habit = None
    if habits := {name: x for name, x in habits.items() if name in table.rows}:
        habit = np.zeros(len(table.ids))
        habit[[table.rows[name] for name in habits]] = list(habits.values())
    popularity = priors.popularity(table.rating[rows], table.review_count[rows], table.visits[rows])
    return priors.prior(
        nearness=None if km is None else priors.nearness(km),
        habit=None if habit is None else habit[rows],
        # Being known for the request takes the place of being known at all.
        popularity=popularity * (1 - known),
    )
