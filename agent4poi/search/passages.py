"""The passages that a step reads for one venue, and how those that bear on a text are found."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Passage
from agent4poi.models.encoder import Vectors
from agent4poi.models.vectors import cosines
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.phrases import PhraseFinder
from agent4poi.store.catalogue import Catalogue
from agent4poi.text.language import is_english
from agent4poi.text.sentences import is_keyword_list, to_passages
from agent4poi.text.words import NEGATORS

RECENT_REVIEWS = 20  # the paper's
FEW = 32  # passages, which are all embedded
_IN_DOUBT, _IF_CLEAR = 12, 6  # of more, so many are for a question
_TELLING = 12  # authors, whose words show how opinion is divided
_STRAY = 1 / 6  # the share up to which objections are no more than every place gets
_OLDEST = 0.1  # the weight of the oldest passage in that share
_NAMED = 0.3
_RECENCY = 0.05  # of likelihood, between the oldest passage and the newest
_SHORT, _BREVITY = 80, 0.05  # characters, and what each further so many cost


@runtime_checkable
class PassageSearch(Protocol):
    @property
    def identity(self) -> str:
        """Changes whenever its scores would. It goes into cache keys."""

    def closeness(self, texts: "VenuePassages", queries: Sequence[str]) -> ArrayLike:
        """A row for each of `texts.passages` and a column for each query, from -1 to 1.

        Like a cosine, 0.4 is on the topic. A passage's score does not depend on the others.
        """


class EmbeddingSearch:
    def __init__(self, index: EmbeddingIndex) -> None:
        self.identity, self._index = index.encoder.identity, index

    def closeness(self, texts: "VenuePassages", queries: Sequence[str]) -> Vectors:
        return cosines(texts.vectors, self._index.texts(queries))


class _Embedded:
    """One venue's vectors, each fetched or computed once, however its passages are selected."""

    def __init__(self, compute: Callable[[Sequence[Passage]], Vectors]) -> None:
        self._compute = compute
        self._known: dict[str, Vectors] = {}

    def __call__(self, passages: Sequence[Passage]) -> Vectors:
        if missing := [passage for passage in passages if passage.text not in self._known]:
            self._known.update(zip((p.text for p in missing), self._compute(missing), strict=True))
        return np.array([self._known[passage.text] for passage in passages])


