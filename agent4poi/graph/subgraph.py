"""The graph for a host's graph: one key in, one key out, and no runtime context to supply."""

from collections.abc import Callable, Mapping
from typing import Any

from langchain_core.runnables.config import RunnableConfig, merge_configs
from langgraph.config import get_stream_writer
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from agent4poi.domain.answer import Answer, Event
from agent4poi.errors import InputError

Subgraph = CompiledStateGraph[Any, Any, Any, Any]
Recommend = Callable[[dict[str, Any], Callable[[Event], object]], Answer]


def subgraph(recommend: Recommend, reads: str, writes: str, fixed: Mapping[str, Any]) -> Subgraph:
    """Both values are plain JSON, which any checkpointer can keep."""

    def node(state: Any) -> dict[str, Any]:
        given, write = state.get(reads), get_stream_writer()
        if not isinstance(given, str | Mapping):
            raise InputError(f"Put a request, or the arguments of `recommend`, under {reads!r}.")
        arguments = {"request": given} if isinstance(given, str) else dict(given)
        answer = recommend(
            arguments | dict(fixed), lambda event: write({writes: event.model_dump(mode="json")})
        )
        return {writes: answer.model_dump(mode="json")}

    schema: Any = TypedDict  # the keys are only known now
    taken, given_back = {reads: str | dict[str, Any]}, {writes: dict[str, Any]}
    graph: StateGraph[Any, Any, Any, Any] = StateGraph(
        schema("State", taken | given_back),
        input_schema=schema("Input", taken),
        output_schema=schema("Output", given_back),
    )
    graph.add_node("recommend", node).set_entry_point("recommend")
    compiled = graph.compile(checkpointer=False, name="agent4poi")
    compiled.__class__ = _Unsaved  # `compile` takes no class
    return compiled


class _Unsaved(CompiledStateGraph[Any, Any, Any, Any]):
    """In the host's "sync" durability, LangGraph would wait for a save that never began."""

    def stream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
        options.pop("durability", None)
        return super().stream(input, _unsaved(config), **options)

    def astream(self, input: Any, config: RunnableConfig | None = None, **options: Any) -> Any:
        options.pop("durability", None)
        return super().astream(input, _unsaved(config), **options)


def _unsaved(config: RunnableConfig | None) -> RunnableConfig:
    # The `durability` argument would do the same, with a warning on every call.
    return merge_configs(config, {"configurable": {"__pregel_durability": "async"}})
