"""Recommends places for an occasion and shows its evidence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from agent4poi.errors import Agent4POIError, BudgetError, InputError, ModelError, StoreError
from agent4poi.progress import Progress

if TYPE_CHECKING:
    from agent4poi.agent import Agent4POI
    from agent4poi.domain.answer import Answer, Recommendation
    from agent4poi.domain.verdict import Verdict
    from agent4poi.eval.visits.contract import Ranker
    from agent4poi.settings import Settings
    from agent4poi.sources.checkins import Foursquare, GetNext
    from agent4poi.sources.tables import Table
    from agent4poi.sources.yelp import Yelp

__all__ = [
    "Agent4POI",
    "Agent4POIError",
    "Answer",
    "BudgetError",
    "Foursquare",
    "GetNext",
    "InputError",
    "ModelError",
    "Progress",
    "Ranker",
    "Recommendation",
    "Settings",
    "StoreError",
    "Table",
    "Verdict",
    "Yelp",
]

# Imported on first use, so that `agent4poi --help` does not wait for LangGraph.
_HOMES = {
    "Agent4POI": "agent",
    "Answer": "domain.answer",
    "Foursquare": "sources.checkins",
    "GetNext": "sources.checkins",
    "Ranker": "eval.visits.contract",
    "Recommendation": "domain.answer",
    "Settings": "settings",
    "Table": "sources.tables",
    "Verdict": "domain.verdict",
    "Yelp": "sources.yelp",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
