"""Gathers retrieval's cheap signals: the listing of every venue, and the texts of the best."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.context import Context
from agent4poi.domain.question import Question
from agent4poi.nodes.run import Run
from agent4poi.ranking import candidates
from agent4poi.ranking.listings import Listings
from agent4poi.ranking.scores import Scores
from agent4poi.store.venue_table import Rows
from agent4poi.text.words import mentions

SEARCHED = 6000  # venues whose texts are searched
_RELATED_CATEGORY = 0.45  # the cosine from which a category hints at a need that the bank lacks


def shortlist_score(
    questions: Sequence[Question], rows: Rows, priors: Scores, context: Context, run: Run
) -> Scores:
    """For those rows of the table, which keeps each venue's guesses until the venue changes."""
    guesser = _Guesser(questions, context.day, run)
    if run.catalogue.is_snapshot:  # the index holds later texts too, or none of these
        return candidates.shortlist_score(questions, guesser.from_listings(rows), priors)
    if len(rows) <= SEARCHED:
        return candidates.shortlist_score(questions, guesser.from_texts(rows), priors)
    scores = candidates.shortlist_score(questions, guesser.from_listings(rows), priors)
    places = np.flatnonzero(scores > np.partition(scores, -SEARCHED - 1)[-SEARCHED - 1])
    if len(places) < SEARCHED // 2:  # many tie
        places = np.argsort(-scores, kind="stable")[:SEARCHED]
    scores[places] = candidates.shortlist_score(
        questions, guesser.from_texts(rows[places]), priors[places]
    )
    return scores


def guesses(
    questions: Sequence[Question], ids: Sequence[str], context: Context, run: Run
) -> Scores:
    """A rough probability of yes, for each of these venues and each question."""
    guesser = _Guesser(questions, context.day, run)
    read = guesser.from_listings if run.catalogue.is_snapshot else guesser.from_texts
    return candidates.guesses(
        questions, read(np.array([run.view.table.rows[name] for name in ids]))
    )


class _Guess(NamedTuple):
    """All that a column of guesses depends on, apart from the venue."""

    affordance: str
    with_attributes: bool
    embedder: str
    day: int | None = None
    by_closeness: bool = False
    by_mentions: bool = False


class _Guesser:
    """Each affordance's rough probability at each venue."""

    def __init__(self, questions: Sequence[Question], day: int | None, run: Run) -> None:
        self._run, self._day = run, day
        claims = [(question, claim) for question in questions for claim in question.claims]
        self._affordances = {c.affordance.key: c.affordance for _, c in claims}
        # Embeddings only ever speak for a venue, so one that is embedded late, after an import with
        # --no-index, keeps its place on the shortlist.
        self._wanted = {c.affordance.key for _, c in claims if not c.negated}
        self._stated = {c.affordance.key for q, c in claims if q.stated}

    def from_listings(self, rows: Rows) -> dict[str, Scores]:
        return self._chances([self._guess(key) for key in self._affordances], rows)

    def from_texts(self, rows: Rows) -> dict[str, Scores]:
        index = self._run.index
        self._run.view.table.follow(index.generation(), index.stamps)
        guesses = [
            self._guess(key)._replace(
                by_closeness=key in self._wanted, by_mentions=key in self._stated
            )
            for key in self._affordances
        ]
        return self._chances(guesses, rows)

    def _guess(self, key: str) -> _Guess:
        day = self._day if self._affordances[key].hours else None
        return _Guess(key, self._run.settings.use_attributes, self._run.index.encoder.identity, day)

    def _chances(self, guesses: list[_Guess], rows: Rows) -> dict[str, Scores]:
        found = self._run.view.table.columns(guesses, rows, self._compute)
        return dict(zip(self._affordances, found, strict=True))

    def _compute(self, guesses: list[_Guess], rows: Rows) -> Iterator[Scores]:
        run, items = self._run, [self._affordances[guess.affordance] for guess in guesses]
        venues = run.venues([run.view.table.ids[row] for row in rows.tolist()])
        listings = Listings([v.facts(with_attributes=run.settings.use_attributes) for v in venues])
        places, pairs = (
            {v.id: n for n, v in enumerate(venues)},
            list(zip(guesses, items, strict=True)),
        )
        closeness = _closeness([a for g, a in pairs if g.by_closeness], places, len(venues), run)
        mentioning = _mentioning([a for g, a in pairs if g.by_mentions], places, len(venues), run)
        nothing = np.zeros(len(venues))
        for item in items:
            text = candidates.text_signal(
                mentioning.get(item.key, nothing), closeness.get(item.key, nothing)
            )
            chance = candidates.chance(_listing(item, listings, run), text)
            yield candidates.with_hours(chance, item, venues, self._day)


def _listing(affordance: Affordance, listings: Listings, run: Run) -> Scores:
    signal, names = listings.signal(affordance), listings.categories
    if affordance.id or affordance.only_hours or not affordance.words or not names:
        return signal
    cosines = run.index.texts(names) @ run.index.texts([affordance.label])[0]
    related = {
        name: float(x) for name, x in zip(names, cosines, strict=True) if x >= _RELATED_CATEGORY
    }
    return np.where(signal == 0, 0.7 * listings.best(related), signal)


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
