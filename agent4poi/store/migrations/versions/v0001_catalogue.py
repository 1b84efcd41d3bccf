"""Venues, evidence, visits and documents."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "a4p_venues",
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
    )
    op.create_index("a4p_venues_position", "a4p_venues", ["lat", "lon"])

    op.create_table(
        "a4p_evidence",
        Column("venue_id", Text, primary_key=True),
        Column("modality", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("text", Text, nullable=False),
        Column("time", Text),
        Column("source", Text),
        Column("user_id", Text),
        Column("rating", Float),
        Column("digest", Text, nullable=False),
    )

    op.create_table(
        "a4p_visits",
        Column("user_id", Text, primary_key=True),
        Column("time", Text, primary_key=True),
        Column("venue_id", Text, primary_key=True),
        Column("company", Text),
        Column("request", Text),
        Column("digest", Text, nullable=False),
    )
    op.create_index("a4p_visits_venue", "a4p_visits", ["venue_id"])

    op.create_table(
        "a4p_documents",
        Column("name", Text, primary_key=True),
        Column("content", JSON, nullable=False),
    )
