"""A request as a stream of events: progress, the ranking after each wave, then the answer."""

import asyncio
import queue
from collections.abc import AsyncGenerator, Callable, Iterator
from concurrent.futures import Future
from copy import copy

from langchain_core.runnables.config import ContextThreadPoolExecutor

from agent4poi.domain.answer import Answer, Event
from agent4poi.domain.trace import Span
from agent4poi.errors import ModelError
from agent4poi.graph.running import run_part
from agent4poi.nodes.phases.rank import provisional_standings
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.progress import Progress

Work = Callable[[Run], Answer]
Emit = Callable[[Event], object]


class _Events(Progress):
    def __init__(self, emit: Emit) -> None:
        self._emit = emit

    def update(self, task: str, done: int, total: int | None) -> None:
        self._emit(Event(kind="progress", message=task, done=done, total=total))

    def say(self, message: str) -> None:
        self._emit(Event(kind="note", message=message))


def reporting(run: Run, emit: Emit) -> Run:
    """A run that tells `emit` of everything but its answer."""

    def watch(span: Span, state: State) -> None:
        if span.node != "select_wave" or "candidates" not in state:
            return
        if run.configuration.keeps_scoring and any(state["wave"].values()):
            unwatched = copy(watched)
            unwatched.watcher = None
            state = state | {"table": provisional_standings(state, watched)}
            so_far = run_part(state, unwatched, first="rank")["answer"]
            update = {"partial": True, "warnings": tuple(state["warnings"])}
            emit(Event(kind="ranking", answer=so_far.model_copy(update=update)))

    watched = run.changed(progress=_Events(emit), watcher=watch)
    return watched


def events(work: Work, run: Run) -> Iterator[Event]:
    """Leaving the loop early stops the request."""
    waiting: queue.SimpleQueue[Event | None] = queue.SimpleQueue()
    run = reporting(run, waiting.put)
    answer = _started(work, run, waiting.put)
    try:
        yield from iter(waiting.get, None)
        yield Event(kind="answer", answer=answer.result())
    finally:
        run.stopped = ModelError("The request was cancelled.")


async def aevents(work: Work, run: Run) -> AsyncGenerator[Event, None]:
    loop = asyncio.get_running_loop()
    waiting: asyncio.Queue[Event | None] = asyncio.Queue()

    def put(event: Event | None) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(waiting.put_nowait, event)

    run = reporting(run, put)
    answer = _started(work, run, put)
    try:
        while event := await waiting.get():
            yield event
        yield Event(kind="answer", answer=answer.result())
    finally:
        run.stopped = ModelError("The request was cancelled.")


def _started(work: Work, run: Run, put: Callable[[None], object]) -> Future[Answer]:
    pool = ContextThreadPoolExecutor(1)
    answer = pool.submit(work, run)
    answer.add_done_callback(lambda _: put(None))
    pool.shutdown(wait=False)
    return answer
