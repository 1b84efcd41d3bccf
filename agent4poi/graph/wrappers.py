"""What is put around each node when the graph is compiled."""

import threading
import time
import uuid
from collections.abc import Callable
from typing import Any

from cachetools import LRUCache
from langgraph.runtime import Runtime

from agent4poi.domain.query import Query
from agent4poi.domain.trace import Span
from agent4poi.errors import Agent4POIError
from agent4poi.graph.flow import Node
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.nodes.steps.tracing import noting

_UNDER_WAY = 1000  # invocations whose runs are kept, interrupted ones included


def watched(name: str, node: Node) -> Node:
    def watching(state: State, runtime: Runtime[Run]) -> Any:
        run = runtime.context
        if run.stopped:
            raise run.stopped
        if run.watcher is None:
            return node(state, runtime)
        started = time.perf_counter()
        with noting(run.traced) as work:
            update = node(state, runtime) or {}
        seconds = time.perf_counter() - started
        after: Any = state | update | {"verdicts": state["verdicts"] | update.get("verdicts", {})}
        run.watcher(Span(node=name, seconds=seconds, wrote=tuple(update), work=tuple(work)), after)
        return update

    return watching


def with_own_keys(node: Node) -> Node:
    """LangGraph drops a key that the state does not declare, so such keys travel in `own`."""

    def keeping(state: Any, runtime: Runtime[Run]) -> Any:
        update = node(state["own"] | state, runtime)
        if not isinstance(update, dict):
            return update
        own = {key: value for key, value in update.items() if key not in State.__annotations__}
        return update | {"own": own} if own else update

    return keeping


def failing_late(node: Node) -> Node:
    """Leaves an error for the next node to raise.

    LangGraph may log a stray traceback when a node raises while others run beside it.
    """

    def patient(state: State, runtime: Runtime[Run]) -> Any:
        try:
            return node(state, runtime)
        except Agent4POIError as error:
            runtime.context.stopped = runtime.context.stopped or error
            return {}

    return patient


class Invocations:
    """Gives each invocation one prepared run: the caller's context, or else a new one."""

    def __init__(self, new_run: Callable[[], Run], prepare: Callable[[Run, Query], None]) -> None:
        self._new_run, self._prepare = new_run, prepare
        self._runs: LRUCache[str, Run] = LRUCache(_UNDER_WAY)
        self._lock = threading.Lock()

    def around(self, node: Node, *, is_first: bool, is_last: bool) -> Node:
        def with_run(state: State, runtime: Runtime[Run]) -> Any:
            begun: State = {}
            if is_first:
                given: Any = state["query"]  # a dict, where it came as JSON
                query = given if isinstance(given, Query) else Query.of(**given)
                begun = {"query": query, "invocation": uuid.uuid4().hex}
            run, goes_on = self._run_of(state | begun, runtime.context), False
            try:
                update = node(state | begun, runtime.override(context=run))
                goes_on = not is_last
                return begun | (update or {}) if is_first else update
            finally:
                if not goes_on:
                    with self._lock:
                        self._runs.pop(run.invocation or "", None)

        return with_run

    def _run_of(self, state: State, given: object) -> Run:
        invocation = state.get("invocation", "")
        with self._lock:
            if not isinstance(given, Run):
                given = self._runs[invocation] = self._runs.get(invocation) or self._new_run()
            if given.invocation != invocation:
                if given.invocation:  # the last one's venues and errors must not carry over
                    given.view, given.stopped = self._new_run().view, None
                self._prepare(given, state["query"])
                given.invocation = invocation
            return given
