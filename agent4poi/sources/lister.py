"""Adds one source's listings to an import, each under the id that its venue is known by."""

from collections.abc import Callable, Iterable
from functools import cached_property

from agent4poi.domain.evidence import Evidence
from agent4poi.errors import InputError
from agent4poi.sources.identity.likeness import Identity
from agent4poi.sources.identity.made_up_ids import MadeUpIds
from agent4poi.sources.importing import Import
from agent4poi.sources.listings import Listing, Unlisted

_OWN = "own"  # the id of a listing's description

Then = Callable[[str], None]
"""Is given the venue's id once that is settled."""


def add_listings(job: Import, listings: Iterable[Listing | Unlisted]) -> None:
    lister = Lister(job)
    for listing in listings:
        lister.add(listing)
    lister.finish()


class Lister:
    """The first of a venue's listings counts."""

    def __init__(self, job: Import) -> None:
        self._job = job
        self._names: dict[str, str] = {}
        self._waiting: list[tuple[Listing, str | None, Then | None]] = []
        self._unsaid: list[tuple[str, bool]] = []

    def add(
        self, listing: Listing | Unlisted, where: str | None = None, then: Then | None = None
    ) -> None:
        if isinstance(listing, Unlisted):
            self._job.skip("venues", listing.reason, listing.example or where)
            if listing.clues is not None:
                self._job.spare("venues", **listing.clues)
        elif listing.has_own_id:
            self._put(listing, listing.venue.id, where, then)
        elif venue_id := self._ids.at_once(Identity.of(listing.venue), listing.venue.id):
            self._put(listing, venue_id, where, then)
        else:
            self._waiting.append((listing, where, then))

    def check_id(self, listing: Listing) -> None:
        venue = listing.venue
        if listing.has_own_id and self._names.get(venue.id, venue.name) != venue.name:
            raise InputError(f"{venue.name!r} has the same id as {self._names[venue.id]!r}.")

    def finish(self) -> None:
        if self._waiting:
            self._add_waiting()
        self._job.drop_descriptions(_OWN, self._unsaid)

    @cached_property
    def _ids(self) -> MadeUpIds:
        return MadeUpIds(self._job.venues_now(), self._job.origin, self._job.is_former)

    def _add_waiting(self) -> None:
        job, ids = self._job, self._ids
        usual = {Identity.of(listing.venue): listing.venue.id for listing, _, _ in self._waiting}
        settled = ids.settle(usual, is_whole=bool(job.sync))
        for listing, where, then in self._waiting:
            self._put(listing, settled[Identity.of(listing.venue)], where, then)
        for _, new in ids.corrected:
            job.note(
                "venues", "taken for a known venue whose name or place was corrected", new.name
            )
        for new in ids.namesakes:
            job.note("venues", "added beside one of the same name at another place", new.name)

    def _put(self, listing: Listing, venue_id: str, where: str | None, then: Then | None) -> None:
        job, venue = self._job, listing.venue
        if venue_id in self._names:
            job.skip("venues", "listed already", where or venue.name)
        else:
            self._names[venue_id] = venue.name
            self._add_whole(listing, venue_id)
            self._remark(listing)
        if then:
            then(venue_id)

    def _add_whole(self, listing: Listing, venue_id: str) -> None:
        job, venue, columns = self._job, listing.venue, listing.columns
        if venue.id != venue_id:
            venue = venue.model_copy(update={"id": venue_id})
        if venue_id in job.zones and not listing.description:
            self._unsaid.append((venue_id, columns is None or "description" in columns))
        if columns is None:
            job.add("venues", venue)
        else:
            job.add_part(venue, columns)
        if listing.alias:
            job.aliases[listing.alias] = venue_id
        if text := listing.description:
            about = Evidence(
                id=_OWN, venue_id=venue_id, modality="description", text=text, source=venue.source
            )
            job.add("descriptions", about)
        for review in listing.reviews:
            job.add("reviews", review.model_copy(update={"venue_id": venue_id}))

    def _remark(self, listing: Listing) -> None:
        venue, note = listing.venue, self._job.note
        if venue.hours_text and not venue.hours:
            note("venues", "hours not understood, so unknown", venue.hours_text[:100])
        is_left_alone = listing.columns is not None and "position" not in listing.columns
        if venue.position is None and (self._job.listed.get(venue.id, True) or not is_left_alone):
            note("venues", "no position", venue.name)
        if venue.closed:
            note("venues", "closed for good, so kept but not recommended")
        elif venue.is_temporarily_closed:
            note("venues", "temporarily closed, so kept but not recommended")
        for reason, example in listing.notes:
            note("venues", reason, example)
