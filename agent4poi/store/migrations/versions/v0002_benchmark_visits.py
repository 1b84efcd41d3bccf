"""A visit's place in a published split, and a visit for each Yelp review and tip."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("a4p_visits", Column("part", Text))
    op.add_column("a4p_visits", Column("trajectory", Text))
    op.execute(
        "INSERT INTO a4p_visits (user_id, time, venue_id, digest) "
        "SELECT DISTINCT user_id, time, venue_id, '' FROM a4p_evidence "
        "WHERE source = 'Yelp' AND modality = 'review' AND user_id <> '' AND time IS NOT NULL "
        "ON CONFLICT DO NOTHING"
    )
