"""The passages that a step reads for one venue, and how those that bear on a text are found."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Passage
from agent4poi.models.encoder import Vectors
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.store.catalogue import Catalogue
from agent4poi.text.language import is_english
from agent4poi.text.sentences import is_keyword_list, to_passages
from agent4poi.text.words import NEGATORS, mentions, words

RECENT_REVIEWS = 20  # the paper's
_NAMED = 0.3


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
        return texts.vectors @ self._index.texts(queries).T


class VenuePassages:
    """Passages are newest first. Their vectors are fetched only if a search asks for them."""

    def __init__(
        self,
        passages: Sequence[Passage],
        vectors: Callable[[], Vectors],
        index: EmbeddingIndex,
        search: PassageSearch | None = None,
    ) -> None:
        self.passages = tuple(passages)
        self._vectors, self._index, self._search = vectors, index, search or EmbeddingSearch(index)

    @classmethod
    def of_venue(
        cls,
        venue_id: str,
        catalogue: Catalogue,
        index: EmbeddingIndex,
        search: PassageSearch | None = None,
    ) -> "VenuePassages":
        passages = to_passages(catalogue.evidence(venue_id))
        key, whole = catalogue.vector_key(venue_id), not catalogue.is_snapshot
        return cls(passages, lambda: index.passages(key, passages, whole=whole), index, search)

    def where(self, keep: Callable[[Passage], bool]) -> "VenuePassages":
        rows = [row for row, passage in enumerate(self.passages) if keep(passage)]
        kept = [self.passages[row] for row in rows]
        return VenuePassages(kept, lambda: self.vectors[rows], self._index, self._search)

    @property
    def photos(self) -> "VenuePassages":
        return self.where(lambda passage: passage.modality == "photo")

    @property
    def in_english(self) -> "VenuePassages":
        return self.where(lambda passage: is_english(passage.text, may_be_a_name=True))

    @property
    def in_prose(self) -> "VenuePassages":
        """Those in English that say something."""
        return self.in_english.where(lambda passage: not is_keyword_list(passage.text))

    def written(self, reviews: str) -> "VenuePassages":
        """Descriptions and reviews, as the `reviews` setting selects them."""
        texts = self.where(lambda passage: passage.modality != "photo")
        return texts.recent() if reviews == "recent" else texts

    def recent(self) -> "VenuePassages":
        """Without the reviews that are older than the most recent twenty."""
        reviews = dict.fromkeys(p.document for p in self.passages if p.modality == "review")
        older = set(list(reviews)[RECENT_REVIEWS:])
        return self.where(lambda p: p.modality != "review" or p.document not in older)

    def similarity(self, texts: Sequence[str]) -> Vectors:
        """A row for each passage and a column for each text."""
        return np.asarray(self._search.closeness(self, texts), dtype=np.float32)

    def relevance(self, affordance: Affordance) -> tuple[Vectors, Vectors]:
        """How likely each passage is to bear on it, and to object: a cosine, raised by words."""

        def using(phrases: Sequence[str]) -> Vectors:
            found = [bool(mentions(p.text, phrases, affordance.unless)) for p in self.passages]
            return np.array(found, dtype=np.float32)

        named = np.maximum(_NAMED * using(affordance.words), _NAMED / 2 * using(affordance.signs))
        denied = named * [not NEGATORS.isdisjoint(words(p.text)) for p in self.passages]
        objecting = np.maximum(_NAMED * using(affordance.against), denied)
        return (
            self.similarity(affordance.queries).max(axis=1) + named,
            self.similarity(affordance.counter_queries).max(axis=1) + objecting,
        )

    @cached_property
    def vectors(self) -> Vectors:
        return self._vectors()

    @cached_property
    def digest(self) -> str:
        return digest(
            [(p.modality, p.text, p.date, p.source, p.document, p.speaker) for p in self.passages]
        )

    @property
    def newest(self) -> str | None:
        return max(filter(None, (passage.date for passage in self.passages)), default=None)
