"""A process's hold on the word index: it catches up, and keeps what has been looked up."""

import math
import threading
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np

from agent4poi.errors import BusyError, DamagedError
from agent4poi.models.encoder import Encoder, Vectors
from agent4poi.models.vectors import cosines
from agent4poi.progress import Progress
from agent4poi.search.counts import Places, WordCounts
from agent4poi.store.caches import array_cache
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.disk_cache import Cache
from agent4poi.store.venue_table import VenueTable
from agent4poi.store.word_index import NOTHING, Contents, WordIndex

T = TypeVar("T")

_VOCABULARY = 30_000  # words
_RARE, _FEWEST = 4000, 8  # a neighbour is in one of so many texts, or in so many
_NEIGHBOURS, _NEAR = 12, 0.35  # at most so many, from this cosine


class _Generation:
    """The index between two changes."""

    def __init__(self, index: WordIndex, contents: Contents, encoder: Encoder) -> None:
        self.contents, self.encoder, self._index = contents, encoder, index
        self.is_lost = False
        self._found = array_cache()

    def using(self, phrases: tuple[str, ...]) -> Places:
        numbers = self.contents.numbers
        if not (phrases and len(numbers)):
            return np.zeros(0, np.intp)
        places: Places | None = self._found.get(phrases)
        if places is None:
            found = np.sort(self._reading(lambda: self._index.matching(phrases)))
            places = np.searchsorted(numbers, found).clip(max=len(numbers) - 1)
            places = places[numbers[places] == found]  # the rest were indexed since
            self._found.put(phrases, places)
        return places

    @cached_property
    def vocabulary(self) -> tuple[list[str], Vectors]:
        least = _least(len(self.contents.texts))
        words = self._reading(lambda: self._index.vocabulary(least, _VOCABULARY))
        return words, self.encoder.roughly(words)

    def _reading(self, read: Callable[[], T]) -> T:
        try:
            return read()
        except DamagedError:
            self.is_lost = True
            self._index.discard()
            raise BusyError("The word index was damaged, and is rebuilt. Try again.") from None


class Words(NamedTuple):
    """The catalogue's words, as one request sees them."""

    counts: WordCounts
    generation: _Generation
    saved: Cache

    def neighbours(self, word: str) -> dict[str, float]:
        """The word, and those of the catalogue that are close to it, each with a weight up to 1."""
        if not self.counts.texts:
            return {}
        words, vectors = self.generation.vocabulary
        closeness = cosines(vectors, self.generation.encoder.roughly([word])[0])
        close = np.flatnonzero(closeness > _NEAR)
        least = _least(len(self.generation.contents.texts))
        found = {word: 1.0} if len(self.counts.using([word])) else {}
        for row in close[np.argsort(-closeness[close], kind="stable")].tolist():
            # Before a cut-off day, a word of the vocabulary may not have been in use yet.
            if len(self.counts.using([words[row]])) >= least:
                found.setdefault(words[row], float(closeness[row] - _NEAR) / (1 - _NEAR))
            if len(found) == _NEIGHBOURS:
                break
        return found


class WordSearch:
    def __init__(self, index: WordIndex, encoder: Encoder, saved: Cache) -> None:
        self._index, self._encoder, self._saved = index, encoder, saved
        self._lock = threading.Lock()
        self._revision: str | None = None
        self._generation: _Generation | None = None
        self._last: tuple[VenueTable, str | None, Words] | None = None

    def of(
        self, catalogue: Catalogue, revision: str | None, table: VenueTable, progress: Progress
    ) -> Words:
        if not catalogue.is_indexed:
            nothing = _Generation(self._index, NOTHING, self._encoder)
            return Words(WordCounts(nothing, table), nothing, self._saved)
        with self._lock:
            generation, last = self._current(revision, progress), self._last
            if last and last[:2] == (table, catalogue.cut_off) and last[2].generation is generation:
                return last[2]
            words = Words(WordCounts(generation, table, catalogue.cut_off), generation, self._saved)
            self._last = table, catalogue.cut_off, words
            return words

    def _current(self, revision: str | None, progress: Progress) -> _Generation:
        held = self._generation
        if held and revision == self._revision and not held.is_lost:
            return held
        latest = self._index.catch_up(progress)
        if held is None or held.contents.generation != latest:
            held = _Generation(self._index, self._index.contents(), self._encoder)
        self._generation, self._revision = held, revision
        return held


def _least(texts: int) -> int:
    return min(math.ceil(texts / _RARE), _FEWEST)