class VenuePassages:
    """Passages are newest first. Of many, only the likeliest by their words are embedded."""

    def __init__(
        self,
        passages: Sequence[Passage],
        vectors: Callable[[], Vectors],
        index: EmbeddingIndex,
        search: PassageSearch | None = None,
    ) -> None:
        self.passages = tuple(passages)
        self._index, self._search = index, search
        self._selections: dict[str, VenuePassages | None] = {}
        self._embed = _Embedded(lambda some: vectors()[[passages.index(p) for p in some]])
        self._sketch = _Embedded(lambda some: index.encoder.roughly([p.text for p in some]))

    @classmethod
    def of_venue(
        cls,
        venue_id: str,
        catalogue: Catalogue,
        index: EmbeddingIndex,
        search: PassageSearch | None = None,
    ) -> "VenuePassages":
        passages = to_passages(catalogue.evidence(venue_id))
        embed = partial(index.passages, catalogue.vector_key(venue_id))
        texts = cls(passages, partial(embed, passages), index, search)
        texts._embed = _Embedded(embed)
        return texts

    def where(self, keep: Callable[[Passage], bool]) -> "VenuePassages":
        kept = tuple(filter(keep, self.passages))
        return self if len(kept) == len(self.passages) else self._only(kept)

    def _only(self, kept: Sequence[Passage]) -> "VenuePassages":
        some = VenuePassages(kept, lambda: self._embed(kept), self._index, self._search)
        some._embed, some._sketch = self._embed, self._sketch
        return some

    def _selection(self, name: str, keep: Callable[[Passage], bool]) -> "VenuePassages":
        if name not in self._selections:
            some = self.where(keep)
            # Holding itself, it would outlive its request until the collector ran.
            self._selections[name] = None if some is self else some
        return self._selections[name] or self

    @property
    def photos(self) -> "VenuePassages":
        return self._selection("photos", lambda passage: passage.modality == "photo")

    @property
    def in_english(self) -> "VenuePassages":
        return self._selection("English", lambda p: is_english(p.text, may_be_a_name=True))

    @property
    def in_prose(self) -> "VenuePassages":
        """Those in English that say something."""
        return self.in_english._selection("prose", lambda p: not is_keyword_list(p.text))

    def written(self, reviews: str) -> "VenuePassages":
        """Descriptions and reviews, as the `reviews` setting selects them."""
        texts = self._selection("written", lambda passage: passage.modality != "photo")
        return texts.recent() if reviews == "recent" else texts

    def recent(self) -> "VenuePassages":
        """Without the reviews that are older than the most recent twenty."""
        reviews = dict.fromkeys(p.document for p in self.passages if p.modality == "review")
        older = set(list(reviews)[RECENT_REVIEWS:])
        return self.where(lambda p: p.modality != "review" or p.document not in older)

    def similarity(self, texts: Sequence[str]) -> Vectors:
        """A row for each passage and a column for each text."""
        search = self._search or EmbeddingSearch(self._index)
        return np.asarray(search.closeness(self, texts), dtype=np.float32)

    def closest(self, queries: Sequence[str], most: int, named: Vectors | None = None) -> Vectors:
        """Each passage's closeness to the nearest query.

        Among many passages it is 0 for all but the `most` likeliest by their words, of which
        `named` favours some.
        """
        if not self.are_many:
            return np.asarray(self.similarity(queries).max(axis=1))
        likely = self.roughly(queries) - self._handicaps
        rows = np.argsort(-likely if named is None else -likely - named, kind="stable")[:most]
        if named is not None:  # the newest may tell of a change
            rows = np.union1d(rows, np.flatnonzero(named >= _NAMED)[:1])
        found = np.zeros(len(self.passages), np.float32)
        vectors = self._embed([self.passages[row] for row in rows])
        found[rows] = cosines(vectors, self._index.texts(queries)).max(axis=1)
        return found

    def roughly(self, queries: Sequence[str]) -> Vectors:
        """The same by their words alone, which takes no model."""
        return np.asarray(cosines(self._sketches, self._index.sketches(tuple(queries))).max(axis=1))

    @property
    def are_many(self) -> bool:
        """Too many to embed, where that is how they are searched."""
        return self._search is None and len(self.passages) > FEW

    def using(self, phrases: Sequence[str], unless: Sequence[str] = ()) -> Vectors:
        """1 for each passage that uses one of the phrases, and 0 for the rest."""
        found = np.zeros(len(self.passages), np.float32)
        found[list(self._phrases.using(phrases, unless))] = 1
        return found

    def relevance(self, affordance: Affordance) -> tuple[Vectors, Vectors]:
        """How likely each passage is to bear on it, and to object: a cosine, raised by words."""
        using = partial(self.using, unless=affordance.unless)
        named = np.maximum(_NAMED * using(affordance.words), _NAMED / 2 * using(affordance.signs))
        objecting = np.maximum(_NAMED * using(affordance.against), named * self._negations)
        for_it, against = _places(self.dissent(affordance))
        return (
            self.closest(affordance.queries, for_it, named) + named,
            self.closest(affordance.counter_queries, against, objecting) + objecting,
        )

    def dissent(self, affordance: Affordance) -> float | None:
        """The share of the authors on the topic whose words object, the recent counting for more.

        None where words cannot tell, or where one objection would be enough.
        """
        if not self.are_many or affordance.as_typed or affordance.safety:
            return None
        find, words = self._phrases, (*affordance.words, *affordance.signs)
        against = find.using(affordance.against, affordance.unless) | find.denying(words)
        speaking = find.using(words, affordance.unless) | against
        if len({self.passages[row].speaker for row in speaking}) < _TELLING:
            return None
        weights = np.linspace(1, _OLDEST if self.newest else 1, len(self.passages))

        def voices(rows: set[int]) -> float:
            return sum({self.passages[row].speaker: weights[row] for row in sorted(rows)}.values())

        return voices(against) / (voices(against) + voices(speaking - against))

    def sample(self) -> "VenuePassages":
        """A few, spread evenly from the newest to the oldest."""
        step = -(-len(self.passages) // FEW)
        return self._only(self.passages[::step]) if step > 1 else self

    @cached_property
    def vectors(self) -> Vectors:
        return self._embed(self.passages)

    @cached_property
    def _sketches(self) -> Vectors:
        return self._sketch(self.passages)

    @cached_property
    def _negations(self) -> Vectors:
        return self.using(sorted(NEGATORS))

    @cached_property
    def _handicaps(self) -> Vectors:
        """Of two passages that are as likely, the newer and the shorter is the better quote."""
        lengths = np.array([len(passage.text) for passage in self.passages])
        ages = np.linspace(0, 1, len(lengths))
        return np.asarray(_RECENCY * ages + _BREVITY * np.maximum(0, lengths / _SHORT - 1))

    @cached_property
    def _phrases(self) -> PhraseFinder:
        return PhraseFinder([passage.text for passage in self.passages])

    @cached_property
    def posts(self) -> Counter[object]:
        """Each speaker's number of passages."""
        return Counter(passage.speaker for passage in self.passages)

    @cached_property
    def digest(self) -> str:
        return digest(
            [(p.modality, p.text, p.date, p.source, p.document, p.speaker) for p in self.passages]
        )

    @cached_property
    def newest(self) -> str | None:
        return max(filter(None, (passage.date for passage in self.passages)), default=None)


def _places(dissent: float | None) -> tuple[int, int]:
    """How many passages are embedded for each side."""
    share = 1 / 3 if dissent is None else dissent
    total = _IF_CLEAR if min(share, 1 - share) <= _STRAY else _IN_DOUBT
    against = min(total - 1, max(1, round(share * total)))
    return total - against, against
