"""Phase 1's results: from memory, from disk, or computed once for all who ask at the same time."""

from collections.abc import Callable
from concurrent.futures import wait
from typing import TypeVar

from langchain_core.runnables.config import ContextThreadPoolExecutor
from pydantic import BaseModel

from agent4poi.domain.base import digest
from agent4poi.models.meter import listening
from agent4poi.nodes.run import Run
from agent4poi.nodes.steps.tracing import is_noting, note

Result = TypeVar("Result", bound=BaseModel)


def cached(run: Run, kind: type[Result], inputs: object, compute: Callable[[], Result]) -> Result:
    key = digest(run.version("questions"), run.bank.version, inputs)
    result = _stored(key, kind, run)
    if result is None:
        pool = ContextThreadPoolExecutor(1)  # so that a deadline holds while a call hangs
        computing = pool.submit(_computed, key, kind, inputs, compute, run)
        pool.shutdown(wait=False)
        if not wait([computing], run.meter.seconds_left()).done:
            raise run.meter.overdue()
        result = computing.result()
    else:
        run.meter.add_step("questions", cached=1)
        note(None, inputs, {"questions": result}, cached=True)
    run.store.questions.put(key, result)
    return result


def _stored(key: str, kind: type[Result], run: Run) -> Result | None:
    if run.refreshes("questions"):
        return None
    return run.store.questions.get(key) or run.store.steps.get_models([key], kind).get(key)


def _computed(
    key: str, kind: type[Result], inputs: object, compute: Callable[[], Result], run: Run
) -> Result:
    with run.store.locks.on([key]), run.meter.active(), listening(is_noting()) as calls:
        if result := _stored(key, kind, run):  # by a request that ran at the same time
            run.meter.add_step("questions", cached=1)
            return result
        result = kind.model_validate(compute())
        run.store.steps.put_models({key: result})
    run.meter.add_step("questions", computed=1)
    note(None, inputs, {"questions": result}, cached=False, calls=calls)
    return result
