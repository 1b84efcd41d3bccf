"""The import that each row came from, facts borrowed from other sources, and image files."""

from alembic import op
from sqlalchemy import JSON, Column, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("a4p_venues", "a4p_evidence", "a4p_visits"):
        op.add_column(table, Column("origin", Text))
    op.add_column("a4p_venues", Column("borrowed", JSON(none_as_null=True)))
    op.create_table(
        "a4p_photos",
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
    )
    op.create_index("a4p_photos_checksum", "a4p_photos", ["checksum"])
    op.execute(  # a visit that is nothing but its key needs no digest
        "UPDATE a4p_visits SET digest = '' "
        "WHERE coalesce(company, request, part, trajectory) IS NULL"
    )
    # Which file a table's row came from was not recorded; the next import of it claims the row.
    op.execute("UPDATE a4p_venues SET origin = source WHERE source IN ('Yelp', 'Foursquare')")
    op.execute("UPDATE a4p_evidence SET origin = source WHERE source = 'Yelp'")
    op.execute(
        "UPDATE a4p_visits SET origin = 'Foursquare' "
        "WHERE venue_id IN (SELECT id FROM a4p_venues WHERE source = 'Foursquare')"
    )
    op.execute(
        "UPDATE a4p_visits SET origin = 'Yelp' WHERE (user_id, time, venue_id) IN "
        "(SELECT user_id, time, venue_id FROM a4p_evidence WHERE source = 'Yelp')"
    )
