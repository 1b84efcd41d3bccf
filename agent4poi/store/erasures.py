"""A catalogue's record of which venues lost text, by which any cache of it can catch up."""

import uuid
from collections.abc import Collection, Sequence

LATEST, LOG = "erasure", "erasures"
_KEPT = 100
_MOST_VENUES = 2000

Entry = tuple[str, list[str] | None]
"""A token, and the venues: None if they were too many to list."""


def extended(log: Sequence[Entry], venue_ids: Collection[str]) -> list[Entry]:
    listed = sorted(venue_ids) if len(venue_ids) <= _MOST_VENUES else None
    return [*log[-_KEPT:], (uuid.uuid4().hex, listed)]


def since(log: Sequence[Entry], token: str | None) -> set[str] | None:
    """The venues erased after that token. None if any may be, as in another catalogue."""
    tokens = [own for own, _ in log]
    if token is not None and token not in tokens:
        return None
    later = [venues for _, venues in log[tokens.index(token) + 1 if token else 0 :]]
    return None if None in later else {venue for venues in later for venue in venues or ()}
