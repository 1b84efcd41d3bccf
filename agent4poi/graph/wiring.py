"""The one graph that every reasoner, scoring and evaluation runs through."""

import time
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import Runtime

from agent4poi.domain.query import Query
from agent4poi.domain.trace import Span
from agent4poi.errors import Agent4POIError
from agent4poi.graph.configuration import DEFAULT, Configuration, Node
from agent4poi.nodes.phases.explain import explain
from agent4poi.nodes.phases.generate_questions import generate_questions
from agent4poi.nodes.phases.rank import rank
from agent4poi.nodes.phases.read_context import read_context
from agent4poi.nodes.phases.represent import represent
from agent4poi.nodes.phases.retrieve_candidates import retrieve_candidates
from agent4poi.nodes.phases.saved_verdicts import from_memory
from agent4poi.nodes.phases.select_wave import select_wave
from agent4poi.nodes.phases.weigh_preferences import weigh_preferences
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import Input, Output, State
from agent4poi.nodes.steps.added import added_step
from agent4poi.nodes.steps.evidence.reviews import reviews
from agent4poi.nodes.steps.evidence.visual import visual
from agent4poi.nodes.steps.fused.node import fused
from agent4poi.nodes.steps.metadata.node import metadata
from agent4poi.nodes.steps.synthesize.node import synthesize
from agent4poi.nodes.steps.tracing import noting
from agent4poi.nodes.steps.verdict.node import verdict

Builder = StateGraph[State, Run, Any, Any]
Graph = CompiledStateGraph[State, Run, Any, Any]

_NODES: tuple[Node, ...] = (
    read_context, generate_questions, retrieve_candidates, weigh_preferences, select_wave,
    visual, reviews, metadata, synthesize, verdict, fused, represent, rank, explain,
)  # fmt: skip
_STEPS = 100_000  # a wave takes five, and every wave judges something


def isolated_config(thread: str = "unsaved") -> RunnableConfig:
    """Keeps a graph from inheriting the checkpointer and the step limit of one that calls it."""
    return {"configurable": {"thread_id": thread}, "recursion_limit": _STEPS}


def recommending(configuration: Configuration = DEFAULT, *, fuse: bool = False) -> Builder:
    graph: Builder = StateGraph(State, Run, input_schema=Input, output_schema=Output)
    opening, closing = configuration.opening, configuration.closing
    _add_chain(graph, configuration, [START, *opening])
    _add_waves(graph, configuration, fuse, after=opening[-1], then=closing[0])
    _add_chain(graph, configuration, [*closing, END])
    return graph


def judge(state: State, run: Run) -> State:
    """The waves alone, for venues and questions that are known already."""
    recalled = state | from_memory(state, run)
    if not recalled["pending"]:
        return recalled | {"failures": {}}
    graph = _judging(run.configuration, run.settings.fused)
    rest = graph.invoke(state | {"pending": recalled["pending"]}, isolated_config(), context=run)
    for key in ("verdicts", "judgments"):
        rest[key] = recalled[key] | rest[key]
    return cast(State, rest)


def question(query: Query, run: Run) -> State:
    """Phase 1 alone."""
    return _until("retrieve_candidates", query, run)


def shortlist(query: Query, run: Run) -> State:
    """Phase 1 and retrieval."""
    return _until("weigh_preferences", query, run)


def _until(node: str, query: Query, run: Run) -> State:
    graph = _opening(run.configuration, node)
    return cast(State, graph.invoke({"query": query}, isolated_config(), context=run))


@lru_cache(maxsize=32)
def _opening(configuration: Configuration, before: str) -> Graph:
    graph: Builder = StateGraph(State, Run)
    names = configuration.opening
    _add_chain(graph, configuration, [START, *names[: (*names, before).index(before)], END])
    return graph.compile(checkpointer=False)


@lru_cache(maxsize=32)
def _judging(configuration: Configuration, fuse: bool) -> Graph:
    graph: Builder = StateGraph(State, Run)
    _add_waves(graph, configuration, fuse, after=START, then=END)
    return graph.compile(checkpointer=False)  # the step cache is what resumes it


def wave_nodes(configuration: Configuration, fuse: bool) -> tuple[list[str], tuple[str, ...]]:
    """Those that run side by side, and those that follow them."""
    concluding = configuration.concluding
    if fuse:
        return ["fused"], concluding[concluding.index("verdict") + 1 :]
    return list(configuration.readers), concluding


def _add_waves(
    graph: Builder, configuration: Configuration, fuse: bool, *, after: str, then: str
) -> None:
    readers, concluding = wave_nodes(configuration, fuse)

    def route(state: State) -> list[str]:
        if not state["wave"]:
            return [then]
        return readers if any(state["wave"].values()) else ["represent"]

    _add_chain(graph, configuration, ["select_wave"])
    for name in readers:
        graph.add_node(name, _failing_late(_watched(name, _node(name, configuration))))
    _add_chain(graph, configuration, concluding)
    graph.add_edge(after, "select_wave")
    graph.add_conditional_edges("select_wave", route, [*readers, "represent", then])
    graph.add_edge(readers, concluding[0])
    graph.add_edge(concluding[-1], "select_wave")


def _add_chain(graph: Builder, configuration: Configuration, names: Sequence[str]) -> None:
    for name in names:
        if name not in (START, END):
            graph.add_node(name, _watched(name, _node(name, configuration)))
    for first, second in pairwise(names):
        graph.add_edge(first, second)


def _node(name: str, configuration: Configuration) -> Node:
    versions = [node for node in _NODES if node.__name__ == name]
    for change in (change for change in configuration.changes if change.node == name):
        if change.kind == "step":
            versions.append(partial(added_step, name, change.function))
        elif change.kind == "wrap":
            versions.append(partial(change.function, versions[-1]))
        else:
            versions.append(change.function)
    return versions[-1]


def _failing_late(node: Node) -> Node:
    """Leaves an error for the next node to raise.

    LangGraph may log a stray traceback when a node raises while others run beside it.
    """

    def patient(state: State, runtime: Runtime[Run]) -> Any:
        run = runtime.context
        try:
            return node(state, runtime)
        except Agent4POIError as error:
            if not run.stops_early:  # a caller's checkpointer would resume after this node
                raise
            run.stopped = run.stopped or error
            return {}

    return patient


def _watched(name: str, node: Node) -> Node:
    def watched(state: State, runtime: Runtime[Run]) -> Any:
        run = runtime.context
        if run.stopped and run.stops_early:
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

    return watched
