"""Puts a logged visit's moment to the graph, with only what could have been known by then."""

from functools import lru_cache
from typing import Any, Literal

from agent4poi.domain.query import Query
from agent4poi.domain.venue import Visit
from agent4poi.graph.running import run_part
from agent4poi.nodes.run import Run
from agent4poi.nodes.run.trained import GivenModels
from agent4poi.nodes.state import State
from agent4poi.progress import Progress
from agent4poi.ranking.learned.crowd import Crowd
from agent4poi.ranking.learned.log import Time, Visits
from agent4poi.ranking.learned.network import Network
from agent4poi.ranking.learned.ranker import TreeRanker
from agent4poi.store.snapshot import Snapshot

Frozen = Literal["year", "day"]
"""Evidence is frozen at the start of the visit's year, which shares more verdicts, or its day."""


class Replay:
    def __init__(
        self, run: Run, crowd: Crowd, frozen: Frozen, network: Network | None = None
    ) -> None:
        """Every replayed request shares this run's meter, and so its limit on calls."""
        self.run, self.crowd, self._frozen, self._network = run, crowd, frozen, network
        counts = dict(zip(crowd.atlas.rows, crowd.counts.tolist(), strict=True))
        self._snapshot = Snapshot(run.store.catalogue, crowd.atlas.venues, counts)
        self._visit = lru_cache(maxsize=8192)(self._as_visit)

    def __call__(
        self,
        user: str,
        history: Visits,
        time: Time,
        ranker: TreeRanker | None,
        top: int = 0,
        **query: Any,
    ) -> State:
        """The state once the whole shortlist is ranked. `query` holds further arguments."""
        run = self.run_at(user, history, time, ranker)
        asked = Query.of(
            include_misses=True,
            user=user,
            when=time.iso,
            top=top or run.settings.shortlist,
            **query,
        )
        return run_part({"query": asked}, run, before="explain")

    def run_at(self, user: str, history: Visits, time: Time, ranker: TreeRanker | None) -> Run:
        columns = (history.venues.tolist(), history.seconds.tolist(), history.timed.tolist())
        visits = [self._visit(user, *visit) for visit in zip(*columns, strict=True)]
        day = f"{time.iso[:4]}-01-01" if self._frozen == "year" else time.iso[:10]
        return self.run.changed(
            snapshot=self._snapshot.at(day, visits),
            trained=GivenModels(ranker, self._network),
            progress=Progress(),
        )

    def _as_visit(self, user: str, row: int, seconds: int, timed: bool) -> Visit:
        venue = self.crowd.atlas.venues[row]
        return Visit(user_id=user, venue_id=venue.id, time=Time(seconds, timed).iso)
