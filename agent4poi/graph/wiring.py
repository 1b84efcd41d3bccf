"""The one graph that every reasoner, scoring and evaluation runs through."""

from functools import cache
from typing import Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from agent4poi.domain.query import Query
from agent4poi.nodes.explain import explain
from agent4poi.nodes.generate_questions import generate_questions
from agent4poi.nodes.metadata import metadata
from agent4poi.nodes.rank import rank
from agent4poi.nodes.read_context import read_context
from agent4poi.nodes.represent import represent
from agent4poi.nodes.retrieve_candidates import retrieve_candidates
from agent4poi.nodes.reviews import reviews
from agent4poi.nodes.run import Run
from agent4poi.nodes.select_wave import remembered, select_wave
from agent4poi.nodes.state import Input, Output, State
from agent4poi.nodes.synthesize import synthesize
from agent4poi.nodes.verdict import verdict
from agent4poi.nodes.visual import visual
from agent4poi.nodes.weigh_preferences import weigh_preferences

Builder = StateGraph[State, Run, Any, Any]
Graph = CompiledStateGraph[State, Run, Any, Any]

_READERS = ["visual", "reviews", "metadata"]
# A thread of its own keeps a graph from inheriting the checkpoint settings of one that calls it.
_APART: RunnableConfig = {"configurable": {"thread_id": "unsaved"}}


def recommending() -> Builder:
    graph: Builder = StateGraph(State, Run, input_schema=Input, output_schema=Output)
    graph.add_sequence([read_context, generate_questions, retrieve_candidates, weigh_preferences])
    graph.add_sequence([rank, explain])
    graph.add_edge(START, "read_context")
    _add_waves(graph, after="weigh_preferences", then="rank")
    graph.add_edge("explain", END)
    return graph


def judge(state: State, run: Run) -> State:
    """The waves alone, for venues and questions that are known already."""
    state = state | remembered(state, run)
    if not state["pending"]:
        return state | {"failures": {}}
    return cast(State, _judging().invoke(state, _APART, context=run))


def question(query: Query, run: Run) -> State:
    """Phase 1 alone."""
    return cast(State, _questioning().invoke({"query": query}, _APART, context=run))


@cache
def _questioning() -> Graph:
    graph: Builder = StateGraph(State, Run)
    graph.add_sequence([read_context, generate_questions]).set_entry_point("read_context")
    return graph.compile(checkpointer=False)


@cache
def _judging() -> Graph:
    graph: Builder = StateGraph(State, Run)
    _add_waves(graph, after=START, then=END)
    return graph.compile(checkpointer=False)  # the step cache is what resumes it


def _add_waves(graph: Builder, *, after: str, then: str) -> None:
    def route(state: State) -> list[str]:
        if not state["wave"]:
            return [then]
        return _READERS if any(state["wave"].values()) else ["represent"]

    for node in (select_wave, visual, reviews, metadata):
        graph.add_node(node)
    graph.add_sequence([synthesize, verdict, represent])
    graph.add_edge(after, "select_wave")
    graph.add_conditional_edges("select_wave", route, [*_READERS, "represent", then])
    graph.add_edge(_READERS, "synthesize")
    graph.add_edge("represent", "select_wave")
