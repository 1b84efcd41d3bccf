"""Recommends places for an occasion and shows its evidence."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from agent4poi.errors import (
    Agent4POIError,
    BudgetError,
    BusyError,
    InputError,
    ModelError,
    ServiceError,
    StoreError,
)
from agent4poi.progress import Progress

if TYPE_CHECKING:
    from agent4poi.agent import Agent4POI
    from agent4poi.domain.answer import Answer, Event, Recommendation, WhyNot
    from agent4poi.domain.evidence import Passage
    from agent4poi.domain.findings import Finding
    from agent4poi.domain.outings import Comparison, Plan, Profile
    from agent4poi.domain.query import Query
    from agent4poi.domain.reading import RequestReading
    from agent4poi.domain.trace import Trace
    from agent4poi.domain.verdict import Verdict
    from agent4poi.eval.visits.contract import Ranker
    from agent4poi.graph.configuration import Configuration
    from agent4poi.models.judge.protocol import PassageJudge
    from agent4poi.nodes.reasoners.protocol import Reasoner
    from agent4poi.nodes.steps.added import Inquiry
    from agent4poi.requests.reader import RequestReader
    from agent4poi.search.passages import PassageSearch
    from agent4poi.settings import Settings
    from agent4poi.sources.archive import Export
    from agent4poi.sources.photos.folders import Photos
    from agent4poi.sources.providers.checkins import Foursquare, GetNext
    from agent4poi.sources.providers.yelp import Yelp
    from agent4poi.sources.tables.sources import Records, Sql, Table

__all__ = [
    "Agent4POI",
    "Agent4POIError",
    "Answer",
    "BudgetError",
    "BusyError",
    "Comparison",
    "Configuration",
    "Event",
    "Export",
    "Finding",
    "Foursquare",
    "GetNext",
    "InputError",
    "Inquiry",
    "ModelError",
    "Passage",
    "PassageJudge",
    "PassageSearch",
    "Photos",
    "Plan",
    "Profile",
    "Progress",
    "Query",
    "Ranker",
    "Reasoner",
    "Recommendation",
    "Records",
    "RequestReader",
    "RequestReading",
    "ServiceError",
    "Settings",
    "Sql",
    "StoreError",
    "Table",
    "Trace",
    "Verdict",
    "WhyNot",
    "Yelp",
]

# Imported on first use, so that `agent4poi --help` does not wait for LangGraph.
_HOMES = {
    "Agent4POI": "agent",
    "Answer": "domain.answer",
    "Comparison": "domain.outings",
    "Configuration": "graph.configuration",
    "Event": "domain.answer",
    "Export": "sources.archive",
    "Finding": "domain.findings",
    "Foursquare": "sources.providers.checkins",
    "GetNext": "sources.providers.checkins",
    "Inquiry": "nodes.steps.added",
    "Passage": "domain.evidence",
    "PassageJudge": "models.judge.protocol",
    "PassageSearch": "search.passages",
    "Photos": "sources.photos.folders",
    "Plan": "domain.outings",
    "Profile": "domain.outings",
    "Query": "domain.query",
    "Ranker": "eval.visits.contract",
    "Reasoner": "nodes.reasoners.protocol",
    "Recommendation": "domain.answer",
    "Records": "sources.tables.sources",
    "RequestReader": "requests.reader",
    "RequestReading": "domain.reading",
    "Settings": "settings",
    "Sql": "sources.tables.sources",
    "Table": "sources.tables.sources",
    "Trace": "domain.trace",
    "Verdict": "domain.verdict",
    "WhyNot": "domain.answer",
    "Yelp": "sources.providers.yelp",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
