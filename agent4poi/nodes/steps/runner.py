"""What the five steps share: the cache, the thread pool, and what becomes of a failure."""

import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import as_completed
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from langchain_core.runnables.config import ContextThreadPoolExecutor
from pydantic import BaseModel

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.answer import Failure
from agent4poi.domain.base import digest
from agent4poi.domain.findings import CaseFindings, Synthesis
from agent4poi.domain.question import affordances_of
from agent4poi.errors import BudgetError, ModelError, ReplyError
from agent4poi.models.meter import listening
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import OUT_OF_BUDGET, Readings, State
from agent4poi.nodes.steps.tracing import is_noting, note
from agent4poi.store.disk_cache import derived_from

Result = TypeVar("Result", bound=BaseModel)
Keyed = dict[str, Affordance]

_HOPELESS = 4  # venues that fail, with nothing else to show, before the run gives up


@dataclass(frozen=True)
class Job(Generic[Result]):
    """One venue's share of a step."""

    venue_id: str
    affordances: list[Affordance]
    inputs: Callable[[Affordance], object]
    """The content that an affordance's result is computed from. It goes into the cache key."""
    compute: Callable[[list[Affordance]], list[Result]]
    shown: object = None
    """What a trace shows, where `inputs` is only a hash."""


def affordances_by_key(state: State) -> Keyed:
    return {item.key: item for item in affordances_of(state["questions"])}


def open_affordances(state: State) -> Iterator[tuple[str, list[Affordance]]]:
    """The wave's venues that are still in the running, each with what it is to be judged on."""
    by_key = affordances_by_key(state)
    for venue_id, keys in state["wave"].items():
        if keys and venue_id not in state["failures"]:
            yield venue_id, [by_key[key] for key in keys]


def readings_of(state: State) -> dict[str, Readings]:
    return {
        "visual": state.get("visual", {}),
        "reviews": state.get("reviews", {}),
        "metadata": state.get("metadata", {}),
        **state.get("added", {}),
    }


def findings_of(
    state: State, venue_id: str, key: str, synthesis: Synthesis | None = None
) -> CaseFindings:
    steps = ((step, found.get(venue_id, {})) for step, found in readings_of(state).items())
    readings = {step: found[key] for step, found in steps if key in found}
    return CaseFindings(readings=readings, synthesis=synthesis or Synthesis())


class Done(NamedTuple, Generic[Result]):
    results: dict[str, dict[str, Result]]
    """By venue, then by affordance."""
    failures: dict[str, Failure]


@dataclass(frozen=True)
class Step(Generic[Result]):
    name: str
    result: type[Result]
    task: str
    """What a progress bar calls it."""

    def run(self, jobs: Iterable[Job[Result]], state: State, run: Run) -> Done[Result]:
        step, version = self.name, run.keys.version(self.name)
        keyed = [
            (
                job,
                {
                    digest(version, a.key_without_conclusions, job.inputs(a)): a
                    for a in job.affordances
                },
            )
            for job in jobs
        ]
        wanted = {key for _, keys in keyed for key in keys}
        known = {} if run.keys.refreshes(step) else run.store.steps.get_models(wanted, self.result)
        run.meter.add_step(step, cached=len(known))
        claimed = set(known)
        work = []
        for job, keys in keyed:  # venues with the same evidence share one computation
            _note(
                job, {key: item for key, item in keys.items() if key in known}, known, cached=True
            )
            if missing := {key: item for key, item in keys.items() if key not in claimed}:
                claimed.update(missing)
                work.append((job, missing))
        has_worked = bool(known or state["verdicts"] or any(state["judgments"].values()))
        fresh, errors = self._compute(work, run, has_worked=has_worked)
        known |= fresh
        results, failures = {}, {}
        for job, keys in keyed:
            if all(key in known for key in keys):
                results[job.venue_id] = {item.key: known[key] for key, item in keys.items()}
            elif reason := next((errors[key] for key in keys if key in errors), None):
                failures[job.venue_id] = Failure(venue_id=job.venue_id, step=step, reason=reason)
            else:
                reason = run.cut_short or ""
                failures[job.venue_id] = Failure(
                    venue_id=job.venue_id, step=OUT_OF_BUDGET, reason=reason
                )
        return Done(results, failures)

    def _compute(
        self, work: list[tuple[Job[Result], Keyed]], run: Run, has_worked: bool
    ) -> tuple[dict[str, Result], dict[str, str]]:
        fresh: dict[str, Result] = {}
        errors: dict[str, str] = {}
        failed = 0
        pool = ContextThreadPoolExecutor(1 if run.pause else run.reasoner.concurrency)
        futures = {pool.submit(self._one, job, missing, run): missing for job, missing in work}
        try:
            for done, future in enumerate(as_completed(futures, run.meter.seconds_left()), start=1):
                try:
                    results, asked_the_model = future.result()
                    fresh |= results
                    has_worked |= asked_the_model
                except ReplyError as error:
                    errors |= dict.fromkeys(futures[future], str(error))
                    failed += 1
                    if failed >= _HOPELESS and not has_worked:
                        raise ModelError(
                            f"Every call in the {self.name} step fails. {error}"
                        ) from None
                except BudgetError as error:
                    if not run.stops_early:
                        raise
                    run.cut_short = str(error)
                run.progress.update(self.task, done, len(work))
        except BaseException as error:
            if not (isinstance(error, TimeoutError) and run.meter.seconds_left() == 0):
                run.stopped = run.stopped or error
                pool.shutdown()  # what the calls in flight bring is paid for, so it is saved
                raise
            run.cut_short = str(run.meter.overdue())
        pool.shutdown(wait=False, cancel_futures=True)
        return fresh, errors

    def _one(self, job: Job[Result], missing: Keyed, run: Run) -> tuple[dict[str, Result], bool]:
        step = self.name
        if run.pause:
            run.pause()
        with run.store.locks.on(missing):
            if run.stopped:
                raise run.stopped
            # Another request may have computed these while this one waited.
            shared = (
                {} if run.keys.refreshes(step) else run.store.steps.get_models(missing, self.result)
            )
            run.meter.add_step(step, cached=len(shared))
            if not (missing := {key: item for key, item in missing.items() if key not in shared}):
                return shared, True
            started = time.perf_counter()
            with (
                run.meter.active() as counted,
                derived_from(job.venue_id),
                listening(is_noting()) as calls,
            ):
                try:
                    replies = job.compute(list(missing.values()))
                except ReplyError as error:
                    _note(job, missing, {}, cached=False, calls=calls, error=str(error))
                    raise
                results = dict(zip(missing, map(self.result.model_validate, replies), strict=True))
                run.store.steps.put_models(results)
        run.meter.add_step(step, computed=len(results))
        _note(
            job, missing, results, cached=False, calls=calls, seconds=time.perf_counter() - started
        )
        return shared | results, counted["model_calls"] > 0


def _note(job: Job[Result], keys: Keyed, results: dict[str, Result], **rest: Any) -> None:
    if keys and is_noting():
        inputs = job.shown or {item.question: job.inputs(item) for item in keys.values()}
        outputs = {item.question: results.get(key) for key, item in keys.items()}
        note(job.venue_id, inputs, outputs, **rest)
