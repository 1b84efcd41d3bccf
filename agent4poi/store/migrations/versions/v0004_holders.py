"""The further sources that hold a row, evidence that shares an id, and the record of erasures."""

import uuid

from alembic import op
from sqlalchemy import JSON, Column, Text, column, table, text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    # So far only a row's latest source was recorded. Any other joins it at its next import.
    op.create_table(
        "a4p_holders",
        Column("held_in", Text, primary_key=True),
        Column("key1", Text, primary_key=True),
        Column("key2", Text, primary_key=True),
        Column("key3", Text, primary_key=True),
        Column("origin", Text, primary_key=True),
    )
    beside = text("id LIKE '%~%'")
    op.create_index(
        "a4p_evidence_beside",
        "a4p_evidence",
        ["origin"],
        sqlite_where=beside,
        postgresql_where=beside,
    )
    token = uuid.uuid4().hex
    op.bulk_insert(
        table("a4p_documents", column("name", Text), column("content", JSON)),
        [{"name": "erasure", "content": token}, {"name": "erasures", "content": [[token, []]]}],
    )
