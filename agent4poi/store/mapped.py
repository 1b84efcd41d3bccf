"""The names from a map, which the catalogue keeps apart from its venues."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pydantic import ValidationError
from sqlalchemy import select

from agent4poi.domain.reading import Place
from agent4poi.store import tables
from agent4poi.store.writer import Writer

MAPPED = "places"
"""The catalogue's document of names from a map: a list of places for each source."""


def places_in(document: object) -> dict[str, list[Place]]:
    """An export may have been edited by hand, so whatever is no named place is passed over."""
    found: dict[str, list[Place]] = {}
    for origin, listed in document.items() if isinstance(document, dict) else ():
        for fields in listed if isinstance(listed, list) else ():
            with suppress(ValidationError):
                if (place := Place.model_validate(fields)).name and place.kind != "position":
                    found.setdefault(origin, []).append(place)
    return found


def stored_places(writer: Writer) -> dict[str, list[Place]]:
    column = tables.documents.c
    return places_in(writer.connection.scalar(select(column.content).where(column.name == MAPPED)))


def replace_places(writer: Writer, places: Mapping[str, Sequence[Place]]) -> None:
    kept = {origin: list(some) for origin, some in sorted(places.items()) if some}
    if kept != stored_places(writer):
        fields = {o: [p.model_dump(exclude_defaults=True) for p in kept[o]] for o in kept}
        writer.put_document(MAPPED, fields)
        writer.mark_changed()  # so that running processes drop their gazetteers
