"""Phase 1's results: from memory, from disk, or computed once for all who ask at the same time."""

from collections.abc import Callable
from concurrent.futures import wait
from typing import TypeVar

from langchain_core.runnables.config import ContextThreadPoolExecutor

from agent4poi.domain.base import digest
from agent4poi.domain.draft import Draft
from agent4poi.domain.question import Needs
from agent4poi.models.meter import listening
from agent4poi.nodes.run import Run
from agent4poi.nodes.steps.tracing import is_noting, note

T = TypeVar("T", Needs, Draft)


def cached(run: Run, inputs: object, compute: Callable[[], T], kind: type[T]) -> T:
    key = digest(run.keys.version("questions"), run.bank.version, inputs)
    in_memory = key, run.bank.conclusions_version
    kept = None if run.keys.refreshes("questions") else run.store.questions.get(in_memory)
    held = kept if isinstance(kept, kind) else None
    if result := held or _stored(key, kind, run):
        run.meter.add_step("questions", cached=1)
        note(None, inputs, {"questions": result}, cached=True)
    else:
        pool = ContextThreadPoolExecutor(1)  # so that a deadline holds while a call hangs
        computing = pool.submit(_computed, key, inputs, compute, kind, run)
        pool.shutdown(wait=False)
        if not wait([computing], run.meter.seconds_left()).done:
            raise run.meter.overdue()
        result = computing.result()
    if not held:
        run.store.questions.put(in_memory, held := _current(result, run))
    return held


def _current(result: T, run: Run) -> T:
    if isinstance(result, Draft):
        return result  # its questions get their conclusions when they are asked
    questions = tuple(map(run.bank.with_conclusions, result.questions))
    return result.model_copy(update={"questions": questions})


def _stored(key: str, kind: type[T], run: Run) -> T | None:
    if run.keys.refreshes("questions"):
        return None
    return run.store.steps.get_models([key], kind).get(key)


def _computed(key: str, inputs: object, compute: Callable[[], T], kind: type[T], run: Run) -> T:
    with run.store.locks.on([key]), run.meter.active(), listening(is_noting()) as calls:
        if result := _stored(key, kind, run):  # by a request that ran at the same time
            run.meter.add_step("questions", cached=1)
            return result
        result = kind.model_validate(compute())
        run.store.steps.put_models({key: result})
    run.meter.add_step("questions", computed=1)
    note(None, inputs, {"questions": result}, cached=False, calls=calls)
    return result
