"""Gathers retrieval's cheap signals: the listing of every venue, and the texts of the best."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.context import Context
from agent4poi.domain.question import Question
from agent4poi.domain.venue import Facts, Venue
from agent4poi.domain.words import mentions
from agent4poi.nodes.run import Run
from agent4poi.ranking import candidates
from agent4poi.ranking.scores import Scores

SEARCHED = 6000  # venues whose texts are searched
_RELATED_CATEGORY = 0.45  # the cosine from which a category hints at a need that the bank lacks


def promise(
    questions: Sequence[Question],
    venues: Sequence[Venue],
    priors: Scores,
    context: Context,
    run: Run,
) -> Scores:
    affordances = {c.affordance.key: c.affordance for q in questions for c in q.claims}
    facts = [venue.facts(with_attributes=run.settings.use_attributes) for venue in venues]
    listings = {key: _listing(item, facts, run) for key, item in affordances.items()}

    def scores(texts: dict[str, Scores]) -> Scores:
        chances = {}
        for key, item in affordances.items():
            chance = candidates.chance(listings[key], texts.get(key, np.zeros(len(venues))))
            chances[key] = candidates.with_hours(chance, item, venues, context.day)
        return candidates.promise(questions, chances, priors)

    if run.catalogue.is_snapshot:  # the index holds later texts too
        return scores({})
    places = np.arange(len(venues))
    if len(venues) > SEARCHED:
        places = np.argsort(-scores({}), kind="stable")[:SEARCHED]
    searched = {venues[place].id: place for place in places.tolist()}
    # Embeddings only ever speak for a venue, so one that is embedded late, after an import with
    # --no-index, keeps its place on the shortlist.
    wanted = {c.affordance.key: c.affordance for q in questions for c in q.claims if not c.negated}
    closeness = _closeness(list(wanted.values()), searched, len(venues), run)
    stated = {c.affordance.key: c.affordance for q in questions if q.stated for c in q.claims}
    mentioning = _mentioning(list(stated.values()), searched, len(venues), run)
    nothing = np.zeros(len(venues))
    return scores(
        {
            key: candidates.text_signal(mentioning.get(key, nothing), closeness.get(key, nothing))
            for key in affordances
        }
    )


def _listing(affordance: Affordance, facts: Sequence[Facts], run: Run) -> Scores:
    signal = candidates.listing_signal(affordance, facts)
    names = sorted({name for item in facts for name in item.categories})
    if affordance.id or affordance.only_hours or not affordance.words or not names:
        return signal
    cosines = run.index.texts(names) @ run.index.texts([affordance.label])[0]
    related = {
        name: float(x) for name, x in zip(names, cosines, strict=True) if x >= _RELATED_CATEGORY
    }
    hints = [
        max((related.get(name, 0.0) for name in item.categories), default=0.0) for item in facts
    ]
    return np.where(signal == 0, 0.7 * np.array(hints), signal)


def _closeness(
    affordances: Sequence[Affordance], places: dict[str, int], size: int, run: Run
) -> dict[str, Scores]:
    """For each affordance, the cosine of each venue's closest passage."""
    affordances = [item for item in affordances if not item.only_hours]
    if not affordances:
        return {}
    queries = run.index.texts([query for item in affordances for query in item.queries])
    starts = np.cumsum([0, *(len(item.queries) for item in affordances[:-1])])
    found = np.zeros((size, len(affordances)))
    for venue_id, vectors in run.index.indexed(places):
        found[places[venue_id]] = np.maximum.reduceat((vectors @ queries.T).max(axis=0), starts)
    return {item.key: found[:, column] for column, item in enumerate(affordances)}


def _mentioning(
    affordances: Sequence[Affordance], places: dict[str, int], size: int, run: Run
) -> dict[str, Scores]:
    """For each affordance, how many of each venue's texts name it."""
    # The database narrows the search by a stem of each phrase's longest word; code decides.
    longest = {
        max(phrase.split(), key=len)
        for item in affordances
        for phrase in _names(item)
        if phrase.strip()
    }
    stems = sorted({word[: max(4, len(word) - 2)] for word in longest})
    counts = Counter(
        (item.key, places[venue_id])
        for venue_id, text in run.catalogue.texts_containing(places, stems)
        for item in affordances
        if mentions(text, _names(item), item.unless)
    )
    found = {item.key: np.zeros(size) for item in affordances}
    for (key, place), count in counts.items():
        found[key][place] = count
    return found


def _names(affordance: Affordance) -> tuple[str, ...]:
    """A need that the bank lacks is seldom named in the request's very words."""
    return affordance.words if affordance.id else (*affordance.words, *affordance.signs)
