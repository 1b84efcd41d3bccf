"""Compiles the graph or a part of it, and prepares a run. Every entry comes through here."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, StateGraph
from langgraph.graph.state import CompiledStateGraph

from agent4poi.domain.query import Query
from agent4poi.graph import wrappers
from agent4poi.graph.configuration import Configuration
from agent4poi.graph.flow import Node
from agent4poi.graph.wiring import with_fused_steps
from agent4poi.models.meter import tightest
from agent4poi.nodes.phases.saved_verdicts import from_memory
from agent4poi.nodes.run import Run
from agent4poi.nodes.run.trained import GivenModels
from agent4poi.nodes.state import Input, Output, State
from agent4poi.sources.inline import Inline

Graph = CompiledStateGraph[State, Run, Any, Any]

LIMITS = ("max_calls", "max_tokens", "deadline")
_STEPS = 100_000  # a wave takes five, and every wave judges something


def compile_graph(
    configuration: Configuration,
    *,
    fused: bool = False,
    first: str | None = None,
    before: str = END,
    checkpointer: Any = False,
    new_run: Callable[[], Run] | None = None,
) -> Graph:
    """With `new_run`, it is for others to invoke, and prepares each invocation's run itself."""
    flow = with_fused_steps(configuration.flow) if fused else configuration.flow
    invocations = new_run and wrappers.Invocations(new_run, _prepare_to_rank)

    def wrapped(name: str, node: Node) -> Node:
        node = wrappers.watched(
            name, wrappers.with_own_keys(node) if configuration.changes else node
        )
        if invocations:
            ends = configuration.opening[0], configuration.closing[-1]
            return invocations.around(node, is_first=name == ends[0], is_last=name == ends[1])
        return wrappers.failing_late(node) if name in flow.parallel else node

    is_whole = first is None and before == END
    graph: StateGraph[State, Run, Any, Any] = StateGraph(
        State,
        None if new_run else Run,  # a server would ask its user for one
        input_schema=Input if is_whole else State,
        output_schema=Output if is_whole else State,
    )
    flow.add_to(graph, wrapped, first, before)
    return graph.compile(checkpointer, name="agent4poi").with_config(recursion_limit=_STEPS)


def prepare(run: Run, query: Query, *, stops_early: bool = False) -> Run:
    """Gives it the query's own venues, and the tighter of the query's limits and the settings'."""
    run.meter.hold_to(*(tightest(getattr(query, n), getattr(run.settings, n)) for n in LIMITS))
    run.stops_early, run.cut_short = stops_early, None
    return with_venues_of(query, run)


def with_venues_of(query: Query, run: Run) -> Run:
    if query.venues is not None:
        inline, view = Inline(query.venues), run.view
        run.view = replace(view, snapshot=inline, warnings=inline.warnings, trained=GivenModels())
    return run


def isolated_config(thread: str = "unsaved") -> RunnableConfig:
    """Keeps a graph from inheriting the checkpointer and the step limit of one that calls it."""
    return {"configurable": {"thread_id": thread}, "recursion_limit": _STEPS}


def run_part(state: State, run: Run, first: str | None = None, before: str = END) -> State:
    graph = _part(cast(Configuration, run.configuration), run.settings.fused, first, before)
    return cast(State, graph.invoke(state, isolated_config(), context=run))


def run_phase_one(query: Query, run: Run) -> State:
    return run_part({"query": query}, run, before="retrieve_candidates")


def run_retrieval(query: Query, run: Run) -> State:
    """Phase 1 and retrieval. The weights cost model calls, so they are left out if they can be."""
    flow = cast(Configuration, run.configuration).flow
    is_last = flow.following.get("weigh_preferences") == flow.fork
    return run_part({"query": query}, run, before="weigh_preferences" if is_last else flow.fork)


def run_steps(state: State, run: Run) -> State:
    """The waves alone, for venues and questions that are known already."""
    recalled = state | from_memory(state, run)
    if not recalled["pending"]:
        return recalled | {"failures": {}}
    rest = run_part(state | {"pending": recalled["pending"]}, run, "select_wave", before="rank")
    rest["verdicts"] = recalled["verdicts"] | rest["verdicts"]
    rest["judgments"] = recalled["judgments"] | rest["judgments"]
    return rest


@lru_cache(maxsize=128)
def _part(configuration: Configuration, fused: bool, first: str | None, before: str) -> Graph:
    return compile_graph(configuration, fused=fused, first=first, before=before)


def _prepare_to_rank(run: Run, query: Query) -> None:
    prepare(run, query, stops_early=True)
