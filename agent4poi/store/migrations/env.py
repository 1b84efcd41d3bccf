"""Runs the migrations on the connection that `database.migrate` hands over."""

from alembic import context

from agent4poi.store.database import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
with context.begin_transaction():
    context.run_migrations()
