"""The work that `agent4poi worker` takes. Each job is saved as it goes, so it may run twice."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from agent4poi.agent import Agent4POI
from agent4poi.domain.context import Context
from agent4poi.domain.question import Question
from agent4poi.errors import InputError, ModelError
from agent4poi.features.prefetch import Prefetch
from agent4poi.nodes.state import State
from agent4poi.store import inventory, tables
from agent4poi.store.batches import batches

Arguments = dict[str, Any]

_VENUES, _IMAGES = 8, 16  # in one job


def prefetch_jobs(agent: Agent4POI, plan: Prefetch) -> Iterator[Arguments]:
    pipeline = agent.new_run().pipeline
    for piece in plan.pieces(_VENUES):
        yield {"pipeline": pipeline, **to_jsonable_python(piece)}


def prefetch(
    agent: Agent4POI, pipeline: str, context: Any, questions: list[Any], pending: list[str]
) -> None:
    run = agent.new_run()
    if run.pipeline != pipeline:
        raise ModelError("This worker's model, settings or version are not those of the job.")
    state: State = {
        "context": Context(**context),
        "questions": [Question(**question) for question in questions],
        "pending": list(run.catalogue.venues(pending)),
    }
    if failures := run.judge(state, run)["failures"]:
        raise ModelError(next(iter(failures.values())).reason)


def describe_jobs(agent: Agent4POI, model: str | None, limit: int | None) -> Iterator[Arguments]:
    waiting = inventory.photos(agent.store.catalogue, tables.photos.c.description.is_(None))
    for some in batches(list(dict.fromkeys(photo.checksum for photo in waiting))[:limit], _IMAGES):
        yield {"model": model, "checksums": some}


def describe(agent: Agent4POI, model: str | None, checksums: list[str]) -> None:
    if failed := agent.describe(model, only=checksums).failed:
        raise ModelError(f"{failed[0].example}: {failed[0].reason}")


def evaluate_jobs(systems: Sequence[str], out: Path, **options: Any) -> Iterator[Arguments]:
    for system in systems:
        _check_built_in(system)
        yield {"system": system, "out": str(out.resolve()), **to_jsonable_python(options)}


def evaluate(agent: Agent4POI, system: str, out: str, protocol: Any, **options: Any) -> None:
    from agent4poi.eval.visits.evaluation import VisitsEvaluation
    from agent4poi.eval.visits.protocol import Protocol

    _check_built_in(system)
    VisitsEvaluation(agent, Protocol.of(**protocol), [system], Path(out), **options).run()


def _check_built_in(system: str) -> None:
    if ":" in system or system.endswith(".py"):
        raise InputError("A worker runs no code that a job names. Queue built-in systems only.")


TASKS: dict[str, Callable[..., None]] = {
    "prefetch": prefetch,
    "describe": describe,
    "evaluate": evaluate,
}
