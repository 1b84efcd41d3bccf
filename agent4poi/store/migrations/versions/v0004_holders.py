"""The further sources that hold a row, and the start of the record of what was erased."""

import uuid

from alembic import op
from sqlalchemy import JSON, Column, Text, column, table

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
    token = uuid.uuid4().hex
    op.bulk_insert(
        table("a4p_documents", column("name", Text), column("content", JSON)),
        [{"name": "erasure", "content": token}, {"name": "erasures", "content": [[token, []]]}],
    )
