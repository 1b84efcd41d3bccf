"""Turns the arguments, and what the request says in passing, into a context."""

import re

from langgraph.runtime import Runtime

from agent4poi.domain.company import COMPANY_WORDS, read_company
from agent4poi.domain.context import Context
from agent4poi.domain.language import is_english
from agent4poi.domain.moment import parse_when, today
from agent4poi.domain.query import Query
from agent4poi.domain.situation import Situation, read_situation
from agent4poi.errors import InputError
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.store.catalogue import Catalogue


def read_context(state: State, runtime: Runtime[Run]) -> State:
    return {"context": context_of(state["query"], runtime.context.catalogue)}


def context_of(query: Query, catalogue: Catalogue) -> Context:
    """An argument wins over what the request says."""
    if catalogue.revision() is None:
        raise InputError("The catalogue is empty. Fill it with `agent4poi import`.")
    recent = catalogue.existing(query.recent)
    near = query.near or next(
        (venue.position for venue in reversed(recent) if venue.position), None
    )
    if query.radius and near is None:
        raise InputError("A radius needs a position to measure from: give `near` too.")
    company = read_company(query.company) if query.company else None
    if query.company and company is None:
        raise InputError(
            f"Unknown company {query.company!r}. Choose from: {', '.join(COMPANY_WORDS)}."
        )
    zone = catalogue.timezone(near)
    said = (
        read_situation(query.request, today(zone))
        if is_english(query.request)
        else Situation(query.request)
    )
    when = query.when or ("now" if said.is_now else None)
    return Context(
        request=re.sub(" +", " ", said.rest).strip(),
        limits=tuple(said.needs),
        when=parse_when(when, zone) if when else said.when,
        timezone=zone,
        company=company or said.company,
        party=query.party or said.party,
        near=near,
        radius_km=query.radius,
        user=query.user,
        recent=query.recent,
    )
