"""The catalogue as one request sees it. What it reads, it reads once."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from agent4poi.domain.venue import Venue, Visit
from agent4poi.errors import BusyError
from agent4poi.nodes.run.trained import Trained
from agent4poi.progress import Progress
from agent4poi.search.embeddings import EmbeddingIndex
from agent4poi.search.passages import PassageSearch, VenuePassages
from agent4poi.search.places import Gazetteer, gazetteer
from agent4poi.search.prominence import Prominence
from agent4poi.search.word_search import WordSearch
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.venue_table import VenueTable


@dataclass(frozen=True)
class CatalogueView:
    whole: Catalogue
    index: EmbeddingIndex
    word_search: WordSearch
    search: PassageSearch | None
    trained: Trained
    progress: Progress
    snapshot: Catalogue | None = None
    """Stands in for the catalogue: a logged visit's past, or venues that came with the request."""
    warnings: Sequence[str] = ()
    """About those venues."""
    held_passages: dict[str, VenuePassages] = field(default_factory=dict, init=False)
    _reading: threading.Lock = field(default_factory=threading.Lock, init=False)
    _venues: dict[str, Venue] = field(default_factory=dict, init=False)
    _visits: dict[str, list[Visit]] = field(default_factory=dict, init=False)

    @property
    def catalogue(self) -> Catalogue:
        return self.snapshot or self.whole

    @cached_property
    def revision(self) -> str | None:
        return self.catalogue.revision()

    @cached_property
    def table(self) -> VenueTable:
        return self.catalogue.table(self.revision)

    @cached_property
    def said(self) -> Prominence:
        """Its figures are for the table's rows."""
        words = self.word_search.of(self.catalogue, self.revision, self.table, self.progress)
        return Prominence(words, self.index)

    @cached_property
    def places(self) -> Gazetteer:
        return gazetteer(self.catalogue, self.table)

    def visits(self, user: str | None) -> list[Visit]:
        if user and user not in self._visits:
            self._visits[user] = self.catalogue.visits(user)
        return self._visits[user] if user else []

    def venues(self, ids: Sequence[str]) -> list[Venue]:
        if missing := [venue_id for venue_id in ids if venue_id not in self._venues]:
            self._venues.update(self.catalogue.venues_at(self.revision, missing))
            if any(venue_id not in self._venues for venue_id in missing):
                raise BusyError("A venue was removed while this request ran. Try again.")
        return [self._venues[venue_id] for venue_id in ids]

    def passages(self, venue_id: str) -> VenuePassages:
        with self._reading:  # steps 1 and 2 start together, and ask for the same venues
            if venue_id not in self.held_passages:
                found = VenuePassages.of_venue(venue_id, self.catalogue, self.index, self.search)
                self.held_passages[venue_id] = found
            return self.held_passages[venue_id]
