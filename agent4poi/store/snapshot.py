"""The catalogue as it could have been known before a logged visit."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache

from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import STATUS, Venue, Visit
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.venue_table import VenueTable, records_of

# A listing is a later snapshot, in which these would tell of what had not happened yet.
_HINDSIGHT = {
    "rating": None,
    "review_count": None,
    "closed": False,
    "hours": None,
    "hours_text": None,
}


def without_hindsight(venue: Venue) -> Venue:
    if venue.is_temporarily_closed:
        attributes = {name: value for name, value in venue.attributes.items() if name != STATUS}
        venue = venue.model_copy(update={"attributes": attributes})
    return venue.model_copy(update=_HINDSIGHT)


class Snapshot(Catalogue):
    """Knows the given venues and visit counts, one user's history, and evidence before a day."""

    is_snapshot = True
    cut_off: str

    def __init__(self, whole: Catalogue, venues: Iterable[Venue], counts: dict[str, int]) -> None:
        super().__init__(whole.engine)
        self._venues = {venue.id: without_hindsight(venue) for venue in venues}
        # Logged times are local already, so no venue has a zone here.
        placed = (venue.model_copy(update={"timezone": None}) for venue in self._venues.values())
        self._whole = VenueTable(records_of(placed), counts)
        self._revision = whole.revision()
        self._reviewed = set(whole.with_evidence())
        self._as_of = lru_cache(maxsize=100_000)(self._venue_as_of)
        self.cut_off = ""
        self._history: list[Visit] = []

    def at(self, day: str, history: list[Visit]) -> "Snapshot":
        moment = copy(self)
        moment.cut_off, moment._history = day, history
        return moment

    def venues(self, ids: Iterable[str]) -> dict[str, Venue]:
        return {
            name: self._as_of(name, self.cut_off if name in self._reviewed else "")
            for name in ids
            if name in self._venues
        }

    def venues_at(self, revision: str | None, ids: Iterable[str]) -> dict[str, Venue]:
        return self.venues(ids)

    def table(self, revision: str | None) -> VenueTable:
        return self._whole

    def evidence(self, venue_id: str, before: str | None = None) -> list[Evidence]:
        return super().evidence(venue_id, self.cut_off) if venue_id in self._reviewed else []

    def visits(self, user_id: str) -> list[Visit]:
        return self._history

    def revision(self) -> str | None:
        return self._revision

    def content_key(self, venue: Venue) -> str:
        return venue.revision

    def _venue_as_of(self, venue_id: str, day: str) -> Venue:
        """Its revision names what is known, so days and venues that are alike share verdicts."""
        venue = self._venues[venue_id]
        admitted = self.count_evidence(venue_id, day) if day else 0
        known = (venue.id, venue.revision, admitted) if admitted else venue.facts()
        return venue.model_copy(update={"revision": digest(known)})
