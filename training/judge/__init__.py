"""Trains the passage judge. `docs/judge.md` says how to use it."""
