"""Puts a split's cases to one system, and saves its rankings as they come."""

from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from agent4poi.agent import Agent4POI
from agent4poi.domain.base import digest
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.venue import Visit
from agent4poi.errors import InputError
from agent4poi.eval.visits.contract import Case, Ranker, Training
from agent4poi.eval.visits.runs import DEPTH, Footer, Header, Outcome, SavedRun, appending, read_run
from agent4poi.eval.visits.splits import Split
from agent4poi.eval.visits.systems import System
from agent4poi.ranking.learned.log import Flags, Ints, Time
from agent4poi.text.words import words

_COMPANY = {
    "family": "family",
    "date": "partner",
    "group": "friends",
    "we": "friends",
}  # the paper's


class Runner:
    def __init__(self, agent: Agent4POI, split: Split, folder: Path) -> None:
        self.agent, self.split, self._folder = agent, split, folder
        self._hashes = np.array([_hash(name) for name in split.atlas.rows], dtype=np.uint64)

    def header(self, system: System, seed: int) -> Header:
        split = self.split
        return Header(
            system=system.name,
            seed=seed,
            sees_time=system.make(split.protocol).sees_time,
            settings=system.settings,
            protocol=split.protocol,
            data=split.data,
            cases=len(split.cases),
            cases_checksum=digest(split.cases.checksum, np.flatnonzero(split.candidates).tolist()),
            counts=split.counts,
            venues=tuple(split.atlas.rows),
        )

    def saved(self, header: Header) -> SavedRun:
        """The run as far as it has got."""
        path = self._folder / header.file_name
        return read_run(path) if path.exists() else SavedRun(header, [])

    def run(self, system: System, seed: int) -> Path:
        header = self.header(system, seed)
        path = self._folder / header.file_name
        with FileLock(self.agent.store.cache_dir / f"{digest(str(path.resolve()))}.lock"):
            run = self.saved(header)
            if run.footer is None:
                self._finish(system, seed, path, run)
        return path

    def fitted(self, system: System, seed: int) -> Ranker:
        split, ranker = self.split, system.make(self.split.protocol)
        scored = {
            (part.names[user], split.atlas.venues[row].id, part.time(place).iso)
            for part in (split.cases, split.validation)
            for place, (user, row) in enumerate(zip(part.users, part.venues, strict=True))
        }

        def evidence(row: int) -> list[Evidence]:
            found = self.agent.store.catalogue.evidence(split.atlas.venues[row].id)
            dated = (e for e in found if e.time or e.modality != "review")
            return [
                e
                for e in dated
                if (e.user_id, e.venue_id, e.time and Time.of(e.time).iso) not in scored
            ]

        known = split.atlas, split.train, split.validation
        folder = self._folder.with_name("checkpoints")
        ranker.fit(
            Training(*known, seed, self.agent.index.texts, evidence, folder, self.agent.progress)
        )
        return ranker

    def case(self, place: int) -> Case:
        """With its time, and every candidate of the split."""
        cases = self.split.cases
        history = self.split.histories.by(cases.users[place]).before(cases.time(place))
        return Case(
            cases.names[cases.users[place]], history, self.split.candidates, cases.time(place)
        )

    def outcome(self, ranker: Ranker, place: int, seed: int) -> Outcome:
        split, cases = self.split, self.split.cases
        user, target, time = (
            cases.names[cases.users[place]],
            int(cases.venues[place]),
            cases.time(place),
        )
        history = split.histories.by(cases.users[place]).before(time)
        unvisited = split.candidates.copy()
        unvisited[history.venues] = False
        company = None
        if split.protocol.company_from_review:
            visit = Visit(user_id=user, venue_id=split.atlas.venues[target].id, time=time.iso)
            said = words(self.agent.store.catalogue.review_of(visit))
            company = next((kind for word, kind in _COMPANY.items() if word in said), "solo")

        def ranking(candidates: Flags) -> Ints:
            case = Case(
                user, history, candidates.copy(), time if ranker.sees_time else None, company
            )
            return self._order(ranker, case, candidates, _hash(seed, user, time.iso))

        failed = ranker.failures
        candidates = unvisited if split.protocol.mask_visited else split.candidates
        order = again = ranking(candidates)
        if unvisited[target] and not np.array_equal(unvisited, candidates):
            again = ranking(unvisited)
        return Outcome(
            user=user,
            time=time.iso,
            target=target,
            first_visit=unvisited[target],
            rank=_rank(order, target),
            ranking=order[:DEPTH].tolist(),
            rank_among_unvisited=_rank(again, target) if unvisited[target] else None,
            failures=ranker.failures - failed,
        )

    def _finish(self, system: System, seed: int, path: Path, run: SavedRun) -> None:
        progress, total = self.agent.progress, run.header.cases
        if run.outcomes:
            progress.say(f"{system.name}: going on from case {len(run.outcomes):,}.")
        ranker = self.fitted(system, seed)
        with appending(path, run) as write:
            for place in range(len(run.outcomes), total):
                write(self.outcome(ranker, place, seed))
                progress.update(f"{system.name}, seed {seed}", place + 1, total)
            write(Footer(notes=tuple(ranker.notes)))

    def _order(self, ranker: Ranker, case: Case, candidates: Flags, salt: int) -> Ints:
        """Best first. Ties break by a hash of the venue, the user and the time."""
        scores = np.asarray(ranker.score(case), dtype=float)
        if scores.shape != candidates.shape:
            raise InputError(
                f"{type(ranker).__name__}.score must give one number for each of the "
                f"{len(candidates):,} venues, not an array of shape {scores.shape}."
            )
        rows = np.flatnonzero(candidates & ~np.isnan(scores))
        rows = rows[np.argsort(_mixed(self._hashes[rows] ^ np.uint64(salt)))]
        return rows[np.argsort(-scores[rows], kind="stable")]


def _hash(*parts: object) -> int:
    return int(digest(*parts)[:16], 16)


def _mixed(x: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's finaliser."""
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


def _rank(order: Ints, target: int) -> int | None:
    return next((int(place) + 1 for place in np.flatnonzero(order == target)), None)
