"""How many of each venue's authors use a phrase, and how that compares with what is usual."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from agent4poi.store.caches import array_cache
from agent4poi.store.venue_table import VenueTable
from agent4poi.store.word_index import Contents, day_number

Places = NDArray[np.intp]
"""Texts, by their place in the index's contents."""
Figures = NDArray[np.float32]
"""One for each row of the venue table."""


class Postings(Protocol):
    contents: Contents

    def using(self, phrases: tuple[str, ...]) -> Places: ...


class WordCounts:
    """Of a table's venues and, if a day is given, of the texts that were written before it."""

    def __init__(self, postings: Postings, table: VenueTable, before: str | None = None) -> None:
        self._postings, self.table, self.before = postings, table, before
        self._kept = array_cache()
        self.key = postings.contents.generation, before

    def using(self, phrases: Iterable[str]) -> Places:
        """The texts that hold any of these runs of terms."""
        places = self._postings.using(tuple(filter(None, phrases)))
        return places[self._is_counted[places]]

    def count(self, places: Places) -> Figures:
        """An author counts once, however often they wrote."""
        if self._voices is not None:
            places = np.unique(self._voices[places])
        return self._total(places)

    def lift(self, count: Figures, prior: float) -> Figures:
        """The log of the count over what is usual in so much text. `prior` is added to both."""
        return np.asarray(np.log((count + prior) / (self._shares * count.sum() + prior)))

    def best_of(self, scores: Figures, most: int) -> Figures:
        """From a score for each text, the sum of each venue's few highest, one for each author."""
        places = np.flatnonzero(scores * self._is_counted)
        places = places[np.argsort(-scores[places], kind="stable")]
        if self._voices is not None:
            places = places[np.sort(np.unique(self._voices[places], return_index=True)[1])]
        places = places[np.argsort(self._rows[places], kind="stable")]
        rows = self._rows[places]
        kept = places[np.arange(len(rows)) - np.searchsorted(rows, rows) < most]
        return self._total(kept, scores[kept])

    def remembered(self, key: Hashable, compute: Callable[[], Figures]) -> Figures:
        if (found := self._kept.get(key)) is None:
            self._kept.put(key, found := compute())
        return found

    @cached_property
    def authors(self) -> Figures:
        return self.count(np.flatnonzero(self._is_counted & (self._sizes > 0)))

    @cached_property
    def texts(self) -> int:
        return int(self._is_counted.sum())

    @cached_property
    def typical_size(self) -> float:
        """The words of the venue that a word, drawn at random, is about."""
        return float(self._shares @ self._words)

    @cached_property
    def lengths(self) -> Figures:
        """Each text's, over the mean."""
        total = max(1, int(self._sizes[self._is_counted].sum()))
        return np.asarray(self._sizes * (max(1, self.texts) / total), np.float32)

    @property
    def _sizes(self) -> NDArray[np.int32]:
        return self._postings.contents.texts["size"]

    @cached_property
    def _rows(self) -> Places:
        contents = self._postings.contents
        rows = [self.table.rows.get(name, -1) for name in contents.venue_ids]
        return np.repeat(np.array(rows, dtype=np.intp), contents.lengths)

    @cached_property
    def _is_counted(self) -> NDArray[np.bool_]:
        days = self._postings.contents.texts["day"]
        return (self._rows >= 0) & (self.before is None or days < day_number(self.before))

    @cached_property
    def _voices(self) -> Places | None:
        """The place of each text's author's first. None where no one wrote twice."""
        lengths, texts = self._postings.contents.lengths, self._postings.contents.texts
        voices = np.repeat(lengths.cumsum() - lengths, lengths) + texts["voice"]
        return None if (voices == np.arange(len(voices))).all() else voices

    @cached_property
    def _words(self) -> Figures:
        """Of each venue, in its authors' first texts."""
        places = np.flatnonzero(self._is_counted)
        if self._voices is not None:
            places = places[self._voices[places] == places]
        return self._total(places, self._sizes[places])

    @cached_property
    def _shares(self) -> Figures:
        """Long reviews mention more things, so a venue's share of the text is measured in words."""
        return np.asarray(self._words / max(1, self._words.sum()))

    def _total(self, places: Places, weights: NDArray[Any] | None = None) -> Figures:
        return np.bincount(self._rows[places], weights, len(self.table.ids)).astype(np.float32)
