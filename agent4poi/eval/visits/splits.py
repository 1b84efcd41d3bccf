"""The five ways to cut a visit log into training data, histories and cases."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from agent4poi.domain.base import digest
from agent4poi.errors import InputError
from agent4poi.eval.visits.protocol import Count, Protocol
from agent4poi.progress import Progress
from agent4poi.ranking.learned.atlas import Atlas
from agent4poi.ranking.learned.log import DAY, Flags, Ints, Time, Visits
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.snapshot import without_hindsight

_TRAIN, _VALIDATION, _TEST = range(3)
_PARTS = {"train": _TRAIN, "validation": _VALIDATION, "test": _TEST}
_COLD_SHARE = 0.1


@dataclass(frozen=True)
class Split:
    protocol: Protocol
    atlas: Atlas
    train: Visits
    validation: Visits
    histories: Visits
    """Every visit that a later case of the same user may know of."""
    cases: Visits
    candidates: Flags
    counts: tuple[Count, ...]
    data: str
    """A checksum of the catalogue's venues, evidence and visits."""


@dataclass(frozen=True)
class _Cut:
    """For each visit: its part, whether it may be known, and whether it is scored in its part."""

    visits: Visits
    parts: Ints
    known: Flags
    scored: Flags
    cold: Ints | None = None


class _Counter:
    def __init__(self, progress: Progress) -> None:
        self.counts: list[Count] = []
        self._progress = progress

    def __call__(self, after: str, visits: Visits, advice: str = "") -> Visits:
        users, venues = (len(np.unique(column)) for column in (visits.users, visits.venues))
        self.counts.append(Count(after=after, users=users, venues=venues, visits=len(visits)))
        self._progress.say(str(self.counts[-1]))
        if not len(visits):
            raise InputError(f"No visits are left at this step: {after}. {advice}".strip())
        return visits


def make_split(catalogue: Catalogue, protocol: Protocol, progress: Progress) -> Split:
    count = _Counter(progress)
    everywhere = Atlas(map(without_hindsight, catalogue.every_venue()))
    log = Visits.of(catalogue.visit_log(), everywhere.rows)
    count("Logged", log, "Import some with `agent4poi import foursquare`, `yelp` or `visits`.")
    if protocol.split == "given":
        cut = _given(catalogue, everywhere, count)
    else:
        cut = _SPLITS[protocol.split](log, everywhere, protocol, count)
    used = np.unique(cut.visits.venues)
    visits = replace(cut.visits, venues=used.searchsorted(cut.visits.venues))
    train = count("Training", visits[cut.known & (cut.parts == _TRAIN)])
    scored = cut.scored & (cut.parts == _PARTS[protocol.part])
    if protocol.mask_visited:
        scored &= visits.is_first
    advice = "Lower --core, or use another split."
    cases = count(f"Cases in the {protocol.part} part", visits[scored], advice)
    if protocol.sample is not None and protocol.sample < len(cases):
        drawn = np.random.default_rng(protocol.split_seed).permutation(len(cases))
        cases = count("Sampled", cases[np.sort(drawn[: protocol.sample])])
    if protocol.split == "context-shift":
        count("Cases at weekends", cases[cases.weekdays >= 5])
    return Split(
        protocol=protocol,
        atlas=Atlas(everywhere.venues[row] for row in used),
        train=train,
        validation=visits[cut.known & (cut.parts == _VALIDATION) & (protocol.part == "test")],
        histories=visits[cut.known],
        cases=cases,
        candidates=np.isin(used, used if cut.cold is None else cut.cold),
        counts=tuple(count.counts),
        data=digest(catalogue.checksum(), log.checksum),
    )


def _standard(log: Visits, _: Atlas, protocol: Protocol, count: _Counter) -> _Cut:
    k = protocol.core
    while not (enough := _at_least(log.users, k) & _at_least(log.venues, k)).all():
        log = log[enough]
    count(f"{k}-core", log, "Lower --core.")
    everything = np.ones(len(log), dtype=bool)
    return _Cut(log, _tenths(*log.positions()), everything, everything)


def _cold_start(log: Visits, atlas: Atlas, protocol: Protocol, count: _Counter) -> _Cut:
    cut = _standard(log, atlas, protocol, count)
    rows = np.unique(cut.visits.venues).tolist()
    rows.sort(key=lambda row: digest(protocol.split_seed, atlas.venues[row].id))
    cold = np.array(rows[: round(len(rows) * _COLD_SHARE)], dtype=np.int64)
    is_cold = np.isin(cut.visits.venues, cold)
    count("Held out", cut.visits[is_cold], "There are too few venues for a cold start.")
    return replace(cut, known=~is_cold, scored=is_cold, cold=cold)


def _context_shift(log: Visits, atlas: Atlas, protocol: Protocol, count: _Counter) -> _Cut:
    cut = _standard(log, atlas, protocol, count)
    return replace(cut, known=cut.visits.weekdays < 5)


def _global_time(log: Visits, _: Atlas, protocol: Protocol, count: _Counter) -> _Cut:
    """STHGCN's: one pass of each filter, one cut in time for everyone, gaps of a day."""
    k = protocol.core
    log = count(f"Venues with {k} visits", log[_at_least(log.venues, k)], "Lower --core.")
    log = count(f"Users with {k} visits", log[_at_least(log.users, k)], "Lower --core.")
    parts = _tenths(np.argsort(np.argsort(log.seconds, kind="stable")), len(log))
    goes_on = np.append((np.diff(log.users) == 0) & (np.diff(log.seconds) <= DAY), False)
    joined = goes_on | np.roll(goes_on, 1)
    log = count(f"In {(joined & ~goes_on).sum():,} trajectories", log[joined])
    parts, is_last = parts[joined], ~goes_on[joined]
    seen = _seen_in_training(log, parts, count)
    return _Cut(log[seen], parts[seen], seen[seen], is_last[seen])


def _given(catalogue: Catalogue, atlas: Atlas, count: _Counter) -> _Cut:
    rows = sorted(
        catalogue.given_split(), key=lambda row: (row[0], Time.of(row[2]).seconds, row[1])
    )
    log = Visits.of((row[:3] for row in rows), atlas.rows)  # which keeps that order
    count("In the files' own split", log, "It comes with `agent4poi import getnext`.")
    parts = np.array([_PARTS[row[3]] for row in rows])
    seen = _seen_in_training(log, parts, count)
    last = {(rows[place][0], *rows[place][3:]): place for place in np.flatnonzero(seen)}
    scored = np.isin(np.arange(len(log)), list(last.values()))
    return _Cut(log[seen], parts[seen], seen[seen], scored[seen])


def _seen_in_training(log: Visits, parts: Ints, count: _Counter) -> Flags:
    train = log[parts == _TRAIN]
    seen = np.isin(log.users, train.users) & np.isin(log.venues, train.venues)
    count("With a user and a venue seen in training", log[seen])
    return seen


def _at_least(column: Ints, k: int) -> Flags:
    return np.bincount(column)[column] >= k


def _tenths(earlier: Ints, total: Ints | int) -> Ints:
    """The first ⌊0.8n⌋ train, and those up to ⌊0.9n⌋ validate."""
    return (earlier >= total * 8 // 10).astype(np.int64) + (earlier >= total * 9 // 10)


_SPLITS: dict[str, Callable[[Visits, Atlas, Protocol, _Counter], _Cut]] = {
    "standard": _standard,
    "cold-start": _cold_start,
    "context-shift": _context_shift,
    "global-time": _global_time,
}
