"""Judges venues before anyone asks: an area's, or those around where a user is heading."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np

from agent4poi.domain.answer import Usage
from agent4poi.domain.base import Value
from agent4poi.domain.geo import Position, distance_km
from agent4poi.domain.query import Query
from agent4poi.domain.question import affordances_of
from agent4poi.domain.venue import Visit
from agent4poi.errors import InputError
from agent4poi.graph.running import (
    LIMITS,
    prepare,
    run_phase_one,
    run_retrieval,
    run_steps,
    with_venues_of,
)
from agent4poi.models.meter import Meter, tightest
from agent4poi.nodes.phases.retrieve_candidates import POOL
from agent4poi.nodes.phases.saved_verdicts import from_disk
from agent4poi.nodes.phases.select_wave import WAVE
from agent4poi.nodes.reasoners.chat import ChatReasoner
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State, to_judge
from agent4poi.progress import Progress
from agent4poi.store.batches import batches
from agent4poi.text.moments import parse_when

COMMON_OCCASIONS: tuple[dict[str, Any], ...] = (
    {"request": "breakfast", "when": "Saturday 09:00"},
    {"request": "coffee", "when": "Monday 10:00"},
    {"request": "quiet place to work", "when": "Monday 10:00"},
    {"request": "lunch", "when": "Tuesday 12:30"},
    {"request": "dinner", "when": "Friday 19:30", "company": "friends"},
    {"request": "dinner", "when": "Friday 19:30", "company": "partner"},
    {"request": "drinks", "when": "Friday 22:00", "company": "friends"},
)
AHEAD = timedelta(minutes=15)
_WALKING_KMH, _FASTEST_KMH = 5.0, 40.0
_SAME_OUTING = timedelta(hours=3)
_AHEAD_VENUES = 30
# From prefetching the common occasions in Santa Barbara, for a venue with texts.
_JUDGE_CALLS, _JUDGE_TOKENS = 3.9, 33  # for each question; for each call
_CHAT_CALLS, _CHAT_CALLS_BARE = 4, 1.5
_CHAT_TOKENS, _FUSED_TOKENS = (480, 30), (860, 170)  # in and out, for each call


class Forecast(Value):
    """Of what is not cached yet. The figures are rough."""

    venues: int
    judgments: int
    model_calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None = None

    def __str__(self) -> str:
        money = "" if self.cost is None else f", costing {self.cost:,.2f}"
        return (
            f"{self.judgments:,} judgments of {self.venues:,} venues are missing: about "
            f"{self.model_calls:,} model calls and "
            f"{self.input_tokens + self.output_tokens:,} tokens{money}."
        )


class Prefetched(Value):
    venues: int
    """Counted once for each occasion."""
    failures: int
    usage: Usage


class Prefetch:
    """For each occasion: its questions, and the area's open venues, the most promising first."""

    def __init__(self, queries: Sequence[Query], limit: int | None, run: Run) -> None:
        if limit is not None and limit < 1:
            raise InputError("The limit must be at least one venue.")
        # The occasions share one meter, which the tightest of their limits holds.
        limits = {name: tightest(*(getattr(q, name) for q in queries)) for name in LIMITS}
        self._run, self._planned = prepare(run, Query.of(**limits)), []
        for query in queries:
            own = with_venues_of(query, run.changed())
            wide = own.with_settings(shortlist=limit or POOL)
            self._planned.append((run_retrieval(query.model_copy(update={"top": 1}), wide), own))

    def pieces(self, size: int) -> Iterator[State]:
        return (piece for piece, _ in self._pieces(size))

    def _pieces(self, size: int, **changes: Any) -> Iterator[tuple[State, Run]]:
        for state, run in self._planned:
            for venue_ids in batches(state["pending"], size):
                yield to_judge(state, venue_ids), run.changed(**changes)

    def run(self) -> Prefetched:
        """What is finished is saved, so running the same plan again resumes it."""
        run, total = self._run, sum(len(state["pending"]) for state, _ in self._planned)
        done = failures = 0
        for piece, quiet in self._pieces(WAVE, progress=Progress()):
            run.progress.update("Prefetching (venues)", done, total)
            failures += len(run_steps(piece, quiet)["failures"])
            done += len(piece["pending"])
        run.progress.update("Prefetching (venues)", total, total)
        return Prefetched(venues=total, failures=failures, usage=run.meter.usage())

    def estimate(self) -> Forecast:
        run = self._run
        with_texts = set(run.catalogue.with_evidence())
        is_chat, calls = isinstance(run.reasoner, ChatReasoner), 0.0
        missing: set[tuple[str, str]] = set()
        for piece, own in self._pieces(500, meter=Meter()):
            wanted = {item.key for item in affordances_of(piece["questions"])}
            for venue, known in from_disk(piece["pending"], piece | {"judgments": {}}, own).items():
                gaps = {(venue, key) for key in wanted - known.keys()} - missing
                missing |= gaps
                has_texts = venue in with_texts or own.catalogue.is_snapshot
                if not is_chat:
                    calls += _JUDGE_CALLS * len(gaps) * has_texts
                elif gaps:
                    unfused = _CHAT_CALLS if has_texts else _CHAT_CALLS_BARE
                    calls += 1 if run.settings.fused else unfused
        each_in, each_out = (_JUDGE_TOKENS, 0)
        if is_chat:
            each_in, each_out = _FUSED_TOKENS if run.settings.fused else _CHAT_TOKENS
        return Forecast(
            venues=len({venue for venue, _ in missing}),
            judgments=len(missing),
            model_calls=round(calls),
            input_tokens=round(calls * each_in),
            output_tokens=round(calls * each_out),
            cost=run.settings.cost(round(calls * each_in), round(calls * each_out)),
        )


