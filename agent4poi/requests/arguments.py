"""Keeps a query's arguments and its reading in step."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from agent4poi.domain.company import COMPANY_WORDS, read_company
from agent4poi.domain.query import Query
from agent4poi.domain.reading import Budget, Place, RequestReading
from agent4poi.errors import InputError
from agent4poi.requests.grounding.names import Names


def with_arguments(reading: RequestReading, query: Query, names: Names) -> RequestReading:
    """An argument wins over what the request says."""
    company = read_company(query.company) if query.company else None
    if query.company and company is None:
        known = ", ".join(COMPANY_WORDS)
        raise InputError(f"Unknown company {query.company!r}. Choose from: {known}.")
    budget = reading.budget
    bands = {"min_band": query.min_price, "max_band": query.max_price}
    if given := {name: band for name, band in bands.items() if band}:
        budget = (budget or Budget()).model_copy(update=given)
    when = query.when.isoformat() if isinstance(query.when, datetime) else query.when
    return reading.model_copy(
        update={
            "when": when or reading.when,
            "company": company or reading.company,
            "party": query.party or reading.party,
            "budget": budget,
            "place": _place(reading.place, query, names),
        }
    )


def overruled(
    query: Query, before: RequestReading, after: RequestReading, given: Collection[str]
) -> Query:
    """Without the earlier arguments that a follow-up has changed."""
    fields: dict[str, Any] = {
        name: None
        for name in ("when", "company", "party")
        if getattr(before, name) != getattr(after, name)
    }
    if before.budget != after.budget:
        fields |= {"min_price": None, "max_price": None}
    if before.place != after.place:
        is_a_position = after.place and after.place.kind == "position"
        fields["radius"] = after.place.radius_km if after.place and is_a_position else None
        fields["near"] = None if isinstance(query.near, str) else query.near
    back = set(before.exclude) - set(after.exclude)
    fields["exclude"] = tuple(venue_id for venue_id in query.exclude if venue_id not in back)
    return query.model_copy(update={k: v for k, v in fields.items() if k not in given})


def with_filters(query: Query, reading: RequestReading, *, has_bands: bool) -> Query:
    """The venues and the price bands that the reading rules out, as arguments."""
    fields: dict[str, Any] = {"exclude": tuple(dict.fromkeys([*query.exclude, *reading.exclude]))}
    if reading.budget and has_bands:
        fields |= {"min_price": reading.budget.min_band, "max_price": reading.budget.max_band}
    return query.model_copy(update=fields)


def _place(said: Place | None, query: Query, names: Names) -> Place | None:
    """A position without a radius says only where the user is, so a named place wins over it."""
    if isinstance(query.near, str):
        said = names.place_called(query.near)
    elif query.near and (query.radius or not said or said.kind == "position"):
        radius = said.radius_km if said and said.kind == "position" else None
        said = Place(lat=query.near[0], lon=query.near[1], radius_km=radius)
    if said and query.radius:
        return said.model_copy(update={"radius_km": query.radius, "on": False})
    return said
