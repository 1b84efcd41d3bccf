"""Every cache of results, with its key and what ends an entry.

A key names all that its value was computed from, so an entry cannot go stale. Removing evidence
also drops what was derived from it.
"""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from cachetools import LRUCache
from sqlalchemy import Engine

from agent4poi.domain.draft import Draft
from agent4poi.domain.question import Needs
from agent4poi.domain.verdict import Judgment, Verdict
from agent4poi.store.disk_cache import Cache, Mend
from agent4poi.store.locks import KeyLocks

T = TypeVar("T")


class SharedLRU(Generic[T]):
    """An LRUCache that threads may share."""

    def __init__(self, size: int, size_of: Callable[[T], int] | None = None) -> None:
        self._entries: LRUCache[Hashable, T] = LRUCache(size, size_of)
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            return self._entries.get(key)

    def put(self, key: Hashable, value: T) -> None:
        with self._lock:
            self._entries[key] = value

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


class Caches:
    def __init__(self, results: Engine, vectors: Engine, mend: Mend) -> None:
        # On disk, until pruned or until evidence of their venue is removed.
        self.steps = Cache(results, "steps", mend)
        """A step's or Phase 1's result: by the step's version, the question and what it read."""
        self.passage_scores = Cache(results, "judgments", mend)
        """The judge's score: by the judge's version, the question and the passage."""
        self.judgments = Cache(results, "verdicts", mend)
        """Step 5's decision: by every step's version, the venue's revision and the question."""
        self.unfinished = Cache(results, "checkpoints", mend)
        """An interrupted request: by its query, settings, code and data. Ends with the request."""
        self.passage_vectors = Cache(vectors, "passages", mend)
        """A venue's embeddings: by the embedder and the venue."""
        self.text_vectors = Cache(vectors, "texts", mend)
        """The embedding of a question or a phrase: by the embedder and the text."""

        self.word_figures = Cache(vectors, "counts", mend)
        """How often each venue's texts say a thing: by the index's generation, and the thing."""

        # In memory, in front of those, until they are the least lately used.
        self.verdict_rows = SharedLRU[tuple[dict[str, Judgment], list[Verdict | None]]](30_000)
        """As `judgments`, for all of a request's questions at once. Some 10 kB each."""
        self.questions = SharedLRU[Needs | Draft](1000)
        """Phase 1's part of `steps`."""
        self.recent_vectors = SharedLRU[Any](20_000)
        """As `text_vectors`."""
        self.locks = KeyLocks()

    @property
    def caches(self) -> dict[str, Cache]:
        """Those on disk, as `agent4poi cache` names them."""
        return {
            "steps": self.steps,
            "judgments": self.passage_scores,
            "verdicts": self.judgments,
            "checkpoints": self.unfinished,
            "passages": self.passage_vectors,
            "texts": self.text_vectors,
            "counts": self.word_figures,
        }

    def forget(self, venue_ids: set[str] | None) -> None:
        """With None, of every venue."""
        for cache in (self.steps, self.passage_scores, self.judgments, self.passage_vectors):
            if venue_ids is None:
                cache.prune()
            else:
                cache.forget(venue_ids)
        self.word_figures.prune()
        self.verdict_rows.clear()
        self.unfinished.prune()  # checkpoints quote evidence, and name their user


# What a catalogue keeps of itself. Its VenueTable and its trained ranker are one value each, and
# are read again when its revision changes. A request's CatalogueView ends with the request.


def venue_cache() -> SharedLRU[Any]:
    """Venues by id, at some 5 kB each. An entry counts while its revision is the table's."""
    return SharedLRU(30_000)


def column_cache() -> LRUCache[Hashable, Any]:
    """Retrieval's guess about every venue, by need. A venue's guesses end when it changes."""
    # Some 400 columns at 150,000 venues; a new need takes two.
    return LRUCache(256 << 20, lambda column: max(column.nbytes, 50_000))


def array_cache() -> SharedLRU[Any]:
    """What the word index gave, by phrase or by need. It ends with the index's generation."""
    return SharedLRU(64 << 20, lambda array: max(array.nbytes, 10_000))