def look_ahead(query: Query, run: Run) -> None:
    """Judges what this query would need in a quarter of an hour, there and within reach."""
    visits = run.visits(query.user)
    trail = query.recent or tuple(visit.venue_id for visit in visits[-1:])
    places = (venue.position for venue in reversed(run.catalogue.existing(trail)))
    near = run_phase_one(query, run)["context"].near if isinstance(query.near, str) else query.near
    if (here := near or next(filter(None, places), None)) is None:
        raise InputError("There is no trajectory: give `near`, `recent`, or a user with visits.")
    moment = parse_when(query.when or "now", run.view.table.timezone(here))
    monday = date(2024, 1, 1)
    day = moment.date or monday + timedelta(moment.window.day or 0)
    soon = datetime.combine(day, time()) + timedelta(minutes=moment.window.start) + AHEAD
    later = query.model_copy(update={"near": here, "when": soon})
    state = run_retrieval(later, run)
    everywhere = np.flatnonzero(~run.view.table.closed)
    km = run.view.table.km_from(here, everywhere)
    within = np.flatnonzero(km <= _reach_km(visits, run))
    nearest = everywhere[within[np.argsort(km[within], kind="stable")[:_AHEAD_VENUES]]]
    around = run.venues([run.view.table.ids[row] for row in nearest.tolist()])
    opened = (venue.id for venue in around if not state["context"].finds_closed(venue))
    pending = list(dict.fromkeys([*state["pending"], *opened]))
    run_steps(to_judge(state, pending), run)


def _reach_km(visits: Sequence[Visit], run: Run) -> float:
    """At the speed between the last two visits, if they were one outing, and else on foot."""
    kmh = _WALKING_KMH
    if len(visits) >= 2:
        before, last = (datetime.fromisoformat(visit.time) for visit in visits[-2:])
        ends: list[Position | None] = [
            v.position for v in run.venues([v.venue_id for v in visits[-2:]])
        ]
        if ends[0] and ends[1] and timedelta(0) < last - before <= _SAME_OUTING:
            kmh = max(kmh, distance_km(ends[0], ends[1]) / ((last - before) / timedelta(hours=1)))
    return min(kmh, _FASTEST_KMH) * (AHEAD / timedelta(hours=1))
