"""What a catalogue holds: searches, coverage, and whole tables for an export."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, Literal

from sqlalchemy import ColumnElement, Table, distinct, func, select

from agent4poi.domain.base import Value
from agent4poi.domain.photo import Photo
from agent4poi.domain.venue import Venue
from agent4poi.store import tables
from agent4poi.store.catalogue import Catalogue
from agent4poi.store.database import one_moment
from agent4poi.store.holders import joins
from agent4poi.store.mapped import MAPPED, places_in
from agent4poi.store.writer import OWN_DOCUMENTS
from agent4poi.text.words import words

UNRECORDED = "(not recorded)"


class Holding(Value):
    """A source that holds a record beside the one that wrote it last."""

    of: Literal["Venue", "Evidence", "Photo", "Visit"]
    key: tuple[str, ...]
    holder: str


class Coverage(Value):
    venues: int
    """That have any."""
    records: int | None = None


class Stats(Value):
    venues: int
    closed: int
    users: int
    coverage: dict[str, Coverage]
    undescribed: int
    """Images that `describe` has not seen."""
    sources: dict[str, dict[str, int]]
    """What each source holds, by kind."""


def search(catalogue: Catalogue, text: str, category: str | None) -> Iterator[Venue]:
    """Venues with every word in their name, categories or address, whatever its case or accents."""
    wanted, kind = words(text), words(category or "")
    for venue in catalogue.every_venue():
        kinds = " ".join(venue.categories)
        if set(kind) <= set(words(kinds)):
            said = " ".join(words(f"{venue.name} {kinds} {venue.address or ''}")) if wanted else ""
            if all(word in said for word in wanted):
                yield venue


def stats(catalogue: Catalogue) -> Stats:
    venue, evidence = tables.venues.c, tables.evidence.c

    def count(table: Table, *where: ColumnElement[bool]) -> int:
        return int(catalogue.rows(select(func.count()).select_from(table).where(*where))[0][0])

    def covering(table: Table, *where: ColumnElement[bool]) -> Coverage:
        query = select(func.count(distinct(table.c.venue_id)), func.count()).where(*where)
        [(venues, records)] = catalogue.rows(query)
        return Coverage(venues=venues, records=records)

    listed = {
        "position": venue.lat.is_not(None),
        "hours": venue.hours.is_not(None),
        "hours not understood": venue.hours.is_(None) & venue.hours_text.is_not(None),
        "price": venue.price.is_not(None),
        "category": venue.categories.cast(venue.name.type) != "[]",
        "attributes": venue.attributes.cast(venue.name.type) != "{}",
    }
    return Stats(
        venues=count(tables.venues),
        closed=count(tables.venues, venue.closed),
        users=catalogue.rows(select(func.count(distinct(tables.visits.c.user_id))))[0][0],
        coverage={
            **{
                f"{modality}s": covering(tables.evidence, evidence.modality == modality)
                for modality in ("review", "description", "photo")
            },
            "images": covering(tables.photos),
            "visits": covering(tables.visits),
            **{name: Coverage(venues=count(tables.venues, has)) for name, has in listed.items()},
        },
        undescribed=count(tables.photos, tables.photos.c.description.is_(None)),
        sources=origins(catalogue),
    )


def origins(catalogue: Catalogue) -> dict[str, dict[str, int]]:
    held: dict[str, Counter[str]] = defaultdict(Counter)
    for table in tables.OF.values():
        for holder, where in ((table, []), (tables.holders, [joins(table)])):
            by = [holder.c.origin, *([table.c.modality] if table is tables.evidence else [])]
            query = select(func.count(), *by).where(*where).group_by(*by)
            for count, origin, *modality in catalogue.rows(query):
                kind = f"{modality[0]}s" if modality else tables.NOUNS[table]
                held[origin or UNRECORDED][kind] += count
    borrowed = tables.venues.c.borrowed
    for (loans,) in catalogue.stream(select(borrowed).where(borrowed.is_not(None))):
        for origin in {lender["origin"] for lender in loans.values()}:
            held[origin]["borrowed listings"] += 1
    for origin, places in places_in(catalogue.document(MAPPED)).items():
        held[origin]["place names"] = len(places)
    return {origin: dict(kinds) for origin, kinds in sorted(held.items())}


def photos(catalogue: Catalogue, *where: ColumnElement[bool]) -> list[Photo]:
    query = tables.selecting(Photo).where(*where).order_by("venue_id", "id")
    return [Photo(**row._mapping) for row in catalogue.rows(query)]


def everything(catalogue: Catalogue) -> Iterator[tuple[type[Value] | None, dict[str, Any]]]:
    """Every record with its origin, its further holders, and every document, as of one moment."""
    with one_moment(catalogue.engine) as connection:
        for kind, table in tables.OF.items():
            query = tables.selecting(kind).add_columns(table.c.origin)
            for row in connection.execute(query.order_by("origin", *table.primary_key)):
                yield kind, dict(row._mapping)
        for kind, table in tables.OF.items():
            further = select(tables.holders.c.origin, *table.primary_key).where(joins(table))
            for origin, *key in connection.execute(further.order_by(*further.selected_columns)):
                yield Holding, {"of": kind.__name__, "key": key, "holder": origin}
        fitted = select(tables.documents).where(tables.documents.c.name.not_in(OWN_DOCUMENTS))
        for row in connection.execute(fitted.order_by("name")):
            yield None, dict(row._mapping)
