"""The graphs for `langgraph dev`, on the catalogue in AGENT4POI_DB or else the sample town."""

import os
import threading
from functools import cache
from typing import Any

from agent4poi.agent import Agent4POI
from agent4poi.domain.answer import Answer
from agent4poi.graph.configuration import configuration_of
from agent4poi.graph.running import compile_graph
from agent4poi.graph.streaming import Emit
from agent4poi.graph.subgraph import subgraph
from agent4poi.settings import Settings

_OPENING = threading.Lock()


def _agent() -> Agent4POI:
    with _OPENING:  # not at import, where the server forbids blocking calls
        return _opened()


@cache
def _opened() -> Agent4POI:
    db = os.environ.get("AGENT4POI_DB")
    return Agent4POI.open(db) if db else Agent4POI.demo()


def _recommend(arguments: dict[str, Any], emit: Emit) -> Answer:
    return _agent().answer_to(arguments, emit)


graph = subgraph(_recommend, "query", "answer", {})
"""As a host's graph gets it: one node."""

_changed = configuration_of(Settings.load().config)
nodes = compile_graph(
    _changed,
    fused=Settings.load(**_changed.settings).fused,
    checkpointer=None,
    new_run=lambda: _agent().new_run(),
)
"""Every node. Its input is `{"query": {"request": ...}}`."""
