"""The passages that step 1 or step 2 reads for one venue, and their closeness to any text."""

from collections.abc import Callable, Sequence
from functools import cached_property

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Passage, to_passages
from agent4poi.models.encoder import Vectors
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.store.catalogue import Catalogue

RECENT_REVIEWS = 20  # the paper's


class VenuePassages:
    """Passages are newest first. Their vectors are fetched only if a reasoner searches them."""

    def __init__(
        self, passages: Sequence[Passage], vectors: Callable[[], Vectors], index: EmbeddingIndex
    ) -> None:
        self.passages = tuple(passages)
        self._vectors = vectors
        self._index = index

    @classmethod
    def of_venue(
        cls, venue_id: str, catalogue: Catalogue, index: EmbeddingIndex
    ) -> "VenuePassages":
        passages = to_passages(catalogue.evidence(venue_id))
        key, whole = catalogue.vector_key(venue_id), not catalogue.is_snapshot
        return cls(passages, lambda: index.passages(key, passages, whole=whole), index)

    def where(self, keep: Callable[[Passage], bool]) -> "VenuePassages":
        rows = [row for row, passage in enumerate(self.passages) if keep(passage)]
        return VenuePassages(
            [self.passages[r] for r in rows], lambda: self.vectors[rows], self._index
        )

    def recent(self) -> "VenuePassages":
        """Without the reviews that are older than the most recent twenty."""
        reviews = dict.fromkeys(p.document for p in self.passages if p.modality == "review")
        older = set(list(reviews)[RECENT_REVIEWS:])
        return self.where(lambda p: p.modality != "review" or p.document not in older)

    def similarity(self, texts: Sequence[str]) -> Vectors:
        """Cosines: a row for each passage and a column for each text."""
        return self.vectors @ self._index.texts(texts).T

    @cached_property
    def vectors(self) -> Vectors:
        return self._vectors()

    @cached_property
    def digest(self) -> str:
        return digest([(p.modality, p.text, p.date, p.source, p.document) for p in self.passages])

    @property
    def newest(self) -> str | None:
        return max(filter(None, (passage.date for passage in self.passages)), default=None)
