"""Turns the arguments, and what the request says in passing, into a context."""

import re

from langgraph.runtime import Runtime

from agent4poi.domain.company import COMPANY_WORDS, read_company
from agent4poi.domain.context import Context
from agent4poi.domain.moment import Moment, today
from agent4poi.errors import InputError
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.requests.situation import Situation, read_situation
from agent4poi.text.language import is_english
from agent4poi.text.moments import parse_when


def read_context(state: State, runtime: Runtime[Run]) -> State:
    """An argument wins over what the request says, and a follow-up over the request."""
    query, run = state["query"], runtime.context
    if run.revision is None:
        raise InputError("The catalogue is empty. Fill it with `agent4poi import`.")
    recent = run.catalogue.existing(query.recent)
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
    zone = run.view.table.timezone(near)
    said, *later = (_situation(text, zone) for text in (query.request, *query.follow_ups))
    given = query.when or ("now" if said.is_now else None)
    when = parse_when(given, zone) if given else said.when
    for more in later:
        when = parse_when("now", zone) if more.is_now else _moved(when, more.when)
        said.company, said.party = more.company or said.company, more.party or said.party
        said.needs += more.needs
    context = Context(
        request=said.rest,
        follow_ups=tuple(more.rest for more in later),
        limits=tuple(said.needs),
        when=when,
        timezone=zone,
        company=company or said.company,
        party=query.party or said.party,
        near=near,
        radius_km=query.radius,
        user=query.user,
        recent=query.recent,
    )
    return {"context": context}


def _situation(text: str, zone: str | None) -> Situation:
    said = read_situation(text, today(zone)) if is_english(text) else Situation(text)
    said.rest = re.sub(" +", " ", said.rest).strip()
    return said


def _moved(earlier: Moment | None, later: Moment | None) -> Moment | None:
    """A follow-up that gives only a day keeps the time, and the other way round."""
    if earlier is None or later is None:
        return later or earlier
    day = earlier.window.day if later.window.day is None else later.window.day
    timed = later if later.part_of_day else earlier
    return Moment(window=timed.window.model_copy(update={"day": day}))
