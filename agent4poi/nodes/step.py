"""What the five steps share: the cache, the thread pool, and what becomes of a failure."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import as_completed
from dataclasses import dataclass
from typing import Generic, TypeVar

from langchain_core.runnables.config import ContextThreadPoolExecutor
from pydantic import BaseModel

from agent4poi.domain.affordance import Affordance
from agent4poi.domain.answer import Failure
from agent4poi.domain.base import digest
from agent4poi.domain.findings import Dossier, Synthesis
from agent4poi.domain.question import affordances_of
from agent4poi.errors import ModelError, ReplyError
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import Readings, State
from agent4poi.settings import Step
from agent4poi.store.cache import derived_from

Result = TypeVar("Result", bound=BaseModel)

_HOPELESS = 4  # venues that fail, with nothing else to show, before the run gives up
_TASKS: dict[Step, str] = {
    "visual": "Reading photos",
    "reviews": "Reading reviews",
    "metadata": "Reading listings",
    "synthesize": "Comparing the evidence",
    "verdict": "Reaching verdicts",
}


@dataclass(frozen=True)
class Job(Generic[Result]):
    """One venue's share of a step."""

    venue_id: str
    affordances: list[Affordance]
    inputs: Callable[[Affordance], object]
    """The content that an affordance's result is computed from. It goes into the cache key."""
    compute: Callable[[list[Affordance]], list[Result]]


def open_affordances(state: State) -> Iterator[tuple[str, list[Affordance]]]:
    """The wave's venues that are still in the running, each with what it is to be judged on."""
    by_key = {item.key: item for item in affordances_of(state["questions"])}
    for venue_id, keys in state["wave"].items():
        if keys and venue_id not in state["failures"]:
            yield venue_id, [by_key[key] for key in keys]


def readings_of(state: State) -> dict[str, Readings]:
    return {"visual": state["visual"], "reviews": state["reviews"], "metadata": state["metadata"]}


def dossier(state: State, venue_id: str, key: str, synthesis: Synthesis | None = None) -> Dossier:
    steps = readings_of(state)
    readings = {step: found[venue_id][key] for step, found in steps.items() if venue_id in found}
    return Dossier(readings=readings, synthesis=synthesis or Synthesis())


def run_step(
    step: Step, kind: type[Result], jobs: Iterable[Job[Result]], state: State, run: Run
) -> tuple[dict[str, dict[str, Result]], dict[str, Failure]]:
    """The results by venue and affordance, and the venues that failed."""
    version = run.version(step)
    keyed = [
        (job, {digest(version, a.key, job.inputs(a)): a for a in job.affordances}) for job in jobs
    ]
    wanted = {key for _, keys in keyed for key in keys}
    known = {} if step in run.settings.refresh else run.store.steps.get_models(wanted, kind)
    run.meter.add_step(step, cached=len(known))
    claimed = set(known)
    work = []
    for job, keys in keyed:  # venues with the same evidence share one computation
        if missing := {key: item for key, item in keys.items() if key not in claimed}:
            claimed.update(missing)
            work.append((job, missing))
    has_worked = bool(known or state["verdicts"] or any(state["judgments"].values()))
    fresh, errors = _compute(step, kind, work, run, has_worked=has_worked)
    known |= fresh
    results, failures = {}, {}
    for job, keys in keyed:
        if reason := next((errors[key] for key in keys if key in errors), None):
            failures[job.venue_id] = Failure(venue_id=job.venue_id, step=step, reason=reason)
        else:
            results[job.venue_id] = {item.key: known[key] for key, item in keys.items()}
    return results, failures


def _compute(
    step: Step,
    kind: type[Result],
    work: list[tuple[Job[Result], dict[str, Affordance]]],
    run: Run,
    *,
    has_worked: bool,
) -> tuple[dict[str, Result], dict[str, str]]:
    def one(job: Job[Result], missing: dict[str, Affordance]) -> tuple[dict[str, Result], bool]:
        if run.stopped:
            raise run.stopped
        with run.meter.active() as counted, derived_from(job.venue_id):
            replies = job.compute(list(missing.values()))
            results = dict(zip(missing, map(kind.model_validate, replies), strict=True))
            run.store.steps.put_models(results)
        run.meter.add_step(step, computed=len(results))
        return results, counted["model_calls"] > 0

    fresh: dict[str, Result] = {}
    errors: dict[str, str] = {}
    failed = 0
    with ContextThreadPoolExecutor(run.reasoner.concurrency) as pool:
        try:
            futures = {pool.submit(one, job, missing): missing for job, missing in work}
            for done, future in enumerate(as_completed(futures), start=1):
                try:
                    results, asked_the_model = future.result()
                    fresh |= results
                    has_worked |= asked_the_model
                except ReplyError as error:
                    errors |= dict.fromkeys(futures[future], str(error))
                    failed += 1
                    if failed >= _HOPELESS and not has_worked:
                        raise ModelError(f"Every call in the {step} step fails. {error}") from None
                run.progress.update(_TASKS[step], done, len(work))
        except BaseException as error:
            run.stopped = run.stopped or error
            raise
    return fresh, errors
