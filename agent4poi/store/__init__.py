"""The catalogue, which is migrated, and the caches beside it, which can be rebuilt."""
