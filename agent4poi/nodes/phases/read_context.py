"""Reads the request, and turns it and the arguments into a context."""

from langgraph.runtime import Runtime

from agent4poi.domain.context import Context
from agent4poi.domain.conversation import Conversation
from agent4poi.domain.moment import Moment, today
from agent4poi.domain.query import Query
from agent4poi.domain.question import Question
from agent4poi.domain.reading import RequestReading
from agent4poi.errors import InputError
from agent4poi.nodes.phases.understanding import Understanding
from agent4poi.nodes.run import Run
from agent4poi.nodes.state import State
from agent4poi.ranking.listings import has_bands
from agent4poi.requests.arguments import with_filters
from agent4poi.requests.asking import limits_of, own_wordings
from agent4poi.requests.editing import usual_stay
from agent4poi.text.moments import parse_when, spoken_time


def read_context(state: State, runtime: Runtime[Run]) -> State:
    """An argument wins over what the request says, and a follow-up over the request."""
    query, run = state["query"], runtime.context
    if run.revision is None:
        raise InputError("The catalogue is empty. Fill it with `agent4poi import`.")
    recent = run.catalogue.existing(query.recent)
    here = None if isinstance(query.near, str) else query.near
    here = here or next((venue.position for venue in reversed(recent) if venue.position), None)
    understanding = Understanding(run, here)
    reading, query = understanding.of_query(query)
    run.catalogue.existing([reading.like] if reading.like else [])
    place = reading.place
    near = (place.lat, place.lon) if place else here
    if query.radius and near is None:
        raise InputError("A radius needs a position to measure from: give `near` too.")
    zone = run.view.table.timezone(near) if place else understanding.zone
    area = understanding.names.area_of(reading)
    request = understanding.rests[0] if query.reading is None else query.request
    context = Context(
        request=request,
        follow_ups=query.follow_ups,
        limits=limits_of(reading, run.bank),
        when=_moment(query, reading, zone),
        stay_minutes=reading.stay_minutes or usual_stay(reading, run.bank),
        timezone=zone,
        company=reading.company,
        party=reading.party,
        near=near,
        radius_km=(place.radius_km if area.only is None else None) if place else query.radius,
        area=area,
        user=query.user,
        recent=query.recent,
        reading=reading,
        read_from=(request, *query.follow_ups),
        worded=tuple(understanding.worded),
        warnings=tuple(dict.fromkeys(understanding.names.warnings)),
    )
    is_banded = bool(reading.budget) and has_bands(run.view.table)
    query = with_filters(query, reading, has_bands=is_banded)
    worded = own_wordings(reading, run.bank, understanding.worded)
    return {"context": context, "query": _remembering(query, worded)}


def _moment(query: Query, reading: RequestReading, zone: str | None) -> Moment | None:
    """A request that names a time and no day leaves the day open."""
    if query.when or not reading.when:
        return parse_when(query.when, zone) if query.when else None
    return spoken_time(reading.when.lower(), today(zone)) or parse_when(reading.when, zone)


def _remembering(query: Query, worded: tuple[Question, ...]) -> Query:
    if not (worded or query.conversation):
        return query
    so_far = (query.conversation or Conversation()).model_copy(update={"worded": worded})
    return query.model_copy(update={"conversation": so_far})
