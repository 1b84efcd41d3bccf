"""Alembic migrations. A released one is never edited; a change adds the next."""
