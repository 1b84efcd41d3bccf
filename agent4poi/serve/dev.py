"""The graph for `langgraph dev`, on the catalogue in AGENT4POI_DB or else the sample town."""

import os
import threading
from functools import cache
from typing import Any

from agent4poi.agent import Agent4POI
from agent4poi.domain.answer import Answer
from agent4poi.graph.streaming import Emit
from agent4poi.graph.subgraph import subgraph

_OPENING = threading.Lock()


@cache
def _agent() -> Agent4POI:
    db = os.environ.get("AGENT4POI_DB")
    return Agent4POI.open(db) if db else Agent4POI.demo()


def _recommend(arguments: dict[str, Any], emit: Emit) -> Answer:
    with _OPENING:  # not at import, where the server forbids blocking calls
        agent = _agent()
    return agent.answer_to(arguments, emit)


graph = subgraph(_recommend, "query", "answer", {})
