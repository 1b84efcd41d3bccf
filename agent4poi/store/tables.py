"""The catalogue's tables as they are after the last migration."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    select,
    text,
)

from agent4poi.domain.base import Value
from agent4poi.domain.evidence import Evidence
from agent4poi.domain.photo import Photo
from agent4poi.domain.venue import Venue, Visit

metadata = MetaData()

IS_BESIDE = text("id LIKE '%~%'")
"""Evidence that is kept beside another source's of the same id, under that id with a suffix."""

# `digest` hashes a row's content, so that importing it again changes nothing.
# `origin` names the source that last imported the row; `source` is the credit that is shown.
venues = Table(
    "a4p_venues",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("categories", JSON, nullable=False),
    Column("lat", Float),
    Column("lon", Float),
    Column("timezone", Text),
    Column("address", Text),
    Column("hours", JSON(none_as_null=True)),
    Column("hours_text", Text),
    Column("price", Text),
    Column("attributes", JSON, nullable=False),
    Column("rating", Float),
    Column("review_count", Integer),
    Column("closed", Boolean, nullable=False),
    Column("source", Text),
    Column("revision", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("origin", Text),
    Column("borrowed", JSON(none_as_null=True)),
    Index("a4p_venues_position", "lat", "lon"),
)

evidence = Table(
    "a4p_evidence",
    metadata,
    Column("venue_id", Text, primary_key=True),
    Column("modality", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("time", Text),
    Column("source", Text),
    Column("user_id", Text),
    Column("rating", Float),
    Column("digest", Text, nullable=False),
    Column("origin", Text),
    Index("a4p_evidence_beside", "origin", sqlite_where=IS_BESIDE, postgresql_where=IS_BESIDE),
)

photos = Table(
    "a4p_photos",
    metadata,
    Column("venue_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("path", Text, nullable=False),
    Column("checksum", Text, nullable=False),
    Column("time", Text),
    Column("source", Text),
    Column("user_id", Text),
    Column("description", Text),
    Column("describer", Text),
    Column("digest", Text, nullable=False),
    Column("origin", Text),
    Index("a4p_photos_checksum", "checksum"),
)

visits = Table(
    "a4p_visits",
    metadata,
    Column("user_id", Text, primary_key=True),
    Column("time", Text, primary_key=True),
    Column("venue_id", Text, primary_key=True),
    Column("company", Text),
    Column("request", Text),
    Column("digest", Text, nullable=False),
    Column("part", Text),
    Column("trajectory", Text),
    Column("origin", Text),
    Index("a4p_visits_venue", "venue_id"),
)

# The sources that hold a row beside its `origin`. A shorter key is padded with empty parts.
holders = Table(
    "a4p_holders",
    metadata,
    Column("held_in", Text, primary_key=True),
    Column("key1", Text, primary_key=True),
    Column("key2", Text, primary_key=True),
    Column("key3", Text, primary_key=True),
    Column("origin", Text, primary_key=True),
)

# Small named documents: the catalogue's revision, and what was fitted to it.
documents = Table(
    "a4p_documents",
    metadata,
    Column("name", Text, primary_key=True),
    Column("content", JSON, nullable=False),
)

OF: dict[type[Value], Table] = {Venue: venues, Evidence: evidence, Photo: photos, Visit: visits}
DEPENDENT = (evidence, photos, visits)
"""Their rows go with their venue."""
NOUNS = {venues: "venues", photos: "images", visits: "visits"}


def selecting(kind: type[Value]) -> Any:
    """A query for the columns that make up that type."""
    return select(*(OF[kind].c[name] for name in kind.model_fields))
