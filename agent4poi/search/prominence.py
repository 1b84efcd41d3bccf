"""How much more often than usual each venue's reviews speak of a thing."""

from collections.abc import Callable, Hashable, Sequence
from io import BytesIO

import numpy as np

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.search.counts import Figures, Places, WordCounts
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.expansion import Idea, ideas
from agent4poi.search.word_search import Words
from agent4poi.text.terms import affirmed, denied
from agent4poi.versions import code_version

_SURE = 2.0  # mentions that are added to a count and to the usual one, so that a stray one is small
_HINT = 0.4  # the same for the shortlist, on which one mention in a few reviews earns a place
_LOOSE = 4.0  # the same for one of many related words
_SIGNS = 0.5  # the weight of words that only point to a thing
_BEST_REVIEWS = 20
_MANY_AUTHORS = 25
_SLOW_FROM = 10_000  # texts
_STEP, _MOST = 0.25, 3.0
_PRAISE = ("amazing", "wonderful", "excellent", "favorite", "love", "perfect", "fantastic", "best")
_BLAME = ("terrible", "awful", "rude", "worst", "mediocre", "disappointing", "horrible", "bad")


class Prominence:
    """Each figure is the log of a ratio, so that 0 is usual."""

    def __init__(self, words: Words, index: EmbeddingIndex) -> None:
        self.counts: WordCounts = words.counts
        self._words, self._index = words, index

    def of(self, item: Affordance) -> Figures:
        """What is said for it, less what is said against."""

        def compute() -> Figures:
            against = [*map(affirmed, item.against), *(d for w in item.words for d in denied(w))]
            return self._said(item, _SURE) - self._lift(self.counts.using(against), _SURE)

        is_countable = item.words and not item.as_typed  # whose words take neither side
        return self._kept(("of", item.key), compute) if is_countable else self._nothing

    def in_verdict(self, venue_id: str, item: Affordance) -> float:
        """In coarse steps, so that new reviews of other venues seldom change a venue's verdict."""
        if not self.is_counted(venue_id):
            return 0.0
        figure = float(self.of(item)[self.counts.table.rows[venue_id]])
        return round(max(-_MOST, min(_MOST, figure)) / _STEP) * _STEP

    def is_counted(self, venue_id: str) -> bool:
        """Whether it has more authors than the judge would hear."""
        row = self.counts.table.rows.get(venue_id)
        return row is not None and bool(self.counts.authors[row] >= _MANY_AUTHORS)

    def hint(self, item: Affordance) -> Figures:
        """For the shortlist: any mention counts, and no lack of one."""

        def compute() -> Figures:
            return np.maximum(self._said(item, _HINT), 0)

        return self._nothing if item.only_hours else self._kept(("hint", item.key), compute)

    def of_wording(
        self, wording: Sequence[str], unwanted: frozenset[str]
    ) -> tuple[Figures, Figures]:
        """How often its words are used, and how wholly the best reviews use them together."""

        def compute() -> Figures:
            found = ideas(wording, self._words, self._index, unwanted)
            return np.array([self._alike(found, _LOOSE), self._together(found)])

        often, together = self._kept((tuple(sorted(unwanted)), tuple(wording)), compute)
        return often, together

    @property
    def regard(self) -> Figures:
        """Words of praise, less words of blame."""

        def compute() -> Figures:
            praise, blame = (
                self._alike([Idea(1, dict.fromkeys(some, 1))], _LOOSE) for some in (_PRAISE, _BLAME)
            )
            return praise - blame

        return self._kept("regard", compute)

    def _kept(self, name: Hashable, compute: Callable[[], Figures]) -> Figures:
        """On disk too where they are slow to count, so that a repeated command starts quickly."""

        def saved() -> Figures:
            counts, cache = self.counts, self._words.saved
            embedder = self._index.encoder.identity
            key = digest(code_version(__name__), embedder, counts.key, counts.table.ids, name)
            if (blob := cache.get([key]).get(key)) is None:
                np.save(buffer := BytesIO(), compute())
                cache.put({key: (blob := buffer.getvalue())})
            found: Figures = np.load(BytesIO(blob))
            return found

        is_slow = self.counts.texts >= _SLOW_FROM and self.counts.before is None
        return self.counts.remembered(name, saved if is_slow else compute)

    def _said(self, item: Affordance, prior: float) -> Figures:
        naming = self.counts.using(map(affirmed, item.words))
        if item.unless:
            naming = np.setdiff1d(naming, self.counts.using(map(affirmed, item.unless)), True)
        signs = self.counts.using(map(affirmed, item.signs))
        said = self._lift(naming, prior) + _SIGNS * self._lift(signs, prior)
        return (
            said if item.id else said + self._alike(self._ideas(item.words or [item.label]), prior)
        )

    def _ideas(self, wording: Sequence[str]) -> list[Idea]:
        return ideas(wording, self._words, self._index)

    def _alike(self, found: Sequence[Idea], prior: float) -> Figures:
        total = self._nothing
        for weight, words in found:
            for word, closeness in words.items():
                lift = self._lift(self.counts.using([word]), prior)
                total += weight * closeness / sum(words.values()) * lift
        return total

    def _together(self, found: Sequence[Idea]) -> Figures:
        """BM25 over each review, with an idea for a term. From 0 to 1."""
        lengths = self.counts.lengths
        scores = np.zeros_like(lengths)
        for weight, words in found:
            used = np.zeros_like(lengths)
            for word, closeness in words.items():
                used[self.counts.using([word])] += closeness
            scores += weight * used / (used + (1 + lengths) / 2)
        return self.counts.best_of(scores / np.float32(_BEST_REVIEWS), _BEST_REVIEWS)

    def _lift(self, places: Places, prior: float) -> Figures:
        return self.counts.lift(self.counts.count(places), prior)

    @property
    def _nothing(self) -> Figures:
        return np.zeros_like(self.counts.authors)
