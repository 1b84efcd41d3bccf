"""Gathers retrieval's cheap signals: each venue's listing, and how often its texts say a thing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.context import Context
from agent4poi.domain.question import Question
from agent4poi.models.vectors import cosines
from agent4poi.nodes.run import Run
from agent4poi.ranking import candidates, known_for
from agent4poi.ranking.listings import Listings
from agent4poi.ranking.scores import KnownFor, Scores
from agent4poi.requests.wording import wording_of
from agent4poi.store.venue_table import Rows

_RELATED_CATEGORY = 0.45  # the cosine from which a category hints at a need that the bank lacks


def shortlist_score(
    questions: Sequence[Question],
    rows: Rows,
    priors: Scores,
    known: KnownFor,
    context: Context,
    run: Run,
) -> Scores:
    """For those rows of the table, which keeps each venue's guesses."""
    chances = _Guesser(questions, context.day, run).chances(rows)
    return candidates.shortlist_score(questions, chances, priors, known)


def guesses(
    questions: Sequence[Question], ids: Sequence[str], context: Context, run: Run
) -> Scores:
    """A rough probability of yes, for each of these venues and each question."""
    rows = np.array([run.view.table.rows[name] for name in ids])
    return candidates.guesses(questions, _Guesser(questions, context.day, run).chances(rows))


def how_well_known(
    questions: Sequence[Question], rows: Rows, context: Context, run: Run
) -> KnownFor:
    """How well each of those venues is known for what was asked."""
    said = run.view.said
    size = said.counts.typical_size if run.settings.counts_reviews else 0
    weight = known_for.weight(size, sum(q.stated and not q.asks_for_kind for q in questions))
    claims = [c for q in questions if q.stated for c in q.claims if not c.affordance.is_kind]
    if not (weight and ((wording := wording_of(context.reading, questions)).wanted or claims)):
        return KnownFor(np.zeros(len(rows)), 0)

    def of_needs(*, in_bank: bool) -> Scores:
        some = [claim for claim in claims if bool(claim.affordance.id) == in_bank]
        signed = (said.of(c.affordance)[rows] * (-1 if c.negated else 1) for c in some)
        return sum(signed, np.zeros(len(rows))) / max(1, len(some))

    often, together = said.of_wording(*wording)
    strengths = known_for.strength(
        often=often[rows],
        together=together[rows],
        regard=said.regard[rows],
        bank=of_needs(in_bank=True),
        other=of_needs(in_bank=False),
    )
    return KnownFor(known_for.relative(strengths), weight)


class _Guess(NamedTuple):
    """All that a column of the table depends on, apart from the venue."""

    affordance: str
    with_attributes: bool
    embedder: str
    day: int | None = None
    words: tuple[str, str | None] | None = None
    """The state of the word index. Without one, the column holds the listing's signal."""


class _Guesser:
    """Each affordance's rough probability at each venue."""

    def __init__(self, questions: Sequence[Question], day: int | None, run: Run) -> None:
        self._run, self._day = run, day
        self._affordances = {c.affordance.key: c.affordance for q in questions for c in q.claims}

    def chances(self, rows: Rows) -> dict[str, Scores]:
        run = self._run
        common = run.settings.use_attributes, run.index.encoder.identity
        guesses = [
            _Guess(key, *common, self._day if item.hours else None, run.view.said.counts.key)
            for key, item in self._affordances.items()
        ]
        found = run.view.table.columns(guesses, rows, self._with_texts)
        return dict(zip(self._affordances, found, strict=True))

    def _with_texts(self, guesses: list[_Guess], rows: Rows) -> Iterator[Scores]:
        # Any new text changes what is usual, but listings need not be read again for that.
        view, keys = self._run.view, [guess._replace(words=None) for guess in guesses]
        listings = view.table.columns(keys, rows, self._from_listings)
        for guess, listing in zip(guesses, listings, strict=True):
            hint = view.said.hint(self._affordances[guess.affordance])
            yield candidates.chance(listing, hint[rows].astype(float))

    def _from_listings(self, guesses: list[_Guess], rows: Rows) -> Iterator[Scores]:
        run = self._run
        venues = run.venues([run.view.table.ids[row] for row in rows.tolist()])
        listings = Listings([v.facts(with_attributes=run.settings.use_attributes) for v in venues])
        for item in (self._affordances[guess.affordance] for guess in guesses):
            yield candidates.with_hours(_listing(item, listings, run), item, venues, self._day)


def _listing(affordance: Affordance, listings: Listings, run: Run) -> Scores:
    signal, names = listings.signal(affordance), listings.categories
    if affordance.id or affordance.only_hours or not affordance.words or not names:
        return signal
    closeness = cosines(run.index.texts(names), run.index.texts([affordance.label])[0])
    related = {
        name: float(x) for name, x in zip(names, closeness, strict=True) if x >= _RELATED_CATEGORY
    }
    return np.where(signal == 0, 0.7 * listings.best(related), signal)
