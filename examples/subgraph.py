"""The graph twice, side by side, in a parent that has its own checkpointer."""

from typing import Any, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph

from agent4poi import Agent4POI


class Day(TypedDict, total=False):
    lunch_query: dict[str, Any]
    lunch: dict[str, Any]
    dinner_query: dict[str, Any]
    dinner: dict[str, Any]


with Agent4POI.demo() as agent:
    builder = StateGraph(Day)
    for meal in ("lunch", "dinner"):
        builder.add_node(f"find_{meal}", agent.as_subgraph(f"{meal}_query", meal, top=1))
        builder.add_edge(START, f"find_{meal}")
    day = builder.compile(checkpointer=InMemorySaver()).invoke(
        {
            "lunch_query": {"request": "vegan lunch", "when": "Friday 12:30"},
            "dinner_query": {"request": "romantic dinner", "when": "Friday 19:30"},
        },
        {"configurable": {"thread_id": "friday"}},
    )
    for meal in ("lunch", "dinner"):
        print(meal, day[meal]["results"][0]["venue"]["name"])
